"""The form of problem in which each cell, edge or point gets a value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trisolve.base.errors import quoted
from trisolve.geometry.grid import Cell
from trisolve.geometry.sites import EDGES, Site, SiteType, cells_at, sites_of
from trisolve.model.constraints import Connected, HowMany, Rule, SingleLoop, Sum, numbers_of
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

    @cached_property
    def board(self) -> frozenset[Cell]:
        return frozenset(self.cells)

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

    def flaw(self) -> str:
        """What makes it no proper problem, for its author to read. Empty if there is nothing."""
        sites = set(self.sites)
        if not sites:
            return "the board has no cell"
        if not self.values or len(set(self.values)) < len(self.values):
            return "the values must be some different words or numbers"
        named = [rule.value for rule in self.rules if isinstance(rule, HowMany | Connected | SingleLoop)]
        named += self.givens.values()
        for value in named if self.blank is None else [*named, self.blank]:
            if value not in self.values:
                return f"{quoted(value)} is not one of the values {', '.join(self.values)}"
        if not sites.issuperset(self.givens):
            return f"a given is not on one of the board's {self.on}"
        for rule in self.rules:
            if isinstance(rule, SingleLoop) and self.on != EDGES:
                return f"SingleLoop needs values on edges, not on {self.on}"
            if isinstance(rule, Connected | SingleLoop):
                continue
            if not sites.issuperset(rule.sites) or len(set(rule.sites)) < len(rule.sites):
                return f"{type(rule).__name__} must list {self.on} of the board, each once"
            if isinstance(rule, HowMany | Sum):
                numbers = numbers_of(rule)
                if not numbers or not all(isinstance(number, int) for number in numbers):
                    return f"{type(rule).__name__} needs a number, such as 3 or (0, 2), unless it is a clue"
        return ""
