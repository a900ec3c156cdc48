"""Keeping our files up to date in a folder that also holds someone else's."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path


class SharedFolder:
    """A folder in which we replace or remove only files that are still as we wrote them.

    The file named `record` holds the digest of each file that we wrote there.
    """

    def __init__(self, path: Path, record: str) -> None:
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file, not a folder.")
        self.path, self.record = path, path / record
        try:
            self.written = dict(json.loads(self.record.read_bytes()))
        except FileNotFoundError:
            self.written = {}
        except (ValueError, TypeError):
            raise ValueError(f"{self.record} is damaged. Delete it, and try again.") from None

    def theirs(self, names: Iterable[str]) -> list[str]:
        """Those of `names` that are here, and that someone else made or has changed."""
        here = (name for name in names if (self.path / name).exists())
        return [name for name in here if _digest(self.path / name) != self.written.get(name)]

    def clashes(self, files: dict[str, Path]) -> list[str]:
        """The names that `files` could be copied to only by destroying something."""
        return [name for name in self.theirs(files) if not _same(self.path / name, files[name])]

    def update(self, files: dict[str, Path]) -> list[str]:
        """Copy `files` in by name, and remove our leftovers. Returns the new versions held back."""
        clashes = self.clashes(files)
        leftovers = self.written.keys() - files.keys()
        for name in leftovers.difference(self.theirs(leftovers)):
            (self.path / name).unlink(missing_ok=True)
            del self.written[name]
        try:
            for name, source in files.items():
                if name not in clashes:
                    if not _same(self.path / name, source):
                        _write(self.path / name, source.read_bytes())
                    self.written[name] = _digest(source)
        finally:
            _write(self.record, json.dumps(self.written, indent=1, sort_keys=True).encode())
        return [name for name in clashes if _digest(files[name]) != self.written.get(name)]


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _same(copy: Path, source: Path) -> bool:
    return copy.exists() and copy.read_bytes() == source.read_bytes()


def _write(path: Path, content: bytes) -> None:
    """Write all of `content` or none, since half a file would later look like someone's edit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.part")
    part.write_bytes(content)
    part.replace(path)
