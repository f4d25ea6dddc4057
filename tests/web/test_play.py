"""Real puzzles, played in Chromium."""

import json
from dataclasses import replace

import pytest

import trisolve
from paths import FROZEN, ROOT
from trisolve.base.rng import Rng
from trisolve.geometry.grid import centre, corners, middle_of, position
from trisolve.web.page import playable_page
from web.player import serious_findings
from web.samples import load_example, sample, typed

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"


def misplaced(player):
    """A legal first move that is not in the answer of a puzzle whose pieces may lie anywhere."""
    board, answer = player.data["problem"]["cells"], player.data["answer"]
    lettered = player.data["problem"]["letters"]
    piece = next(move[0] for move in answer if move[0] not in lettered.values())
    shifts = ([rows, cols] for rows in range(8) for cols in range(rows % 2, 16, 2))
    for move in ([piece, player.data["pieces"][piece]["start"], *shift] for shift in shifts):
        cells = {f"{row},{col}" for row, col in player.cells(move)}
        if cells.issubset(board) and cells.isdisjoint(lettered) and move not in answer:
            return move
    raise AssertionError("the sample has no such move")


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("zen medium", "drag"),
        ("zen medium", "key_in"),
        ("tiling medium", "tap"),
        ("tiling medium", "key_in"),
        ("hex kids", "tap"),
        ("hex kids", "key_in"),
    ],
)
def test_a_puzzle_is_solved_by_mouse_by_touch_and_by_keyboard(name, how, play):
    player = play(sample(name))
    for move in player.data["answer"]:
        assert player.state == "playing"
        getattr(player, how)(move)
    assert (player.state, player.status) == ("solved", "Solved!")
    assert "no hints" in player.page.inner_text("#finish")


def test_a_finger_drags_a_piece_that_floats_above_it(play):
    player = play(sample("tiling medium"))
    move, session = player.data["answer"][0], player.page.context.new_cdp_session(player.page)
    box, (x, y) = player.slot(move[0]).bounding_box(), player.on_screen(middle_of(player.cells(move)))

    def touch(event, *points):
        session.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})

    player.slot(move[0]).tap()
    player.orient(move)
    touch("touchStart", {"x": box["x"] + 20, "y": box["y"] + 20})
    touch("touchMove", {"x": box["x"] + 20, "y": box["y"] - 20})
    touch("touchMove", {"x": x, "y": y + 56})
    player.page.wait_for_selector("#hand .made")
    touch("touchEnd")
    assert player.status.startswith("Placed") and player.press("Check") == "All is right so far."


def test_one_stroke_draws_several_lines_and_is_one_undo(play):
    player = play(sample("loop easy"))
    spots = [player.on_screen(middle_of(player.cells(move))) for move in player.data["answer"][:3]]
    player.page.mouse.move(*spots[0])
    player.page.mouse.down()
    for spot in spots[1:]:
        player.page.mouse.move(*spot)
    player.page.mouse.up()
    assert player.page.locator("#moves > g").count() == 3
    player.press("Undo")
    assert not player.layer("moves")


@pytest.mark.parametrize("name", ["mines easy", "loop easy"])
def test_taps_give_values_and_a_right_click_marks_a_blank(name, play):
    player = play(sample(name))
    first, *others = (middle_of(player.cells(move)) for move in player.data["answer"])
    player.click(first, button="right")
    assert "mistake" in player.press("Check") or "can no longer" in player.status
    player.click(first)  # from the blank to nothing
    assert player.press("Check") == "All is right so far."
    for spot in (first, *others):
        player.click(spot)
    assert player.state == "solved"


def test_the_keyboard_gives_values(play):
    player = play(sample("loop easy"))
    player.page.get_by_role("application").focus()
    player.page.keyboard.press("ArrowDown")
    assert player.status.endswith(".") and " side of cell " in player.status
    player.page.keyboard.press("Enter")
    assert player.layer("moves")
    player.page.keyboard.press("Delete")
    assert not player.layer("moves")


def test_a_piece_says_why_it_may_not_land_and_can_be_moved_again(play):
    player = play(sample("tiling medium"))
    move = misplaced(player)
    player.drag(move)
    assert player.status.startswith("Placed")
    other = next(piece for piece in range(len(player.data["pieces"])) if piece != move[0])
    player.slot(other).click()
    box = player.slot(other).bounding_box()
    player.page.mouse.down()
    player.page.mouse.move(box["x"], box["y"] - 20)
    player.page.mouse.move(*player.on_screen(middle_of(player.cells(move))))
    player.page.mouse.up()
    assert player.status in ("Something is in the way.", "It must lie wholly on free cells of the board.")
    assert "refused" in player.layer("hand")
    player.press("Put back")
    player.click(centre(player.cells(move)[0]))
    assert player.status.startswith("Picked up") and not player.layer("moves")


