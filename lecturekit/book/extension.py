"""The book's own Sphinx extension: its style, its script, and links as JupyterLab reads them."""

from pathlib import Path
from typing import Any

STATIC = Path(__file__).parent / "static"


def anchor(heading: str) -> str:
    """The name that JupyterLab gives a heading, so that one link works there and here."""
    return heading.replace(" ", "-")


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", lambda _, config: config.html_static_path.append(str(STATIC)))
    app.add_css_file("book.css", priority=900)
    app.add_js_file("explorer.js", loading_method="defer")
    return {"parallel_read_safe": True}
