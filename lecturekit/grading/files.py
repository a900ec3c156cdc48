"""Writing a file so that an interruption never leaves half of it."""

from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    """Replace the file at `path` in one step, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8", errors="replace", newline="")
    draft.replace(path)
