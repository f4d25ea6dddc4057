import json
import os
import subprocess
import sys
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trisolve
from paths import FROZEN
from play.staging import session, template_code

GAMES = ("triominos", "my-first-triominos", "prism-duel", "grid-sprint")
RECORDS = {
    record["game"]: record for record in json.loads((FROZEN / "records-1.json").read_bytes())["records"]
}


def replayed(cli, record, *more):
    Path("game.json").write_text(json.dumps(record), encoding="utf-8")
    return cli("replay", "game.json", *more)


def first(record, do):
    return next((number, event) for number, event in enumerate(record["events"], 1) if event["do"] == do)


def test_the_frozen_records_still_replay(cli):
    assert set(RECORDS) == set(GAMES)
    assert cli("replay", FROZEN / "records-1.json", "--json").json == {"legal": True, "games": 4}


def test_simulate_gives_records_that_replay_and_rotates_who_starts(cli):
    ran = cli(
        "simulate", "prism-duel", "--bots", "Greedy, greedy", "--games", 3, "--set", "rounds=2", "--json"
    )
    assert [record["events"][1]["player"] for record in ran.json["records"]] == [0, 1, 0]
    assert sum(row["wins"] for row in ran.json["standings"]) == 3
    assert replayed(cli, ran.json).code == 0
    assert replayed(cli, ran.json, "-o", "x.svg").code == 2
    assert replayed(cli, ran.json, "--game", 4).code == 2
    assert "player 0: settle (3 tokens +300)" in replayed(cli, ran.json, "--game", 2, "--events").out


def test_simulate_prints_shares_and_can_save_the_records(cli):
    ran = cli(
        "simulate", "my-first-triominos", "--bots", "greedy,random", "--games", 5, "--seed", 8, "-o", "r.json"
    )
    assert "seed 8" in ran.out and "95% interval" in ran.out and len(trisolve.load_records("r.json")) == 5
    assert cli("simulate", "my-first-triominos", "--bots", "greedy,random", "-o", "r.json").code == 2


def test_the_interval_is_wilsons_and_a_shared_win_is_split():
    def record(*winners):
        return trisolve.Record(None, {}, ("strong", "greedy"), scores=(1, 3), winners=winners)

    strong, greedy = trisolve.standings([record(0)] * 61 + [record(0, 1)] * 2 + [record(1)] * 37)
    assert (strong.wins, greedy.wins, greedy.mean_score) == (62, 38, 3)
    assert (round(strong.low, 3), round(strong.high, 3)) == (0.522, 0.709)


def test_a_seed_repeats_whatever_the_jobs_or_the_hash_seed(tmp_path):
    (tmp_path / "tiny.py").write_text(template_code(), encoding="utf-8")
    code = (
        "from trisolve.cli import run; import sys\n"
        "for game in ('triominos --set match=best-of-3', 'prism-duel --set rounds=3', 'tiny --set hand=1'):\n"
        "    jobs = sys.argv[1] if 'tiny' in game else 1\n"
        "    line = f'--plugin tiny.py simulate {game} --bots strong,random --games 2 --seed 5'\n"
        "    assert run(f'{line} --json --jobs {jobs}'.split()) == 0"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code, n], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("triominoes --bots greedy,greedy", "did you mean 'triominos'"),
        ("triominos --bots greedy", "2 to 6 players, not 1"),
        ("triominos --bots greedy,human", "unknown bot"),
        ("triominos --bots greedy,greedy --games 0", "at least 1"),
        ("triominos --bots greedy,greedy --set rules=house", "unknown rules"),
        ("triominos --bots greedy,greedy,greedy,greedy --set deck=trioker", "too few tiles"),
        ("prism-duel --bots greedy --set board=hexagon:100000", "limit"),
        ("prism-duel --bots greedy --set board=hexagon:9", "limit is 300"),
    ],
)
def test_a_bad_simulation_is_refused(cli, line, cause):
    ran = cli("simulate", *line.split(), "--json")
    assert (ran.code, ran.json["status"]) == (2, "error") and cause in ran.err


