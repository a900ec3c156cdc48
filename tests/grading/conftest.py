import pytest
from grading_support import write_set

from lecturekit.grading.release import exercise


@pytest.fixture(scope="session")
def solutions(tmp_path_factory):
    """A folder that holds the small set. Tests must not change it."""
    return write_set(tmp_path_factory.mktemp("course") / "solutions").parent


@pytest.fixture(scope="session")
def blank(solutions):
    return exercise(solutions / "sums.ipynb")
