import pytest

from trisolve.plugin import Action, BadInput, Label, around
from trisolve_triominos.art import SYMBOLS, tile_marks
from trisolve_triominos.table import TileTable, in_hand
from trisolve_triominos.tiles import (
    DECKS,
    JOKER,
    canonical,
    completed_hexagons,
    hexagons,
    missing_from,
    read_tile,
    tile_name,
    turns,
)


def can_place(layout, cell, tile):
    """By the games' table, whose list of moves and whose objections must agree."""
    table = TileTable.empty("mirrored", joker=True)
    for laid in layout.items():
        table = table.plus(*laid)
    hand, action = [in_hand(tile)], Action("place", tile_name(tile), (cell,))
    allowed = action in table.placings(hand)
    assert allowed == (table.objection(hand, action) is None)
    return allowed


def test_the_decks_have_their_published_sizes():
    sizes = {name: len(set(map(canonical, tiles))) for name, tiles in DECKS.items()}
    assert sizes == {"standard": 56, "deluxe": 220, "junior": 35, "mirrored": 76, "trioker": 24}


@pytest.mark.parametrize("deck", ["standard", "deluxe", "junior"])
def test_pitfall_a_real_deck_has_no_mirror_images(deck):
    assert missing_from(deck, (2, 3, 1)) is None
    assert "mirror image" in missing_from(deck, (1, 3, 2))
    assert all(list(tile) == sorted(tile) for tile in DECKS[deck])


def test_a_triple_and_the_joker_have_one_turn():
    assert turns((1, 2, 3)) == ((1, 2, 3), (2, 3, 1), (3, 1, 2))
    assert turns((4, 4, 4)) == ((4, 4, 4),)
    assert turns(JOKER) == (JOKER,)


@pytest.mark.parametrize(
    "written",
    ["2-3-1", "2 3 1", "2,3,1", " 2, 3, 1 ", "231", 231, [2, 3, 1], (2, 3, 1), "[2, 3, 1]", "2–3–1"],
)
def test_a_tile_is_read_however_it_is_written(written):
    assert read_tile(written) == (2, 3, 1)


@pytest.mark.parametrize(
    "written", ["", "1-2", "1-2-3-4", "1234", "-1-2-3", "a-b-c", "1.2.3", 1.5, True, {}, [1, 2], "²²²"]
)
def test_anything_else_is_not_a_tile(written):
    with pytest.raises(BadInput, match="is not a tile"):
        read_tile(written)


def test_pitfall_one_matching_edge_is_not_enough():
    # [0, 1] shares an edge with [0, 0], and its far tip touches [0, 3].
    table = {(0, 0): (1, 2, 3), (0, 3): (4, 4, 4)}
    assert can_place(table, (0, 1), (1, 4, 2))
    assert not can_place(table, (0, 1), (1, 1, 2))
    assert not can_place(table | {(0, 2): (4, 4, 5)}, (0, 1), (1, 4, 2))


def test_a_tile_needs_a_whole_edge_and_the_joker_agrees_with_anything():
    assert not can_place({(0, 0): (1, 2, 3)}, (0, 2), (2, 2, 2))
    assert can_place({(0, 0): (1, 2, 3)}, (0, 1), JOKER)
    assert can_place({(0, 0): JOKER}, (0, 1), (5, 5, 5))
    assert not can_place({(0, 0): (1, 2, 3), (0, 1): JOKER}, (0, 2), (5, 5, 5))


def test_pitfall_one_tile_can_close_two_hexagons():
    cells = {*around((1, 1)), *around((1, 3))}
    assert sorted(completed_hexagons(cells - {(0, 2)}, (0, 2))) == hexagons(cells) == [(1, 1), (1, 3)]
    assert hexagons(cells - {(0, 2)}) == []


def test_six_and_nine_stand_on_a_bar():
    labels = [mark for mark in tile_marks((0, 0), (3, 6, 9), "deluxe") if isinstance(mark, Label)]
    assert {label.text: label.underline for label in labels} == {"3": False, "6": True, "9": True}


def test_pitfall_junior_values_differ_in_shape_and_in_grey():
    for look in (lambda s: tuple(s.outline), lambda s: s.paint.colour, lambda s: s.paint.ink):
        assert len(set(map(look, SYMBOLS.values()))) == 5