@pytest.mark.parametrize(
    ("game", "do", "change", "reason"),
    [
        ("triominos", "place", {"points": 999}, "not 999"),
        ("triominos", "place", {"cells": [[4, 4]]}, "first tile goes on [0, 0]"),
        ("triominos", "draw", {"piece": "7-7-7"}, "not there to be dealt"),
        ("triominos", "draw", {"do": "pass", "piece": None}, "must draw"),
        ("triominos", "settle", {"points": 1}, "not 1"),
        ("triominos", "deal", {"hands": [["1-1-1"] * 9] * 2}, "not there to be dealt"),
        ("my-first-triominos", "start", {"piece": "joker"}, "not there to be dealt"),
        ("my-first-triominos", "place", {"do": "settle"}, "can be done"),
        ("prism-duel", "place", {"player": 1}, "player 0's turn"),
        ("prism-duel", "place", {"piece": "A7 ruby"}, "not on the stand"),
        ("prism-duel", "stand", {"pieces": ["T1 ruby"]}, "too few"),
        ("grid-sprint", "place", {"cells": [[0, 0]] * 7}, "not the shape"),
        ("grid-sprint", "place", {"do": "pass", "piece": None, "cells": None}, "only place"),
    ],
)
def test_the_first_illegal_event_is_named(cli, game, do, change, reason):
    record = deepcopy(RECORDS[game])
    number, event = first(record, do)
    event |= change
    ran = replayed(cli, record, "--json")
    assert (ran.code, ran.json["mistake"]) == (1, number) and reason in ran.json["reason"]
    assert f"event {number} " in replayed(cli, record).out


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_result_is_a_no(cli, game):
    record = RECORDS[game]
    for change in (
        {"scores": [9999, 0]},
        {"winners": [1 - record["winners"][0]]},
        {"events": record["events"][:-1]},
        {"events": record["events"] + record["events"][-1:]},
        {"events": []},
    ):
        assert replayed(cli, record | change).code == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer"),
        ({"game": "chess"}, "unknown game"),
        ({"events": None}, "'events' is missing"),
        ({"events": [3]}, "event 1"),
        ({"events": [{"do": "pass", "player": 7}]}, "event 1: player is 7"),
        ({"events": [{"do": "pass", "pionts": 7}]}, "did you mean 'points'"),
        ({"scores": [1]}, "each of the 2 players"),
        ({"options": {"rule": "classic"}}, "did you mean 'rules'"),
        ({"winers": []}, "did you mean 'winners'"),
    ],
)
def test_a_damaged_record_is_bad_input(cli, change, cause):
    ran = replayed(cli, RECORDS["triominos"] | change)
    assert ran.code == 2 and "game.json" in ran.err and cause in ran.err


def test_a_record_may_be_retyped_and_larger_than_a_puzzle(cli):
    record = deepcopy(RECORDS["triominos"])
    for number, event in enumerate(event for event in record["events"] if "piece" in event):
        values = event["piece"].split("-")
        event["piece"] = (" ".join(values), ",".join(values), "".join(values), list(map(int, values)))[
            number % 4
        ]
    text = (
        json.dumps([record | {"format": "1"}, RECORDS["prism-duel"]], indent=1).upper().replace("\n", "\r\n")
    )
    text = text.replace("TRUE", "true").replace("FALSE", "false") + " " * 1_100_000
    Path("my partie é.json").write_bytes(text.encode("utf-16"))
    assert cli("replay", "my partie é.json").code == 0


def bare(record):
    return deepcopy({key: record[key] for key in ("scores", "winners", "events")})


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("triominos", {"rules": "goliath", "match": "best-of-3"}),
        ("my-first-triominos", {"level": 2}),
        ("prism-duel", {"paid-turns": True}),
        ("grid-sprint", {}),
    ],
)
def test_a_record_needs_only_its_scores_winners_and_events(cli, game, options):
    played = session(game, ["random"] * 3, first=1, **options).finish()
    record = bare(played.to_json())
    assert replayed(cli, record, "--json").json["scores"] == list(played.scores)
    (read,) = trisolve.load_records("game.json")
    assert (read.game, read.options) == (played.game, played.options)
    number, event = first(record, "place")
    event["points"] += 1
    ran = replayed(cli, record)
    assert ran.code == 2 and f"most like {game}, where event {number} " in ran.err


@pytest.mark.parametrize(
    ("game", "do", "key"),
    [
        ("triominos", "deal", "hands"),
        ("triominos", "draw", "piece"),
        ("my-first-triominos", "start", "piece"),
        ("prism-duel", "stand", "pieces"),
        *(("grid-sprint", "place", key) for key in ("player", "piece", "cells")),
    ],
)
def test_an_event_that_lacks_a_key_is_damage(cli, game, do, key):
    record = deepcopy(RECORDS[game])
    number, event = first(record, do)
    del event[key]
    ran = replayed(cli, record)
    assert ran.code == 2 and f"event {number}: the key '{key}' is missing" in ran.err


