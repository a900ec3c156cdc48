"""Timing two pieces of work side by side, and the row of the table that results."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """One measurement. With a peer, `target` is the least ratio; without, the most allowed."""

    work: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None
    unit: str = "s"
    note: str = ""


def best_times(*jobs: Callable[[], object], budget: float = 2.0, least: int = 1) -> list[float]:
    """Each job's fastest run. The jobs take turns, so that both meet the same machine.

    A job is repeated until it has used its share of `budget` seconds, and at `least` so often.
    """
    runs: list[list[float]] = [[] for _ in jobs]
    share = budget / len(jobs)
    while due := [i for i, times in enumerate(runs) if sum(times) < share or len(times) < least]:
        for i in due:
            start = time.perf_counter()
            jobs[i]()
            runs[i].append(time.perf_counter() - start)
    return [min(times) for times in runs]
