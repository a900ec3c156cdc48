"""Put the course in the wheel: chapters, exercises and the book's contents, but no solution."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COURSE = ["_toc.yml", "notebooks/*.ipynb", "exercises/*.ipynb"]


class CourseHook(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # runs from the checkout, which has the course already
            return
        for pattern in COURSE:
            for path in Path(self.root).glob(pattern):
                place = path.relative_to(self.root).as_posix()
                build_data["force_include"][str(path)] = f"lecturekit/_course/{place}"