def test_a_tile_off_the_table_may_start_at_any_corner_but_is_never_mirrored():
    def retyped(do, order):
        def spelt(tile):
            return "–".join(tile.split("-")[corner] for corner in order)

        record = deepcopy(RECORDS["triominos"])
        for event in (event for event in record["events"] if event["do"] == do):
            event["hands"] = [list(map(spelt, hand)) for hand in event.get("hands", ())]
            event["piece"] = spelt(event["piece"]) if "piece" in event else None
        return trisolve.replay(record).legal

    for do in ("deal", "draw", "place"):
        assert retyped(do, (0, 1, 2)) and not retyped(do, (2, 1, 0))
        assert retyped(do, (1, 2, 0)) == (do != "place")


def test_players_settle_in_any_order_and_a_fault_keeps_its_number():
    record = deepcopy(RECORDS["triominos"])
    (number, event), events = first(record, "settle"), record["events"]
    events[number - 1 : number + 1] = events[number], event
    assert trisolve.replay(record).legal
    event["points"] += 1
    assert trisolve.replay(record).mistake == number + 1


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "place", "1-2-3", "joker", "²"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["do", "cells"]), inner),
    max_leaves=5,
)


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_damage_gives_a_verdict_or_a_clear_error(game, data):
    record = deepcopy(RECORDS[game] | {"events": RECORDS[game]["events"][:12]})
    target = data.draw(st.sampled_from([record, record["options"], *record["events"]]))
    target[data.draw(st.sampled_from([*target, "cells", "piece", "clocks"]))] = data.draw(JUNK)
    with suppress(trisolve.BadInput):
        verdict = trisolve.replay(record)
        assert verdict.legal or verdict.reason


@pytest.mark.parametrize("game", GAMES)
def test_any_position_is_drawn(cli, game):
    drawings = set()
    for after in (0, 1, 7, len(RECORDS[game]["events"])):
        assert replayed(cli, RECORDS[game], "--after", after, "-o", f"{after}.svg").code == 0
        assert ElementTree.parse(f"{after}.svg").getroot().get("width") == "210mm"
        drawings.add(Path(f"{after}.svg").read_bytes())
    assert len(drawings) == 4
    assert "/" in replayed(cli, RECORDS[game], "--after", 7).out
    assert replayed(cli, RECORDS[game], "--after", 9999, "-o", "late.svg").code == 2
    assert replayed(cli, RECORDS[game], "--after", 2, "-o", "1.svg").code == 2
    assert replayed(cli, RECORDS[game], "--after", 2, "--json").code == 2


def test_the_position_after_a_deal_names_its_round():
    record = RECORDS["triominos"]
    deals = [number for number, event in enumerate(record["events"], 1) if event["do"] == "deal"]
    for number, after in enumerate(deals, 1):
        assert f"Round {number}, " in trisolve.render_position(record, after=after)


def test_records_that_could_not_be_saved_are_not_played_first(cli):
    Path("taken").write_text("mine")
    for out in ("taken", "taken/games.json", "."):
        ran = cli("simulate", "triominos", "--bots", "greedy,greedy", "-o", out, "--json")
        assert (ran.code, ran.json["status"]) == (2, "error")


def misspelt(game, do, word):
    record = deepcopy(RECORDS[game])
    number, event = first(record, do)
    event["do"] = word
    return number, record


@pytest.mark.parametrize(
    ("game", "do", "word", "cause"),
    [
        *((game, "place", "plaec", "did you mean 'place'") for game in GAMES),
        ("triominos", "deal", "dael", "did you mean 'deal'"),
        ("triominos", "place", " ", "do is empty"),
        ("prism-duel", "place", "jump", "choose from stand, place, reroll, remove, settle"),
    ],
)
def test_a_word_that_the_game_never_uses_is_damage(cli, game, do, word, cause):
    number, record = misspelt(game, do, word)
    ran = replayed(cli, record)
    assert ran.code == 2 and f"event {number}: " in ran.err and cause in ran.err


def test_a_game_that_lists_no_words_may_have_any_but_a_slip(cli, monkeypatch):
    monkeypatch.setattr(trisolve.plugins().game("prism-duel"), "words", ())
    assert replayed(cli, RECORDS["prism-duel"]).code == 0
    assert replayed(cli, misspelt("prism-duel", "place", "jump")[1]).code == 1
    assert replayed(cli, misspelt("prism-duel", "place", "plaec")[1]).code == 2


@pytest.mark.parametrize("game", GAMES)
def test_each_game_lists_its_words(game):
    assert {event["do"] for event in RECORDS[game]["events"]} <= set(trisolve.plugins().game(game).words)
