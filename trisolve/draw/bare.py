"""A puzzle or its answer alone, on a sheet that is as tall as it needs to be."""

from collections.abc import Callable, Sequence
from functools import partial

from trisolve.draw.blocks import Block
from trisolve.draw.layout import SceneLayout, Style, gallery, largest, legible_edge, measure
from trisolve.draw.sheet import Box, Sheet
from trisolve.draw.themes import Theme
from trisolve.model.scene import Figure, Scene

_LAID_OUT = 50.0, 120.0  # in mm. Outside these widths, a picture is laid out at the nearest and then scaled.
_TALLEST = 1.35  # of its width, unless the labels would be too small
_MARGIN = 0.015  # of its width


def bare_puzzle(scene: Scene, width: float, theme: Theme) -> Sheet:
    layout = SceneLayout(scene, theme)
    return _sheet(lambda room, edge: layout.block(room, False, edge, small=True), width, layout.legible_edge)


def bare_answer(frames: Sequence[Figure], width: float, theme: Theme) -> Sheet:
    measured = [measure(frame) for frame in frames]
    return _sheet(
        lambda room, edge: gallery(measured, room, Style(edge, theme)), width, legible_edge(frames, theme)
    )


def _sheet(build: Callable[[float, float], Block], width: float, legible: float) -> Sheet:
    """`build` makes the block for a width and the length of a cell's edge."""
    width = min(max(width, _LAID_OUT[0]), _LAID_OUT[1])
    margin = _MARGIN * width
    room = Box(margin, margin, width - 2 * margin, _TALLEST * width)
    at_edge = partial(build, room.width)
    edge = largest(at_edge, room, 0, width)
    if edge < legible:
        edge = largest(at_edge, room._replace(height=3 * width), edge, legible)
    block = at_edge(edge)
    height = round(block.height + 2 * margin, 2)
    return Sheet(width, height, list(block.fill(room._replace(height=block.height))))
