"""Time limits and progress for long work."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from trisolve.base.errors import BadInput, GaveUp


class Progress(NamedTuple):
    """What is going on, and the share of it that is done, where that can be told."""

    text: str
    done: float | None = None


OnProgress = Callable[[Progress], None]


class Deadline:
    """Goes with a search, which calls `tick` often."""

    def __init__(self, time_limit: float | None = None, progress: OnProgress | None = None) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise BadInput(f"the time limit must be a number of seconds from 0, not {time_limit}")
        self._limit = time_limit
        self._progress = progress
        self._start = self._reported = monotonic()

    @property
    def seconds_left(self) -> float | None:
        return None if self._limit is None else max(0.0, self._start + self._limit - monotonic())

    def tick(self, text: str = "Searching", done: float | None = None) -> None:
        """Pass on the progress, ten times a second at most. Raise `GaveUp` once the time is up."""
        now = monotonic()
        if self._limit is not None and now - self._start >= self._limit:
            raise GaveUp(f"the time limit of {self._limit:g} s ran out")
        if self._progress and now - self._reported >= 0.1:
            self._reported = now
            self._progress(Progress(text, done))
