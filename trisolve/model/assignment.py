"""The form of problem in which each cell, edge or point gets a value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trisolve.geometry.grid import Cell
from trisolve.geometry.sites import Site, SiteType, cells_at, sites_of
from trisolve.model.constraints import Rule
from trisolve.model.deductions import Fact
from trisolve.model.moves import Move, Moves


@dataclass(frozen=True)
class Assignment:
    """Give each site of a board one of the values, so that all the rules hold.

    A move is a value, as its `piece`, on the cells that stand for a site. A site without a move has the
    `blank` value, if there is one. A move may say so too, but no solution lists such moves.
    """

    cells: Sequence[Cell]
    on: SiteType
    values: Sequence[str]
    rules: Sequence[Rule] = ()
    givens: Mapping[Site, str] = field(default_factory=dict)
    """The sites whose values the page shows. They take no move."""
    blank: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    """What a hint calls a value: `a mine`."""

    @cached_property
    def sites(self) -> list[Site]:
        return sites_of(self.on, self.cells)

    @cached_property
    def open_sites(self) -> dict[tuple[Cell, ...], Site]:
        """The sites that take a move, by the cells of that move."""
        return {cells_at(self.on, site): site for site in self.sites if site not in self.givens}

    def move(self, site: Site, value: str) -> Move:
        return Move(value, cells_at(self.on, site))

    def moves(self, answer: Mapping[Site, str]) -> Moves:
        """The solution that gives the sites these values."""
        return tuple(
            Move(answer[site], cells) for cells, site in self.open_sites.items() if answer[site] != self.blank
        )

    def settled(self, facts: Iterable[Fact]) -> Moves:
        """A move for each site that the facts leave one value, even the blank, for the kind to draw."""
        return tuple(Move(fact.values[0], fact.cells) for fact in facts if len(fact.values) == 1)
