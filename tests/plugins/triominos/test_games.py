from dataclasses import replace

import pytest

from play.staging import session
from trisolve.model.options import settle
from trisolve.plugin import Action, around, corners
from trisolve_triominos import Bonus, Placing, Triominos
from trisolve_triominos.scoring import PRESETS
from trisolve_triominos.table import TileTable, deck_names, tile_of


def staged(tiles, *hands, game="triominos", pool=None, **options):
    played = session(game, ["greedy"] * len(hands), **options)
    state = played.state
    state.table = TileTable.empty(state.table.deck, state.table.joker)
    for cell, name in tiles.items():
        state.table = state.table.plus(cell, tile_of(name))
    state.hands, state.player = [list(hand) for hand in hands], 0
    state.pool = state.pool if pool is None else list(pool)
    return played


def ones(cells):
    return dict.fromkeys(cells, "1-1-1")


def score_of(played, piece, cell):
    action, before = Action("place", piece, (cell,)), len(played.events)
    assert action in played.actions()
    played.act(action)
    return dict(played.events[before].score)


RING = around((1, 1))  # (0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)


def test_pitfall_a_matching_edge_is_not_enough_when_the_tip_disagrees():
    played = staged(ones(RING[:4]) | {(1, 1): "1-1-2"}, ["1-1-3", "1-1-2"], ["5-5-5"])
    wrong = Action("place", "1-1-3", ((1, 0),))
    assert wrong not in played.actions() and "its 3 meets the 2" in played.objection(wrong)
    assert wrong._replace(piece="1-1-2") in played.actions()
    # These two touch only by a tip, across the gap at (0, 1).
    played = staged({(0, 0): "1-1-1", (0, 2): "2-3-4"}, ["1-1-5", "1-1-1"], ["5-5-5"])
    tip = Action("place", "1-1-5", ((1, 0),))
    assert tip not in played.actions() and "by the tip" in played.objection(tip)


def test_pitfall_the_deck_has_no_mirror_images():
    assert [len(deck_names(deck)) for deck in ("standard", "deluxe", "junior")] == [56, 220, 35]
    assert "1-2-3" in deck_names("standard") and "1-3-2" not in deck_names("standard")
    played = staged({(0, 0): "1-1-3"}, ["1-2-3", "0-0-0"], ["5-5-5"])
    assert {action.piece for action in played.actions()} == {"3-1-2"}
    assert "never flipped" in played.objection(Action("place", "2-1-3", ((0, -1),)))


def test_pitfall_filling_a_notch_is_no_bridge():
    played = staged(ones([(0, 0), (0, 2)]), ["1-1-1", "0-0-0"], ["5-5-5"])
    assert score_of(played, "1-1-1", (0, 1)) == {"corners": 3}


def test_a_bridge_shares_one_edge_and_touches_with_its_tip():
    played = staged(ones([(0, 0), (2, 0)]), ["1-1-1", "0-0-0"], ["5-5-5"])
    assert score_of(played, "1-1-1", (1, 0)) == {"corners": 3, "bridge": 40}


@pytest.mark.parametrize(
    ("rules", "bonuses"),
    [("classic", [50, 100, 150]), ("pressman", [50, 100, 150]), ("goliath", [50, 60, 70])],
)
def test_pitfall_each_hexagon_is_scored(rules, bonuses):
    for count, bonus in enumerate(bonuses, 1):
        cells = {cell for point in corners((0, 0))[:count] for cell in around(point)} - {(0, 0)}
        played = staged(ones(sorted(cells)), ["1-1-1", "0-0-0"], ["5-5-5"], rules=rules)
        assert sum(score_of(played, "1-1-1", (0, 0)).values()) == 3 + bonus


@pytest.mark.parametrize(("tile", "points"), [((0, 0, 0), 40), ((4, 4, 4), 22), ((4, 5, 5), 14)])
def test_the_pressman_opening(tile, points):
    assert sum(Triominos().score(Placing(tile, opening=True), {"rules": "pressman"}).values()) == points


@pytest.mark.parametrize(
    ("hand", "opener"), [(["0-0-0", "4-5-5"], "0-0-0"), (["3-4-5", "4-4-5", "3-5-5"], "3-5-5")]
)
def test_the_highest_triple_opens_or_else_the_highest_sum_and_corners(hand, opener):
    played = staged({}, hand, ["0-0-1"])
    assert {tuple(sorted(tile_of(action.piece))) for action in played.actions()} == {tile_of(opener)}
    assert opener in played.objection(Action("place", hand[1], ((0, 0),)))


