"""Progress bars for work that turns out to be long."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 2.0  # seconds of work before a bar appears


def quiet() -> bool:
    """Whether ``LECTUREKIT_QUIET`` is set, as it is wherever outputs are stored and compared."""
    return bool(os.environ.get("LECTUREKIT_QUIET"))


def progress(steps: Iterable[T], *, total: int, label: str, unit: str) -> Iterator[T]:
    """Yield `steps`, and show a bar once they have taken two seconds."""
    steps, start = iter(steps), time.monotonic()
    for done, step in enumerate(steps, start=1):
        yield step
        if time.monotonic() - start > PATIENCE and done < total and not quiet():
            from tqdm import tqdm

            yield from tqdm(steps, label, total, initial=done, unit=unit, file=sys.stderr)
