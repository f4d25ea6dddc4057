"""A `Cover` for the script: each piece's poses, in place of the many placements that they stand for."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from trisolve.base.messages import translate
from trisolve.geometry.grid import SYMMETRIES, TURNS, Cell, Point, Symmetry, corners, is_up
from trisolve.model.clues.check import is_written
from trisolve.model.cover import Cover, Placement
from trisolve.model.moves import Move, Moves
from trisolve.model.scene import Figure, cells_of
from trisolve.web.art import sprite
from trisolve.web.forms.export import WALLS, Export, pencils
from trisolve.web.poses import HomePose, Numbers, key_of, keys_of, pose_data, shift_of
from trisolve.web.scenes import Drawing

_MOST_PENCILS = 26


class _PoseGroup(NamedTuple):
    """The placements of one pose of a piece, which moves call `name`."""

    name: str
    pose: HomePose
    placements: list[Placement]


class CoverExport(Export):
    def __init__(self, problem: Cover, drawing: Drawing) -> None:
        self._problem, self._drawing = problem, drawing
        self._cells = set(problem.cells)
        self._shifts_onto_board: dict[Cell, set[tuple[int, int]]] = {}  # for each cell of a pose
        alike = _grouped(problem)
        self._on_corners = all(map(_marks_only_corners, alike.values()))
        self._groups: dict[str, list[_PoseGroup]] = {key: [] for key in problem.stock}
        for (key, name, _), placements in alike.items():
            marks = _corner_marks(placements[0]) if self._on_corners else ()
            pose = HomePose.of(placements[0].move.cells, marks)
            self._groups.setdefault(key, []).append(_PoseGroup(name, pose, placements))
        poses = [group.pose for groups in self._groups.values() for group in groups]
        self._corner_values = sorted({value for pose in poses for _, value in pose.corners})
        self._has_walls = any(len(pose.cells) > 1 for pose in poses)
        self._symmetries = _symmetries_used(list(self._groups.values()))
        self._art: list[dict[str, Any]] = []
        self._indexes: dict[tuple[str, HomePose], tuple[int, int]] = {}
        self._pieces: dict[str, dict[str, Any]] = {}
        figures = _figures(problem, drawing.figures)
        for key in self._groups:
            self._add_piece(key, figures.get(key))

    def numbers(self, move: Move) -> Numbers | None:
        indexes = self._indexes.get((move.piece, HomePose.of(move.cells)))
        return [*indexes, *shift_of(move.cells)] if indexes else None

    def data(self, answer: Moves) -> dict[str, Any]:
        problem, order = self._problem, list(self._pieces)
        linear = [
            {
                "name": translate(rule.name),
                "low": rule.low,
                "high": rule.high,
                "weights": {key_of(n): w for move, w in rule.weights.items() if (n := self.numbers(move))},
            }
            for rule in problem.linear
        ]
        return {
            "problem": {
                "cells": keys_of(problem.cells),
                "board": keys_of(sorted({*problem.cells, *problem.board})),
                "optional": keys_of(sorted(problem.optional)),
                "letters": {key_of(cell): order.index(key) for cell, key in problem.letters.items()},
                "linear": linear,
                "marks": {} if self._on_corners else self._other_marks(),
                "raw": problem.constrain is not None,
            },
            "pieces": list(self._pieces.values()),
            "art": self._art,
            "board": self._drawing.layers(answer, bool(self._corner_values)),
            "pencils": self._pencils(),
        }

    def _add_piece(self, key: str, figure: Figure | None) -> None:
        problem = self._problem
        found = list(self._poses(key, figure))
        if not found:
            return
        siblings = [pose for pose, *_ in found] if self._symmetries == SYMMETRIES else []
        poses = []
        for place, (pose, symmetry, art, group) in enumerate(found):
            poses.append(pose_data(pose, symmetry, siblings) | {"art": art} | self._places(pose, group))
            for name in (group.name, *problem.aliases.get(key, ())) if group else ():
                self._indexes[name, HomePose(pose.cells)] = len(self._pieces), place
        shown = figure and HomePose.of(cells_of(figure) or [(0, 0)]).cells
        caption = figure.caption if figure and figure.copies == 1 else ""
        if key not in problem.stock and not is_written(key):
            caption = key
        self._pieces[key] = {
            "name": translate(problem.names.get(key, key)),
            "label": problem.labels.get(key, key),
            "caption": translate(caption),
            "most": min(problem.stock[key], len(self._cells)) if key in problem.stock else None,
            "least": problem.least.get(key, 0),
            "poses": poses,
            "start": min(range(len(found)), key=lambda place: _tray_order(found[place][0], shown)),
        }

    def _poses(
        self, key: str, figure: Figure | None
    ) -> Iterator[tuple[HomePose, Symmetry, int, _PoseGroup | None]]:
        """A piece of the stock is drawn once and turned. Any other, such as a digit, in each pose."""
        waiting = list(self._groups[key])
        symmetries = self._symmetries if key in self._problem.stock else TURNS[:1]
        drawn = _as_in_tray(figure, waiting, symmetries)
        while drawn or waiting:
            first, art = drawn or self._as_on_board(key, waiting)
            drawn = None
            self._art.append(art)
            for pose, symmetry in first.orbit(symmetries).items():
                if group := next((other for other in waiting if other.pose == pose), None):
                    waiting.remove(group)
                yield pose, symmetry, len(self._art) - 1, group

    def _as_on_board(self, key: str, waiting: Sequence[_PoseGroup]) -> tuple[HomePose, dict[str, Any]]:
        """One of the poses with its art. A kind draws only legal moves, so this one keeps the letters."""
        letters = self._problem.letters
        own = {cell for cell in letters if letters[cell] == key}
        options = ((group.pose, one.move) for group in waiting for one in group.placements)
        first = waiting[0].pose, waiting[0].placements[0].move
        pose, move = next((pair for pair in options if letters.keys() & pair[1].cells == own), first)
        return pose, sprite(self._drawing.added_by(move, inside=key in self._problem.stock), move.cells)

    def _places(self, pose: HomePose, group: _PoseGroup | None) -> dict[str, list[str]]:
        """Where the pose may lie: wherever it fits, but for those `barred`, or else `only` at a few."""
        allowed = {shift_of(placement.move.cells) for placement in group.placements} if group else set()
        barred = sorted(self._shifts_that_fit(pose.cells) - allowed)
        if len(allowed) < len(barred):
            return {"only": keys_of(sorted(allowed))}
        return {"barred": keys_of(barred)} if barred else {}

    def _shifts_that_fit(self, cells: tuple[Cell, ...]) -> set[tuple[int, int]]:
        for row, col in set(cells).difference(self._shifts_onto_board):
            alike = (cell for cell in self._cells if is_up(cell) == is_up((row, col)))
            self._shifts_onto_board[row, col] = {(r - row, c - col) for r, c in alike}
        return set.intersection(*(self._shifts_onto_board[cell] for cell in cells))

    def _other_marks(self) -> dict[str, list[list[int]]]:
        """Each move's marks, with every key and value as a number."""
        numbered: dict[Hashable, int] = defaultdict(lambda: len(numbered))
        return {
            key_of(self.numbers(one.move) or ()): [[numbered[key], numbered[v]] for key, v in one.marks]
            for groups in self._groups.values()
            for group in groups
            for one in group.placements
            if one.marks
        }

    def _pencils(self) -> list[dict[str, Any]]:
        if self._corner_values:
            return pencils(["point"], self._corner_values[:_MOST_PENCILS])
        labels = list(dict.fromkeys(piece["label"] for piece in self._pieces.values()))
        walls = WALLS if self._has_walls else []
        return walls + pencils(["cell"], labels if len(labels) <= _MOST_PENCILS else [])


