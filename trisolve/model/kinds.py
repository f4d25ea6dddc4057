"""What a plugin implements to add a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, Generic, TypeVar

from trisolve.base.errors import BadInput
from trisolve.base.rng import Rng
from trisolve.files.table import Table
from trisolve.geometry.boards import EMPTY, Board, at_home, preset
from trisolve.geometry.grid import Cell
from trisolve.model.moves import Moves
from trisolve.model.options import Option, Settings
from trisolve.model.problems import Problem
from trisolve.model.results import LEVELS, Verdict
from trisolve.model.scene import Figure, Scene

P = TypeVar("P")


class RuleSet:
    """What puzzle kinds and games have in common."""

    name: str
    """As typed on the command line: lower-case letters, digits, `-` and `_`."""
    title: str
    """As printed on a page."""
    options: Sequence[Option] = ()
    catalogues: str | PathLike[str] | None = None
    """A folder with the translations of its messages, as `de.po` and so on."""


@dataclass(frozen=True)
class Request:
    """What the user asked `generate` for."""

    level: str
    board: Board | None
    options: Settings

    @property
    def rank(self) -> int:
        """The level as a number, from 0 for kids to 4 for expert."""
        return LEVELS.index(self.level)

    def cells(self, default: str) -> list[Cell]:
        """The user's board without its holes, or else the preset `default`, numbered as a file would be."""
        board = self.board or preset(default)
        if not (empty := {cell: symbol for cell, symbol in board.items() if symbol == EMPTY}):
            raise BadInput("the board has no empty cell, which is drawn as a dot")
        return list(at_home(empty))


class Kind(RuleSet, ABC, Generic[P]):
    """The rules of a kind of puzzle. `P` is the kind's own plain data for one puzzle."""

    has_levels: bool = True
    """False if any unique puzzle will do. Its files and pages then name no level."""
    examples: str | PathLike[str] | None = None
    """A folder of small puzzle files that a book teaches from. Without it, a book generates some."""

    @abstractmethod
    def read(self, table: Table) -> P:
        """The puzzle in a file's table. Raise `BadInput` for anything wrong."""

    @abstractmethod
    def write(self, puzzle: P) -> Mapping[str, Any]:
        """The keys that `read` reads. A mapping from cells to characters is written as a drawing."""

    @abstractmethod
    def propose(self, request: Request, rng: Rng) -> P | None:
        """A candidate, or None if this try failed. The host keeps it only if it is unique and at the level.

        Raise `GaveUp` with advice if no try can succeed, and `BadInput` if the request makes no sense.
        """

    @abstractmethod
    def problem(self, puzzle: P) -> Problem:
        """The puzzle in a form that the engines know."""

    @abstractmethod
    def check(self, puzzle: P, moves: Moves) -> Verdict:
        """Replay the moves by the plain rules, with no solver."""

    @abstractmethod
    def draw(self, puzzle: P, moves: Moves) -> Scene:
        """The position after some legal moves; with none, the puzzle as it is printed."""

    @abstractmethod
    def rules(self, puzzle: P) -> str:
        """How to play, in three or four lines for the page."""

    def mutate(self, puzzle: P, request: Request, rng: Rng) -> P | None:
        """A slightly different candidate. With this, the host climbs towards a unique puzzle at the level."""
        return None

    def storyboard(self, puzzle: P, moves: Moves) -> Sequence[Figure]:
        """The pictures of a solution."""
        return [self.draw(puzzle, moves).board]

    def spell(self, puzzle: P, piece: str) -> str:
        """The name that moves use for a piece that a user typed in some other way."""
        return piece

    def pencil_advice(self, puzzle: P) -> str:
        """A sentence that follows the rules on paper, and is left out on a screen and in a kit."""
        return ""

    def draw_on_screen(self, puzzle: P, moves: Moves) -> Scene:
        """The position for play in the terminal or with cut-out pieces, if it differs from the page."""
        return self.draw(puzzle, moves)

    def removable_clues(self, puzzle: P) -> Sequence[Any]:
        """The clues that the host may take from a candidate, while the level's techniques still solve it.

        The host tries them in this order, so put first the ones that you would rather lose.
        """
        return ()

    def without_clues(self, puzzle: P, clues: Sequence[Any]) -> P:
        """The candidate with some of its `removable_clues` taken away."""
        return puzzle
