from dataclasses import replace

import trisolve
from paths import ZEN_EXAMPLES
from trisolve.plugin import SLATE, WHITE, Ground, Label, Tiles
from trisolve_tripuzzle.art import STONE

SIX = ZEN_EXAMPLES.with_name("clued") / "zen-six-cards.toml"


def words(figure):
    return [mark.text for mark in figure.marks if isinstance(mark, Label)]


def ground(figure):
    return next(mark.paint for mark in figure.marks if isinstance(mark, Ground))


def test_the_page_names_every_line_and_has_a_table_to_fill_in():
    puzzle = trisolve.load(SIX)
    scene = puzzle.scene()
    assert (ground(scene.board), list(scene.scratch)) == (WHITE, [])
    assert sorted(words(scene.board)) == sorted([*"2331", *"123456", *"ABCDEFGHJKLM"])
    assert words(scene.trays[-1].figures[0]) == ["Move", *"123456", "Clears", *"112002", "Lines", "Card"]


def test_the_answer_is_the_page_filled_in():
    puzzle = trisolve.load(SIX)
    moves = trisolve.solve(puzzle).moves
    table = words(puzzle.scene(moves).trays[-1].figures[0])
    assert table[table.index("Lines") + 1 : table.index("Card")] == ["6", "A", "5 F", "B C"]
    answer, *frames = puzzle.storyboard(moves)
    written = [number for word in words(answer) for number in word.split(",")]
    assert len(written) == sum(len(move.cells) for move in moves) + len(puzzle.data.numbers)
    assert len(frames) == 6
    assert [frame.caption.partition(", ")[2] for frame in frames[:4]] == ["line 6", "line A", "lines 5 F", ""]


def test_a_clear_puzzle_shows_no_colours_and_no_scores():
    puzzle = trisolve.load(ZEN_EXAMPLES / "stones.toml")
    scene, moves = puzzle.scene(), trisolve.solve(puzzle).moves
    figures = [scene.board, *(figure for tray in scene.trays for figure in tray.figures)]
    assert len({m.paint for figure in figures for m in figure.marks if isinstance(m, Tiles)} - {STONE}) == 1
    later = [*puzzle.storyboard(moves), puzzle.kind.draw_on_screen(puzzle.data, moves[:1]).board]
    assert not any("score" in figure.caption.lower() for figure in later)


def test_screens_and_scores_keep_the_slate_board():
    puzzle = trisolve.load(SIX)
    first = trisolve.solve(puzzle).moves[:1]
    board = puzzle.kind.draw_on_screen(puzzle.data, first).board
    assert (ground(board), sorted(words(board))) == (SLATE, ["2", "3", "3"])
    assert board.caption.endswith("1, 2, 0, 0, 2")
    scored = replace(puzzle.data, clears=None, numbers={}, target=500)
    assert ground(puzzle.kind.draw(scored, ()).board) == SLATE


def test_a_score_page_has_the_names_that_its_hints_use():
    puzzle = trisolve.load(SIX)
    scored = replace(puzzle.data, clears=None, numbers={}, target=500)
    assert sorted(words(puzzle.kind.draw(scored, ()).board)) == [*"123456", *"ABCDEFGHJKLM"]
