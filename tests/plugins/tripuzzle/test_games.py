from collections import Counter

import pytest

import trisolve
from play.staging import session
from trisolve.plugin import Action
from trisolve_tripuzzle.bag import BAG, CARDS, PlayerStatus
from trisolve_tripuzzle.finder import choices_in
from trisolve_tripuzzle.rules import Position, place


def staged(cells, stand, tokens=3, board="triangle:3", **options):
    """The cells of triangle:3 are (0, 2), then (1, 1) to (1, 3), then (2, 0) to (2, 4)."""
    played = session("prism-duel", board=board, **options)
    state = played.state
    state.choices = choices_in(Position(state.position.cells, tiles=dict.fromkeys(cells, "ruby")))
    state.stand, state.statuses = list(stand), [PlayerStatus(tokens)] * 2
    return played


def test_the_bag():
    sizes = Counter(len(CARDS[card].piece.cells) for card in BAG)
    assert sizes == {1: 8, 2: 16, 3: 9, 4: 27, 5: 40, 6: 20}
    assert set(Counter(CARDS[card].colour for card in BAG).values()) == {24}


def test_pitfall_crossing_lines_both_clear():
    played = staged([(0, 0), (0, 2), (1, 0)], ["T1 topaz", "T1 ruby"], board="hexagon:1")
    played.act(Action("place", "T1 topaz", ((0, 1),)))
    assert played.events[-1].points == 10 + 400 and not played.state.position.tiles


def test_pitfall_the_game_is_not_over_before_the_clear_that_makes_room():
    played = staged([(0, 0), (0, 1), (1, 1)], ["T1 topaz", "C5 ruby"], tokens=0, board="hexagon:1")
    assert {action.piece for action in played.actions()} == {"T1 topaz"}
    played.act(Action("place", "T1 topaz", ((0, 2),)))
    assert not played.state.over and {action.piece for action in played.actions()} == {"C5 ruby"}


def test_a_player_who_cannot_place_must_spend_a_token_and_keeps_the_turn():
    played = staged([(1, 2), (2, 1), (2, 2)], [BAG[-1]], tokens=1)
    assert played.actions() == [Action("reroll"), Action("remove", "", ((1, 2),))]
    assert "isolated" in played.objection(Action("remove", "", ((2, 1),)))
    played.act(Action("remove", "", ((1, 2),)))
    assert played.state.over and played.record().scores == (0, 100)


def test_a_streak_multiplies_only_the_line_points():
    played = staged([], ["T1 ruby"] * 3, streak=True)
    played.state.statuses[0] = PlayerStatus(3, streak=2)
    played.act(Action("place", "T1 ruby", ((0, 2),)))
    assert played.events[-1].points == 10 + 300


def test_paid_turns_cost_a_token_only_for_another_orientation():
    for cell, left in (((1, 1), 3), ((1, 2), 2)):
        played = staged([], ["T1 ruby"] * 2, paid_turns=True)
        played.act(Action("place", "T1 ruby", (cell,)))
        assert played.state.statuses[0].tokens == left


@pytest.mark.parametrize(("fair", "order"), [(True, "012120201"), (False, "012012012")])
def test_the_order_of_three_players(fair, order):
    record = session("prism-duel", ["greedy"] * 3, rounds=3, fair_stand=fair).finish()
    assert "".join(str(event.player) for event in record.events if event.do == "place") == order


@pytest.mark.parametrize(
    ("players", "winners"),
    [
        ([PlayerStatus(3, triples=0), PlayerStatus(0, triples=1)], [1]),
        ([PlayerStatus(2), PlayerStatus(1, hexiamonds=5)], [0]),
        ([PlayerStatus(1), PlayerStatus(1, hexiamonds=1)], [1]),
        ([PlayerStatus(1, streak=4), PlayerStatus(1)], [0, 1]),
    ],
)
def test_the_tie_breaks(players, winners):
    state = session("prism-duel").state
    state.statuses = players
    assert state.winners() == winners


def test_the_game_ends_with_the_bag_and_the_stand():
    played = staged([], ["T1 ruby"])
    played.state.pool = []
    played.act(played.actions()[0])
    assert played.state.over and [(e.do, e.points) for e in played.events[-2:]] == [("settle", 300)] * 2


def test_the_quick_finder_agrees_with_the_plain_rules():
    played = session("prism-duel", seed=3, board="hexagon:3")
    cleared = 0
    for _ in range(12):
        state = played.state
        for action in (action for action in played.actions() if action.do == "place"):
            outcome = place(state.position, action.cells, CARDS[action.piece].colour)
            number = state.choices.finder.numbers[action.cells]
            assert state.gain(action) == outcome.points
            assert state.choices.after(action.piece, number).position == outcome.after
            assert [p for p, _, group in state.choices.ranked(action.piece) if group >> number & 1] == [
                outcome.points
            ]
            cleared += bool(outcome.lines)
        played.act(played.choice())
    assert cleared


def test_strong_leaves_no_line_for_the_next_player():
    for bot, safe in (("strong", True), ("greedy", False)):
        # The top row lacks two cells, and either would earn two matching edges.
        played = staged([(0, 2), (0, 4), (0, 6)], ["T1 ruby", "T1 topaz"], board="hexagon:2", tokens=0)
        played.players = (bot, "greedy")
        played.act(played.choice())
        played.act(played.choice())
        assert (played.events[2].points < 150) == safe


def test_strong_plans_a_better_sprint_than_greedy():
    strong, greedy = trisolve.standings(trisolve.simulate("grid-sprint", "strong,greedy", 3, seed=1))
    assert strong.mean_score > greedy.mean_score + 200
