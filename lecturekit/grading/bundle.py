"""A zip of the course for students, which holds no solution and no hidden check."""

import io
import zipfile
from pathlib import Path

import nbformat

from lecturekit.course import checkout, course_root
from lecturekit.grading.files import data_files, write_whole
from lecturekit.grading.release import exercise

TOP = "lecturekit-course"
# Named one by one, so that nothing an instructor keeps in the checkout is swept in.
SETUP = ["LICENSE", "Makefile", "constraints.txt", "environment.yml", "hatch_build.py"]
README = """\
# lecturekit

A course on trees, pruning, random forests and neural networks. The chapters are in `notebooks/`,
and your exercises are in `exercises/`.

{start}
To see your score on an exercise's visible checks, open a terminal in JupyterLab and run
`lecturekit check exercises/NAME.ipynb`. Save the notebook first, and hand in that `.ipynb` file.
"""
WITH_LIBRARY = """\
You need Python 3.11 or later. In this folder, run `make lab`. The first time, it takes a few
minutes to install. JupyterLab then opens at the start page; if no browser opens, paste the address
from the terminal into one. Stop it with Ctrl+C, and come back with the same command.

On Windows, run these instead, and after the first time only the last:

```bat
py -m venv .venv
.venv\\Scripts\\pip install -c constraints.txt -e .
.venv\\Scripts\\lecturekit lab
```
"""
WITHOUT_LIBRARY = "Install lecturekit as your instructor says, then run `jupyter lab` here.\n"


def write_bundle(solutions: list[Path], target: Path) -> None:
    """Zip the chapters, a fresh release of `solutions` and, from a checkout, the library."""
    if target.suffix != ".zip":
        raise ValueError(f"The bundle is a zip file, so its name must end in .zip: {target}")
    root = course_root()
    files = sorted(root.glob("notebooks/[0-9][0-9]-*.ipynb"))
    if checkout():
        library = (path for path in sorted((root / "lecturekit").rglob("*")) if path.is_file())
        files += [path for path in library if "__pycache__" not in path.parts]
        files += [root / name for name in [*SETUP, "pyproject.toml", "_toc.yml"]]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        start = WITH_LIBRARY if checkout() else WITHOUT_LIBRARY
        bundle.writestr(f"{TOP}/README.md", README.format(start=start))
        for path in files:
            bundle.write(path, f"{TOP}/{path.relative_to(root).as_posix()}")
        for path in solutions:
            bundle.writestr(f"{TOP}/exercises/{path.name}", nbformat.writes(exercise(path)) + "\n")
        for name, path in data_files(solutions[0].parent).items():
            bundle.write(path, f"{TOP}/exercises/{name}")
    write_whole(target, content.getvalue())
