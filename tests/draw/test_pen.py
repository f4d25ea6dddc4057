from itertools import pairwise
from math import dist

import pytest

from printing.proofs import corners
from trisolve.draw.pen import Pen, draw
from trisolve.draw.sheet import LARGE_TEXT
from trisolve.draw.themes import Theme
from trisolve.geometry.shapes import polyiamonds
from trisolve.model.scene import Figure, Label, Solid, palette


@pytest.mark.parametrize("edge", [4, 20])
def test_a_pieces_grid_lines_end_on_its_rim_or_inside_it(edge):
    def is_within(point, rim):
        sides = list(pairwise([*rim, rim[0]]))
        if any(dist(a, point) + dist(point, b) - dist(a, b) < 0.01 for a, b in sides):
            return True
        x, y = point
        crossed = [
            a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) for a, b in sides if (a[1] > y) != (b[1] > y)
        ]
        return sum(at > x for at in crossed) % 2 == 1

    for piece in polyiamonds(7):
        *_, grid, rim = draw(Figure([Solid(piece.cells, palette(0), True)]), Pen(0, 0, edge, Theme("ink")))
        assert len(corners(grid.data)) >= 12
        assert all(is_within(point, corners(rim.data)) for point in corners(grid.data))


def test_a_label_grows_for_large_print_only_as_far_as_it_has_room():
    def size(edge, **room):
        [text] = draw(Figure([Label((0, 0), "A", 0.3, **room)]), Pen(0, 0, edge, Theme(min_text=LARGE_TEXT)))
        return text.size

    assert [size(10), size(10, max_size=0.5), size(15, max_size=0.5)] == [3, 5, LARGE_TEXT]
    assert size(30, max_size=0.5) == 9
