import shutil

import pytest

from trisolve.web.page import playable_page
from web.player import Player

# Chromium would otherwise call its maker's servers as it starts.
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("the page is played in Chromium, and there is no `chromium` on PATH")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens a file in a new profile. The test fails if the page logs an error or uses the network."""
    contexts, faults = [], []

    def opened(path, before="", **settings):
        defaults = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce", "offline": True}
        contexts.append(browser.new_context(**defaults | settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)  # only a failure waits so long
        page.add_init_script(before)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def play(visit, tmp_path):
    def player(puzzle, **settings):
        path = tmp_path / "puzzle.html"
        path.write_text(playable_page(puzzle), encoding="utf-8")
        return Player(visit(path, **settings))

    return player
