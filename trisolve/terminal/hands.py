"""What a player can pick up in a puzzle, for each form of problem."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from trisolve.base.errors import BadInput
from trisolve.base.text import plural
from trisolve.engine.clearing.deal import Deal
from trisolve.geometry.grid import Shape, Symmetry, shape_of
from trisolve.geometry.shapes import find_piece, lying_flat
from trisolve.model.assignment import Assignment
from trisolve.model.clearing import Clearing
from trisolve.model.cover import Cover
from trisolve.model.moves import Move, Moves
from trisolve.model.problems import Problem, form_of
from trisolve.model.scene import Figure, Label, cells_of, palette
from trisolve.play.describe import describe_points, reasons
from trisolve.play.names import same_piece
from trisolve.play.pictures import plain_marks
from trisolve.terminal.poses import HandItem, Pose

_MANY = 1_000  # copies from which a count is of no use to a player


class Hand(ABC):
    """The questions that the screen asks of a problem."""

    target: int | None = None

    def __init__(self, problem: Any) -> None:
        self.problem = problem

    @abstractmethod
    def items(self, moves: Moves, allowed: Sequence[Move], figures: list[Figure]) -> Iterator[HandItem]:
        """What is left after the moves, with its legal poses. `figures` are those of the kind's trays."""

    def flips(self, items: Sequence[HandItem]) -> bool:
        return False

    def effect(self, moves: Moves) -> str:
        """What the last move does beside placing its piece, as the end of a sentence."""
        return ""

    def details(self, moves: Moves) -> list[list[str]]:
        """For each move, the parts of its score."""
        return [[] for _ in moves]

    def broken_rule(self, moves: Moves) -> str | None:
        """What the last move breaks, where the kind's check finds fault only with a full board."""
        return None


class CoverHand(Hand):
    problem: Cover

    def items(self, moves: Moves, allowed: Sequence[Move], figures: list[Figure]) -> Iterator[HandItem]:
        problem, (uses, pieces) = self.problem, self._inventory
        spent = Counter(uses.get(move) for move in moves)
        legal: dict[str, dict[Pose, object]] = {}
        for move in allowed:
            legal.setdefault(uses[move], {})[Pose.of(move.piece, move.cells)] = move
        for number, (key, (piece, shapes)) in enumerate(pieces.items()):
            copies = problem.stock[key] - spent[key] if key in problem.stock else 1
            if copies > 0:
                alike = [figure for figure in figures if _shows(figure, piece, shapes)][:copies]
                figures = [figure for figure in figures if not any(figure is taken for taken in alike)]
                cells = lying_flat(min(shapes))
                marks = alike[0].marks if alike else plain_marks(piece, cells, palette(number))
                caption = "" if len(cells) == 1 else problem.labels.get(key, piece)
                yield HandItem(
                    piece, Figure(marks, caption), legal.get(key, {}), copies if copies < _MANY else 1
                )

    def flips(self, items: Sequence[HandItem]) -> bool:
        return any(
            {shape_of(pose.cells) for pose in item.legal}
            - {shape_of(item.pose.cells, Symmetry(turns)) for turns in range(6)}
            for item in items
        )

    def broken_rule(self, moves: Moves) -> str | None:
        for rule in self.problem.linear:
            if moves[-1] in rule.weights and sum(rule.weights.get(move, 0) for move in moves) > rule.high:
                return f"that is too much for {rule.name}"
        return None

    @cached_property
    def _inventory(self) -> tuple[dict[Move, str], dict[str, tuple[str, set[Shape]]]]:
        """The piece of the stock that each move spends, and each piece's name in a move and its shapes."""
        uses: dict[Move, str] = {}
        pieces: dict[str, tuple[str, set[Shape]]] = {key: (key, set()) for key in self.problem.stock}
        for move, spends, _ in self.problem.placements:
            key = spends or same_piece(move.piece)
            if key not in pieces or not pieces[key][1]:
                pieces[key] = same_piece(move.piece), set()
            pieces[key][1].add(shape_of(move.cells))
            uses |= {move._replace(piece=name): key for name in self.problem.aliases.get(key, [move.piece])}
        for piece, shapes in pieces.values():
            with suppress(BadInput):  # a piece that fits nowhere is still in the tray
                shapes.update(() if shapes else [find_piece(piece).cells])
            shapes.update(() if shapes else [((0, 0),)])
        return uses, pieces


class ClearingHand(Hand):
    problem: Clearing

    def __init__(self, problem: Clearing) -> None:
        super().__init__(problem)
        self.target, self._deal = problem.target, Deal(problem)

    def items(self, moves: Moves, allowed: Sequence[Move], figures: list[Figure]) -> Iterator[HandItem]:
        played = {move.card for move in moves}
        left = [(n, card.piece) for n, card in enumerate(self.problem.cards, 1) if n not in played]
        for place, (number, piece) in enumerate(left):
            marks = plain_marks(piece.name, lying_flat(piece.cells), palette(number))
            figure = Figure(figures[place].marks if len(figures) == len(left) else marks, f"Card {number}")
            legal = {Pose.of(move.piece, move.cells): move for move in allowed if move.card == number}
            yield HandItem(piece.name, figure, legal, card=number)

    def flips(self, items: Sequence[HandItem]) -> bool:
        return self.problem.flip

    def effect(self, moves: Moves) -> str:
        counts = self._counts(moves)
        if len(counts) < len(moves):
            return ""
        if self.target:
            return describe_points(self.problem.scoring.breakdown(*counts[-1]))
        return f", to clear {plural(counts[-1][1], 'line')}" if counts[-1][1] else ""

    def details(self, moves: Moves) -> list[list[str]]:
        if not self.target:
            return super().details(moves)
        return [reasons(self.problem.scoring.breakdown(*counts)) for counts in self._counts(moves)]

    def _counts(self, moves: Moves) -> list[tuple[int, int, int]]:
        """Each move's cells, lines and bonds."""
        deal, path = self._deal, self._deal.play(moves)
        states = [deal.start, *(step.after for step in path)]
        return [
            (cells.bit_count(), deal.lines_cleared(state, cells), deal.bonds(state, card, cells))
            for (card, cells, _), state in zip(path, states, strict=False)
        ]


class AssignmentHand(Hand):
    problem: Assignment

    def items(self, moves: Moves, allowed: Sequence[Move], figures: list[Figure]) -> Iterator[HandItem]:
        """The values, with the blank last."""
        taken = {move.cells for move in moves}
        sites = tuple(Pose(cells) for cells in self.problem.open_sites if cells not in taken)
        for value in sorted(self.problem.values, key=lambda value: value == self.problem.blank):
            legal: Mapping[Pose, object] = {Pose(m.cells): m for m in allowed if m.piece == value}
            yield HandItem(value, Figure([], value), legal, sites=sites)


_HANDS: Mapping[str, Callable[[Any], Hand]] = {
    "cover": CoverHand,
    "clearing": ClearingHand,
    "assignment": AssignmentHand,
}


def hand_of(problem: Problem) -> Hand:
    return _HANDS[form_of(problem).name](problem)


def _shows(figure: Figure, piece: str, shapes: set[Shape]) -> bool:
    """Whether a picture in the kind's own tray is of this piece."""
    cells = cells_of(figure)
    texts = [mark.text for mark in figure.marks if isinstance(mark, Label)]
    if len(cells) == 1 and "-" in piece:  # a tile, which only its labels can show
        return "-".join(texts) == piece
    return bool(cells) and shape_of(cells) in shapes and (len(cells) > 1 or texts in ([], [piece]))
