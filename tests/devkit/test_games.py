import random
from itertools import product

import pytest

import trisolve
from play.staging import session, template_code, template_module
from play.umpire import referee
from trisolve.plugin import Action, Event, Rng
from trisolve.testing import check_game

BEST_OF_3 = {"match": "best-of-3"}
SWITCHES = [
    dict(zip(("streak", "paid-turns", "fair-stand"), on, strict=True)) for on in product((1, 0), repeat=3)
]
OPTIONS = {
    "triominos": [
        {},
        {"rules": "pressman"} | BEST_OF_3,
        {"rules": "goliath"} | BEST_OF_3,
        {"deck": "deluxe", "rules": "goliath"},
        *({"deck": deck} | BEST_OF_3 for deck in ("junior", "mirrored", "trioker")),
    ],
    "my-first-triominos": [{}, {"level": 2}],
    "prism-duel": [
        *SWITCHES,
        {"rounds": 2},
        {"board": "side-a"},
        {"board": "side-b-hex"},
        {"board": "triangle:1"},
    ],
    "grid-sprint": [{}, {"streak": True}, {"board": "side-a"}],
}


@pytest.mark.parametrize("game", OPTIONS)
def test_every_game_option_and_player_count_follows_the_rules(game):
    """The umpire also takes every tile from one full set, so none is made or lost."""
    records = check_game(game, options=OPTIONS[game], games=12 if game.startswith("my") else 1)
    rules = trisolve.plugins().game(game)
    assert {len(record.players) for record in records} == set(rules.players)
    assert {name for given in OPTIONS[game] for name in given} == {option.name for option in rules.options}
    for record in records:
        referee(record.to_json())


@pytest.mark.parametrize(
    ("game", "bots", "options"),
    [
        ("triominos", "strong,greedy,strong", {"rules": "pressman", "match": "best-of-3"}),
        ("my-first-triominos", "strong,greedy", {"level": 2}),
        ("prism-duel", "strong,greedy,greedy", {"streak": True, "paid-turns": True, "rounds": 6}),
        ("prism-duel", "strong", {"board": "side-a", "rounds": 5}),
        ("prism-duel", "greedy,greedy", {"board": "side-b-hex", "streak": True}),
        ("grid-sprint", "strong,greedy", {"streak": True}),
    ],
)
def test_the_bots_follow_the_rules(game, bots, options):
    (record,) = trisolve.simulate(game, bots, seed=2, options=options)
    referee(record.to_json())


@pytest.mark.parametrize("game", ["triominos", "my-first-triominos"])
def test_a_bot_cannot_tell_what_the_others_hold(game):
    played = session(game, ["strong"] * 3, seed=4)
    choices = 0
    while choices < 5:
        state, choice = played.state, played.choice()
        view = state.view(state.player, Rng(1))
        other = state.hands[(state.player + 1) % 3]
        before = list(other), list(state.pool)
        other[:], state.pool[: len(other)] = state.pool[: len(other)], list(other)
        state.pool.reverse()
        again = state.view(state.player, Rng(1))
        assert (again.hands, again.pool) == (view.hands, view.pool) and played.choice() == choice
        other[:], state.pool[:] = before
        choices += len(played.actions()) > 1
        played.act(choice)


def test_the_template_is_a_small_game_that_conforms():
    tiny = template_module().Tiny()
    assert len(template_code().splitlines()) < 90
    assert check_game(tiny, options=[{"hand": 2}])


def test_the_general_search_sees_past_a_greedy_trap():
    class Trap(template_module().Position):
        def actions(self):
            return [Action("grab"), Action("wait")] if not self.laid else [Action("collect")]

        def apply(self, action, dealer):
            points = {"grab": 5, "wait": 0, "collect": 50 * (self.laid == ["grab"])}[action.do]
            yield Event(action.do, self.player, score={"points": points})
            self.laid.append(action.do)
            self.over, self.player = action.do == "collect", 1

    game = template_module().Tiny()
    game.start = Trap
    assert session(game, ["greedy", "greedy"]).choice().do == "grab"
    assert session(game, ["strong", "greedy"]).choice().do == "wait"


def faulty(**methods):
    module = template_module()
    game = module.Tiny()
    game.start = type("Faulty", (module.Position,), methods)
    return game


SOUND = template_module().Position


def cheating(self, action, dealer):
    self.scores[0] += 1
    yield from SOUND.apply(self, action, dealer)


def endless(self, action, dealer):
    yield Event("pass", self.player)


def unseeded(self, dealer):
    random.shuffle(self.pool)
    yield from SOUND.begin(self, dealer)


def secretive(self, dealer):
    dealer.take(self.pool, 30)
    yield from SOUND.begin(self, dealer)


@pytest.mark.parametrize(
    ("methods", "advice"),
    [
        ({"apply": cheating}, "leave `scores` to the host"),
        ({"apply": endless, "actions": lambda self: [Action("pass")]}, "set `over`"),
        ({"begin": unseeded}, "take all chance from the dealer"),
        ({"begin": secretive}, "does not replay"),
        ({"copy": lambda self: self, "gain": lambda self, action: 0}, r"copy\(\) must give a new state"),
        ({"gain": lambda self, action: 99}, r"gain\(\) gave 99"),
        ({"actions": lambda self: []}, "offer a pass"),
        ({"winners": lambda self: []}, r"winners\(\)"),
        ({"board": lambda self, player: 1 / 0}, "plugin .* failed in tiny: ZeroDivisionError"),
        ({"board": lambda self, player: []}, r"plugin .* board\(\) must be a Figure"),
        ({"actions": lambda self: iter(SOUND.actions(self))}, r"actions\(\) must be a list"),
        ({"note": lambda self, player: 3}, r"note\(\) must be text"),
        ({"objection": lambda self, action: True}, r"objection\(\) must be text or None"),
    ],
)
def test_a_faulty_game_is_told_what_to_fix(methods, advice):
    with pytest.raises(AssertionError, match=advice):
        check_game(faulty(**methods), options=[{"hand": 2}])


def test_a_faulty_kit_is_told_what_to_fix():
    game = faulty()
    game.kit = lambda options: [1]
    with pytest.raises(AssertionError, match=r"kit\(\) must be a Kit"):
        check_game(game, options=[{"hand": 2}])
