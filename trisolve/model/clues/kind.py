"""The base of kinds that give values to cells, edges or points."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from trisolve.base.errors import BadInput, one_of, quoted
from trisolve.base.messages import msg
from trisolve.base.rng import Rng
from trisolve.files.table import Table
from trisolve.geometry.grid import Cell, Strip, cell_name
from trisolve.geometry.sites import CELLS, EDGES, POINTS, Site, SiteType, cells_at, locate_site, sites_of
from trisolve.model.assignment import Assignment
from trisolve.model.clues import art
from trisolve.model.clues.check import breach, is_written, judge
from trisolve.model.clues.file import FileLayout
from trisolve.model.clues.puzzle import STRIPS, CluePuzzle, Place, PlaceType, places_of
from trisolve.model.constraints import Connected, HowMany, Rule, SingleLoop, Sum, weight
from trisolve.model.kinds import Kind, Request
from trisolve.model.moves import Moves
from trisolve.model.results import LEVELS, Verdict
from trisolve.model.scene import ACCENT, DARK, MUTED, Figure, Ground, Mark, Paint, Scene

T = TypeVar("T")

MAX_VALUES = 16
_PUT_BACK = 4


class ClueKind(Kind[CluePuzzle]):
    """A kind that is stated by a random answer, what a clue says, and any standing laws.

    `rules` may be text rather than a method.
    """

    sites: SiteType = CELLS
    values: Sequence[str] = ("clear", "shaded")
    clues_on: PlaceType = CELLS
    boards: Sequence[str] = ("triangle:4", "triangle:6", "hexagon:3", "hexagon:4", "hexagon:4")
    """The default preset of each level."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if flaw := _declaration_flaw(cls):
            raise TypeError(f"{cls.__name__} needs {flaw}")
        if isinstance(text := vars(cls).get("rules"), str):
            cls.rules = lambda self, puzzle: text  # type: ignore[method-assign]

    @property
    def blank(self) -> str | None:
        """The value that a solver need not mark: the first, unless it is a number or a letter."""
        return None if is_written(self.values[0]) else self.values[0]

    @property
    def reveals(self) -> bool:
        """Whether a generated puzzle may give some values of its answer."""
        return self.blank is None or not self._has_clues

    @abstractmethod
    def answer(self, board: Sequence[Cell], rng: Rng) -> Mapping[Site, str | int] | Iterable[Site] | None:
        """Each site's value, or else the sites that have the second value. None if this try failed."""

    def clue(self, board: Sequence[Cell], place: Any, /) -> HowMany | Sum | None:
        """What a number at the place would count, or None if none may stand there."""
        return None

    def laws(self, board: Sequence[Cell]) -> Iterable[Rule]:
        """The rules that hold in every puzzle on the board."""
        return ()

    def draw_value(self, site: Any, value: str, paint: Paint, /) -> Sequence[Mark]:
        """The marks of a value other than the blank. `paint` tells a given from a solver's mark."""
        words = [word for word in self.values if word != self.blank]
        return art.value_marks(self.sites, site, value, words.index(value), paint)

    def read(self, table: Table) -> CluePuzzle:
        puzzle = self._file.read(table)
        allowed = _statement(self, puzzle.cells).clues
        for place in puzzle.clues:
            if place not in allowed:
                raise table.error("board", f"no clue may stand at {self._place_name(place, puzzle.cells)}")
            if self._fills(place, allowed[place].rule) and puzzle.givens.get(place, self.blank) != self.blank:
                raise table.error("givens", f"{cell_name(place)} holds a clue, so it takes no value")
        return puzzle

    def write(self, puzzle: CluePuzzle) -> Mapping[str, Any]:
        return self._file.write(puzzle)

    def propose(self, request: Request, rng: Rng) -> CluePuzzle | None:
        """An answer with every clue, in the random order in which the host will try to take them away."""
        cells = tuple(request.cells(self.boards[request.rank]))
        if (answer := self._answer(cells, rng)) is None:
            return None
        clues = {
            place: sum(weight(rule, answer[site]) for site in rule.sites)
            for place, (rule, _) in rng.shuffled(_statement(self, cells).clues.items())
            if not self._fills(place, rule) or answer[place] == self.blank
        }
        full = CluePuzzle(cells, clues, dict(rng.shuffled(answer.items())) if self.reveals else {})
        return replace(full, undug=full)

    def mutate(self, puzzle: CluePuzzle, request: Request, rng: Rng) -> CluePuzzle | None:
        """A few clues put back, so that digging can take others away instead."""
        if not (full := puzzle.undug) or request.level != "hard":  # the other levels come as soon afresh
            return None
        clues = _replenished(puzzle.clues, full.clues, rng)
        givens = _replenished(puzzle.givens, full.givens, rng)
        return replace(puzzle, clues=clues, givens=givens)

    def removable_clues(self, puzzle: CluePuzzle) -> Sequence[Any]:
        return [*(("given", site) for site in puzzle.givens), *(("clue", place) for place in puzzle.clues)]

    def without_clues(self, puzzle: CluePuzzle, clues: Sequence[Any]) -> CluePuzzle:
        gone = set(clues)
        return replace(
            puzzle,
            clues={place: number for place, number in puzzle.clues.items() if ("clue", place) not in gone},
            givens={site: value for site, value in puzzle.givens.items() if ("given", site) not in gone},
        )

    def problem(self, puzzle: CluePuzzle) -> Assignment:
        return self._stated(puzzle)

    def check(self, puzzle: CluePuzzle, moves: Moves) -> Verdict:
        return judge(self._stated(puzzle), moves)

    def spell(self, puzzle: CluePuzzle, piece: str) -> str:
        try:
            return one_of("value", piece, self.values)
        except BadInput:
            return piece

    def draw(self, puzzle: CluePuzzle, moves: Moves) -> Scene:
        stated = self._stated(puzzle)
        written = any(map(is_written, self.values))
        ground = Ground(puzzle.cells, outline=self.sites != EDGES)
        marks: list[Mark] = [ground, *art.margin_marks(puzzle.cells, self.clues_on)]
        for site in stated.sites:
            marks += art.site_marks(self.sites, site, written)
        for site, value in sorted(puzzle.givens.items()):
            marks += self._marks(site, value, DARK)
        for move in moves:
            paint = MUTED if move.piece == self.blank else ACCENT
            marks += self._marks(stated.open_sites[move.cells], move.piece, paint)
        for place, number in sorted(puzzle.clues.items()):
            # A number can lie over shading or a line, but not over another number or a disc.
            shares = self.clues_on == self.sites and (place in puzzle.givens or place not in stated.givens)
            marks += art.clue_marks(
                self.clues_on, place, number, shares and (written or self.sites == POINTS)
            )
        return Scene(Figure(marks), min_edge=9 if self.sites == CELLS and self.clues_on == CELLS else 10)

    @property
    def _has_clues(self) -> bool:
        return type(self).clue is not ClueKind.clue

    @property
    def _file(self) -> FileLayout:
        return FileLayout(self.sites, self.values, self.clues_on if self._has_clues else None)

    def _fills(self, place: Place, rule: HowMany | Sum) -> bool:
        """Whether a clue takes up the site that it stands on, which is then blank."""
        return self.clues_on == self.sites and self.blank is not None and place not in rule.sites

    def _marks(self, site: Site, value: str, paint: Paint) -> Sequence[Mark]:
        if value == self.blank:
            return art.blank_marks(self.sites, site, paint)
        return self.draw_value(site, value, paint)

    def _place_name(self, place: Place, cells: Collection[Cell]) -> str:
        if self.clues_on == STRIPS:
            return Strip(*place).name(cells)
        return locate_site(self.clues_on, place, cells)

    def _stated(self, puzzle: CluePuzzle) -> Assignment:
        """The laws and the clues, as the author gave them."""
        statement = _statement(self, puzzle.cells)
        rules, givens = list(statement.laws), dict(puzzle.givens)
        for place, number in sorted(puzzle.clues.items()):
            rule, where = statement.clues[place]
            rules.append(rule._replace(number=number, name=rule.name or self._clue_name(number, where)))
            if self.blank is not None and self._fills(place, rule):
                givens[place] = self.blank
        return Assignment(puzzle.cells, self.sites, self.values, rules, givens, self.blank)

    def _clue_name(self, number: int, where: str) -> str:
        if self.clues_on == CELLS:
            return msg("the {number} in {cell}", number=number, cell=where)
        if self.clues_on == STRIPS:
            return msg("the {number} for {line}", number=number, line=where)
        return msg("the {number} at {place}", number=number, place=where)

    def _answer(self, cells: tuple[Cell, ...], rng: Rng) -> dict[Site, str] | None:
        """The author's answer as a value for every site, checked against the laws."""
        if (given := self.answer(cells, rng)) is None:
            return None
        if not isinstance(given, Iterable):
            raise TypeError(
                f"answer() must give a dict of values or a list of {self.sites}, not {quoted(given)}"
            )
        values = given if isinstance(given, Mapping) else dict.fromkeys(given, self.values[1])
        bare = self._stated(CluePuzzle(cells))
        if strays := set(values).difference(bare.sites):
            stray = quoted(min(strays, key=repr))
            raise ValueError(f"answer() gives {stray}, which is not one of the board's {self.sites}")
        if isinstance(given, Mapping) and self.blank is None and len(values) < len(bare.sites):
            raise ValueError(f"answer() must give a value to each of the board's {self.sites}")
        answer = {site: str(values.get(site, self.blank or self.values[0])) for site in bare.sites}
        if odd := set(answer.values()).difference(self.values):
            raise ValueError(f"answer() gives {quoted(min(odd))}, which is not one of the values")
        for law in bare.rules:
            if reason := breach(bare, law, answer):
                raise ValueError(f"answer() breaks a law: {reason}. Return None for a try that fails")
        return answer


