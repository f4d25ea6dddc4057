"""How far a count has got."""

from collections import deque
from dataclasses import dataclass

from trisolve.base.text import plural

SPREAD = 1.25  # the most that forecasts may differ by, for an estimate to be steady
SETTLING = 1.0  # seconds, before which none is


@dataclass
class Subtotal:
    """The solutions found so far, and a rough guess at the share of the search that is done."""

    solutions: int = 0
    distinct: int = 0
    done: float = 0.0

    def add(self, weight: int) -> bool:
        """Count a solution that stands for `weight` of them, if it stands for any."""
        self.solutions += weight
        self.distinct += weight > 0
        return weight > 0

    def __str__(self) -> str:
        return f"Found {plural(self.solutions, 'solution')}"


class Estimate:
    """Passes on a share done only once the total time that it forecasts has held for half the time so far."""

    def __init__(self) -> None:
        self._forecasts: deque[tuple[float, float]] = deque()

    def steady(self, seconds: float, done: float) -> float | None:
        forecasts = self._forecasts
        if done <= 0:
            forecasts.clear()
            return None
        if not forecasts or seconds > 1.02 * forecasts[-1][0]:
            forecasts.append((seconds, seconds / done))
        while len(forecasts) > 1 and forecasts[1][0] <= seconds / 2:
            forecasts.popleft()
        totals = [total for _, total in forecasts]
        long_enough = seconds >= SETTLING and forecasts[0][0] <= seconds / 2
        return done if long_enough and max(totals) <= SPREAD * min(totals) else None
