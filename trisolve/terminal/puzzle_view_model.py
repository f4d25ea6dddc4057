"""Any puzzle, played move by move, with undo."""

from collections.abc import Mapping, Sequence
from typing import Any

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import check
from trisolve.base.errors import BadInput
from trisolve.base.messages import translate
from trisolve.base.text import plural
from trisolve.deduce import reasoner_of
from trisolve.geometry.grid import cell_name
from trisolve.loader.validate import rules_of, screen_of
from trisolve.model.moves import Move, Moves
from trisolve.model.scene import Figure
from trisolve.play.records import FORMAT
from trisolve.terminal.hands import hand_of
from trisolve.terminal.poses import HandItem, Pose
from trisolve.terminal.view_model import PanelLine, ViewModel

_QUICK_CELLS = 100  # on a larger board, listing the legal moves can take seconds


class PuzzleViewModel(ViewModel):
    def __init__(self, puzzle: Puzzle, moves: Moves = ()) -> None:
        self.puzzle, self.problem, self._hand = puzzle, puzzle.problem, hand_of(puzzle.problem)
        self.title = translate(puzzle.heading().title)
        self.rules = translate(rules_of(puzzle.kind, puzzle.data, on_paper=False))
        self.slow = len(self.problem.cells) > _QUICK_CELLS
        # On a large board the check must do, as a listing for every move would take minutes.
        for made, move in enumerate(() if self.slow else moves):
            self.moves = moves[:made]
            if move not in reasoner_of(self.problem).legal_moves(self.problem, self.moves):
                raise BadInput(f"move {made + 1} is illegal: {self._why_illegal(move)}")
        if (verdict := check(puzzle, moves)).mistake:
            raise BadInput(f"move {verdict.mistake} is illegal: {verdict.cause}")
        self._go(moves)

    def _go(self, moves: Moves) -> None:
        self.moves, self.advice = moves, ""
        self.verdict = check(self.puzzle, moves)
        self._scene = screen_of(self.puzzle.kind, self.puzzle.data, moves)
        self._items: Sequence[HandItem] | None = None  # listed only when asked for

    def undo(self) -> None:
        self._go(self.moves[:-1])

    def put(self, item: HandItem, pose: Pose) -> None:
        if isinstance(move := item.legal[pose], Move):
            self._go((*self.moves, move))

    def board(self) -> Figure:
        return self._scene.board

    def waiting(self) -> str | None:
        if self.verdict.won:
            return f"Solved in {plural(len(self.moves), 'move')}! Press q to leave."
        if not any(item.legal for item in self.items()):
            return "No move is left. Press u to undo, or h to find the mistake."
        return None

    def preview(self, item: HandItem, pose: Pose) -> str:
        if not isinstance(move := item.legal.get(pose), Move):
            return self._why_illegal(item.move(pose))
        return f"place it here{self._hand.effect((*self.moves, move))}"

    def _why_illegal(self, move: Move) -> str:
        if (verdict := check(self.puzzle, (*self.moves, move))).mistake:
            return translate(verdict.cause)
        covered = {cell for earlier in self.moves for cell in earlier.cells}
        if taken := [cell for cell in move.cells if cell in covered or cell not in self.problem.cells]:
            return f"{cell_name(taken[0])} is not an empty cell of the board"
        return self._hand.broken_rule((*self.moves, move)) or "the rules don't allow it there"

    def items(self) -> Sequence[HandItem]:
        if self._items is None:
            figures = [figure for tray in self._scene.trays for figure in tray.figures]
            allowed = (
                () if self.verdict.won else reasoner_of(self.problem).legal_moves(self.problem, self.moves)
            )
            self._items = list(self._hand.items(self.moves, allowed, figures))
        return self._items

    def flips(self, items: Sequence[HandItem]) -> bool:
        return self._hand.flips(items)

    def summary(self) -> Sequence[PanelLine]:
        lines = [PanelLine("Moves", str(len(self.moves)), "loud")]
        if self._hand.target and self.verdict.score is not None:
            lines.append(PanelLine("Score", f"{self.verdict.score:,} of {self._hand.target:,}", "loud"))
        return lines

    def history(self) -> Sequence[PanelLine]:
        lines, before = [PanelLine(self.rules, tone="quiet"), PanelLine("")], 0
        for number, (move, parts) in enumerate(
            zip(self.moves, self._hand.details(self.moves), strict=False), 1
        ):
            total = (check(self.puzzle, self.moves[:number]).score or 0) if self._hand.target else 0
            name = f"card {move.card}" if move.card else move.piece
            lines.append(PanelLine(f"{number:2}. {name}", f"{total - before:+,}" if total != before else ""))
            lines += [PanelLine(f"    {part}", tone="quiet") for part in parts]
            before = total
        return lines + ([PanelLine(""), PanelLine(self.advice, tone="loud")] if self.advice else [])

    @property
    def has_news(self) -> bool:
        return bool(self.moves or self.advice)

    @property
    def worth_saving(self) -> bool:
        return bool(self.moves) and not self.verdict.won

    def saved(self) -> Mapping[str, Any]:
        return {"format": FORMAT, "puzzle": self.puzzle.to_toml(), "moves": [m.to_json() for m in self.moves]}
