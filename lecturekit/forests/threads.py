"""Sharing work among threads. The engine releases the interpreter's lock, so they really help."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from numbers import Integral
from typing import Any, TypeVar

from joblib import effective_n_jobs
from joblib.parallel import ThreadingBackend

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_THREAD = 1_000_000  # visits to a row; less work is done before threads are ready
_BATCH = 2_000_000  # a batch takes a fraction of a second, so an interrupt never waits long


def count_threads(n_jobs: Any, effort: int) -> int:
    """The threads to use for this much work, given the `n_jobs` setting."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs must be a number of threads, or -1 for all, but got {n_jobs!r}.")
    return effective_n_jobs(n_jobs) if effort >= _WORTH_A_THREAD else 1


def in_threads(work: Callable[[T], R], items: Sequence[T], n_jobs: Any, effort: int) -> Iterator[R]:
    """``map(work, items)``, in order. `effort` is roughly how many rows one item visits."""
    threads = count_threads(n_jobs, effort * len(items))
    if threads == 1:
        yield from map(work, items)
        return

    def run(batch: Sequence[T]) -> list[R]:
        return [work(item) for item in batch]

    size = max(1, min(_BATCH // effort, len(items) // (8 * threads)))
    # joblib's Parallel looks for results every 10 ms, which is as long as a small forest takes.
    pool = ThreadingBackend(nesting_level=0)
    pool.configure(threads)
    try:
        jobs = [pool.submit(partial(run, items[i : i + size])) for i in range(0, len(items), size)]
        for job in jobs:
            while not job.ready():  # in short waits, since Windows cannot interrupt one
                job.wait(0.1)
            yield from pool.retrieve_result_callback(job.get())
    finally:
        pool.terminate()
