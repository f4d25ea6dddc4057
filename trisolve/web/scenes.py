"""Taking a kind's own drawing apart, into the board and what each move adds to it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import dist
from typing import Any

from trisolve.api.puzzle import Puzzle
from trisolve.base.messages import translate
from trisolve.geometry.grid import Cell, Point, corners, middle_of, position
from trisolve.loader.registry import blame
from trisolve.loader.validate import screen_of
from trisolve.model.moves import Move, Moves
from trisolve.model.scene import Figure, Ground, Label, Mark, Solid, Spot, Tiles, bounds, cells_of, palette
from trisolve.web.art import cell_under, markup, view_box
from trisolve.web.poses import key_of

_SLACK = 0.08  # how far, in cell edges, a piece's art may reach past its cells


class Drawing:
    """A puzzle as its kind draws it for a screen, before any move."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.scene = screen_of(puzzle.kind, puzzle.data, ())
        self.paper = puzzle.scene().board.marks
        self.figures = [figure for tray in self.scene.trays for figure in tray.figures]
        self._start = list(self.scene.board.marks)
        self._keys = set(map(repr, self._start))

    def board(self) -> list[Mark]:
        """The starting board, with the names that hints use, which may be printed only on paper."""
        cells = cells_of(self.scene.board)
        outside = (
            m for m in self.paper if not isinstance(m, Ground | Tiles | Solid) and cell_under(m) not in cells
        )
        return self._start + [mark for mark in outside if repr(mark) not in self._keys]

    def layers(self, answer: Moves, on_points: bool = False) -> dict[str, Any]:
        """The board as what lies under the moves and what lies over them, as it does in the answer.

        If moves put values `on_points`, a mark that the answer lacks goes when its point gets a value.
        """
        solved = [repr(mark) for mark in self._after(answer)]
        first = next((place for place, key in enumerate(solved) if key not in self._keys), len(solved))
        later, marks = set(solved[first:]).difference(solved[:first]), self.board()
        drawn = {"under": "", "over": ""}
        for mark in marks:
            art = markup([mark], among=marks)
            if on_points and repr(mark) in self._keys.difference(solved) and isinstance(mark, Label | Spot):
                drawn["over"] += f'<g data-point="{key_of(_point_near(mark))}">{art}</g>'
            else:
                drawn["over" if repr(mark) in later else "under"] += art
        return drawn | {"box": view_box(marks), "texts": texts_of(marks)}

    def added_by(self, move: Move, inside: bool) -> list[Mark]:
        """What a move adds to the board. With `inside`, only what lies on its own cells."""
        added: list[Mark] = []
        for mark in self._after((move,)):
            if mark in self._start:
                continue
            if isinstance(mark, Ground | Tiles | Solid):
                if cells := [cell for cell in mark.cells if cell in move.cells]:
                    added.append(mark._replace(cells=cells))
            elif not inside or _lies_on(mark, move.cells):
                added.append(mark)
        return added or [Solid(move.cells, palette(0)), Label(middle_of(move.cells), move.piece)]

    def _after(self, moves: Moves) -> Sequence[Mark]:
        # The first drawing was validated. Doing so again for each piece would take most of a page's time.
        with blame(self._puzzle.kind):
            return list(self._puzzle.kind.draw_on_screen(self._puzzle.data, moves).board.marks)


def texts_of(marks: Sequence[Mark]) -> dict[str, list[str]]:
    """What is printed in each cell, for a screen reader."""
    texts = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Label):
            texts[key_of(cell_under(mark))].append(translate(mark.text))
    return texts


def _point_near(mark: Label | Spot) -> Point:
    return min(corners(cell_under(mark)), key=lambda point: dist(position(point), mark.at))


def _lies_on(mark: Mark, cells: Collection[Cell]) -> bool:
    left, top, right, bottom = bounds(Figure([mark]))
    room = bounds(Figure([Ground(cells)]))
    return max(room[0] - left, room[1] - top, right - room[2], bottom - room[3]) <= _SLACK