def test_hint_names_a_mistake_first_then_looks_explains_and_steps(play):
    puzzle = sample("tiling medium")
    player, step = play(puzzle), trisolve.deductions(puzzle)[0]
    player.drag(misplaced(player))
    assert "mistake" in player.press("Check")
    assert player.press("Hint").startswith("A mistake")
    assert player.press("Hint") == "Taken back." and not player.layer("moves")
    assert player.press("Hint") == step.look
    assert player.press("Hint") == step.reason
    assert player.layer("taught") and not player.layer("marks") + player.layer("moves")
    player.press("Hint")
    assert player.layer("marks") + player.layer("moves")
    assert player.press("Check") == "All is right so far."


def test_a_pencil_mark_is_checked_undone_and_spent(play):
    player = play(sample("hex medium"))
    move = player.data["answer"][0]
    poses = player.data["pieces"][move[0]]["poses"]
    row, col, value = poses[move[1]]["corners"][0]
    point, wrong = position((row + move[2], col + move[3])), "1" if value == "0" else "0"
    player.press("Pencil")
    player.press(wrong)
    player.click(point)
    assert "pencil marks" in player.press("Check")
    player.press(value)
    player.click(point)
    assert player.press("Check") == "All is right so far."
    player.press("Undo")
    assert player.press("Hint").startswith("A pencil mark is a mistake")
    player.press("Redo")
    assert player.page.text_content("#marks").split() == sorted([value, wrong])
    player.drag(move)
    assert not player.layer("marks")
    player.press("Undo")
    assert player.layer("marks")


def test_walls_and_move_numbers_are_pencilled_in_zen(play):
    player = play(sample("zen medium"))
    cell = player.cells(player.data["answer"][0])[0]
    line = player.data["problem"]["lines"][0]
    player.press("Pencil")
    (x, y), (u, v) = map(position, corners(cell)[:2])
    player.click(((x + u) / 2, (y + v) / 2))
    assert player.status.endswith(": Wall.")
    player.press("2")
    player.click(line["box"])
    assert player.status == "Row 1: 2."
    player.press("Erase")
    player.click(line["box"])
    assert player.status == "Row 1: empty."


def test_bookmark_restart_and_reload_lose_nothing(play):
    player = play(sample("tiling medium"))
    first, second, *_ = player.data["answer"]
    player.drag(first)
    player.press("Bookmark")
    player.drag(second)
    player.page.get_by_role("button", name="Timer").click()
    player.page.reload()

    def placed():
        return player.page.locator("#moves > g").count()

    assert placed() == 2 and not player.page.inner_text("#clock")
    for button, count in (("Return", 1), ("Restart", 0), ("Undo", 1), ("Undo", 2), ("Redo", 1)):
        player.press(button)
        assert placed() == count


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_zen_shows_lines_clear_and_counts_the_moves(motion, play, tab):
    tab.emulate_media(reduced_motion=motion)
    player = play(sample("zen medium"))
    page, clears = player.page, player.data["problem"]["clears"]
    made = next(place for place, lines in enumerate(clears, 1) if lines)
    for move in player.data["answer"][:made]:
        player.drag(move)
    assert player.status.startswith(f"Move {made} cleared {clears[made - 1]} line")
    assert page.locator("#clues .made").count() == made
    animation = page.locator(".vanishing").first.evaluate("tile => getComputedStyle(tile).animationName")
    assert animation == ("none" if motion == "reduce" else "vanish")


def test_a_score_shows_where_it_counts(play):
    puzzle = sample("score")
    player = play(puzzle)
    player.hints(3)
    score = trisolve.check(puzzle, [trisolve.explain(puzzle)[0].move]).score
    assert player.page.inner_text("#clues") == f"Score {score} of 700"


def test_another_solution_is_no_mistake_and_wins(play):
    player = play(typed('kind = "tiling"\npieces = { D2 = 3 }\nboard = "hexagon:1"'))
    poses, shifts = range(len(player.data["pieces"][0]["poses"])), [(0, 0), (0, 2), (1, 1), (1, -1)]
    moves = [[0, pose, *shift] for pose in poses for shift in shifts]
    board = {tuple(map(int, cell.split(","))) for cell in player.data["problem"]["cells"]}
    first, *others = (
        m for m in moves if board.issuperset(player.cells(m)) and m not in player.data["answer"]
    )
    player.drag(first)
    assert player.press("Check").startswith("You have left") and "mistake" not in player.press("Hint")
    for move in others:
        player.drag(move)
    assert player.state == "solved"


