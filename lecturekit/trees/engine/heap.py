"""A priority queue: the largest key comes out first, and among equals the smallest item."""

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import Heap


@step
def _beats(key: float, item: int, other_key: float, other_item: int) -> bool:
    return key > other_key or (key == other_key and item < other_item)


@step
def push(heap: Heap, size: int, key: float, item: int) -> None:
    """Add an item to a heap that holds `size` of them."""
    keys, items = heap
    at = size
    while at > 0:
        above = (at - 1) // 2
        if not _beats(key, item, keys[above], items[above]):
            break
        keys[at], items[at] = keys[above], items[above]
        at = above
    keys[at], items[at] = key, item


@step
def pop(heap: Heap, size: int) -> int:
    """Take the first item from a heap that holds `size` of them."""
    keys, items = heap
    first, last, at = items[0], size - 1, 0
    while 2 * at + 1 < last:
        below = 2 * at + 1
        if _beats(keys[below + 1], items[below + 1], keys[below], items[below]):
            below += 1
        if not _beats(keys[below], items[below], keys[last], items[last]):
            break
        keys[at], items[at] = keys[below], items[below]
        at = below
    keys[at], items[at] = keys[last], items[last]
    return first
