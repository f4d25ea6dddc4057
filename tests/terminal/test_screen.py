import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from select import select

import pytest

import trisolve
from paths import FROZEN, ROOT
from play.staging import session, template_module
from trisolve.deduce import cover
from trisolve.play.referee import resumed
from trisolve.play.saving import Slot
from trisolve.plugin import Event, Figure, find_piece, orientations, shape_of
from trisolve.terminal import app as apps
from trisolve.terminal import playing
from trisolve.terminal.canvas import Canvas
from trisolve.terminal.game_view_model import GameViewModel
from trisolve.terminal.poses import Pose
from trisolve.terminal.puzzle_view_model import PuzzleViewModel
from trisolve_triominos.art import tile_marks

PUZZLES = {
    "tiling": 'pieces = ["T4", "I5"]\nboard = "triangle:3"',
    "hex": 'placed = ["344"]\ntray = ["333", "334", "335", "345", "355"]\nboard = """\n...\n..x\n"""',
    "zen": 'deck = ["D2 ruby"]\nboard = """\nS..\n...\n"""',
}


def puzzle(kind):
    return trisolve.loads(f'format = 1\nkind = "{kind}"\n{PUZZLES[kind]}')


def drive(model, script, size=(100, 36)):
    """The bots wait for Enter, so that no test depends on time."""
    app = apps.GameApp(model, pace=3600) if isinstance(model, GameViewModel) else apps.PuzzleApp(model)

    async def run():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(app, pilot)

    asyncio.run(run())
    return app


