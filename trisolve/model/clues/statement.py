"""What the author of a `ClueKind` says about one board, checked and put in the host's terms."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from trisolve.base.errors import quoted
from trisolve.base.messages import msg
from trisolve.geometry.grid import Cell, Strip
from trisolve.geometry.sites import CELLS, EDGES, Site, SiteType, cells_at, locate_site, sites_of
from trisolve.model.assignment import Assignment
from trisolve.model.clues.check import breach
from trisolve.model.clues.puzzle import STRIPS, CluePlace, PlaceType, places_of
from trisolve.model.constraints import Connected, HowMany, Rule, SingleLoop, Sum


class Author(Protocol):
    """The part of a `ClueKind` that states its rules."""

    sites: SiteType
    values: Sequence[str]
    clues_on: PlaceType

    @property
    def blank(self) -> str | None: ...

    def clue(self, board: Sequence[Cell], place: Any, /) -> HowMany | Sum | None: ...

    def laws(self, board: Sequence[Cell]) -> Iterable[Rule]: ...

    def __hash__(self) -> int: ...


class Clue(NamedTuple):
    """A clue without its number. `where` names its place; if it `fills` the site there, that is blank."""

    rule: HowMany | Sum
    where: str
    fills: bool


class Statement:
    """The laws of a board, and each clue that could stand on it."""

    def __init__(self, kind: Author, cells: tuple[Cell, ...]) -> None:
        self._kind, self._cells = kind, cells
        sites, laws = set(sites_of(kind.sites, cells)), kind.laws(cells)
        if isinstance(laws, Rule) or not isinstance(laws, Iterable):
            raise TypeError(f"laws() must give a list of rules, not {quoted(laws)}")
        self._laws = [_on_board(kind, "laws()", law, sites) for law in laws]
        self.clues: dict[CluePlace, Clue] = {}
        for place in places_of(kind.clues_on, cells):
            if (rule := kind.clue(cells, place)) is None:
                continue
            if not isinstance(rule, HowMany | Sum) or rule.number != ():
                raise TypeError("clue() must give a HowMany or a Sum with no number, or None")
            at = () if kind.clues_on == STRIPS else cells_at(kind.clues_on, place)
            rule = _on_board(kind, "clue()", rule._replace(at=at), sites)
            fills = kind.clues_on == kind.sites and kind.blank is not None and place not in rule.sites
            if rule.sites:
                self.clues[place] = Clue(rule, place_name(kind.clues_on, place, cells), fills)
        if flaw := self.problem(dict.fromkeys(self.clues, 0), {}).flaw():
            raise ValueError(f"in clue() or laws(), {flaw}")

    def problem(self, numbers: Mapping[CluePlace, int], givens: Mapping[Site, str]) -> Assignment:
        """The laws, and the clues that have these numbers."""
        kind, rules, givens = self._kind, list(self._laws), dict(givens)
        for place, number in sorted(numbers.items()):
            rule, where, fills = self.clues[place]
            rules.append(rule._replace(number=number, name=rule.name or self._clue_name(number, where)))
            if fills and kind.blank is not None:
                givens[place] = kind.blank
        return Assignment(self._cells, kind.sites, kind.values, rules, givens, kind.blank)

    def completed(self, given: object) -> dict[Site, str]:
        """What `answer` gave, as a value for every site. It must keep the laws."""
        kind, bare = self._kind, self.problem({}, {})
        if not isinstance(given, Iterable):
            raise TypeError(
                f"answer() must give a dict of values or a list of {kind.sites}, not {quoted(given)}"
            )
        values = given if isinstance(given, Mapping) else dict.fromkeys(given, kind.values[1])
        if strays := set(values).difference(bare.sites):
            stray = quoted(min(strays, key=repr))
            raise ValueError(f"answer() gives {stray}, which is not one of the board's {kind.sites}")
        if isinstance(given, Mapping) and kind.blank is None and len(values) < len(bare.sites):
            raise ValueError(f"answer() must give a value to each of the board's {kind.sites}")
        answer = {site: str(values.get(site, kind.blank or kind.values[0])) for site in bare.sites}
        if odd := set(answer.values()).difference(kind.values):
            raise ValueError(f"answer() gives {quoted(min(odd))}, which is not one of the values")
        for law in bare.rules:
            if reason := breach(bare, law, answer):
                raise ValueError(f"answer() breaks a law: {reason}. Return None for a try that fails")
        return answer

    def _clue_name(self, number: int, where: str) -> str:
        if self._kind.clues_on == CELLS:
            # Translators: a printed clue, as in "the 3 in cell 2 of row 1"
            return msg("the {number} in {cell}", number=number, cell=where)
        if self._kind.clues_on == STRIPS:
            return msg("the {number} for {line}", number=number, line=where)
        return msg("the {number} at {place}", number=number, place=where)


@lru_cache(maxsize=32)
def statement_of(kind: Author, cells: tuple[Cell, ...]) -> Statement:
    return Statement(kind, cells)


def place_name(on: PlaceType, place: CluePlace, cells: Collection[Cell]) -> str:
    return Strip(*place).name(cells) if on == STRIPS else locate_site(on, place, cells)


def _on_board(kind: Author, method: str, rule: Any, sites: set[Site]) -> Any:
    """The rule without the sites that lie off the board."""
    if not isinstance(rule, Rule):
        raise TypeError(f"{method} must give rules such as HowMany, not {quoted(rule)}")
    if isinstance(rule, Sum) and not any(value.isdecimal() for value in kind.values):
        raise ValueError(f"{method} gives a Sum, but none of the values is a number; use HowMany")
    if isinstance(rule, HowMany | Connected | SingleLoop):
        rule = rule._replace(value=str(rule.value))  # it may be given as a number
    if isinstance(rule, Connected | SingleLoop):
        return rule
    listed = list(rule.sites.cells if isinstance(rule.sites, Strip) else rule.sites)
    part = tuple if kind.sites == EDGES else int
    if not all(isinstance(site, tuple) and len(site) == 2 and isinstance(site[0], part) for site in listed):
        raise TypeError(f"{method} must list {kind.sites}, as `sites` says, and not {quoted(rule.sites)}")
    return rule._replace(sites=tuple(sorted(sites.intersection(listed))))