def _replenished(kept: Mapping[Site, T], every: Mapping[Site, T], rng: Rng) -> dict[Site, T]:
    """Those kept, in a new order, and then a few of the rest."""
    back = rng.sample([place for place in every if place not in kept], _PUT_BACK)
    return {place: every[place] for place in [*rng.shuffled(kept), *back]}


class _Clue(NamedTuple):
    rule: HowMany | Sum
    where: str


class _Statement(NamedTuple):
    """What a kind says about one board: its laws, and each clue that could stand on it."""

    laws: Sequence[Rule]
    clues: Mapping[Place, _Clue]


@lru_cache(maxsize=32)
def _statement(kind: ClueKind, cells: tuple[Cell, ...]) -> _Statement:
    sites = set(sites_of(kind.sites, cells))
    laws = kind.laws(cells)
    if isinstance(laws, Rule) or not isinstance(laws, Iterable):
        raise TypeError(f"laws() must give a list of rules, not {quoted(laws)}")
    laws = [_on_board(kind, "laws()", law, sites) for law in laws]
    clues = {}
    for place in places_of(kind.clues_on, cells):
        if (rule := kind.clue(cells, place)) is None:
            continue
        if not isinstance(rule, HowMany | Sum) or rule.number != ():
            raise TypeError("clue() must give a HowMany or a Sum with no number, or None")
        at = () if kind.clues_on == STRIPS else cells_at(kind.clues_on, place)
        if (rule := _on_board(kind, "clue()", rule, sites)).sites:
            clues[place] = _Clue(rule._replace(at=at), kind._place_name(place, cells))
    rules = [*laws, *(clue.rule._replace(number=0) for clue in clues.values())]
    if flaw := Assignment(cells, kind.sites, kind.values, rules, blank=kind.blank).flaw():
        raise ValueError(f"in clue() or laws(), {flaw}")
    return _Statement(laws, clues)


