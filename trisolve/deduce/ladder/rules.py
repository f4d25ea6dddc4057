"""What the techniques ask of the rules that a cover has beyond its pieces."""

from enum import IntEnum
from typing import NamedTuple, Protocol


class FurtherRule(Protocol):
    """A further rule. It reads the live options in its `scope`, and a question costs `cost` looks."""

    name: str
    scope: int
    cost: int

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        """The live options that it rules out, or None if it is broken already.

        A `plain` look takes no account of what the other open cells could add.
        """


class Comparison(NamedTuple):
    """The rule that is the difference of two others."""

    pair: tuple[FurtherRule, FurtherRule]
    difference: FurtherRule


class Passes(IntEnum):
    """How far the further rules are followed: the number of passes over their bounds."""

    PLAIN = 0  # only what a move breaks outright
    SINGLY = 1
    LINKED = 3  # what one rule excludes narrows those that cross it
    FULLY = 10_000
