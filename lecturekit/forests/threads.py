"""Sharing work among threads. The engine releases the interpreter's lock, so they really help."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from numbers import Integral
from typing import Any, TypeVar

from joblib import effective_n_jobs
from joblib.parallel import ThreadingBackend

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_THREAD = 1_000_000  # visits to a row; less work is done before threads are ready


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

    todo, done = enumerate(items), 0  # shared: the interpreter's lock gives each item out once
    results: dict[int, R] = {}

    def run() -> None:
        try:
            for i, item in todo:
                results[i] = work(item)
        finally:
            deque(todo, maxlen=0)  # after an error, leave nothing for the other threads

    # joblib's Parallel looks for results every 10 ms, which is as long as a small forest takes.
    pool = ThreadingBackend(nesting_level=0)
    pool.configure(threads)
    try:
        for job in [pool.submit(run) for _ in range(threads)]:
            while not job.ready():  # in short waits, since Windows cannot interrupt one
                job.wait(0.1)
                while done in results:
                    yield results.pop(done)
                    done += 1
            pool.retrieve_result_callback(job.get())
        yield from (results.pop(i) for i in range(done, len(items)))
    finally:
        deque(todo, maxlen=0)
        pool.terminate()
