"""A `Clearing` for the script: its cards, lines and clues, and a tile's art for each colour."""

from collections.abc import Iterator, Sequence
from typing import Any

from trisolve.base.messages import msg, nmsg, translate
from trisolve.deduce.clearing.wording import line_name
from trisolve.geometry.grid import SYMMETRIES, TURNS, Cell, Strip, centre
from trisolve.geometry.shapes import lying_flat
from trisolve.model.clearing import Clearing, lines_of
from trisolve.model.deductions import Deduction, Fact
from trisolve.model.moves import Move, Moves
from trisolve.model.scene import Ground, Mark, Paint, Solid, Spot, Tiles, palette
from trisolve.web.art import cell_under, is_large, markup, view_box
from trisolve.web.forms.export import WALLS, Export, PencilMark, mark_key, on_each_cell, pencils
from trisolve.web.poses import HomePose, Numbers, key_of, keys_of, pose_data, shift_of
from trisolve.web.scenes import Drawing, texts_of

_MOST_PENCILS = 12
_BOX = 0.2  # the radius of the box at a line's end, where its move numbers are pencilled


class ClearingExport(Export):
    def __init__(self, problem: Clearing, drawing: Drawing) -> None:
        self._problem, self._drawing = problem, drawing
        symmetries = SYMMETRIES if problem.flip else TURNS
        self._poses = [HomePose.of(lying_flat(card.piece.cells)).orbit(symmetries) for card in problem.cards]
        self._colours = sorted({*problem.tiles.values(), *(card.colour for card in problem.cards)})
        self._in_order = True

    def numbers(self, move: Move) -> Numbers | None:
        if move.card is None:
            return None
        pose = list(self._poses[move.card - 1]).index(HomePose.of(move.cells))
        return [move.card - 1, pose, *shift_of(move.cells)]

    def steps(self, deductions: Sequence[Deduction]) -> list[dict[str, Any]]:
        # A pencil finds the lines first, and then the cards out of their order, so those are only marked.
        self._in_order = not any(fact.type == "line" for step in deductions for fact in step.facts)
        return super().steps(deductions)

    def move_of(self, fact: Fact) -> Numbers | None:
        return super().move_of(fact) if self._in_order else None

    def marks(self, fact: Fact) -> Iterator[PencilMark]:
        if self._in_order:
            return
        if fact.type == "line":
            yield mark_key("line", fact.cells), fact.values
        elif fact.type == "no line":
            yield mark_key("struck", fact.cells), fact.values
        elif fact.type == "move" and fact.move:
            yield mark_key("outline", fact.move.cells), [str(fact.move.card)]
        elif fact.type == "piece":
            yield from on_each_cell("card", fact)
        else:
            yield from super().marks(fact)

    def data(self, answer: Moves) -> dict[str, Any]:
        problem, lines = self._problem, lines_of(self._problem)
        marks = self._drawing.board()
        boxes = [Spot(_box_of(line), _BOX) for line in lines]
        moves = [str(number) for number in range(1, min(len(problem.cards), _MOST_PENCILS) + 1)]
        return {
            "problem": {
                "board": keys_of(sorted(problem.cells)),
                "stones": keys_of(sorted(problem.stones)),
                "tiles": {key_of(cell): self._colours.index(c) for cell, c in sorted(problem.tiles.items())},
                "lines": [self._line(line) for line in lines],
                "stand": problem.stand,
                "scoring": problem.scoring._asdict(),
                "target": problem.target,
                "clears": problem.clears,
                "numbers": {key_of(cell): move for cell, move in sorted(problem.numbers.items())},
                "lineCounts": [translate(nmsg("{n} line", "{n} lines", n)) for n in range(len(lines) + 1)],
                "tileArt": [
                    [markup([Tiles([cell], paint)], centre(cell)) for cell in ((0, 0), (0, 1))]
                    for paint in self._paints(_apart(marks, problem)[1])
                ],
                "screen": _look(marks, problem),
                "paper": _look(self._drawing.paper, problem, dimmed=True),
            },
            "pieces": [self._card(place) for place in range(len(problem.cards))],
            "art": [],
            "board": {
                "under": "",
                "over": "",
                "box": view_box([*marks, *boxes]),
                "texts": texts_of(marks),
            },
            "pencils": WALLS + pencils(["cell", "line"], moves),
        }

    def _card(self, place: int) -> dict[str, Any]:
        poses, name = self._poses[place], translate(msg("Card {number}", number=place + 1))
        siblings = list(poses) if self._problem.flip else []
        return {
            "name": name,
            "label": str(place + 1),
            "caption": name,
            "most": 1,
            "least": 0,
            "poses": [pose_data(pose, symmetry, siblings) for pose, symmetry in poses.items()],
            "start": 0,
            "colour": self._colours.index(self._problem.cards[place].colour),
        }

    def _line(self, line: Strip) -> dict[str, Any]:
        return {
            "key": mark_key("line", line.cells),
            "cells": keys_of(line.cells),
            "name": translate(line_name(self._problem, line)),
            "ends": [[round(length, 3) for length in end] for end in line.ends(0.05)],
            "box": [round(length, 3) for length in _box_of(line)],
        }

    def _paints(self, tiles: dict[Cell, list[Mark]]) -> list[Paint]:
        """Each colour's paint, as the kind draws it on a card or a starting tile."""
        problem, figures = self._problem, self._drawing.figures
        drawn = [(problem.tiles[cell], marks) for cell, marks in tiles.items()]
        if len(figures) == len(problem.cards):
            drawn += [(card.colour, list(f.marks)) for card, f in zip(problem.cards, figures, strict=True)]
        found = {colour: m.paint for colour, marks in drawn for m in marks if isinstance(m, Tiles | Solid)}
        return [found.get(colour, palette(place)) for place, colour in enumerate(self._colours)]


def _box_of(line: Strip) -> tuple[float, float]:
    """Just past its name: a row's is on its left, and a slanting line's on its right."""
    return line.ends(0.98)[1] if line.axis else line.ends(0.82)[0]


def _look(marks: Sequence[Mark], problem: Clearing, dimmed: bool = False) -> dict[str, Any]:
    ground, tiles = _apart(marks, problem)
    art = {key_of(cell): markup(own, centre(cell), dimmed=dimmed) for cell, own in sorted(tiles.items())}
    return {"ground": markup(ground), "tiles": art, "box": view_box(marks)}


def _apart(marks: Sequence[Mark], problem: Clearing) -> tuple[list[Mark], dict[Cell, list[Mark]]]:
    """The marks that stay, and those of each starting tile, which leave with it."""
    ground: list[Mark] = []
    tiles: dict[Cell, list[Mark]] = {cell: [] for cell in problem.tiles}
    for mark in marks:
        if isinstance(mark, Tiles | Solid):
            for cell in tiles.keys() & mark.cells:
                tiles[cell].append(mark._replace(cells=[cell]))
            if rest := [cell for cell in mark.cells if cell not in tiles]:
                ground.append(mark._replace(cells=rest))
        elif isinstance(mark, Ground) or is_large(mark):
            ground.append(mark)
        else:
            tiles.get(cell_under(mark), ground).append(mark)
    return ground, tiles
