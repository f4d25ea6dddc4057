"""The table of levels, which grades the pencil steps of every form of problem."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from trisolve.base.messages import first_that_fits, msg, nmsg, paragraph
from trisolve.model.results import LEVELS, Grade, rating_of

ONE_EXIT, ONLY_PIECE, ONE_WAY, ONE_CLUE = "one exit", "only piece", "one way", "one clue"
ALL_AGREE, DEAD_END, TWO_CLUES, WHAT_IF = "all agree", "dead end", "two clues compared", "what if"
TRIAL, FREE_CHOICE = "trial", "free choice"  # where the techniques stop; neither is a certain step

MOST_WAYS = dict(zip(LEVELS, (1, 2, 4, 4, 4), strict=True))
MOST_WHAT_IFS = 3  # in a generated puzzle
MOST_FORCED = 3  # moves that a what-if follows
LONGEST_REASON = 320  # characters

_TYPICAL_EFFORT = dict(zip(LEVELS, (8, 25, 45, 80, 130), strict=True))


def short_enough(*reasons: str) -> str:
    """The first of the reasons that is short enough in the reader's language, or else the last."""
    return first_that_fits(LONGEST_REASON, *reasons)


class Graded(Protocol):
    """What the table reads of a step. A `Deduction` will do."""

    @property
    def technique(self) -> str: ...

    @property
    def cases(self) -> int: ...


class Thresholds(NamedTuple):
    """The most moves for kids, and the fewest wide steps that make a puzzle hard, or expert."""

    kids_moves: int = 10
    hard_wide: int = 8
    expert_wide: float = float("inf")


class Demands(NamedTuple):
    """What the steps of a whole solution ask of a solver. A wide step has two ways or more."""

    moves: int
    widest: int
    wide: int
    compared: int
    what_ifs: int
    effort: float
    thresholds: Thresholds

    @property
    def level(self) -> str:
        if self.what_ifs or self.wide >= self.thresholds.expert_wide:
            return "expert"
        if self.widest > MOST_WAYS["easy"] or self.compared:
            return "hard" if self.wide >= self.thresholds.hard_wide else "medium"
        return "easy" if self.wide or self.moves > self.thresholds.kids_moves else "kids"

    def within(self, level: str) -> bool:
        """Whether a generated puzzle of the level may ask this much."""
        return LEVELS.index(self.level) <= LEVELS.index(level) and self.what_ifs <= MOST_WHAT_IFS

    def distance(self, level: str) -> tuple[float, str]:
        """The `distance` and `cause` of a `Fit`: the levels between, less a fraction for being near."""
        gap, share = LEVELS.index(level) - LEVELS.index(self.level), self._rating % 1
        if gap > 0:
            return gap - 0.9 * share, "too easy"
        if not self.within(level):
            return max(-gap - 0.9, 0.1) + 0.9 * share, "too hard"
        return 0, ""

    def grade(self) -> Grade:
        """Sound steps that reach the end prove that the solution is the only one."""
        return Grade(self.level, self._rating, "one", self._why())

    @property
    def _rating(self) -> float:
        return rating_of(self.level, self.effort, _TYPICAL_EFFORT[self.level])

    def _why(self) -> str:
        if not self.moves:
            return msg("There is nothing left to fill.")
        sentences = []
        if self.what_ifs:
            sentences.append(
                nmsg(
                    "It takes {n} what-if, in which you follow forced moves to a dead end.",
                    "It takes {n} what-ifs, in which you follow forced moves to a dead end.",
                    self.what_ifs,
                )
            )
        if self.wide:
            sentences.append(
                nmsg(
                    "In {n} step you must choose among {ways} ways.",
                    "In {n} steps you must choose among several ways, and never more than {ways}.",
                    self.wide,
                    ways=self.widest,
                )
            )
        if self.compared:
            sentences.append(
                nmsg("{n} step compares two clues.", "{n} steps compare two clues.", self.compared)
            )
        if not sentences:
            sentences.append(msg("Every step has just one way."))
            if self.level != "kids":
                sentences.append(msg("But {moves} moves are too many for a small child.", moves=self.moves))
        return paragraph(*sentences)


def demands_of(steps: Iterable[Graded], moves: int, thresholds: Thresholds = Thresholds()) -> Demands:  # noqa: B008
    """Sum up the steps that solve a puzzle of so many moves."""
    steps = list(steps)
    ways = [step.cases for step in steps if step.technique != TWO_CLUES]
    compared = len(steps) - len(ways)
    what_ifs = sum(step.technique == WHAT_IF for step in steps)
    effort = sum(count * (count + 1) / 2 for count in ways) + 5 * compared + 15 * what_ifs
    wide = sum(count > 1 for count in ways)
    return Demands(moves, max(ways, default=1), wide, compared, what_ifs, effort, thresholds)
