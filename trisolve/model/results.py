"""The answers that the public functions give. Each has the JSON of its command."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from trisolve.base.messages import msg
from trisolve.model.moves import Move, Moves

LEVELS = ("kids", "easy", "medium", "hard", "expert")
LEVEL_NAMES = dict(
    zip(LEVELS, (msg("Kids"), msg("Easy"), msg("Medium"), msg("Hard"), msg("Expert")), strict=True)
)
ENGINES = ("auto", "cpsat", "search")


@dataclass(frozen=True)
class Solution:
    status: Literal["solved", "unsolvable", "unknown"]
    moves: Moves = ()
    reason: str = ""

    def to_json(self) -> dict[str, Any]:
        reason = {"reason": self.reason} if self.reason else {}
        return {"status": self.status, "moves": [move.to_json() for move in self.moves], **reason}


@dataclass(frozen=True)
class Count:
    """When `complete` is false a limit ran out, and both numbers are only lower bounds."""

    solutions: int
    distinct: int
    complete: bool = True
    reason: str = ""

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value != ""}


@dataclass(frozen=True)
class Verdict:
    """Whether moves win, and if not, why. `mistake` is the place, from 1, of an illegal move."""

    won: bool
    reason: str = ""
    score: int | None = None
    mistake: int | None = field(default=None, compare=False)
    cause: str = field(default="", compare=False)
    """What is wrong with the move at `mistake`, without its number."""

    @classmethod
    def illegal(cls, mistake: int, cause: str, score: int | None = None) -> "Verdict":
        """The verdict on moves of which the one at `mistake` breaks a rule."""
        return cls(False, msg("move {number}: {cause}", number=mistake, cause=cause), score, mistake, cause)

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value not in ("", None)}


@dataclass(frozen=True)
class Grade:
    """An estimate of how hard a puzzle is for a person.

    The whole part of `rating` is the level, from 1 for kids to 5 for expert, and the fraction places
    the puzzle within it. Both are None if there is no solution to grade. `solutions` is `unknown`
    when a limit ran out before one solution was proved to be the only one.
    """

    difficulty: str | None
    rating: float | None
    solutions: Literal["none", "one", "many", "unknown"]
    why: str

    @property
    def unique(self) -> bool:
        """True only when that is proved."""
        return self.solutions == "one"

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"unique": self.unique}


def rating_of(level: str, effort: float, typical: float) -> float:
    """A rating within `level` that rises with `effort`, and is halfway up at the `typical` effort."""
    return round(LEVELS.index(level) + 1 + 0.99 * effort / (effort + typical), 2)


@dataclass(frozen=True)
class Hint:
    """The next move with the deduction behind it, or the first `mistake`, counted from 1.

    With neither, the moves already win.
    """

    reason: str
    move: Move | None = None
    deduction: str = ""
    mistake: int | None = None

    def to_json(self) -> dict[str, Any]:
        if self.mistake is not None:
            return {"mistake": self.mistake, "reason": self.reason}
        move = self.move.to_json() if self.move else None
        return {"move": move, "reason": self.reason, "deduction": self.deduction}
