import shutil

import pytest

import trisolve
from web.player import Player, leave_in_storage

# Chromium would otherwise call its maker's servers as it starts.
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PHONE = {"width": 360, "height": 740}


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


def new_tab(browser, **settings):
    """A tab in a profile of its own, and the list of its errors and its uses of the network."""
    page, faults = browser.new_page(viewport=_PHONE, offline=True, **settings), []
    page.set_default_timeout(120_000)  # only a failure waits so long
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
    return page, faults


@pytest.fixture(scope="module")
def shared_tab(browser):
    """A new profile costs more than most tests do."""
    return new_tab(browser, has_touch=True)


@pytest.fixture
def own_tab(browser):
    """For a test that changes the clock or what a page starts with."""
    page, faults = new_tab(browser, timezone_id="Pacific/Auckland")
    yield page
    page.close()
    assert not faults


@pytest.fixture
def tab(shared_tab):
    """A phone with nothing stored. The test fails if a page logs an error or uses the network."""
    page, faults = shared_tab
    faults.clear()
    page.set_viewport_size(_PHONE)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    yield page
    if page.url.startswith("file:"):
        leave_in_storage(page, {})
    assert not faults


@pytest.fixture
def play(tab, tmp_path):
    def player(puzzle, page=tab, **options):
        path = tmp_path / "puzzle.html"
        trisolve.render(puzzle, path, **options)
        page.goto(path.as_uri())
        return Player(page)

    return player
