"""How long each explorer takes to redraw.

``python -m benchmarks.explorers NAME... [--sheet DIR]`` times some, and tiles a few states.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

import lecturekit as lk
from benchmarks.timing import Row
from lecturekit.explorers.framework import Explorer

TARGET = 0.150


def redraws(explorer: Explorer, clock: Callable[[], float]) -> list[float]:
    """The time to draw and encode each state, on its first visit."""
    times = []
    for state in explorer.states:
        start = clock()
        explorer.frame(state).webp()
        times.append(clock() - start)
    return times


def measure() -> Iterator[Row]:
    for name in lk.explorers.__all__:
        times = redraws(getattr(lk.explorers, name)(), time.perf_counter)
        note = f"median of {len(times)} states; the slowest took {max(times) * 1000:.0f} ms"
        yield Row(f"Explorer `{name}`, redraw", statistics.median(times), target=TARGET, note=note)
    yield round_trip()


def round_trip() -> Row:
    """From a key press in JupyterLab to the new picture, for chapter 2's first explorer."""
    from tools import browser

    with (
        tempfile.TemporaryDirectory() as scratch,
        browser.jupyterlab(Path(scratch, "course"), Path(scratch, "home")) as address,
        browser.chromium() as chromium,
    ):
        page = chromium.new_page()
        page.goto(address)
        browser.wait_for(page, "00-start-here.ipynb")
        browser.open_notebook(page, "notebooks/02-growing-a-tree.ipynb")
        browser.command(page, "notebook:run-all-cells")
        browser.scroll_to_explorer(page)
        slider = page.locator(".lk-explorer .noUi-handle").first
        now, last = (round(float(slider.get_attribute(f"aria-value{n}"))) for n in ("now", "max"))
        key, steps = ("ArrowRight", last - now) if 2 * now < last else ("ArrowLeft", now)
        slider.focus()
        times = [browser.press_and_time(page, key) for _ in range(steps)]  # each a new state
    note = f"median of {steps} presses; the slowest took {max(times) * 1000:.0f} ms"
    work = "Explorer in JupyterLab, key press to picture"
    return Row(work, statistics.median(times), target=TARGET, note=note)


def sheet(explorer: Explorer) -> Image.Image:
    """Six states, from the first to the last, in one picture."""
    states = [explorer.states[i * (len(explorer.states) - 1) // 5] for i in range(6)]
    frames = [explorer.frame(state) for state in states]
    width, height = frames[0].image.size
    tiled = Image.new("RGB", (2 * width, 3 * height))
    for i, (state, frame) in enumerate(zip(states, frames, strict=True)):
        tiled.paste(frame.image, (i % 2 * width, i // 2 * height))
        print(f"  {explorer.values(state)}: {frame.caption}")
    return tiled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=lk.explorers.__all__, metavar="NAME")
    parser.add_argument("--sheet", type=Path, metavar="DIR")
    args = parser.parse_args()
    for name in args.names:
        explorer = getattr(lk.explorers, name)()
        ms = [1000 * seconds for seconds in redraws(explorer, time.process_time)]
        print(f"{name}: median {statistics.median(ms):.0f} ms of CPU, slowest {max(ms):.0f} ms")
        if args.sheet:
            args.sheet.mkdir(parents=True, exist_ok=True)
            sheet(explorer).save(args.sheet / f"{name}.png")


if __name__ == "__main__":
    main()
