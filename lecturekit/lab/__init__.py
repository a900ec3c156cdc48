"""Opening the course in JupyterLab."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from lecturekit.copying import SharedFolder
from lecturekit.course import checkout, course_root

START_PAGE = "notebooks/00-start-here.ipynb"
RECORD = ".lecturekit-course.json"
COPIED = ["notebooks/*.ipynb", "exercises/*.ipynb", "exercises/data/**/*"]
SETTINGS = Path(__file__).parent / "settings"  # the save hook, and the extensions we turn off


def prepare(folder: Path | None) -> Path:
    """The folder to work in, with the course brought up to date in it."""
    if folder is None:
        here = Path.cwd()
        copies = (place for place in (here, *here.parents) if (place / RECORD).exists())
        folder = next(copies, None) or checkout() or here / "lecturekit-course"
    folder = folder.expanduser().resolve()
    if folder != course_root():
        for name in copy_course(course_root(), folder):
            print(f"Kept your {name}. To get the course's newer one, rename yours and start again.")
    print(f"Your work is saved in {folder}", flush=True)
    return folder


def copy_course(course: Path, folder: Path) -> list[str]:
    """Copy the chapters and exercises to `folder`. Returns the edited ones that are out of date."""
    paths = sorted(path for pattern in COPIED for path in course.glob(pattern) if path.is_file())
    files = {path.relative_to(course).as_posix(): path for path in paths}
    return SharedFolder(folder, RECORD, _typed).update(files)


def _typed(notebook: bytes) -> bytes:
    """What is typed in a notebook. JupyterLab saves one that was only opened or run, too."""
    try:
        cells = json.loads(notebook)["cells"]
        return json.dumps([text for cell in cells if (text := "".join(cell["source"]))]).encode()
    except (ValueError, LookupError, TypeError):
        return notebook  # damaged, so nobody can tell what it holds


def launch(folder: Path, port: int | None, *, browser: bool) -> None:
    """Serve `folder` until interrupted, and meanwhile compile the tree kernels."""
    for variable, first in (
        ("PATH", sysconfig.get_path("scripts")),  # so that a cell or terminal finds `lecturekit`
        ("JUPYTER_CONFIG_PATH", str(SETTINGS)),
    ):
        os.environ[variable] = os.pathsep.join(filter(None, [first, os.environ.get(variable)]))
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{START_PAGE}",
        "--ServerApp.allow_root=True",  # as in a container
    ]
    if port is not None:
        options.append(f"--port={port}")
    if not browser:
        options.append("--no-browser")

    warm_up = [sys.executable, "-P", "-c", "from lecturekit.trees import warm_up; warm_up()"]
    with subprocess.Popen(warm_up, env=os.environ | {"LECTUREKIT_QUIET": "1"}) as compiler:
        try:
            LabApp.launch_instance(options)
        finally:
            compiler.terminate()
