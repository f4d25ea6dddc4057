"""How far a count has got."""

from dataclasses import dataclass

from trisolve.base.text import plural


@dataclass
class Subtotal:
    """The solutions found so far, and an estimate of the share of the search that is done."""

    solutions: int = 0
    distinct: int = 0
    done: float | None = None

    def add(self, weight: int) -> bool:
        """Count a solution that stands for `weight` of them, if it stands for any."""
        self.solutions += weight
        self.distinct += weight > 0
        return weight > 0

    def __str__(self) -> str:
        return f"Found {plural(self.solutions, 'solution')}"
