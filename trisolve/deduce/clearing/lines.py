"""The first half of a solution with a pencil: which lines clear at which move.

Moves count from 0 here, and lines are places in `Deal.lines`.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.levels import DEAD_END, ONE_WAY
from trisolve.engine.clearing.deal import Deal, bits
from trisolve.engine.clearing.timetable import reach_of


class Clear(NamedTuple):
    """A way: a line with the move that clears it."""

    move: int
    line: int


class Focus(NamedTuple):
    """What still needs a line: a `tile`, as a bitset, with the move on it if any; or else a move."""

    tile: int
    move: int | None


class Obstacle(Enum):
    """Why a line cannot clear at a move."""

    MOVE_IS_FULL = auto()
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
        found: tuple[Clear, ...] = (),
        crossed: frozenset[Clear] = frozenset(),
        candidates: Sequence[Clear] = (),
    ) -> None:
        self.deal, self.reach, self.found, self.crossed = deal, reach, found, crossed
        self._candidates = candidates
        self.short = list(deal.clears or ())  # for each move, the lines that are still to be found
        self.cleared = [0] * len(self.short)
        for move, line in found:
            self.short[move] -= 1
            self.cleared[move] |= deal.lines[line]
        self._missing = sum(self.short)
        self._kept, self.spare = (
            [],
            [],
        )  # after each move: the starting tiles left, and the cards' unused area
        tiles, filled = deal.start.tiles, 0
        for move, cleared in enumerate(self.cleared):
            filled += ((cleared | deal.due[move]) & ~tiles).bit_count()
            tiles &= ~(cleared | deal.due[move])
            self._kept.append(tiles)
            self.spare.append(reach[move] - filled)

    @classmethod
    def blank(cls, deal: Deal) -> "LineNotes":
        moves = [move for move, count in enumerate(deal.clears or ()) if count]
        every = [Clear(move, line) for move in moves for line in range(len(deal.lines))]
        return cls(deal, list(reach_of(deal, deal.start).values()), candidates=every)

    def written(self, found: tuple[Clear, ...], crossed: tuple[Clear, ...] = ()) -> "LineNotes":
        """These notes with more marks. A mark never brings a way back."""
        rest = [clear for clear in self.ways if clear not in found]
        return LineNotes(self.deal, self.reach, self.found + found, self.crossed.union(crossed), rest)

    @property
    def complete(self) -> bool:
        return not self._missing and min(self.short) == 0 == self.spare[-1] and not any(self.foci())

    @cached_property
    def ways(self) -> list[Clear]:
        return [clear for clear in self._candidates if self.obstacle(clear) is None]

    def obstacle(self, clear: Clear) -> Obstacle | None:
        if self.short[clear.move] <= 0:
            return Obstacle.MOVE_IS_FULL
        if self.deal.lines[clear.line] & self.deal.later[clear.move]:
            return Obstacle.LATER_NUMBER
        if self.overrun(clear) is not None:
            return Obstacle.TOO_MANY_GAPS
        if self._missing == 1 and self.gaps(clear, -1) < self.spare[-1]:
            return Obstacle.TOO_FEW_GAPS
        return Obstacle.CROSSED_OUT if clear in self.crossed else None

    def gaps(self, clear: Clear, by: int) -> int:
        """How many more cells the cards must fill by the end of a move, if the line clears too."""
        move, line = clear
        return (
            self.deal.lines[line] & ~(self.cleared[move] | self.deal.due[move] | self._kept[by])
        ).bit_count()

    def overrun(self, clear: Clear) -> int | None:
        """The first move by which the cards could not have filled all the gaps, if the line clears too."""
        for move in range(clear.move, len(self.spare)):
            if self.gaps(clear, move) > self.spare[move]:
                return move
        return None

    def foci(self) -> Iterator[Focus]:
        """All that needs a line, from the easiest to look at: numbered tiles, moves, other tiles."""
        for move, due in enumerate(self.deal.due):
            yield from (Focus(1 << cell, move) for cell in bits(due & ~self.cleared[move]))
        yield from (Focus(0, move) for move, short in enumerate(self.short) if short)
        yield from (Focus(1 << cell, None) for cell in bits(self._kept[-1]))

    def ways_of(self, focus: Focus) -> tuple[Clear, ...]:
        lines, (tile, move) = self.deal.lines, focus
        if not tile:
            return tuple([clear for clear in self.ways if clear.move == move])
        return tuple([way for way in self.ways if lines[way.line] & tile and move in (None, way.move)])

    def wanted(self, focus: Focus) -> int:
        """How many of its ways the focus needs."""
        return 1 if focus.tile or focus.move is None else self.short[focus.move]

    def stranded(self) -> Focus | None:
        """A tile or a move that has too few ways left. Tiles come first, being easier to see."""
        reached, counts, anywhere = [0] * len(self.short), [0] * len(self.short), 0
        for move, line in self.ways:
            reached[move] |= self.deal.lines[line]
            anywhere |= self.deal.lines[line]
            counts[move] += 1
        for move, due in enumerate(self.deal.due):
            if tiles := due & ~(self.cleared[move] | reached[move]):
                return Focus(tiles & -tiles, move)
        if tiles := self._kept[-1] & ~anywhere:
            return Focus(tiles & -tiles, None)
        return next((Focus(0, move) for move, short in enumerate(self.short) if counts[move] < short), None)


class LineStep(NamedTuple):
    """A look at the `ways` of a focus. Each of the `crossed` ones strands another focus."""

    before: LineNotes
    focus: Focus
    ways: tuple[Clear, ...]
    crossed: dict[Clear, Focus]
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
        budget.spend(0.05 + 0.005 * len(notes.ways) * step.cases)
        deadline.tick("Finding the lines")
        steps.append(step)
        notes = step.after
    return (_pruned(steps, most_ways) if notes.complete else steps), notes


def _next_step(notes: LineNotes, most_ways: int) -> LineStep | None:
    wide: dict[tuple[tuple[Clear, ...], int], Focus] = {}
    for focus in notes.foci():
        ways, wanted = notes.ways_of(focus), notes.wanted(focus)
        if len(ways) == wanted:
            return LineStep(notes, focus, ways, {}, ways)
        if len(ways) <= most_ways:
            wide.setdefault((ways, wanted), focus)
    failures: dict[Clear, Focus | None] = {}
    for count in range(2, most_ways + 1):
        tried = [
            _tried(notes, focus, ways, failures) for (ways, _), focus in wide.items() if len(ways) == count
        ]
        if useful := [step for step in tried if step.crossed]:
            return max(useful, key=lambda step: (bool(step.found), len(step.crossed)))
    return None


def _tried(
    notes: LineNotes, focus: Focus, ways: tuple[Clear, ...], failures: dict[Clear, Focus | None]
) -> LineStep:
    """The step that tries each way. `failures` remembers what each way strands, for the next focus."""
    failures |= {way: notes.written((way,)).stranded() for way in ways if way not in failures}
    crossed = {way: stranded for way in ways if (stranded := failures[way])}
    left = tuple(way for way in ways if way not in crossed)
    return LineStep(notes, focus, ways, crossed, left if len(left) == notes.wanted(focus) else ())


def _pruned(steps: list[LineStep], most_ways: int) -> list[LineStep]:
    """Without each step that only crosses out ways, if the later ones can do without it."""
    most_ways = max((step.cases for step in steps), default=most_ways)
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