def _grouped(problem: Cover) -> dict[tuple[str, str, Hashable], list[Placement]]:
    """The placements that differ only by a shift, by their piece, name and shape."""
    groups: dict[tuple[str, str, Hashable], list[Placement]] = defaultdict(list)
    for placement in problem.placements:
        name, cells, _ = placement.move
        rows, cols = shift_of(cells)
        shape = tuple([(row - rows, col - cols) for row, col in cells])
        groups[placement.uses or name, name, shape].append(placement)
    return groups


def _corner_marks(placement: Placement) -> Sequence[tuple[Point, object]]:
    return cast(Sequence[tuple[Point, object]], placement.marks)


def _marks_only_corners(placements: Sequence[Placement]) -> bool:
    """Whether they all put the same values on their own corners, and mark nothing else."""
    if not any(placement.marks for placement in placements):
        return True
    patterns = set()
    for placement in placements:
        values = dict(placement.marks)
        points = [point for cell in placement.move.cells for point in corners(cell)]
        if values.keys() - points:
            return False
        patterns.add(tuple(map(values.get, points)))
    return len(patterns) == 1


def _symmetries_used(pieces: Sequence[Sequence[_PoseGroup]]) -> Sequence[Symmetry]:
    """Whether pieces are turned and flipped, as far as the placements show."""
    used = TURNS[:1]
    for first, *others in filter(None, pieces):
        poses = {group.pose for group in others} - {first.pose}
        turned = first.pose.orbit(TURNS)
        if poses.difference(turned).intersection(first.pose.orbit(SYMMETRIES[len(TURNS) :])):
            return SYMMETRIES
        if poses.intersection(turned):
            used = TURNS
    return used


def _figures(problem: Cover, figures: Sequence[Figure]) -> dict[str, Figure]:
    """Each piece's picture in the tray, if there is one for each piece of the stock in turn."""
    return dict(zip(problem.stock, figures, strict=True)) if len(figures) == len(problem.stock) else {}


def _as_in_tray(
    figure: Figure | None, groups: Sequence[_PoseGroup], symmetries: Sequence[Symmetry]
) -> tuple[HomePose, dict[str, Any]] | None:
    """The tray's picture as a piece's art, if its shape shows how it lies, or if the piece fits nowhere."""
    if not figure or not (cells := cells_of(figure)):
        return None
    pose = HomePose.of(cells)
    if groups and (len(cells) == 1 or groups[0].pose not in pose.orbit(symmetries)):
        return None
    return pose, sprite(figure.marks, cells)


def _tray_order(pose: HomePose, shown: object) -> tuple[object, ...]:
    """First comes the pose that the printed tray shows, or else a flat one."""
    values = dict(pose.corners)
    clockwise = [values.get(point, "") for point in corners(pose.cells[0])]
    return pose.cells != shown, pose.cells[-1][0], pose.cells[0], clockwise
