"""A student's first minutes, in a real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from lecturekit.outputs import WIDGET
from tools import browser as lab

CHAPTER = "notebooks/02-growing-a-tree.ipynb"


def outputs(path):
    cells = nbformat.read(path, as_version=4).cells
    return [output for cell in cells for output in cell.get("outputs", [])]


def test_from_the_start_page_to_a_moving_slider(page, tmp_path):
    course = tmp_path / "my course"
    with lab.jupyterlab(course, tmp_path / "home") as address:
        page.goto(address)
        lab.wait_for(page, "00-start-here.ipynb")
        page.get_by_role("link", name="2. Growing a tree").click()
        lab.wait_for(page, "02-growing-a-tree.ipynb")

        lab.scroll_to_explorer(page)
        still = page.locator(".jp-RenderedHTML:has-text('Run this cell to get the controls') img")
        expect(still.first).to_be_visible()
        assert still.first.evaluate("image => image.naturalWidth > 0 && image.alt !== ''")

        lab.command(page, "notebook:run-all-cells")
        lab.scroll_to_explorer(page)
        explorer = page.locator(".lk-explorer").first
        slider = explorer.locator(".noUi-handle").first
        slider.focus()
        picture, before = explorer.locator("img"), explorer.locator("img").screenshot()
        at_start = float(slider.get_attribute("aria-valuenow")) == 0
        lab.press_and_time(page, "ArrowRight" if at_start else "ArrowLeft")
        assert picture.screenshot() != before

        copied = (course / CHAPTER).stat().st_mtime
        lab.command(page, "docmanager:save")
        assert (course / CHAPTER).stat().st_mtime > copied
        page.goto("about:blank")

    saved = outputs(course / CHAPTER)
    assert any("explorer" in output.get("metadata", {}) for output in saved)
    assert not any(WIDGET in output.get("data", {}) for output in saved)
    assert not any(output.output_type == "error" for output in saved)
