"""An explorer as ipywidgets, for JupyterLab."""

import html
from typing import Any

import ipywidgets as widgets

from lecturekit.explorers.framework import Control, Explorer, Frame, Slider

# The stock widgets keep to one line of fixed width, and barely show the keyboard's focus.
STYLE = """<style>
.lk-explorer .widget-html-content { line-height: 1.45; font-size: var(--jp-content-font-size1); }
.lk-explorer .widget-readout { max-width: none; text-align: left; box-shadow: none; }
.lk-explorer .widget-toggle-buttons { display: flex; }
.lk-explorer .widget-toggle-buttons .widget-label { flex: none; text-align: right; margin: 0 8px; }
.lk-explorer .widget-toggle-button { width: auto; }
.lk-explorer .noUi-handle { background: var(--jp-brand-color1); }
.lk-explorer .noUi-handle:focus { outline: 2px solid var(--jp-brand-color1); outline-offset: 2px; }
</style>"""


def widget(explorer: Explorer, first: Frame) -> widgets.VBox:
    """The question, the controls, and a picture that follows them from `first` on."""
    listed = explorer.controls.values()
    label_width = f"{max(len(control.label) for control in listed) + 1}ch"
    controls = [_control(control, label_width) for control in listed]
    picture = widgets.Image(format="webp", layout={"width": "100%", "margin": "4px 0"})
    caption = widgets.HTML(layout={"min_height": "4.5em"})
    seen = {explorer.start: (first.webp(), first.caption)}

    def redraw(_: Any = None) -> None:
        state = tuple(control.index for control in controls)
        if state not in seen:
            frame = explorer.frame(state)
            seen[state] = frame.webp(), frame.caption
        picture.value, sentence = seen[state]  # one element with new pixels, so nothing flickers
        caption.value = html.escape(sentence)

    redraw()
    for control in controls:
        control.observe(redraw, "index")
    question = widgets.HTML(f"{STYLE}<strong>{html.escape(explorer.question)}</strong>")
    box = widgets.VBox([question, *controls, picture, caption])
    box.layout.max_width = f"{explorer.width}px"
    return box.add_class("lk-explorer")


def _control(control: Control, label_width: str) -> widgets.Widget:
    kind = widgets.SelectionSlider if isinstance(control, Slider) else widgets.ToggleButtons
    made = kind(
        options=control.texts,
        index=control.start,
        description=control.label,
        layout={"width": "auto"},
    )
    made.style.description_width = label_width
    return made
