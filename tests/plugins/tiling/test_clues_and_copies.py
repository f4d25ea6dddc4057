"""Letters, tables of copies, cells that may stay bare, and pieces that may not turn."""

from itertools import combinations

import pytest

import trisolve
from trisolve import BadInput
from trisolve.plugin import Label, Move, Rng, placements, preset, shape_of

ENGINES = ("search", "cpsat")
BARE = '"""\n   ?\n  ???\n ?????\n???????"""'
TWINS = '[shapes.twin]\ndrawing = ".."'


def puzzle(pieces, board='"hexagon:1"', more=""):
    loaded = trisolve.loads(f'format = 1\nkind = "tiling"\npieces = {pieces}\nboard = {board}\n{more}')
    assert trisolve.loads(loaded.to_toml()) == loaded
    return loaded


def letters(*clues):
    return "letters = [" + ", ".join(f'{{ piece = "{piece}", cell = {cell} }}' for piece, cell in clues) + "]"


def texts(figure):
    return [mark.text for mark in figure.marks if isinstance(mark, Label)]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("pieces", "board", "more", "solutions"),
    [
        ('{ D2 = "any" }', '"hexagon:2"', "", 20),  # MacMahon's formula
        (f"{{ D2 = {10**20} }}", '"hexagon:1"', "", 2),
        (f'{{ D2 = [{10**20}, "any"] }}', '"hexagon:1"', "", 0),
        ('{ D2 = 2, T1 = "any" }', '"hexagon:1"', "", 1 + 6 + 9),
        ('{ D2 = [2, 3], T1 = "any" }', '"hexagon:1"', "", 9 + 2),
        ("{ hexiamonds = 1, hexagon = 0 }", '"hexagon:1"', "", 0),
        ("{ hexagon = 1, hexiamonds = 0 }", '"hexagon:1"', "", 1),
        ("{ D2 = 2, twin = [1, 1] }", '"hexagon:1"', TWINS, 2),
        ("{ sphinx = [1, 1], I3 = [1, 1], T4 = [1, 1] }", BARE, "", 48),
        ('{ T1 = "any", D2 = "any", I3 = "any" }', '"triangle:4"', "turn = false", 8),
        ('["D2", "C4"]', '"hexagon:1"', letters(("diamond", [0, 0])), 2),
        ('["D2", "C4"]', '"hexagon:1"', letters(("D2", [0, 0]), ("C4", [0, 1])), 1),
        ('["D2", "C4"]', '"hexagon:1"', letters(("D2", [0, 0]), ("D2", [1, 2])), 0),
        ('"D2"', '"???"', letters(("D2", [0, 0])), 1),
    ],
)
def test_counts(engine, pieces, board, more, solutions):
    typed = puzzle(pieces, board, more)
    count, solution = trisolve.count(typed, engine=engine), trisolve.solve(typed, engine=engine)
    assert (count.solutions, count.complete) == (solutions, True)
    assert trisolve.check(typed, solution).won if solutions else solution.status == "unsolvable"


@pytest.mark.parametrize("seed", range(30))
def test_check_accepts_just_what_the_engine_counts(seed):
    rng = Rng(seed)
    board = "".join(rng.choice("..?") for _ in range(5))
    pieces = (
        f"""{{ T1 = {rng.choice(["0", "2", "[1, 2]"])}, D2 = {rng.choice(['"any"', "[1, 1]"])}, I3 = 1 }}"""
    )
    more = rng.choice(["", "", "turn = false", letters(("I3", [0, rng.below(5)]))])
    typed = puzzle(pieces, f'"{board}"', more)
    moves = [
        Move(p.name, cells) for p in typed.data.pieces for cells in placements(p.cells, typed.data.cells)
    ]
    choices = (choice for size in range(6) for choice in combinations(moves, size))
    wins = sum(typed.kind.check(typed.data, choice).won for choice in choices)
    assert trisolve.count(typed).solutions == wins


def test_a_symmetry_must_keep_the_letters():
    assert trisolve.count(puzzle('["D2", "C4"]')).distinct == 1
    assert trisolve.count(puzzle('["D2", "C4"]', more=letters(("C4", [0, 0])))).distinct == 2


def test_the_large_sets():
    names = ("octiamonds", "enneiamonds", "one-sided-octiamonds")
    assert [len(puzzle(f'"{name}"').data.pieces) for name in names] == [66, 160, 120]


def test_an_override_leaves_the_second_hand_to_its_set():
    data = puzzle("{ one-sided-tetriamonds = 2, I4 = [1, 3] }", more="flip = false").data
    assert [tuple(copies) for copies in data.copies] == [(0, 2), (1, 3), (0, 2), (0, 2)]