def test_goliath_allows_three_draws_and_then_a_pass():
    played = staged(
        ones([(0, 0)]), ["5-5-5"], ["1-1-2"], pool=["4-4-4", "3-3-3", "2-2-2", "0-0-0"], rules="goliath"
    )
    while played.state.player == 0:
        played.act(*played.actions())
    assert [(e.do, e.points) for e in played.events[1:]] == [("draw", -5)] * 3 + [("pass", -10)]


@pytest.mark.parametrize(
    ("rules", "sums", "out", "points"),
    [
        ("classic", [0, 7, 12], 0, {0: 25, 1: -7, 2: -12}),
        ("classic", [3, 7, 12], None, {0: -3, 1: -7, 2: -12}),
        ("pressman", [0, 7, 12], 0, {0: 44}),
        ("pressman", [3, 7, 12], None, {0: -3, 1: -7, 2: -12}),
        ("goliath", [0, 0, 12], 1, {1: 37}),
        ("goliath", [7, 3, 12], None, {1: 16}),
    ],
)
def test_the_end_of_a_round(rules, sums, out, points):
    assert {player: sum(s.values()) for player, s in PRESETS[rules].settled(sums, out).items()} == points


def test_a_player_who_falls_back_below_400_has_not_won():
    played = staged(ones([(0, 0)]), ["1-1-2"], ["5-5-5"])
    played.state.scores = [100, 410]
    played.act(played.actions()[0])
    assert played.state.scores == [129, 395] and played.events[-1].do == "deal" and not played.state.over


def test_a_house_rule_can_change_a_number():
    class Short(Triominos):
        def preset(self, options):
            return replace(super().preset(options), target=1)

    assert [event.do for event in session(Short()).finish().events].count("deal") == 1


def junior(tiles, *hands, **more):
    return staged(tiles, *hands, game="my-first-triominos", **more)


def test_the_joker_fits_anywhere_but_real_tiles_must_still_agree():
    played = junior({(0, 0): "1-1-1", (0, 1): "joker"}, ["2-2-2", "1-3-3"], ["5-5-5"], level=2)
    beside = {action.piece for action in played.actions() if action.cells == ((0, 2),)}
    assert beside == {"3-3-1"}


def test_the_exchange_takes_the_turn_earns_nothing_and_is_never_compulsory():
    played = junior({(0, 0): "1-2-3", (0, 1): "joker"}, ["1-2-2", "5-5-5"], ["5-5-5"], level=2)
    exchange = Action("exchange", "1-2-2", ((0, 1),))
    assert [a for a in played.actions() if a.do == "exchange"] == [exchange] != played.actions()
    played.act(exchange)
    state = played.state
    assert (state.hands[0], state.scores[0], state.player) == (["5-5-5", "joker"], 4, 1)


def test_the_last_lap_is_finished_at_level_2_only():
    for level, over in ((1, True), (2, False)):
        played = junior(ones([(0, 0)]), ["1-1-2"], ["1-1-3"], level=level)
        played.act(played.actions()[0])
        assert played.state.over == over
    played.act(played.actions()[0])
    assert played.record().winners == (0, 1)


def test_drawing_the_last_tile_ends_the_game_and_a_player_without_coins_pays_nothing():
    played = junior(ones([(0, 0)]), ["5-5-5"], ["2-2-2"], pool=["1-1-2"], level=2)
    played.state.scores[0] = 0
    played.act(Action("draw"))
    assert (played.record().scores, played.record().winners) == ((0, 4), (1,))


class Neighbourly(Triominos):
    name = "neighbourly"

    def bonuses(self, options):
        return [
            Bonus("crowd", 2, "for each tile on the table", lambda turn: len(turn.table)),
            Bonus("last but one", 30, "one tile is left in the hand", lambda turn: len(turn.hand) == 1),
        ]

    def score(self, placing, options):
        return super().score(placing, options) | ({"zeros": 7} if not any(placing.tile) else {})


def test_a_bonus_sees_the_table_and_the_hand():
    played = session(Neighbourly(), ["greedy", "strong"], seed=1)
    lasts = 0
    while played.state.round == 1 and not played.state.over:
        action, laid, held = (
            played.choice(),
            len(played.state.table.layout),
            len(played.state.hand(played.state.player)),
        )
        first = len(played.events)
        played.act(action)
        if action.do == "place":
            score = played.events[first].score
            assert (score.get("crowd", 0), "last but one" in score) == (2 * laid, held == 2)
            lasts += held == 2
    assert lasts


def test_a_variants_bonuses_are_on_the_reference_card():
    def rows(game):
        return {row for part in game.kit(settle("", game.options)).parts for row in getattr(part, "rows", ())}

    assert rows(Neighbourly()) - rows(Triominos()) == {
        ("Zeros", "+7"),
        ("crowd: for each tile on the table", "+2"),
        ("last but one: one tile is left in the hand", "+30"),
    }
