"""When the kernel is compiled, and what a count says meanwhile."""

import pytest

from engine.cover.covers import tiling
from trisolve.base.deadline import Deadline
from trisolve.engine import cover
from trisolve.engine.cover import counting
from trisolve.engine.cover.kernel import native
from trisolve.engine.cover.progress import Estimate
from trisolve.geometry.boards import preset

LOZENGES = tiling(preset("hexagon:3"), {"D2": 27})


class Recording(Deadline):
    def __init__(self):
        super().__init__()
        self.texts = set()

    def tick(self, text="", done=None):
        self.texts.add(text)


@pytest.fixture
def slow_compiler(monkeypatch):
    """There is no kernel, and the compiler never ends. The list has an entry for each time it is asked."""
    asked = []
    monkeypatch.setattr(native, "is_loaded", lambda: False)
    monkeypatch.setattr(native, "is_compiled", lambda: False)
    monkeypatch.setattr(native, "compile_in_background", lambda: asked.append(1))
    monkeypatch.setattr(counting, "BEFORE_LOADING", 0)
    monkeypatch.setattr(counting, "BEFORE_COMPILING", 0)
    return asked


def test_nothing_is_compiled_for_a_count_that_would_end_first(slow_compiler, monkeypatch):
    monkeypatch.setattr(counting, "COMPILING", 10**9)
    assert cover.count(LOZENGES, "search", Deadline(), 1).solutions == 980
    assert not slow_compiler


def test_a_count_says_that_it_is_compiling_and_does_not_wait(slow_compiler, monkeypatch):
    monkeypatch.setattr(counting, "COMPILING", -(10**9))
    assert cover.count(LOZENGES, "search", deadline := Recording(), 1).solutions == 980
    assert slow_compiler
    assert native.COMPILING in deadline.texts


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (lambda seconds: seconds / 100, True),
        (lambda seconds: 0.03 + seconds / 10**6, False),
        (lambda _: 0, False),
    ],
)
def test_a_share_done_is_shown_only_once_its_forecast_is_steady(share, shown):
    estimate = Estimate()
    given = [estimate.steady(tick / 50, share(tick / 50)) for tick in range(1, 3_000)]
    assert not any(given[:49])
    assert all(given[50:]) if shown else not any(given)
