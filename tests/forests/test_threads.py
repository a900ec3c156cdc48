"""The map that shares work among threads."""

import threading
import time

import pytest

from lecturekit.forests.threads import in_threads

PLENTY = 10**9  # of effort, so that threads are used


def test_results_come_in_order_though_they_finish_out_of_it():
    second_is_done = threading.Event()

    def work(item):
        if item == 0:
            assert second_is_done.wait(60)
        elif item == 2:
            second_is_done.set()
        return -item

    assert list(in_threads(work, range(50), 2, PLENTY)) == [-item for item in range(50)]


def test_a_result_comes_before_the_rest_are_done():
    first_has_come = threading.Event()
    results = in_threads(lambda item: item < 1 or first_has_come.wait(60), range(4), 2, PLENTY)
    assert next(results)
    first_has_come.set()
    assert list(results) == [True] * 3


@pytest.mark.parametrize("bad", [0, 1, 7])
def test_an_error_is_raised_and_stops_the_other_threads(bad):
    begun = []

    def work(item):
        begun.append(item)
        time.sleep(0.002)
        return 1 / (item - bad)

    with pytest.raises(ZeroDivisionError):
        list(in_threads(work, range(5000), 2, PLENTY))
    assert len(begun) < 2500
