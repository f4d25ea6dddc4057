"""Any puzzle, played move by move, with undo."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import check
from trisolve.base.errors import BadInput
from trisolve.base.text import plural
from trisolve.deduce import reasoner_of
from trisolve.geometry.grid import Shape, Symmetry, cell_name, shape_of
from trisolve.geometry.shapes import find_piece, lying_flat
from trisolve.loader.validate import rules_of
from trisolve.model.clearing import Clearing
from trisolve.model.cover import Cover
from trisolve.model.moves import Move, Moves
from trisolve.model.results import Verdict
from trisolve.model.scene import Figure, Label, cells_of, palette
from trisolve.play.describe import earning, reasons
from trisolve.play.names import same_piece
from trisolve.play.pictures import plain_marks
from trisolve.play.records import FORMAT
from trisolve.play.scores import breakdowns
from trisolve.terminal.poses import Item, Pose
from trisolve.terminal.view_model import Desk, Entry

_QUICK_CELLS = 100  # on a larger board, listing the legal moves can take seconds


class PuzzleDesk(Desk):
    def __init__(self, puzzle: Puzzle, moves: Moves = ()) -> None:
        self.puzzle, self.problem = puzzle, puzzle.problem
        self.title = puzzle.heading().title
        self.rules = rules_of(puzzle.kind, puzzle.data, on_paper=False)
        self.slow = len(self.problem.cells) > _QUICK_CELLS
        # On a large board the checker's word must do, as a listing for every move would take minutes.
        for made, move in enumerate(() if self.slow else moves):
            self._go(moves[:made])
            if move not in reasoner_of(self.problem).legal_moves(self.problem, self.moves):
                raise BadInput(f"move {made + 1} is illegal: {self._objection(move)}")
        self._go(moves)
        if foul := _foul(self.verdict):
            raise BadInput(f"move {foul[0]} is illegal: {foul[1]}")

    def _go(self, moves: Moves) -> None:
        self.moves, self.advice = moves, ""
        self.verdict = check(self.puzzle, moves)
        self._items: Sequence[Item] | None = None  # listed only when asked for

    def undo(self) -> None:
        self._go(self.moves[:-1])

    def put(self, item: Item, pose: Pose) -> None:
        if isinstance(move := item.legal[pose], Move):
            self._go((*self.moves, move))

    def board(self) -> Figure:
        return self.puzzle.scene(self.moves).board

    def waiting(self) -> str | None:
        if self.verdict.won:
            return f"Solved in {plural(len(self.moves), 'move')}! Press q to leave."
        if not any(item.legal for item in self.items()):
            return "No move is left. Press u to undo, or h to find the mistake."
        return None

    def judge(self, item: Item, pose: Pose) -> str:
        if not isinstance(move := item.legal.get(pose), Move):
            return self._objection(item.move(pose))
        return f"place it here{earning(self._scores((*self.moves, move))[-1])}"

    def _scores(self, moves: Moves) -> Sequence[Mapping[str, int]]:
        """Each move's points, broken down."""
        return breakdowns(self.problem, moves) if isinstance(self.problem, Clearing) else [{}] * len(moves)

    def _objection(self, move: Move) -> str:
        if foul := _foul(check(self.puzzle, (*self.moves, move))):
            return foul[1]
        covered = {cell for earlier in self.moves for cell in earlier.cells}
        if taken := [cell for cell in move.cells if cell in covered or cell not in self.problem.cells]:
            return f"{cell_name(taken[0])} is not an empty cell of the board"
        for rule in self.problem.linear if isinstance(self.problem, Cover) else ():
            if (
                sum(rule.weights.get(made, 0) for made in (*self.moves, move)) > rule.high
                and move in rule.weights
            ):
                return f"that is too much for {rule.name}"
        return "the rules don't allow it there"

    def items(self) -> Sequence[Item]:
        if self._items is None:
            problem = self.problem
            figures = [figure for tray in self.puzzle.scene(self.moves).trays for figure in tray.figures]
            allowed = () if self.verdict.won else reasoner_of(problem).legal_moves(problem, self.moves)
            if isinstance(problem, Clearing):
                self._items = list(self._cards(problem, allowed, figures))
            else:
                self._items = list(self._stock(problem, allowed, figures))
        return self._items

    def flips(self, items: Sequence[Item]) -> bool:
        if isinstance(self.problem, Clearing):
            return self.problem.flip
        return any(
            {shape_of(pose.cells) for pose in item.legal}
            - {shape_of(item.pose.cells, Symmetry(turns)) for turns in range(6)}
            for item in items
        )

    def _cards(self, problem: Clearing, allowed: Sequence[Move], figures: list[Figure]) -> Iterator[Item]:
        played = {move.card for move in self.moves}
        left = [(number, card.piece) for number, card in enumerate(problem.cards, 1) if number not in played]
        for place, (number, piece) in enumerate(left):
            plain = Figure(plain_marks(piece.name, lying_flat(piece.cells), palette(number)), piece.label)
            legal = {Pose.of(move.piece, move.cells): move for move in allowed if move.card == number}
            yield Item(piece.name, figures[place] if len(figures) == len(left) else plain, legal, card=number)

    def _stock(self, problem: Cover, allowed: Sequence[Move], figures: list[Figure]) -> Iterator[Item]:
        uses, kinds = self._inventory
        spent = Counter(uses.get(move) for move in self.moves)
        legal: dict[str, dict[Pose, object]] = {}
        for move in allowed:
            legal.setdefault(uses[move], {})[Pose.of(move.piece, move.cells)] = move
        for number, (key, (piece, shapes)) in enumerate(kinds.items()):
            copies = problem.stock[key] - spent[key] if key in problem.stock else 1
            if copies > 0:
                alike = [figure for figure in figures if _shows(figure, piece, shapes)][:copies]
                figures = [figure for figure in figures if not any(figure is taken for taken in alike)]
                cells = lying_flat(min(shapes))
                plain = Figure(plain_marks(piece, cells, palette(number)), "" if len(cells) == 1 else piece)
                figure = alike[0]._replace(caption=alike[0].caption.partition(" x ")[0]) if alike else plain
                yield Item(piece, figure, legal.get(key, {}), copies)

    @cached_property
    def _inventory(self) -> tuple[dict[Move, str], dict[str, tuple[str, set[Shape]]]]:
        """The piece of the stock that each move spends, and each piece's name in a move and its shapes."""
        assert isinstance(self.problem, Cover)
        uses: dict[Move, str] = {}
        kinds: dict[str, tuple[str, set[Shape]]] = {key: (key, set()) for key in self.problem.stock}
        for move, spends, _ in self.problem.placements:
            key = spends or same_piece(move.piece)
            if key not in kinds or not kinds[key][1]:
                kinds[key] = same_piece(move.piece), set()
            kinds[key][1].add(shape_of(move.cells))
            uses |= {move._replace(piece=name): key for name in self.problem.aliases.get(key, [move.piece])}
        for piece, shapes in kinds.values():
            with suppress(BadInput):  # a piece that fits nowhere is still in the tray
                shapes.update(() if shapes else [find_piece(piece).cells])
            shapes.update(() if shapes else [((0, 0),)])
        return uses, kinds

    def summary(self) -> Sequence[Entry]:
        entries = [Entry("Moves", str(len(self.moves)), "loud")]
        if self.verdict.score is not None:
            target = self.problem.target if isinstance(self.problem, Clearing) else None
            goal = f" of {target:,}" if target else ""
            entries.append(Entry("Score", f"{self.verdict.score:,}{goal}", "loud"))
        return entries

    def story(self) -> Sequence[Entry]:
        entries, before = [Entry(self.rules, tone="quiet"), Entry("")], 0
        for number, (move, score) in enumerate(zip(self.moves, self._scores(self.moves), strict=True), 1):
            total = 0 if self.verdict.score is None else check(self.puzzle, self.moves[:number]).score or 0
            card, points, before = f", card {move.card}" if move.card else "", total - before, total
            entries.append(Entry(f"{number:2}. {move.piece}{card}", f"{points:+,}" if points else ""))
            if points == sum(score.values()):  # a kind's checker has the last word
                entries += [Entry(f"    {part}", tone="quiet") for part in reasons(score)]
        return entries + ([Entry(""), Entry(self.advice, tone="loud")] if self.advice else [])

    @property
    def worth_saving(self) -> bool:
        return bool(self.moves) and not self.verdict.won

    def saved(self) -> Mapping[str, Any]:
        return {"format": FORMAT, "puzzle": self.puzzle.to_toml(), "moves": [m.to_json() for m in self.moves]}


def _foul(verdict: Verdict) -> tuple[int, str] | None:
    """The number of the move that a checker calls illegal, and why. Any other reason means: unfinished."""
    named = re.fullmatch(r"move (\d+): (.*)", verdict.reason, re.DOTALL)
    return (int(named[1]), named[2]) if named else None


def _shows(figure: Figure, piece: str, shapes: set[Shape]) -> bool:
    """Whether a picture in the kind's own tray is of this piece."""
    cells = cells_of(figure)
    if len(cells) == 1 and (texts := [mark.text for mark in figure.marks if isinstance(mark, Label)]):
        return "-".join(texts) == piece
    is_tile = len(cells) == 1 and "-" in piece  # which only its labels could show
    return bool(cells) and not is_tile and shape_of(cells) in shapes