@pytest.mark.parametrize("name", ["zen medium", "hex medium", "sums easy"])
def test_hints_solve_a_puzzle_after_any_fiddling(name, play):
    player, rng = play(sample(name)), Rng(2)
    page, keys = player.page, [*"123rfpphhhzy", "Enter", "Delete", "Escape", "ArrowUp", "ArrowLeft"]
    player.hints(18)
    for _ in range(20):
        page.mouse.move(rng.between(10, 350), rng.between(60, 630))
        page.mouse.down()
        if rng.chance(0.4):
            page.mouse.move(rng.between(40, 320), rng.between(100, 360))
        page.mouse.up()
        page.keyboard.press(rng.choice(keys))
    page.reload()
    assert not player.status.endswith(("place.", "mark.")), "what play stores must pass as undamaged"
    player.hints()
    assert player.state == "solved"


def test_blocked_storage_does_no_harm(play, own_tab):
    own_tab.add_init_script(NO_STORAGE)
    player = play(sample("hex kids"), own_tab)
    player.page.get_by_role("button", name="Timer").click()
    player.hints()
    assert player.state == "solved"


def test_damaged_storage_starts_afresh(play):
    player = play(sample("zen medium"))
    move = player.data["answer"][0]
    good = {"moves": [move], "marks": {}, "taken": 0}
    damages = [{"moves": [move, move]}, {"moves": [[99, 0, 0, 0]]}, {"marks": {"cell": 1}}, {"taken": "x"}]
    foreign = [player.saved(state=good, stamps={"moves": "other"}), player.saved(state=good, format=2)]
    for text in ["{", "null", *foreign, *(player.saved(state=good | damage) for damage in damages)]:
        player.reload_with(text)
        assert player.status.startswith("Clear every tile. Move 1 must"), text
    player.reload_with(player.saved(state=good, past=[good | damages[1]], seconds="x"))
    assert player.press("Undo") == "There is nothing to undo."
    assert player.page.locator("#clues .made").count() == 1


@pytest.mark.parametrize("name", ["zen-clues", "tiling-letters", "hex", "loop"])
def test_stored_progress_opens_whole_even_if_the_steps_have_changed(name, play):
    load_example("loop")
    player = play(trisolve.load(FROZEN / f"puzzle-1-{name}.toml"))
    saved = json.loads((FROZEN / f"progress-1-{name}.json").read_text(encoding="utf-8"))
    player.reload_with(json.dumps(saved | {"stamps": saved["stamps"] | {"steps": "other"}}))
    assert player.status.startswith("Welcome back") and player.press("Check") == "All is right so far."
    assert player.press("Undo") == "Undone." and player.press("Redo") == "Redone."
    kept = json.loads(player.page.evaluate("name => localStorage[`trisolve:${name}`]", player.data["name"]))
    assert kept["state"] == saved["state"] | {"taken": 0} and kept["hints"] == saved["hints"]


def test_a_phone_shows_hints_in_german_without_scrolling_sideways(play):
    player = play(trisolve.load(ROOT / "puzzles/zen/hard-1.toml"), language="de")
    while player.state == "playing":
        player.hints(5)
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_users_words_stay_text(play):
    words = "</script><img src=x onerror=alert(1)>$title{cell}"
    keys = (
        f'kind = "tiling"\npieces = ["{words[:27]}"]\nboard = ".."\n[shapes."{words[:27]}"]\ndrawing = ".."'
    )
    player = play(replace(typed(keys), title=words))
    assert player.page.title() == player.page.inner_text("h1") == words
    player.slot(0).click()
    player.hints()
    assert player.state == "solved" and not player.page.locator("img").count()


def test_a_large_puzzle_is_packed_and_plays(play, monkeypatch):
    monkeypatch.setattr("trisolve.web.page.MAX_BYTES", len(playable_page(sample("hex medium"))) - 1_000)
    player = play(sample("hex medium"))
    assert player.page.text_content("#data").startswith('"')
    player.hints()
    assert player.state == "solved"


@pytest.mark.parametrize(
    ("name", "theme", "width"),
    [("zen medium", "light", 360), ("hex kids", "dark", 1280)],
)
def test_axe_finds_nothing_serious(name, theme, width, play, tab):
    tab.emulate_media(color_scheme=theme)
    tab.set_viewport_size({"width": width, "height": 740})
    player = play(sample(name))
    player.hints(2)
    player.press("Pencil")
    assert player.page.evaluate("document.documentElement.scrollWidth") == width
    assert serious_findings(player.page) == []
    player.hints()
    assert serious_findings(player.page) == []
    player.press("Rules")
    assert sample(name).rules[:40] in player.page.get_by_role("dialog").inner_text()
