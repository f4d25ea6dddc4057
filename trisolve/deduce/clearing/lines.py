"""The first half of a solution with a pencil: which lines clear at which move.

Moves count from 0 here, and lines are places in `Deal.lines`.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.levels import DEAD_END, MOST_WAYS, ONE_WAY
from trisolve.engine.clearing.deal import Deal, bits
from trisolve.engine.clearing.timetable import reach_of


class Clear(NamedTuple):
    """A way: a line with the move that clears it."""

    move: int
    line: int


class LineFocus(NamedTuple):
    """What still needs a line: a `tile`, as a bitset, with the move on it if any; or else a move."""

    tile: int
    move: int | None


class Obstacle(Enum):
    """Why a line cannot clear at a move."""

    LATER_NUMBER = auto()
    TOO_MANY_GAPS = auto()
    TOO_FEW_GAPS = auto()
    CROSSED_OUT = auto()


class LineNotes:
    """The clears that are pencilled in or crossed out, and what follows from counting the gaps."""

    def __init__(
        self,
        deal: Deal,
        reach: Sequence[int],
        lines: Sequence[Sequence[int]],
        found: tuple[Clear, ...] = (),
        crossed: frozenset[Clear] = frozenset(),
    ) -> None:
        """`reach` is the most cells that can be filled by each move, and `lines` what each may clear."""
        self.deal, self.reach, self.found, self.crossed = deal, reach, found, crossed
        self.short = list(deal.clears or ())  # for each move, how many of its lines are still to be found
        self.cleared = [0] * len(self.short)
        for move, line in found:
            self.short[move] -= 1
            self.cleared[move] |= deal.lines[line]
        self._kept: list[int] = []  # after each move, the starting tiles that are not known to have left
        self.spare: list[int] = []  # after each move, the cards' area that the known gaps don't need
        tiles, filled = deal.start.tiles, 0
        for cleared, due, most in zip(self.cleared, deal.due, reach, strict=True):
            filled += ((cleared | due) & ~tiles).bit_count()
            tiles &= ~(cleared | due)
            self._kept.append(tiles)
            self.spare.append(most - filled)
        self.lines = [
            self._fitting(move, its) if self.short[move] > 0 else [] for move, its in enumerate(lines)
        ]

    @classmethod
    def blank(cls, deal: Deal) -> "LineNotes":
        lines = [[line for line, cells in enumerate(deal.lines) if not cells & later] for later in deal.later]
        return cls(deal, list(reach_of(deal, deal.start).values()), lines)

    def written(self, found: tuple[Clear, ...], crossed: tuple[Clear, ...] = ()) -> "LineNotes":
        """These notes with more marks. A mark never brings a way back."""
        lines = list(self.lines)
        for move, line in found + crossed:
            lines[move] = [other for other in lines[move] if other != line]
        return LineNotes(self.deal, self.reach, lines, self.found + found, self.crossed.union(crossed))

    @property
    def complete(self) -> bool:
        return not any(self.short) and not any(self.foci())

    def _fitting(self, move: int, lines: Sequence[int]) -> Sequence[int]:
        """The lines whose gaps the cards can fill in time. The last line of all must use up the cards."""
        masks, is_last = self.deal.lines, sum(self.short) == 1
        for by in range(move, len(self.spare)):
            if by == move or self.cleared[by] or self.deal.due[by]:  # other moves only bring more area
                gaps, spare = self._gaps(move, by), self.spare[by]
                lines = [line for line in lines if (masks[line] & gaps).bit_count() <= spare]
        if is_last:
            return [line for line in lines if self.gaps(Clear(move, line), -1) == self.spare[-1]]
        return lines

    def _gaps(self, move: int, by: int) -> int:
        return ~(self.cleared[move] | self.deal.due[move] | self._kept[by])

    def gaps(self, clear: Clear, by: int) -> int:
        """How many more cells the cards must fill by the end of a move, if the line clears too."""
        return (self.deal.lines[clear.line] & self._gaps(clear.move, by)).bit_count()

    def overrun(self, clear: Clear) -> int | None:
        """The first move by which the cards could not have filled all the gaps, if the line clears too."""
        moves = range(clear.move, len(self.spare))
        return next((move for move in moves if self.gaps(clear, move) > self.spare[move]), None)

    def obstacle(self, clear: Clear) -> Obstacle:
        """Why a line is not among those of a move that is short of some."""
        if self.deal.lines[clear.line] & self.deal.later[clear.move]:
            return Obstacle.LATER_NUMBER
        if self.overrun(clear) is not None:
            return Obstacle.TOO_MANY_GAPS
        return Obstacle.CROSSED_OUT if clear in self.crossed else Obstacle.TOO_FEW_GAPS

    def foci(self) -> Iterator[LineFocus]:
        """All that needs a line, from the easiest to look at: numbered tiles, moves, other tiles."""
        for move, due in enumerate(self.deal.due):
            yield from (LineFocus(1 << cell, move) for cell in bits(due & ~self.cleared[move]))
        yield from (LineFocus(0, move) for move, short in enumerate(self.short) if short)
        yield from (LineFocus(1 << cell, None) for cell in bits(self._kept[-1]))

    def ways_of(self, focus: LineFocus) -> tuple[Clear, ...]:
        """All its ways or, for a tile that has too many to list, just one too many."""
        masks, cells = self.deal.lines, focus.tile or -1
        moves = range(len(self.lines)) if focus.move is None else (focus.move,)
        ways = (Clear(move, line) for move in moves for line in self.lines[move] if masks[line] & cells)
        return tuple(islice(ways, MOST_WAYS["expert"] + 1 if focus.tile else None))

    def wanted(self, focus: LineFocus) -> int:
        """How many of its ways the focus needs."""
        return 1 if focus.tile or focus.move is None else self.short[focus.move]

    def stranded(self) -> LineFocus | None:
        """A tile or a move that has too few ways left. Tiles come first, being easier to see."""
        masks, anywhere = self.deal.lines, 0
        for move, lines in enumerate(self.lines):
            reached = 0
            for line in lines:
                reached |= masks[line]
            if tiles := self.deal.due[move] & ~(self.cleared[move] | reached):
                return LineFocus(tiles & -tiles, move)
            anywhere |= reached
        if tiles := self._kept[-1] & ~anywhere:
            return LineFocus(tiles & -tiles, None)
        return next(
            (LineFocus(0, move) for move, short in enumerate(self.short) if len(self.lines[move]) < short),
            None,
        )


class LineStep(NamedTuple):
    """A look at the `ways` of a focus. Each of the `crossed` ones strands another focus."""

    before: LineNotes
    focus: LineFocus
    ways: tuple[Clear, ...]
    crossed: dict[Clear, LineFocus]
    found: tuple[Clear, ...]

    @property
    def technique(self) -> str:
        return DEAD_END if self.crossed else ONE_WAY

    @property
    def cases(self) -> int:
        return len(self.ways) if self.crossed else 1

    @property
    def after(self) -> LineNotes:
        # Ways that were crossed out on the way to a line are not written down.
        return self.before.written(self.found, () if self.found else tuple(self.crossed))


def find_lines(
    deal: Deal, most_ways: int, budget: Budget, deadline: Deadline
) -> tuple[list[LineStep], LineNotes]:
    """The steps with the fewest ways first, as far as they go, and the notes that they leave."""
    notes, steps = LineNotes.blank(deal), []
    while notes.stranded() is None and (step := _next_step(notes, most_ways)):
        budget.spend(0.02 * len(deal.sizes) * step.cases)
        deadline.tick("Finding the lines")
        steps.append(step)
        notes = step.after
    return (_pruned(steps) if notes.complete else steps), notes


def _next_step(notes: LineNotes, most_ways: int) -> LineStep | None:
    wide: dict[tuple[tuple[Clear, ...], int], LineFocus] = {}
    for focus in notes.foci():
        ways, wanted = notes.ways_of(focus), notes.wanted(focus)
        if len(ways) == wanted:
            return LineStep(notes, focus, ways, {}, ways)
        if len(ways) <= most_ways:
            wide.setdefault((ways, wanted), focus)
    failures: dict[Clear, LineFocus | None] = {}
    for count in range(2, most_ways + 1):
        tried = [
            _tried(notes, focus, ways, failures) for (ways, _), focus in wide.items() if len(ways) == count
        ]
        if useful := [step for step in tried if step.crossed]:
            return max(useful, key=lambda step: (bool(step.found), len(step.crossed)))
    return None


def _tried(
    notes: LineNotes, focus: LineFocus, ways: tuple[Clear, ...], failures: dict[Clear, LineFocus | None]
) -> LineStep:
    """The step that tries each way. `failures` remembers what each way strands, for the next focus."""
    failures |= {way: notes.written((way,)).stranded() for way in ways if way not in failures}
    crossed = {way: stranded for way in ways if (stranded := failures[way])}
    left = tuple(way for way in ways if way not in crossed)
    return LineStep(notes, focus, ways, crossed, left if len(left) == notes.wanted(focus) else ())


def _pruned(steps: list[LineStep]) -> list[LineStep]:
    """Without each step that only crosses out ways, if the later ones can do without it."""
    most_ways = max((step.cases for step in steps), default=1)
    for place in reversed(range(len(steps))):
        if not steps[place].found and (rest := _redone(steps[place].before, steps[place + 1 :], most_ways)):
            steps = steps[:place] + rest
    return steps


def _redone(notes: LineNotes, steps: Sequence[LineStep], most_ways: int) -> list[LineStep] | None:
    """The same steps from other notes, if they still find the same lines."""
    redone = []
    for step in steps:
        if len(ways := notes.ways_of(step.focus)) > max(most_ways, len(step.ways)):
            return None
        again = LineStep(notes, step.focus, ways, {}, ways)
        if ways != step.found:
            again = _tried(notes, step.focus, ways, {})
        if again.found != step.found or not (again.found or again.crossed):
            return None
        redone.append(again)
        notes = again.after
    return redone