def shown(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def offset(app, cell):
    (y, x), window = Canvas(app.board.zoom).middle(cell), app.board.window()
    return x - window.left, y - window.top


async def hinted(app, pilot):
    await pilot.press("h")
    while app.model.advice.startswith("Looking"):
        await pilot.pause(0.02)


def test_a_triangle_looks_like_one():
    canvas = Canvas(3).draw(Figure(tile_marks((0, 0), (1, 2, 3), "standard")))
    assert canvas.text(canvas.window()).plain.split("\n") == ["   ·   ", "  ╱1╲  ", " ╱3 2╲ ", "·─────·"]


def test_turning_and_flipping_reach_every_orientation_and_arrows_go_back():
    sphinx = find_piece("sphinx").cells
    pose, seen = Pose(sphinx), set()
    for turn in range(12):
        pose = pose.turned().flipped() if turn == 6 else pose.turned()
        seen.add(shape_of(pose.cells))
        assert pose.stepped(1, 0).stepped(-1, 0) == pose == pose.stepped(0, 1).stepped(0, -1)
        assert shape_of(pose.stepped(1, 0).cells) == shape_of(pose.cells)
    assert seen == set(orientations(sphinx))


def test_a_tile_is_played_by_keys_and_an_illegal_place_is_explained():
    played = session("triominos", ["human", "greedy"], seed=3)

    async def script(app, pilot):
        await pilot.press("right", "enter")
        assert "first tile goes on [0, 0]" in shown(app) and len(played.events) == 1
        await pilot.press("left", "f")
        assert "never flipped" in shown(app)
        await pilot.press("r", "enter")
        assert played.events[-1].piece == "5-3-5" and "corners +13" in shown(app)
        assert "Greedy is thinking" in shown(app)
        await pilot.press("enter")
        assert played.events[-1].player == 1
        await pilot.press("question_mark")
        assert "turn it either way" in shown(app)
        await pilot.press("escape", "q")

    drive(GameViewModel(played), script)


def test_space_visits_every_legal_move():
    played = session("my-first-triominos", ["human", "greedy"], seed=5)

    async def script(app, pilot):
        seen = []
        for _ in played.actions():
            await pilot.press("space")
            seen.append(app.held[0].legal[app.held[1]])
        assert len({action.piece for action in seen}) > 1 and sorted(seen) == sorted(played.actions())

    drive(GameViewModel(played), script)


def test_the_mouse_chooses_turns_and_places_and_the_tokens_work():
    played = session("prism-duel", ["human"], seed=2)

    async def script(app, pilot):
        card = app.hand.rows[0][1]
        await pilot.click(app.hand, offset=(card.left + 2, 2))
        assert app.held[0].piece == played.state.stand[1] and "+" in app.board.render().plain
        await pilot.hover(app.board, offset=offset(app, (6, 10)))
        before = shape_of(app.held[1].cells)
        await pilot.click(app.board, offset=offset(app, (6, 10)), button=3)
        assert shape_of(app.held[1].cells) != before
        await pilot.click(app.board, offset=offset(app, (6, 10)))
        assert (6, 10) in played.events[-1].cells
        await pilot.press("e")
        await pilot.click("#status", offset=(3, 0))
        assert [event.do for event in played.events[-4:]] == ["reroll", "stand"] * 2 and "1 token" in shown(
            app
        )

    drive(GameViewModel(played), script)


def test_hands_stay_hidden_between_people():
    played = session("my-first-triominos", ["human", "human"], seed=1)
    played.state.table = played.state.table.empty("junior").plus((0, 0), (1, 1, 1))
    played.state.hands[0] = ["5-5-5"]

    async def script(app, pilot):
        assert "Pass the keyboard to Player 1" in shown(app) and not app.hand.items
        await pilot.press("enter")
        assert [item.piece for item in app.hand.items] == ["5-5-5"] and "d: draw" in shown(app)
        await pilot.press("d")
        assert "Pass the keyboard to Player 2" in shown(app) and not app.hand.items
        assert played.events[-1].do == "draw" and played.events[-1].piece not in shown(app)
        await pilot.press("enter")
        assert [item.piece for item in app.hand.items] == played.state.hands[1]

    drive(GameViewModel(played), script)


def test_a_hand_is_hidden_again_after_a_rounds_result():
    """Here the person who goes out also opens the next round."""
    for seed in range(20):
        model = GameViewModel(session("triominos", ["human", "human"], seed=seed))
        while model.state.round == 1:
            model.carry_on()
            last = model.state.player
            model.act(model.session.actions()[0])
        if last == model.state.player:
            model.carry_on()
            assert "Pass the keyboard" in model.waiting() and not model.items()
            return
    pytest.fail("no seed gave that order")


def test_a_bots_piece_is_shown_before_it_is_played_and_never_plays_a_persons(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(apps, "monotonic", lambda: now[0])
    played = session("prism-duel", ["greedy", "human"])

    async def script(app, pilot):
        app.nudge_bot()
        await pilot.pause()
        item, pose = app.board.held
        assert f"Greedy will place {item.piece} here for +" in shown(app) and len(played.events) == 1
        app.nudge_bot()
        assert played.events[-1].cells == pose.cells
        app.nudge_bot()  # a timer that came late
        await pilot.press("enter")  # a key that came late
        assert len(played.events) == 2
        now[0] += 1
        await pilot.press("enter")
        assert played.events[-1].player == 1

    drive(GameViewModel(played), script)


def test_a_move_says_what_it_will_earn_and_cost():
    model = GameViewModel(session("prism-duel", ["human"], seed=2, **{"paid-turns": True}))
    item = max(model.items(), key=lambda item: len(item.legal))
    for pose in list(item.legal)[::7]:
        turned = pose.orientation != item.pose.orientation
        assert model.preview(item, pose).endswith(", leaving 2 tokens") == turned
    model.state.stand = ["T1 ruby"]
    (item,) = model.items()
    for place in (pose.middle for pose in list(item.legal)[:9]):
        assert "token" not in model.preview(item, item.nearest(item.pose, place))
    assert model.rules.endswith("played with paid-turns=true.")
    model = GameViewModel(session("prism-duel", ["human"], board="triangle:1"))
    model.state.stand = ["T1 ruby"]
    (item,) = model.items()
    assert model.preview(item, *item.legal) == "place it here for +1,010 (1 cell +10, 3 lines +1,000)"


def test_a_zen_score_is_broken_down_before_and_after_the_move():
    text = 'goal = "score"\ndeck = ["D2 ruby", "T1"]\nboard = """\nR..\n...\n.S.\n"""'
    model = PuzzleViewModel(trisolve.loads(f'format = 1\nkind = "zen"\n{text}'))
    item, pose = model.items()[0], Pose(((0, 1), (0, 2)))
    why = ["2 cells +20", "1 line +150", "1 matching edge +50"]
    assert model.preview(item, pose) == f"place it here for +220 ({', '.join(why)})"
    model.put(item, pose)
    assert [entry.text.strip() for entry in model.history()[-4:]] == ["1. card 1", *why]
    assert model.summary()[-1].right == "220 of 3,000"


def test_a_small_window_keeps_the_keys_and_the_latest_news_in_view():
    model = PuzzleViewModel(puzzle("zen"))
    model.advice = "The latest."

    async def script(app, pilot):
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        await pilot.pause()
        assert "u undo" in shown(app) and "The latest." in shown(app)
        await pilot.press("question_mark", "ctrl+c")
        assert app.return_code == 0

    drive(model, script)


def test_a_run_of_hidden_draws_takes_one_line():
    played = session("triominos", ["human", "greedy"], rules="pressman")
    played.events += [Event("draw", 1, tile, score={"drawing": -5}) for tile in ("0-0-1", "0-0-2", "0-0-3")]
    assert GameViewModel(played).history()[1:] == [("Greedy: draw ×3", "-5 each", "plain")]


def test_a_double_click_does_not_show_the_next_hand():
    played = session("triominos", ["human", "human"], seed=3)

    async def script(app, pilot):
        await pilot.press("enter")
        await pilot.double_click(app.board, offset=offset(app, (0, 0)))
        assert [event.do for event in played.events] == ["deal", "place"]
        assert "Pass the keyboard to Player 2" in shown(app) and not app.hand.items

    drive(GameViewModel(played), script)


def test_each_person_gets_three_minutes_of_their_own():
    now = [0.0]
    played = session("grid-sprint", ["human", "human"])

    async def script(app, pilot):
        now[0] += 500  # the clock waits for the player
        await pilot.press("enter")
        now[0] += 179
        await pilot.press("enter")
        assert played.events[-1].do == "place" and "0:01" in shown(app)
        now[0] += 1
        app.action_place()
        assert (played.events[-1].do, played.state.player) == ("pass", 1)
        await pilot.press("enter")
        assert "3:00" in shown(app)
        now[0] += 180
        app.tick()
        await pilot.pause()
        assert "Game over. Player 1 wins" in shown(app)

    drive(GameViewModel(played, lambda: now[0]), script)
    assert trisolve.replay(played.record().to_json()).legal and played.record().clocks == (180, 180)


@pytest.mark.parametrize("game", ["triominos", "my-first-triominos", "prism-duel", "grid-sprint", "tiny"])
def test_a_person_can_finish_any_game_with_what_the_desk_offers(game):
    options = {"triominos": {"match": "best-of-3"}, "my-first-triominos": {"level": 2}}.get(game, {})
    played = session(template_module().Tiny() if game == "tiny" else game, ["human", "greedy"], **options)
    model, pauses = GameViewModel(played, lambda: 0), set()
    while not played.state.over:
        if model.waiting():
            pauses.add(model.waiting())
            model.carry_on()
            continue
        offered = [action for item in model.items() for action in item.legal.values()]
        assert sorted([*offered, *model.buttons()]) == sorted(played.actions())
        item = next((item for item in model.items() if item.legal), None)
        model.put(item, min(item.legal)) if item else model.act(model.buttons()[0])
    assert "Game over" in model.waiting() and trisolve.replay(played.record()).legal
    assert any("round is over" in pause for pause in pauses) == (game == "triominos")


def test_a_large_table_scrolls_to_the_piece_and_zooms():
    played = session("triominos", deck="deluxe", seed=2)
    while len(played.state.table.layout) < 110 or played.actions()[0].do != "place":
        played.act(played.choice())
    played.players = ("human", "human")

    async def script(app, pilot):
        await pilot.press("enter", "plus", "plus")
        assert app.board.zoom == 4 and {"▲", "▼"} & set(app.board.render().plain)
        for number in [number for number, item in enumerate(app.hand.items) if item.legal][:3]:
            app.action_pick(number)
            x, y = offset(app, app.held[1].cells[0])
            assert 0 <= x < app.board.size.width and 0 <= y < app.board.size.height
        await pilot.press("0")
        assert app.board.zoom == 2

    drive(GameViewModel(played), script, size=(80, 24))


@pytest.mark.parametrize("kind", PUZZLES)
def test_a_puzzle_is_solved_by_hints_with_undo(kind):
    model = PuzzleViewModel(puzzle(kind))

    async def script(app, pilot):
        await pilot.press("enter", "u")
        assert not model.moves
        while not model.verdict.won:
            await hinted(app, pilot)
            assert model.advice.startswith("Hint: ")
            await pilot.press("enter")
        assert "Solved in" in shown(app)

    drive(model, script)
    assert trisolve.check(model.puzzle, model.moves).won


def test_a_hint_names_a_mistake_and_an_illegal_move_is_explained():
    model = PuzzleViewModel(puzzle("zen"))

    async def script(app, pilot):
        app.take(0, Pose(((0, 0), (0, 1))))
        await pilot.press("enter")
        assert "[0, 0] holds a tile" in shown(app)
        app.take(0, Pose(((1, 1), (1, 2))))
        await pilot.press("enter")
        await hinted(app, pilot)
        assert "No move is left" in shown(app) and model.advice.startswith("Move 1 was a mistake")

    drive(model, script)


def test_the_screen_answers_while_a_hint_is_sought(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(apps, "hint", lambda *_, **__: release.wait(30) and trisolve.Hint("stale"))
    model = PuzzleViewModel(puzzle("tiling"))

    async def script(app, pilot):
        await pilot.press("h", "enter")
        assert len(model.moves) == 1
        release.set()
        await pilot.pause(0.1)
        assert model.advice == ""

    drive(model, script)


def test_a_large_puzzle_opens_at_once_and_says_what_it_is_doing(monkeypatch):
    release, listed, legal_moves = threading.Event(), [], cover.legal_moves

    def held_up(problem, moves):
        listed.append(len(moves))
        release.wait(30)
        return legal_moves(problem, moves)

    monkeypatch.setattr(cover, "legal_moves", held_up)
    large = trisolve.loads(f'format = 1\nkind = "tiling"\nboard = "hexagon:5"\npieces = {["D2"] * 75}')
    model = PuzzleViewModel(large, tuple(trisolve.Move("D2", ((4, col), (4, col + 1))) for col in (2, 4, 6)))

    async def script(app, pilot):
        await pilot.press("u", "enter", "h", "space")
        assert "Finding where the pieces fit" in shown(app) and len(model.moves) == 3
        release.set()
        for key, count in (("enter", 4), ("u", 3), ("q", 3)):
            while not app.held:
                await pilot.pause(0.02)
            await pilot.press(key)
            assert len(model.moves) == count

    drive(model, script)
    assert listed == [3, 4, 3]


@pytest.mark.parametrize("side", [3, 5])
def test_a_saved_puzzle_with_an_illegal_move_is_refused(side):
    tiling = trisolve.loads(f'format = 1\nkind = "tiling"\nboard = "hexagon:{side}"\npieces = ["D2", "D2"]')
    with pytest.raises(trisolve.BadInput, match=r"move 2 is illegal: \[2, 4\] is already covered"):
        PuzzleViewModel(tiling, (trisolve.Move("D2", ((2, 4), (2, 5))),) * 2)


def test_a_plugins_crash_leaves_the_screen_with_its_name():
    played = session(template_module().Tiny(), ["human", "human"])
    played.state.apply = lambda *_: 1 / 0

    async def script(app, pilot):
        await pilot.press("enter", "enter")

    assert "failed in tiny: ZeroDivisionError" in str(drive(GameViewModel(played), script).return_value)


@pytest.fixture
def terminal(monkeypatch):
    """Stands in for the screen, with a person who makes one move and quits."""

    def show(model):
        while model.waiting():
            model.carry_on()
        item = next((item for item in model.items() if item.legal), None)
        model.put(item, min(item.legal)) if item else model.act(model.buttons()[0])

    monkeypatch.setattr(apps, "show", show)
    monkeypatch.setattr(playing, "_at_a_terminal", lambda: True)


def test_quitting_saves_and_never_over_another_game(cli, terminal):
    assert "triominos-saved.json" in cli("play", "triominos", "--seed", 1).out
    kept = Path("triominos-saved.json").read_bytes()
    assert "triominos-saved-2.json" in cli("play", "triominos", "--seed", 2).out
    assert cli("play", "triominos", "--save", "triominos-saved.json").code == 2
    assert Path("triominos-saved.json").read_bytes() == kept
    assert cli("play", "triominos-saved.json").code == 0
    events = json.loads(Path("triominos-saved.json").read_bytes())["events"]
    assert len(events) > len(before := json.loads(kept)["events"]) and events[: len(before)] == before
    assert cli("replay", "triominos-saved.json", "--json").json["over"] is False


def test_a_file_that_changed_meanwhile_or_cannot_be_written_loses_nothing(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("mine")
    slot = Slot(path, ours=True)
    path.write_text("another game")
    assert slot.save({"a": 1}).name == "game-2.json" and path.read_text() == "another game"
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert json.loads(Slot(path / "below a file.json").save({"a": 1}).read_text()) == {"a": 1}


def test_a_crash_in_the_middle_of_a_move_leaves_a_save_that_resumes():
    played = session("triominos", seed=6)
    before, apply = played.record(), played.state.apply

    def crashing(action, dealer):
        yield from apply(action, dealer)
        played.state.over = True
        raise RuntimeError

    played.state.apply = crashing
    with pytest.raises(trisolve.TrisolveError):
        played.act(played.choice())
    assert resumed(played.record()).record() == before


def test_quitting_does_not_change_the_luck():
    whole, part = session("triominos", seed=6), session("triominos", seed=6)
    for _ in range(25):
        part.act(part.choice())
    assert resumed(part.record()).finish() == whole.finish()


@pytest.mark.parametrize("name", ["saved-game-1.json", "saved-puzzle-1.json"])
def test_the_frozen_saves_still_resume(cli, terminal, name):
    shutil.copy(FROZEN / name, name)
    assert cli("play", name).code == 0 and Path(name).stat().st_size > (FROZEN / name).stat().st_size


def test_a_puzzle_is_saved_with_its_moves(cli, terminal):
    puzzle("hex").save("my puzzle.toml")
    assert "my puzzle-saved.json" in cli("play", "my puzzle.toml").out
    assert len(playing.saved_model("my puzzle-saved.json").moves) == 1
    assert cli("hint", "my puzzle.toml", "--moves", "my puzzle-saved.json").code in (0, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("triominos", "needs a terminal"),
        ("triominoes", "did you mean 'triominos'"),
        ("zen", "kind of puzzle"),
        ("missing.toml", "cannot read"),
        ("triominos --players human", "2 to 6 players"),
        ("triominos --first 3", "--first is 3"),
        ("bad.json --seed 3", "go with no file"),
        ("bad.json", "cannot be resumed: the scores"),
    ],
)
def test_play_refuses(cli, line, cause):
    Path("bad.json").write_text(json.dumps(session("triominos").record().to_json() | {"scores": [5, 5]}))
    ran = cli("play", *line.split())
    assert ran.code == 2 and cause in ran.err and [path.name for path in Path().iterdir()] == ["bad.json"]


@pytest.mark.parametrize(
    ("kind", "text", "offered"),
    [
        ("hex", PUZZLES["hex"], False),
        ("zen", PUZZLES["zen"], True),
        ("zen", f"flip = false\n{PUZZLES['zen']}", False),
        ("tiling", 'pieces = ["sphinx"]\nboard = "hexagon:2"', True),
        ("tiling", 'flip = false\npieces = ["sphinx"]\nboard = "hexagon:2"', False),
    ],
)
def test_the_screen_offers_only_what_applies(kind, text, offered):
    async def script(app, pilot):
        await pilot.pause()
        assert ("f flip" in shown(app)) == offered
        await pilot.press("question_mark")
        assert ("flip it, or middle-click" in shown(app)) == offered and "circles" not in shown(app)

    drive(PuzzleViewModel(trisolve.loads(f'format = 1\nkind = "{kind}"\n{text}')), script)


@pytest.mark.parametrize("name", ["prism-duel", "grid-sprint", "hex", "tiling", "zen"])
def test_everything_fits_in_80_by_24(name):
    if name in PUZZLES:
        model = PuzzleViewModel(trisolve.load(ROOT / "puzzles" / name / "medium-1.toml"))
    else:
        model = GameViewModel(session(name, ["human", "greedy"], seed=1))
        model.carry_on()

    async def script(app, pilot):
        await pilot.pause()
        assert not set("▲▼◀▶") & set(app.board.render().plain + app.hand.render().plain)
        assert all(f"[{key}]" in shown(app) for key in app.hand.keys if key <= 9)
        assert name not in PUZZLES or model.rules[:20] in shown(app)

    drive(model, script, size=(80, 24))


def test_a_cards_key_is_its_number():
    model = PuzzleViewModel(
        trisolve.loads('format = 1\nkind = "zen"\ndeck = ["T1", "D2", "I3"]\nboard = """\nS....\n.....\n"""')
    )

    async def script(app, pilot):
        await pilot.press("1", "enter", "3")
        assert ([move.card for move in model.moves], app.held[0].card) == ([1], 3)

    drive(model, script)


def test_a_game_that_nobody_wins_ends_in_a_sentence():
    played = session("triominos", ["human", "greedy"])
    played.state.over, played.state.winners = True, list
    assert GameViewModel(played).waiting() == "Game over. Nobody wins! Press q to leave."


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_an_idle_screen_saves_and_exits(tmp_path, name):
    import pty

    screen, keyboard = pty.openpty()
    command = [sys.executable, "-m", "trisolve", "play", "prism-duel", "--players", "human"]
    with subprocess.Popen(command, stdin=keyboard, stdout=keyboard, stderr=keyboard, cwd=tmp_path) as process:
        os.close(keyboard)
        seen = b""
        while b"quit" not in seen or select([screen], [], [], 0.5)[0]:
            seen += os.read(screen, 65536)
        process.send_signal(getattr(signal, name))
        with suppress(OSError):
            while select([screen], [], [], 30)[0] and os.read(screen, 65536):
                pass
        try:
            assert process.wait(10) == 0
        finally:
            process.kill()
            os.close(screen)
    assert (tmp_path / "prism-duel-saved.json").exists()


@pytest.mark.parametrize("kind", ["loop", "mines"])
def test_a_puzzle_of_clues_is_played_with_a_cursor_that_reaches_every_site(kind):
    trisolve.load_plugin(ROOT / "plugins" / "examples" / f"trisolve-{kind}" / f"trisolve_{kind}.py")
    model = PuzzleViewModel(trisolve.generate(kind, "kids", seed=1))
    item = model.items()[0]
    reached = [item.sites[0]]
    for site in reached:
        reached += {item.stepped(site, *step) for step in ((0, 1), (0, -1), (1, 0), (-1, 0))} - set(reached)
    assert set(reached) == set(item.sites)

    async def script(app, pilot):
        bare = Canvas(2).draw(model.board()).glyphs
        while not model.verdict.won:
            await hinted(app, pilot)
            await pilot.press("enter")
        assert "Solved in" in shown(app) and Canvas(2).draw(model.board()).glyphs != bare

    drive(model, script)


def test_browser_opens_a_page_at_a_lasting_path(cli, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or len(opened) == 1)
    puzzle("zen").save("p.toml")
    first, second = (cli("play", "p.toml", "--browser") for _ in range(2))
    (page,) = tmp_path.rglob("*.html")
    assert opened == [page.as_uri()] * 2 and 'data-state="playing"' in page.read_text(encoding="utf-8")
    assert (first.err, "no browser" in second.err, str(page) in second.out) == ("", True, True)
    assert cli("play", "triominos", "--browser").code == 2
