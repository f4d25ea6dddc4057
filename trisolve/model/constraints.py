"""The named rules of an `Assignment`.

In each, `name` is what a hint calls it, and `at` is where its number is printed, as the cells of a move.
"""

from collections.abc import Collection
from typing import NamedTuple

from trisolve.geometry.grid import Cell
from trisolve.geometry.sites import Site


class HowMany(NamedTuple):
    """The number of the sites that have the value is `number`, or one of several such as `(0, 2)`.

    A clue leaves `number` out, and the host takes it from the answer.
    """

    sites: Collection[Site]
    value: str
    number: int | Collection[int] = ()
    name: str = ""
    at: tuple[Cell, ...] = ()


class Sum(NamedTuple):
    """The values of the sites add up to `number`, or to one of several. A word counts as 0."""

    sites: Collection[Site]
    number: int | Collection[int] = ()
    name: str = ""
    at: tuple[Cell, ...] = ()


class AllDifferent(NamedTuple):
    """No two of the sites have the same value, unless it is the blank."""

    sites: Collection[Site]
    name: str = ""


class Connected(NamedTuple):
    """The sites that have the value, if any do, are one group.

    Cells join by a side, edges by an end, and points by an edge of the board.
    """

    value: str


class SingleLoop(NamedTuple):
    """The edges that have the value are one closed loop, which never touches itself."""

    value: str


Rule = HowMany | Sum | AllDifferent | Connected | SingleLoop


def numbers_of(rule: HowMany | Sum) -> list[int]:
    """The counts or totals that the rule allows, from the least."""
    return [rule.number] if isinstance(rule.number, int) else sorted(set(rule.number))


def weight(rule: HowMany | Sum, value: str) -> int:
    """What a site with this value adds to the count or total."""
    if isinstance(rule, HowMany):
        return int(value == rule.value)
    return int(value) if value.isdecimal() else 0