def _on_board(kind: ClueKind, method: str, rule: Any, sites: set[Site]) -> Any:
    """The rule without the sites that lie off the board."""
    if not isinstance(rule, Rule):
        raise TypeError(f"{method} must give rules such as HowMany, not {quoted(rule)}")
    if isinstance(rule, Sum) and not any(value.isdecimal() for value in kind.values):
        raise ValueError(f"{method} gives a Sum, but none of the values is a number; use HowMany")
    if isinstance(rule, Connected | SingleLoop):
        return rule
    listed = list(rule.sites)
    part = tuple if kind.sites == EDGES else int
    for site in listed:
        if not (isinstance(site, tuple) and len(site) == 2 and isinstance(site[0], part)):
            raise TypeError(f"{method} must list {kind.sites}, as `sites` says, and not {quoted(site)}")
    return rule._replace(sites=tuple(sorted(sites.intersection(listed))))


def _declaration_flaw(kind: type[ClueKind]) -> str:
    values = kind.values
    if kind.sites not in (CELLS, EDGES, POINTS):
        return "sites that are CELLS, EDGES or POINTS"
    if kind.clues_on not in (CELLS, EDGES, POINTS, STRIPS):
        return "clues_on that is CELLS, EDGES, POINTS or STRIPS"
    if not (isinstance(values, Sequence) and all(isinstance(word, str) and word.strip() for word in values)):
        return 'values that are text, such as ("gap", "line") or "123"'
    if not 2 <= len({word.casefold() for word in values}) == len(values) <= MAX_VALUES:
        return f"from 2 to {MAX_VALUES} different values"
    if isinstance(kind.boards, str) or len(kind.boards) != len(LEVELS):
        return f"{len(LEVELS)} boards, one for each level"
    return ""
