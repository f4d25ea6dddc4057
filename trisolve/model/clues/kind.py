"""The base of kinds that give values to cells, edges or points."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from trisolve.base.errors import BadInput, one_of
from trisolve.base.rng import Rng
from trisolve.files.table import Table
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import Cell, cell_name
from trisolve.geometry.sites import CELLS, EDGES, POINTS, Site, SiteType
from trisolve.model.assignment import Assignment
from trisolve.model.clues import art
from trisolve.model.clues.check import is_written, judge
from trisolve.model.clues.file import FileLayout
from trisolve.model.clues.puzzle import STRIPS, CluePuzzle, PlaceType
from trisolve.model.clues.statement import place_name, statement_of
from trisolve.model.constraints import HowMany, Rule, Sum, weight
from trisolve.model.kinds import Kind, Request
from trisolve.model.moves import Moves
from trisolve.model.results import LEVELS, Verdict
from trisolve.model.scene import ACCENT, DARK, MUTED, Figure, Ground, Mark, Paint, Scene

MAX_VALUES = 16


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
        allowed = statement_of(self, puzzle.cells).clues
        for place in puzzle.clues:
            if place not in allowed:
                raise table.error(
                    "board", f"no clue may stand at {place_name(self.clues_on, place, puzzle.cells)}"
                )
            if allowed[place].fills and puzzle.givens.get(place, self.blank) != self.blank:
                raise table.error("givens", f"{cell_name(place)} holds a clue, so it takes no value")
        return puzzle

    def write(self, puzzle: CluePuzzle) -> Mapping[str, Any]:
        return self._file.write(puzzle)

    def propose(self, request: Request, rng: Rng) -> CluePuzzle | None:
        """An answer with every clue, in the random order in which the host will try to take them away."""
        cells = tuple(request.cells(self.boards[request.rank]))
        if (given := self.answer(cells, rng)) is None:
            return None
        statement = statement_of(self, cells)
        answer = statement.completed(given)
        clues = {
            place: sum(weight(clue.rule, answer[site]) for site in clue.rule.sites)
            for place, clue in rng.shuffled(statement.clues.items())
            if not clue.fills or answer[place] == self.blank
        }
        sites = statement.problem(clues, {}).open_sites.values() if self.reveals else ()
        return CluePuzzle(cells, clues, {site: answer[site] for site in rng.shuffled(sites)})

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
        return _stated(self, puzzle)

    def check(self, puzzle: CluePuzzle, moves: Moves) -> Verdict:
        return judge(_stated(self, puzzle), moves)

    def spell(self, puzzle: CluePuzzle, piece: str) -> str:
        try:
            return one_of("value", piece, self.values)
        except BadInput:
            return piece

    def draw(self, puzzle: CluePuzzle, moves: Moves) -> Scene:
        stated = _stated(self, puzzle)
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
        return Scene(Figure(marks), min_edge=9)

    @property
    def _has_clues(self) -> bool:
        return type(self).clue is not ClueKind.clue

    @property
    def _file(self) -> FileLayout:
        return FileLayout(self.sites, self.values, self.clues_on if self._has_clues else None)

    def _marks(self, site: Site, value: str, paint: Paint) -> Sequence[Mark]:
        if value == self.blank:
            return art.blank_marks(self.sites, site, paint)
        marks = self.draw_value(site, value, paint)
        if isinstance(marks, Mark):
            raise TypeError("draw_value() must give a list of marks, even for one")
        return marks


def _stated(kind: ClueKind, puzzle: CluePuzzle) -> Assignment:
    """The rules as the author gave them, whatever a subclass makes of `problem`."""
    return statement_of(kind, puzzle.cells).problem(puzzle.clues, puzzle.givens)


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
    for board in kind.boards:
        try:
            preset(str(board))
        except BadInput as fault:
            return f"boards that are presets: {fault}"
    return ""
