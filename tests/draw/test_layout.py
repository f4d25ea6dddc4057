from dataclasses import replace
from itertools import product

import trisolve
from paths import ROOT
from printing.proofs import corners, puzzle
from trisolve.draw.layout import SceneLayout, compose, storyboard
from trisolve.draw.sheet import LARGE_TEXT, Box, Path, texts
from trisolve.draw.themes import COLOUR, Theme
from trisolve.geometry.boards import preset
from trisolve.model.scene import Figure, Ground, Label, Paint, Scene, Tray

CELLS = list(preset("hexagon:3"))


def test_scratch_boards_give_way_before_the_board_gets_too_small():
    boards = [Figure([Ground(CELLS, Paint("#ff00ff"))], f"Move {n}") for n in range(1, 7)]
    scene = Scene(Figure([Ground(CELLS)]), scratch=boards)

    def scratch(width, height):
        panel = compose(scene, Box(0, 0, width, height), COLOUR)
        assert panel.edge >= scene.min_edge
        drawn = sum(isinstance(item, Path) and item.fill == "#ff00ff" for item in panel.items)
        return drawn, len(list(texts(panel.items)))

    assert scratch(180, 230) == (6, 6) and scratch(85, 40) == (0, 0)
    drawn, captions = scratch(85, 65)
    assert 0 < drawn < 6 and not captions  # "Move 1" to "Move 3" would tell of too few moves


def test_what_fits_in_large_print_has_no_small_text():
    theme, box = Theme(min_text=LARGE_TEXT), Box(0, 0, 185, 230)
    for name in ("zen-three-lines", "hex-one-hexagon", "tiling-small"):
        scene = replace(trisolve.load(puzzle(name)).scene(), scratch=())
        assert SceneLayout(scene, theme).fits(box, strict=True)
        assert min(text.size for text in texts(compose(scene, box, theme).items)) >= LARGE_TEXT - 1e-9
        assert not SceneLayout(scene, theme).fits(Box(0, 0, 30, 30), strict=True)


def test_a_scene_fills_the_room_that_was_measured_for_it():
    layout = SceneLayout(
        trisolve.load(ROOT / "tests/deduce/cover/examples/tiling-seven.toml").scene(), COLOUR
    )
    for width, edge in product(range(100, 190, 3), (7.2, 7.6, 8.5)):
        block = layout.block(width, True, edge)
        assert compose(layout, Box(0, 0, width, block.height), COLOUR, edge).edge >= edge / 1.08


def test_trays_shrink_only_when_the_board_needs_the_room():
    piece = Figure([Ground(CELLS, Paint("#ff00ff"))])
    scene = Scene(Figure([Ground(CELLS)]), [Tray("", [piece])], min_edge=10)

    def tray_scale(height):
        panel = compose(scene, Box(0, 0, 70, height), COLOUR)
        [xs] = [[x for x, _ in corners(i.data)] for i in panel.items if i.fill == "#ff00ff"]
        assert panel.edge >= 10
        return round((max(xs) - min(xs)) / 6 / panel.edge, 2)

    assert (tray_scale(150), tray_scale(95)) == (1, 0.55)


def test_the_first_frame_can_be_larger():
    frames = [Figure([Ground(CELLS), Label((0, 1), "A", 0.5)])] * 4
    first, *others = texts(storyboard(frames, Box(0, 0, 180, 230), COLOUR, first=2).items)
    assert [first.size / other.size for other in others] == [2, 2, 2]
    assert all(first.y < other.y for other in others)
