"""A model of a person, who always makes the easiest move that can be justified.

A step settles one need: every wrong option there, a *rival*, is shown to fail. Its *load* is the sum, over
all the trial moves that this takes, of the number of trial moves held in mind at the time. So a rival that
fails at once adds 1, and one that fails after two forced moves adds 1 + 2 + 3.

Steps that tie are all taken together, so that nothing depends on the order of cells or options.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from trisolve.deduce.cover.lookahead import Scout, forced
from trisolve.deduce.cover.propagation import Desk, Position, Sums, Tired
from trisolve.engine.cover.matrix import members

_NEVER = 10**9


class Rung(NamedTuple):
    """A named deduction. A trial may hold `depth` moves in mind, and a step may have this much `load`."""

    name: str
    level: str
    meaning: str
    sums: Sums = Sums.LINKED
    depth: int = 0
    load: int = 0


ONLY_FIT = Rung("only fit", "kids", "a cell where only one move fits", Sums.PLAIN)
CHOICE = Rung("free choice", "kids", "a cell where nearly any move that fits will do", Sums.PLAIN)
ONLY_PLACE = Rung("only place", "easy", "a piece that must be used and fits in one place", Sums.PLAIN)
RULE = Rung("one rule", "easy", "a cell where the rules, each taken alone, leave one move", Sums.SINGLY)
DEAD_END = Rung("dead end", "easy", "every other move leaves a gap that nothing fills", Sums.SINGLY, 1, 5)
POCKET = DEAD_END._replace(name="pocket", meaning="other moves wall off an area that no pieces add up to")
RULES = Rung("linked rules", "medium", "a cell where the rules, taken together, leave one move")
SHORT_TRIAL = Rung("short trial", "medium", "every other move fails within three moves", depth=3, load=15)
DEEP_TRIAL = Rung("deep trial", "hard", "every other move fails within six moves", depth=6, load=50)
LONG_TRIAL = Rung("long trial", "expert", "the other moves fail only after long trial and error")
LADDER = (ONLY_FIT, CHOICE, ONLY_PLACE, RULE, DEAD_END, POCKET, RULES, SHORT_TRIAL, DEEP_TRIAL, LONG_TRIAL)


class Step(NamedTuple):
    """At `need`, the `rivals` fail and the `winners` lead to a solution. All three are bitsets of options."""

    need: int
    winners: int
    rivals: int = 0


class Round(NamedTuple):
    """The easiest steps that there are in a position, and the options that are placed for them."""

    position: Position
    rung: Rung
    load: float
    steps: Sequence[Step]
    placed: int = 0


class Person:
    """Works towards the first of `solutions`, which are all that there are if `complete`.

    With `many`, they are not just copies of one solution, so that a lucky guess is part of the game.
    """

    def __init__(self, desk: Desk, solutions: Iterable[int], complete: bool, many: bool) -> None:
        self.desk, self.complete, self.many = desk, complete, many
        self.solutions = list(solutions)
        self.goal = self.solutions[0]

    def rounds(self, position: Position) -> Iterator[Round]:
        """The way to the goal. Raises `Tired` if the desk's work runs out."""
        while position.open:
            found = self.next_round(position)
            steps = found.steps[:1] if self.many and found.rung.load + (found.rung == CHOICE) else found.steps
            placed = forced([step.need & self.goal for step in steps])
            yield found._replace(placed=placed)
            position = self.desk.after(position, placed)

    def next_round(self, position: Position) -> Round:
        desk = self.desk
        plain = desk.narrowed(position, Sums.PLAIN)
        cells = [desk.matrix.covering[cell] for cell in members(position.open)]
        if steps := _singles(cells, plain.live):
            return Round(position, ONLY_FIT, 0, steps)
        winning = self._winning(plain)
        if steps := self._choices(cells, plain.live, winning):
            return Round(position, CHOICE, 0, steps)
        if steps := _singles(position.needs, plain.live):
            return Round(position, ONLY_PLACE, 0, steps)
        for rung in (RULE, DEAD_END, RULES, SHORT_TRIAL, DEEP_TRIAL):
            view = desk.narrowed(position, rung.sums)
            if rung.depth:
                load, steps = self._lightest(view, winning, rung)
            else:
                load, steps = 0, _singles(position.needs, view.live)
            if steps and rung == DEAD_END:
                simple = [step for step in steps if not self._needs_pocket(view, step)]
                return Round(position, DEAD_END if simple else POCKET, load, simple or steps)
            if steps:
                return Round(position, rung, load, steps)
        options = desk.tightest(view)[0]
        need = next(need for need in view.needs if need & view.live == options)
        return Round(position, LONG_TRIAL, 0, [Step(need, options & winning, options & ~winning)])

    def _winning(self, position: Position) -> int:
        """The options that are known to lead to a solution."""
        chosen = position.chosen
        self.solutions = [solution for solution in self.solutions if solution & chosen == chosen]
        winning = 0
        for solution in self.solutions:
            winning |= solution
        if self.complete:
            return winning
        desk = self.desk
        unknown = desk.tightest(position)[0] & ~winning
        for option in members(unknown):
            with (
                suppress(Tired),
                desk.allowing(min(desk.milliseconds_left, 1_000) / (4 + unknown.bit_count())),
            ):
                if solution := next(Scout(desk).solutions(desk.after(position, 1 << option)), 0):
                    self.solutions.append(solution)
                    winning |= solution
        return winning

    def _choices(self, cells: Sequence[int], live: int, winning: int) -> list[Step]:
        """The cells where every move wins or, with many solutions, at least two in three do."""
        steps = [Step(need, need & live & winning, need & live & ~winning) for need in cells]
        sure = [step for step in steps if not step.rivals]
        if sure or not self.many:
            return sure
        return [step for step in steps if step.winners.bit_count() >= 2 * step.rivals.bit_count()]

    def _lightest(self, view: Position, winning: int, rung: Rung) -> tuple[float, list[Step]]:
        """The steps on this rung with the least load. Where several options win, they share it."""
        least: float = rung.load
        found: list[Step] = []
        loads: dict[int, int] = {}
        beyond: dict[int, int] = {}  # a load that the option is known to exceed
        for need in sorted(view.needs, key=lambda need: (need & view.live).bit_count()):
            step = Step(need, need & view.live & winning, need & view.live & ~winning)
            ways, total = step.winners.bit_count(), step.rivals.bit_count()
            budget = int(least * ways + 1e-9)
            for option in members(step.rivals) if total <= budget else ():
                if option not in loads and beyond.get(option, -1) < budget - total:
                    load = self._load(self.desk.after(view, 1 << option), 1, budget - total, rung)
                    (loads if load < _NEVER else beyond)[option] = min(load, budget - total)
                total += loads.get(option, _NEVER)
                if total > budget:
                    break
            if total <= budget:
                if total / ways < least:
                    least, found = total / ways, []
                found.append(step)
        return least, found

    def _load(self, position: Position, held: int, budget: int, rung: Rung) -> int:
        """The least further load that shows a trial to fail, or `_NEVER` if that is over the budget."""
        desk = self.desk
        position = desk.narrowed(position, Sums.SINGLY)
        tightest = desk.tightest(position)
        if tightest == [0]:
            return 0
        if not tightest or held == rung.depth:
            return _NEVER
        ways = tightest[0].bit_count()
        if ways == 1:
            options = forced(tightest)
            count = options.bit_count()
            load = count * held + count * (count + 1) // 2
            if load > budget or held + count > rung.depth:
                return _NEVER
            return load + self._load(desk.after(position, options), held + count, budget - load, rung)
        least = _NEVER
        for options in dict.fromkeys(tightest):
            total = ways * (held + 1)
            for option in members(options):
                if total > budget:
                    break
                total += self._load(desk.after(position, 1 << option), held + 1, budget - total, rung)
            if total <= budget:
                least, budget = total, total - 1
        return least

    def _needs_pocket(self, view: Position, step: Step) -> bool:
        for option in members(step.rivals):
            trial = self.desk.narrowed(self.desk.after(view, 1 << option), Sums.SINGLY)
            if not trial.broken and all(need & trial.live for need in trial.needs):
                return True
        return False


def _singles(needs: Sequence[int], live: int) -> list[Step]:
    return [Step(need, need & live) for need in needs if (need & live).bit_count() == 1]
