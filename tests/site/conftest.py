"""These tests need the built book and Chromium: run them with ``make test-site``."""

import functools
import http.server
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tools.browser import chromium

SITE = Path(__file__).parents[2] / "_build" / "html"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), "Build the book first, with `lecturekit book`."
    return SITE


@pytest.fixture(scope="session")
def address(site):
    """The site, served from below the root, as GitHub Pages serves it."""
    handler = functools.partial(QuietHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    """A tab that cannot reach other sites, and fails the test if it tries."""
    tab, outside = browser.new_page(viewport={"width": 1280, "height": 900}), []

    def block(route):
        outside.append(route.request.url)
        route.abort()

    tab.route(lambda url: urlsplit(url).hostname != "127.0.0.1", block)
    yield tab
    tab.close()
    assert not outside
