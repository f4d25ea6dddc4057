import pytest

from trisolve.geometry.boards import preset
from trisolve.geometry.sites import adjacent, cells_at, locate_site, sites_of

BOARD = preset("hexagon:2")


@pytest.mark.parametrize(("on", "number", "most"), [("cells", 24, 3), ("edges", 42, 10), ("points", 19, 6)])
def test_each_site_has_its_own_move_and_name(on, number, most):
    sites = sites_of(on, BOARD)
    assert len({cells_at(on, site) for site in sites}) == number
    assert len({locate_site(on, site, BOARD) for site in sites}) == number
    assert max(len(adjacent(on, site, BOARD)) for site in sites) == most


def test_sites_are_named_from_a_cell_of_the_board():
    board = [(0, 0)]
    assert locate_site("points", (1, 1), board) == "the right corner of cell 1 of row 1"
    assert locate_site("edges", ((0, 0), (1, 0)), board) == "the bottom side of cell 1 of row 1"


def test_points_do_not_join_across_a_gap():
    assert (0, 2) not in adjacent("points", (0, 0), [(0, 0), (0, 2)])
