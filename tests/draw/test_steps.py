import pytest

import trisolve
from paths import ROOT
from trisolve.api.rendering import step_picture
from trisolve.api.solving import deductions
from trisolve.draw.pencil import NEW, OLD
from trisolve.draw.steps import FOCUS, FORCED, OLD_WAY, WAY, step_figure
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import centre, position
from trisolve.model.deductions import Deduction, Fact, Way
from trisolve.model.moves import Move
from trisolve.model.scene import DARK, Figure, Ground, Label, Line, Polygon, Spot, Tiles, bounds

BOARD = Figure([Ground(list(preset("triangle:3")))])
A, B, C, D = (2, 0), (2, 1), (2, 2), (2, 3)


def step(*facts, **rest):
    return Deduction("one way", 1, "Why.", facts=facts, **rest)


def pictured(*steps, **options):
    return step_figure(lambda moves: BOARD, steps[:-1], steps[-1], **options)


def drawn(figure, kind, paint):
    return [mark for mark in figure.marks if isinstance(mark, kind) and mark.paint == paint]


def words(figure):
    return [mark.text for mark in figure.marks if isinstance(mark, Label)]


def test_a_wall_lies_on_its_edge_and_a_bond_crosses_it():
    figure = pictured(step(Fact("bond", (A, B))), step(Fact("wall", (C, D))))
    [bond], [wall] = drawn(figure, Line, OLD.paint), drawn(figure, Line, NEW.paint)
    assert {*wall.points} == {position((2, 2)), position((3, 3))}
    assert centre(A)[0] < bond.points[0][0] < bond.points[1][0] < centre(B)[0]


def test_a_placed_piece_replaces_its_bonds_and_has_its_letter_once():
    known = step(Fact("bond", (A, B)), Fact("piece", (A, B), values=("F",)))
    figure = pictured(known, step(Fact("move", (A, B, C), values=("F",), move=Move("I3", (A, B, C)))))
    assert words(figure) == ["F"] and not drawn(figure, Line, OLD.paint)
    assert [len(line.points) for line in drawn(figure, Line, NEW.paint)] == [5]


def test_later_candidates_replace_earlier_ones():
    four, one = (step(Fact("candidates", point=(2, 2), values=tuple(values))) for values in ("0135", "3"))
    assert words(pictured(four)) == ["0 1", "3 5"]
    assert [(label.at, label.text) for label in drawn(pictured(four, one), Label, NEW.paint)] == [
        (position((2, 2)), "3")
    ]
    assert words(pictured(four, one)) == ["3"]


def test_move_numbers_follow_each_other_and_a_choice_is_written_once():
    first, second = Fact("when", (A,), values=("1",)), Fact("when", (A,), values=("3",), filling=(1,))
    assert words(pictured(step(second, first, Fact("when", (B, C, D), values=tuple("456"))))) == [
        "1,3",
        "4–6",
    ]


def test_where_to_look_spoils_nothing():
    last = step(Fact("wall", (C, D)), cells=(C,), ways=(Way((B, C), "E"), Way((C, D), "F", True)))
    figure = pictured(last, focus_only=True)
    assert [mark.cells for mark in drawn(figure, Ground, FOCUS)] == [{C}]
    assert figure == pictured(step(cells=(C,)))


@pytest.mark.parametrize("below", [False, True])
def test_each_way_has_a_board_clear_of_the_main_one(below):
    figure = pictured(step(ways=(Way((B, C), "E"), Way((C, D), "F", True, fails_at=(A,)))), below=below)
    cells = [mark for mark in figure.marks if isinstance(mark, Polygon) and mark.fill == WAY]
    left, top, _, _ = bounds(Figure(cells))
    assert len(cells) == 4 and words(figure) == ["E", "F"]
    assert top > bounds(BOARD)[3] if below else left > bounds(BOARD)[2]
    assert len(drawn(figure, Line, NEW.paint)) == 4  # a cross where it fails, and one by its label


def test_a_way_that_was_crossed_out_is_shown_while_it_would_seem_to_fit():
    crossed = step(Fact("excluded", (C, D), values=("F",)), Fact("excluded", (A, B), values=("G",)))
    last = step(cells=(C,), ways=(Way((B, C), "E"),))
    figure = pictured(crossed, last)
    assert words(figure) == ["E", "F"] and len(drawn(figure, Line, OLD.paint)) == 2
    assert sum(isinstance(mark, Polygon) and mark.fill == OLD_WAY for mark in figure.marks) == 2
    assert not words(pictured(crossed, step(Fact("bond", (B, C))), last))
    assert not words(pictured(crossed, last, focus_only=True))


def test_a_what_if_shows_the_moves_that_it_forces():
    puzzle = trisolve.load(ROOT / "puzzles/tiling/expert-1.toml")
    what_if = next(one for one in deductions(puzzle) if one.technique == "what if")
    shaded = sum(isinstance(m, Polygon) and m.fill == FORCED for m in step_picture(puzzle, [], what_if).marks)
    assert shaded == sum(len(cells) for way in what_if.ways for cells in way.forces) > 0


def test_the_kind_draws_values_and_the_new_one_stands_out():
    def draw(moves):
        return Figure([*BOARD.marks, *(Line([centre(cell) for cell in move.cells], DARK) for move in moves)])

    old, new = (step(Fact("move", cells, values=("line",))) for cells in ((A, B), (C, D)))
    figure = step_figure(draw, [old], new, pieces=False)
    lines = [mark for mark in figure.marks if isinstance(mark, Line) and not mark.closed]
    assert [(line.points[0], line.paint.colour) for line in lines] == [
        (centre(A), OLD.paint.colour),
        (centre(C), NEW.paint.colour),
    ]


def test_a_new_value_lies_over_its_blank_circle():
    def draw(moves):
        at = position((2, 2))
        return Figure([*BOARD.marks, Spot(at, 0.2), *(Label(at, move.piece) for move in moves)])

    figure = step_figure(draw, [], step(Fact("move", (A, B), values=("7",))), pieces=False)
    assert [type(mark) for mark in figure.marks[-2:]] == [Spot, Label]


def test_only_blank_circles_stand_in_for_the_kinds_own_drawing_of_a_move():
    circle, clue = Spot(position((2, 2)), 0.2), Label(position((2, 2)), "4")
    shade = step(Fact("move", (A,), values=("shaded",), move=Move("shaded", (A,))))

    def tiles(*marks):
        def draw(moves):
            return Figure([*BOARD.marks, *(Tiles(move.cells, DARK) for move in moves), *marks])

        return len(drawn(step_figure(draw, [], shade), Tiles, DARK))

    assert (tiles(), tiles(circle, clue), tiles(circle)) == (1, 1, 0)


@pytest.mark.parametrize(
    "file",
    [
        "deduce/cover/examples/hex-spares",
        "deduce/cover/examples/tiling-seven",
        "plugins/tripuzzle/zen/clued/zen-five-cards",
    ],
)
def test_every_real_step_shows_more_than_where_to_look(file):
    puzzle = trisolve.load(ROOT / "tests" / f"{file}.toml")
    steps = deductions(puzzle)
    assert len(steps) > 10
    for number, one in enumerate(steps[:-1]):  # the last may only sum up
        look, whole = (step_picture(puzzle, steps[:number], one, only) for only in (True, False))
        assert look != whole and not drawn(look, Line | Label, NEW.paint)
