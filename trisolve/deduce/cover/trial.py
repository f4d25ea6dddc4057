"""Solving by trial, for puzzles that the techniques cannot finish: always the easiest whole move.

A trial settles one need: every wrong option there, a *rival*, is shown to fail. Its *load* is the sum, over
all the moves tried, of the number of tried moves held in mind at the time. So a rival that fails at once
adds 1, and one that fails after two forced moves adds 1 + 2 + 3.

Trials that tie are all taken together, so that nothing depends on the order of cells or options.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from trisolve.base.work import OutOfWork
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.cover.lookahead import Lookahead
from trisolve.deduce.ladder.incidence import CoverPosition, union
from trisolve.deduce.ladder.rules import Passes
from trisolve.engine.cover.matrix import members

_NEVER = 10**9


class Tier(NamedTuple):
    """How hard a trial is. It may hold `depth` moves in mind, and have this much `load`."""

    name: str
    level: str
    passes: Passes = Passes.LINKED
    depth: int = 0
    load: int = 0


ONLY_FIT = Tier("only fit", "kids", Passes.PLAIN)
CHOICE = Tier("free choice", "kids", Passes.PLAIN)
ONLY_PLACE = Tier("only place", "easy", Passes.PLAIN)
RULE = Tier("one rule", "easy", Passes.SINGLY)
ONE_MOVE = Tier("one move", "easy", Passes.SINGLY, 1, 5)
RULES = Tier("linked rules", "medium")
SHORT_TRIAL = Tier("short trial", "medium", depth=3, load=15)
DEEP_TRIAL = Tier("deep trial", "hard", depth=6, load=50)
LONG_TRIAL = Tier("long trial", "expert")
TIERS = (ONLY_FIT, CHOICE, ONLY_PLACE, RULE, ONE_MOVE, RULES, SHORT_TRIAL, DEEP_TRIAL, LONG_TRIAL)


class Trial(NamedTuple):
    """At a `need`, the `rivals` fail and the `winners` lead to a solution. Both are bitsets of options."""

    need: int
    winners: int
    rivals: int = 0


class Round(NamedTuple):
    """The easiest trials that there are in a position, and the options that are placed for them."""

    position: CoverPosition
    tier: Tier
    load: float
    trials: Sequence[Trial]
    placed: int = 0


class TrialSolver:
    """Works towards the first of `solutions`, which are all that there are if `complete`.

    With `many`, they are not just copies of one solution, so that a lucky guess is part of the game.
    """

    def __init__(self, cover: Compiled, solutions: Iterable[int], complete: bool, many: bool) -> None:
        self.cover, self.incidence, self.complete, self.many = cover, cover.incidence, complete, many
        self.solutions = list(solutions)
        self.goal = self.solutions[0]
        self.has_others = len(self.solutions) > 1
        self.is_symmetric = self.has_others and not many

    def rounds(self, position: CoverPosition) -> Iterator[Round]:
        """The way to the goal. Raises `OutOfWork` if the budget is spent."""
        while position.open:
            found = self.next_round(position)
            is_guess = self.many and (found.tier.depth or found.tier == CHOICE)
            placed = union(map(self.right_option, found.trials[:1] if is_guess else found.trials))
            yield found._replace(placed=placed)
            position = self.incidence.after(position, placed)

    def right_option(self, trial: Trial) -> int:
        return self.incidence.options_of[trial.need] & self.goal

    def next_round(self, position: CoverPosition) -> Round:
        incidence = self.incidence
        plain = incidence.narrowed(position, Passes.PLAIN)
        if trials := self._singles(members(position.open), plain):
            return Round(position, ONLY_FIT, 0, trials)
        winning = self._probed(plain)
        if trials := self._choices(plain, winning):
            return Round(position, CHOICE, 0, trials)
        needs = [need for need in position.needs if need not in incidence.repeated]
        if trials := self._singles(needs, plain):
            return Round(position, ONLY_PLACE, 0, trials)
        for tier in (RULE, ONE_MOVE, RULES, SHORT_TRIAL, DEEP_TRIAL):
            view = incidence.narrowed(position, tier.passes)
            if tier.depth:
                load, trials = self._lightest(needs, view, winning, tier)
            else:
                load, trials = 0, self._singles(needs, view)
            if trials:
                return Round(position, tier, load, trials)
        return Round(position, LONG_TRIAL, 0, [self.tightest(view, winning)])

    def tightest(self, position: CoverPosition, winning: int) -> Trial:
        """The trial at the need with the fewest options."""
        needs = (need for need in position.needs if need not in self.incidence.repeated)
        need = min(needs, key=lambda need: self._ways(need, position).bit_count())
        return self._trial(need, position, winning)

    def _ways(self, need: int, position: CoverPosition) -> int:
        return self.incidence.options_of[need] & position.live

    def _trial(self, need: int, position: CoverPosition, winning: int) -> Trial:
        ways = self._ways(need, position)
        return Trial(need, ways & winning, ways & ~winning)

    def _singles(self, needs: Iterable[int], position: CoverPosition) -> list[Trial]:
        return [Trial(need, ways) for need in needs if (ways := self._ways(need, position)).bit_count() == 1]

    def winning(self, position: CoverPosition) -> int:
        """The options that are known to lead to a solution."""
        chosen = position.chosen
        return union(solution for solution in self.solutions if solution & chosen == chosen)

    def _probed(self, position: CoverPosition) -> int:
        """The same, after a short search from each option of the tightest need."""
        incidence, winning = self.incidence, self.winning(position)
        if self.complete:
            return winning
        unknown = incidence.tightest(position)[0] & ~winning
        for option in members(unknown):
            share = min(incidence.work_left, 1_000) / (4 + unknown.bit_count())
            with suppress(OutOfWork), incidence.allowing(share):
                after = incidence.after(position, 1 << option)
                if solution := next(Lookahead(self.cover).solutions(after), 0):
                    self.solutions.append(solution)
                    self.has_others = True
                    winning |= solution
        return winning

    def _choices(self, position: CoverPosition, winning: int) -> list[Trial]:
        """The cells where every move wins or, with many solutions, at least two in three do."""
        trials = [self._trial(cell, position, winning) for cell in members(position.open)]
        sure = [trial for trial in trials if not trial.rivals]
        if sure or not self.many:
            return sure
        return [trial for trial in trials if trial.winners.bit_count() >= 2 * trial.rivals.bit_count()]

    def _lightest(
        self, needs: Sequence[int], view: CoverPosition, winning: int, tier: Tier
    ) -> tuple[float, list[Trial]]:
        """The trials of this tier with the least load. Where several options win, they share it."""
        least: float = tier.load
        found: list[Trial] = []
        loads: dict[int, int] = {}
        beyond: dict[int, int] = {}  # a load that the option is known to exceed
        for need in sorted(needs, key=lambda need: self._ways(need, view).bit_count()):
            trial = self._trial(need, view, winning)
            ways, total = trial.winners.bit_count(), trial.rivals.bit_count()
            budget = int(least * ways + 1e-9)
            for option in members(trial.rivals) if total <= budget else ():
                if option not in loads and beyond.get(option, -1) < budget - total:
                    load = self._load(self.incidence.after(view, 1 << option), 1, budget - total, tier)
                    (loads if load < _NEVER else beyond)[option] = min(load, budget - total)
                total += loads.get(option, _NEVER)
                if total > budget:
                    break
            if total <= budget:
                if total / ways < least:
                    least, found = total / ways, []
                found.append(trial)
        return least, found

    def _load(self, position: CoverPosition, held: int, budget: int, tier: Tier) -> int:
        """The least further load that shows a trial to fail, or `_NEVER` if that is over the budget."""
        incidence = self.incidence
        position = incidence.narrowed(position, Passes.SINGLY)
        tightest = incidence.tightest(position)
        if tightest == [0]:
            return 0
        if not tightest or held == tier.depth:
            return _NEVER
        ways = tightest[0].bit_count()
        if ways == 1:
            options = union(tightest)
            count = options.bit_count()
            load = count * held + count * (count + 1) // 2
            if load > budget or held + count > tier.depth:
                return _NEVER
            return load + self._load(incidence.after(position, options), held + count, budget - load, tier)
        least = _NEVER
        for options in dict.fromkeys(tightest):
            total = ways * (held + 1)
            for option in members(options):
                if total > budget:
                    break
                total += self._load(incidence.after(position, 1 << option), held + 1, budget - total, tier)
            if total <= budget:
                least, budget = total, total - 1
        return least