@pytest.mark.parametrize(
    ("pieces", "more", "cause"),
    [
        ("{ D2 = -1 }", "", "'D2' in pieces cannot be negative"),
        ("{ D2 = [3, 1] }", "", "'D2' in pieces must go from low to high"),
        ("{ D2 = [1, 2, 3] }", "", "'D2' in pieces must be a whole number"),
        ("{ D2 = 1.5 }", "", "'D2' in pieces must be a whole number"),
        ("{ D2 = true }", "", "'D2' in pieces must be a whole number"),
        ('{ D2 = "many" }', "", "'D2' in pieces must be a whole number"),
        ("{ D2 = 1, diamond = 2 }", "", "copies of D2 twice"),
        ("{ diamnd = 1 }", "", "did you mean 'diamond'"),
        ('"D2"', "turn = 3", "turn must be true or false"),
        ('"D2"', "letters = 3", "letters: it needs a piece's name and a cell"),
        ('"D2"', 'letters = [{ piece = "D2" }]', "letters: it needs a piece's name and a cell"),
        ('"D2"', letters(("D2", [0, 0.5])), "letters: it needs a piece's name and a cell"),
        ('"D2"', 'letters = [{ piece = "D2", cel = [0, 0] }]', "letters: unknown key 'cel'"),
        ('"D2"', letters(("D2", [0, 9])), "letters: .* off the board"),
        ('"D2"', letters(("D2", [0, 3])), "letters: .* is a hole"),
        ('"D2"', letters(("D2", [0, 4])), "letters: .* already covered"),
        ('"D2"', letters(("I3", [0, 0])), "letters: 'I3' is not one of the pieces"),
        ('["D2", "D2"]', letters(("D2", [0, 0])), "letters: there are several copies"),
        ('{ D2 = "any" }', letters(("D2", [0, 0])), "letters: there are several copies"),
        ('["D2", "twin"]', letters(("D2", [0, 0])) + "\n" + TWINS, "letters: there are several copies"),
        ('"hexiamonds"', letters(("hexiamonds", [0, 0])), "letters: 'hexiamonds' is several pieces"),
        ('["D2", "T1"]', letters(("D2", [0, 0]), ("T1", [0, 0])), "entry 2 of letters: .* already has"),
    ],
)
def test_malformed_keys_are_named(pieces, more, cause):
    with pytest.raises(BadInput, match=rf"line \d: .*{cause}"):
        puzzle(pieces, '"...#A"', more)


@pytest.mark.parametrize(
    ("pieces", "more", "move", "reason", "mistake"),
    [
        ('["D2", "T1"]', letters(("T1", [0, 0])), ("D2", [0, 1]), "[0, 0] has the letter B, so T1", 1),
        ('["D2", "T1"]', letters(("T1", [0, 0])), ("T1", [2]), "[0, 0] has the letter B, so T1", 1),
        ('["D2", "T1"]', letters(("T1", [0, 2])), ("a", [0, 1]), "1 cell still to cover: [0, 2]", None),
        ('"D2"', "turn = false", ("D2", [1, 2]), "D2 may not be turned", 1),
        ("{ D2 = 1, T1 = [1, 1] }", "", ("D2", [0, 1]), "T1 must be used", None),
        ("{ D2 = 0, T1 = 3 }", "", ("D2", [0, 1]), "no D2 is left", 1),
    ],
)
def test_check_says_what_is_wrong(pieces, more, move, reason, mistake):
    verdict = trisolve.check(puzzle(pieces, '"..?"', more), [Move(move[0], tuple((0, c) for c in move[1]))])
    assert (verdict.won, verdict.mistake) == (False, mistake)
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("pieces", "more", "said", "unsaid"),
    [
        ('["D2", "C4"]', "", "Use each piece once.", "letter"),
        ('"hexiamonds"', "", "No piece is used twice.", "copies"),
        ('["D2", "D2", "D2"]', "", "Use every copy of each piece.", "twice"),
        (str(["T1"] * 30), "", "no more copies", "twice"),
        ('{ D2 = "any" }', "", "as often as it says", "twice"),
        ('["D2", "C4"]', "turn = false", "never turn or flip", "You may turn"),
        ('["D2", "C4"]', letters(("D2", [0, 0])), "belongs to the piece with that letter", "?"),
    ],
)
def test_the_rules_fit_the_puzzle(pieces, more, said, unsaid):
    rules = puzzle(pieces, more=more).rules
    assert said in rules
    assert unsaid not in rules


def test_the_tray_says_how_many():
    (tray,) = puzzle('{ T1 = "any", D2 = [1, 3], I3 = 2, C4 = [1, 1], T4 = 1, O6 = 0 }').scene().trays
    shown = [(figure.caption, figure.copies) for figure in tray.figures]
    assert shown == [("any number", 6), ("1 to 3", 3), ("up to 2", 2), ("exactly 1", 1), ("", 1)]


def test_a_piece_that_may_not_turn_is_shown_as_it_lies():
    typed = puzzle('"V7"', '"triangle:4"', "turn = false")
    assert shape_of(typed.scene().trays[0].figures[0].marks[0].cells) == typed.data.pieces[0].cells


def test_the_page_and_the_answer_show_what_hints_name():
    typed = puzzle('["D2", "C4"]', more=letters(("C4", [0, 0])))
    scene, cover = typed.scene(), typed.problem
    assert (cover.labels, cover.names["C4"]) == ({"D2": "A", "C4": "B"}, "piece B")
    assert [texts(figure) for figure in scene.trays[0].figures] == [["A"], ["B"]]
    assert texts(scene.board) == ["B", "1", "2"]
    assert set(cover.board) == set(preset("hexagon:1"))
    (answer,) = typed.storyboard(trisolve.solve(typed).moves)
    assert sorted(texts(answer)) == ["1", "2", "A", "B"]
