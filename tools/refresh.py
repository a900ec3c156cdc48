"""Rebuild executed notebooks from their scripts: ``python -m tools.refresh PATH.py...``."""

import argparse
import base64
import hashlib
import sys
import time
from collections import Counter
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from lecturekit.outputs import KERNEL, execute

METADATA = {
    "kernelspec": KERNEL,
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(script: Path) -> NotebookNode:
    """Run `script` and write its ``.ipynb``. If it fails, nothing is written."""
    notebook = jupytext.read(script, fmt="py:percent")
    execute(notebook, script)
    notebook.metadata = nbformat.from_dict(METADATA)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        # An id follows the cell's text, so that an edit to one cell leaves the others' alone.
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        for layout in ("lines_to_next_cell", "lines_to_end_of_cell_marker"):
            cell.metadata.pop(layout, None)
    text = nbformat.writes(notebook) + "\n"
    script.with_suffix(".ipynb").write_text(text, encoding="utf-8", newline="\n")
    script.touch()  # JupyterLab refuses to open a notebook that is newer than its script
    return notebook


def save_figures(notebook: NotebookNode, folder: Path, name: str) -> None:
    """Write the notebook's pictures to `folder` as ``NAME-01.png`` and so on."""
    folder.mkdir(parents=True, exist_ok=True)
    outputs = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    pictures = [data["image/png"] for data in outputs if "image/png" in data]
    for number, picture in enumerate(pictures, start=1):
        (folder / f"{name}-{number:02}.png").write_bytes(base64.b64decode(picture))


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.refresh", description=__doc__)
    parser.add_argument("scripts", nargs="+", type=Path, metavar="PATH.py")
    parser.add_argument("--figures", type=Path, metavar="DIR", help="also save the pictures here")
    args = parser.parse_args(argv)
    failed = False
    for script in (path.with_suffix(".py") for path in args.scripts):
        start = time.perf_counter()
        try:
            notebook = refresh(script)
        except (ValueError, OSError) as error:
            print(error, file=sys.stderr)
            failed = True
            continue
        print(f"{script.with_suffix('.ipynb')}  {time.perf_counter() - start:.1f} s")
        if args.figures:
            save_figures(notebook, args.figures, script.stem)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
