"""The files that grading writes, and the data files that travel with a set."""

import shutil
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace the file at `path` in one step, so that an interruption never leaves half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    draft.replace(path)


def data_files(folder: Path) -> dict[str, Path]:
    """The files in ``data/`` in a folder of notebooks, by the names that the notebooks use."""
    paths = sorted(path for path in (folder / "data").rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def copy_data(source: Path, target: Path) -> None:
    """Copy the ``data/`` folder, if there is one, from one folder of notebooks to another."""
    for name, path in data_files(source).items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target / name)
