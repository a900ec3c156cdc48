"""The files that were handed in, and whose each one is. Nothing is unpacked, moved or changed."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from lecturekit.grading.cells import MOST_BYTES

LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "timestamp.txt"}
WRAPPERS = {"submissions", "submitted"}
COURSE_FOLDERS = {"exercises", "notebooks", "data"}
PLATFORMS = [
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_"),  # Moodle
    re.compile(r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_\d{3,}_"),  # Canvas
]
Parts = tuple[str, ...]


class Entry(NamedTuple):
    """A file, wherever it is kept."""

    parts: Parts
    size: int
    read: Callable[[], bytes]


class Submission(NamedTuple):
    """One file from one student. `student_id` is the number in a Canvas or Moodle name."""

    student: str
    student_id: str
    file: str
    size: int
    read: Callable[[], bytes]


@contextmanager
def submissions(source: Path, set_names: list[str], out: Path) -> Iterator[list[Submission]]:
    """Everything in a folder or zip but its litter, and but `out`, sorted by student."""
    if source.is_dir():
        yield _attributed(list(_in_folder(source, out)), source, set_names)
    elif not source.exists():
        raise ValueError(f"There is no folder or zip file called {source}.")
    elif source.suffix == ".ipynb":
        yield _attributed([_file(source, source.parent)], source, set_names)
    else:
        try:
            archive = _open_zip(source)
        except zipfile.BadZipFile:
            raise ValueError(f"{source} is not a folder, and not a whole zip file.") from None
        with archive:
            yield _attributed(list(_in_zip(archive)), source, set_names)


def _in_folder(source: Path, out: Path) -> Iterator[Entry]:
    source, out = source.resolve(), out.resolve()
    for path in source.rglob("*"):
        if path.is_file() and not (source in out.parents and out in path.parents):
            yield _file(path, source)


def _file(path: Path, source: Path) -> Entry:
    parts = (os.fsencode(part).decode(errors="replace") for part in path.relative_to(source).parts)
    return Entry(tuple(parts), path.stat().st_size, path.read_bytes)


def _open_zip(file: Path | IO[bytes]) -> zipfile.ZipFile:
    try:  # macOS writes UTF-8 names without saying so
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not name.endswith("/"):
            parts = PurePosixPath(name.lstrip("/")).parts
            yield Entry(parts, member.file_size, partial(_read_member, archive, member))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(MOST_BYTES)
    except Exception as error:  # each kind of compression has errors of its own
        raise OSError(f"it is damaged or encrypted in its zip ({type(error).__name__})") from None


def _unzipped(entry: Entry) -> list[Entry]:
    """The notebooks in a zip that a student uploaded, or else the file itself."""

    def members() -> list[Entry]:
        return list(_in_zip(_open_zip(BytesIO(entry.read()))))

    def read(i: int) -> bytes:  # from the zip afresh, so that the zip is not kept in memory
        return members()[i].read()

    if not entry.parts[-1].lower().endswith(".zip") or entry.size > MOST_BYTES:
        return [entry]
    try:
        inside = [
            Entry(entry.parts + member.parts, member.size, partial(read, i))
            for i, member in enumerate(members())
            if not _litter(member.parts) and member.parts[-1].endswith(".ipynb")
        ]
    except (OSError, zipfile.BadZipFile):
        return [entry]
    return inside or [entry]


def _litter(parts: Parts) -> bool:
    return not parts or any(part.startswith(".") or part.lower() in LITTER for part in parts)


def _attributed(entries: list[Entry], source: Path, set_names: list[str]) -> list[Submission]:
    entries = [entry for entry in entries if not _litter(entry.parts)]
    scripts = {(*e.parts[:-1], e.parts[-1].replace(".ipynb", ".py")) for e in entries if _ipynb(e)}
    entries = [entry for entry in entries if entry.parts not in scripts]  # halves of jupytext pairs
    if not entries:
        raise ValueError(f"There are no submissions in {source}.")
    set_names = [*set_names, *(m[0] for name in set_names if (m := re.match(r"ex\d+", name)))]
    depth, zipped = 0, not source.is_dir() or entries[0].parts[0] == source.name  # or unzipped
    while _wrapped([entry.parts[depth:] for entry in entries], set_names, zipped):
        depth += 1
    found = []
    for entry in entries:
        student = _student(entry.parts[depth:], set_names)
        for file in _unzipped(entry):
            found.append(Submission(*student, "/".join(file.parts), file.size, file.read))
    return sorted(found, key=lambda s: (s.student.casefold(), s.student_id, s.file))


def _ipynb(entry: Entry) -> bool:
    return entry.parts[-1].endswith(".ipynb")


def _wrapped(paths: list[Parts], set_names: list[str], zipped: bool) -> bool:
    """Whether the one folder at the top holds a whole class, and is not one student's."""
    top = paths[0][0]
    if any(len(parts) < 2 or parts[0] != top for parts in paths) or _on_platform(top):
        return False
    inside = [parts[1:] for parts in paths]
    if top.lower() in WRAPPERS or any(_on_platform(parts[0]) for parts in inside):
        return True
    if not zipped and all(len(parts) == 1 for parts in inside):
        return False  # STUDENT/ANY.ipynb. Only zipping is likely to add a folder around flat files
    work = [
        parts
        for parts in inside
        if parts[0] not in COURSE_FOLDERS and parts[-1].lower().endswith((".ipynb", ".zip"))
    ]
    students = {_student(parts, set_names)[0] for parts in work} - set(set_names)
    return len(students) > 1 or (work != [] and _wrapped(work, set_names, zipped))


def _on_platform(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(name) for pattern in PLATFORMS)), None)


def _student(parts: Parts, set_names: list[str]) -> tuple[str, str]:
    name = unicodedata.normalize("NFC", parts[0])
    if found := _on_platform(name):
        return found["name"], found["id"]
    if len(parts) > 1:  # a folder is a student's, unless it holds a class's work on one set
        return _student(parts[1:], set_names) if name in set_names else (name, "")
    stem = re.sub(r"( ?\(\d+\)|-Copy\d+)*(\.ipynb.*|\.\w+)$", "", name)
    bare = stem
    for set_name in sorted(set_names, key=len, reverse=True):
        bare = re.sub(rf"^{re.escape(set_name)}[ _-]+|[ _-]+{re.escape(set_name)}$", "", bare)
    return bare or stem, ""
