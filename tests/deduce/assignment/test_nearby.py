from trisolve.deduce.assignment.nearby import edges_from, point_from
from trisolve.geometry.edges import edges, edges_at, ends
from trisolve.geometry.grid import corners, position
from trisolve.model.constraints import HowMany


def test_a_direction_is_the_one_on_the_page():
    origin = (2, 2)
    for edge in edges_at(origin):
        (other,) = set(ends(edge)) - {origin}
        (x, y), (to_x, to_y) = position(origin), position(other)
        height = "up " if to_y < y else "down " if to_y > y else ""
        direction = height + ("left" if to_x < x else "right")
        assert edges_from(origin, [edge]) == f"the edge going {direction}"
        assert point_from(origin, other) == f"the next point {direction}"


def test_the_corners_of_a_clue_are_named_from_it():
    for cell, tip in (((2, 2), "top"), ((2, 3), "bottom")):
        clue = HowMany(edges(cell), "line", 1, at=(cell,))
        names = [point_from(clue, point) for point in sorted(corners(cell), key=position)]
        assert names == ["its left corner", f"its {tip} corner", "its right corner"]


def test_what_lies_further_off_has_no_short_name():
    clue = HowMany(edges((2, 2)), "line", 1, at=((2, 2),))
    for origin in (clue, (2, 2)):
        assert (point_from(origin, (8, 8)), edges_from(origin, edges((8, 8)))) == ("", "")
