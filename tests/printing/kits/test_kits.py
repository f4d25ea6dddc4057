import re
from collections import Counter
from itertools import pairwise
from math import dist

import pytest

import trisolve
from printing.proofs import Proof, corners, fonts, page_size, page_texts, puzzle
from trisolve.base.messages import Catalogue, speaking
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import PAPERS, Clipped, Path
from trisolve.draw.svg import plain_svg
from trisolve.model.options import settle
from trisolve.model.scene import Tiles
from trisolve.plugin import Label
from trisolve.printing.kits.kit import puzzle_kit
from trisolve.printing.kits.sheets import kit_sheets
from trisolve_triominos.art import tile_marks
from trisolve_triominos.tiles import DECKS, JOKER

GAMES = ["triominos", "my-first-triominos", "prism-duel", "grid-sprint"]


def game_kit(name, **options):
    game = trisolve.plugins().game(name)
    return game.kit(settle(name, game.options, options))


def parts(kit):
    return {part.title: part for part in kit.parts}


def sheets(kit, paper="a4", theme="ink"):
    return kit_sheets("Kit", kit, PAPERS[paper], Lettering.on(PAPERS[paper][0], theme))


def cuts(kit, paper="a4"):
    """The length of every straight cut."""
    paths = [i for sheet in sheets(kit, paper) for i in sheet.items if isinstance(i, Path) and i.dash]
    lines = [corners(f"M{line}") for path in paths for line in path.data.split("M") if line]
    return [dist(a, b) for line in lines for a, b in pairwise(line)]


@pytest.mark.parametrize("deck", DECKS)
def test_every_deck_prints_each_tile_once_and_never_mirrored(deck):
    tiles, _, pad = game_kit("triominos", deck=deck).parts
    numbers = [tuple(int(m.text) for m in figure.marks if isinstance(m, Label)) for figure in tiles.figures]
    assert numbers == list(DECKS[deck])
    assert pad.title == "Score pad" and len(pad.columns) == 6


def test_the_junior_kit_has_its_joker_and_coins():
    tiles, coins = game_kit("my-first-triominos").parts
    assert (len(tiles.figures), len(coins.figures)) == (36, 60)
    assert tiles.figures[-1].marks == tile_marks((0, 1), JOKER, "junior")


def test_the_tri_puzzle_kit_is_whole():
    found = parts(game_kit("prism-duel"))
    assert [len(found[f"Board: Side {side}"].figures[0].marks[0].cells) for side in "AB"] == [36, 100]
    pieces = [figure.marks[0] for figure in found["120 pieces"].figures]
    assert sorted(Counter(piece.paint.pattern for piece in pieces).values()) == [24] * 5
    assert Counter(len(piece.cells) for piece in pieces) == {1: 8, 2: 16, 3: 9, 4: 27, 5: 40, 6: 20}
    assert {"Stand", "12 focus tokens", "Score track", "Reference card"} <= set(found)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("triominos", {"match": "best-of-3"}, "Play the best of 3 rounds."),
        ("triominos", {"rules": "goliath"}, "Any tile opens."),
        ("prism-duel", {"streak": True}, "line points × 1.5"),
        ("prism-duel", {"paid-turns": True}, "Turning or flipping a piece costs a token."),
        ("prism-duel", {"rounds": 5}, "Stop after 5 rounds"),
        ("grid-sprint", {"streak": True}, "line points × 1.5"),
    ],
)
def test_the_reference_card_tells_the_options(game, options, words):
    assert words in str(parts(game_kit(game, **options))["Reference card"])
    assert words not in str(parts(game_kit(game))["Reference card"])


def test_the_reference_card_follows_the_preset():
    rows = dict(parts(game_kit("triominos", rules="goliath"))["Reference card"].rows)
    assert rows["One, two or three hexagons closed"] == "+50, +60, +70" and rows["A pass"] == "-10"


@pytest.mark.parametrize("paper", ["a5", "letter"])
@pytest.mark.parametrize("game", GAMES)
def test_a_kit_stays_where_a_printer_can_reach(game, paper):
    for sheet in sheets(game_kit(game), paper):
        windows = [item for item in sheet.items if isinstance(item, Clipped)]
        proof = Proof(plain_svg(sheet._replace(items=[item for item in sheet.items if item not in windows])))
        proof.assert_tidy(margin=9)
        assert "this ruler is 100 mm long" in proof.words


@pytest.mark.parametrize("paper", ["a5", "a4"])
def test_pieces_are_cut_at_the_stated_scale(paper):
    kit = puzzle_kit(trisolve.load(puzzle("tiling-small")))
    assert cuts(kit, paper) == pytest.approx([18] * (6 + 7), abs=0.02)
    board = next(item for item in sheets(kit, paper)[0].items if isinstance(item, Path) and item.fill)
    xs = [x for x, _ in corners(board.data)]
    assert max(xs) - min(xs) == pytest.approx(3 * 18, abs=0.02)


def test_a_puzzles_kit_has_every_copy_of_a_piece():
    names = ", ".join(['"diamonds"'] * 27)
    many = trisolve.loads(f'format = 1\nkind = "tiling"\npieces = [{names}]\nboard = "hexagon:3"')
    assert len(cuts(puzzle_kit(many))) == 27 * 4


def test_a_large_board_is_spread_over_sheets_that_join():
    big = trisolve.loads('format = 1\nkind = "tiling"\npieces = "bar"\nboard = "hexagon:8"')
    windows = [item for sheet in sheets(puzzle_kit(big)) for item in sheet.items if isinstance(item, Clipped)]
    assert len(windows) == 4
    starts = [corners(window.items[0].data)[0] for window in windows]
    shifts = [(w.box.x - x, w.box.y - y) for w, (x, y) in zip(windows, starts, strict=True)]
    box, (left, top) = windows[0].box, shifts[0]
    wanted = [(left + col * box.width, top + row * box.height) for row in (0, 1) for col in (0, 1)]
    assert all(dist(a, b) < 0.02 for a, b in zip(shifts, wanted, strict=True))
    assert 2 * box.width >= 16 * 18


def test_the_command_writes_a_true_size_pdf(cli):
    ran = cli(
        "kit",
        "Triominos",
        "--set",
        "deck=trioker",
        "--edge",
        45,
        "--paper",
        "letter",
        "--json",
        "-o",
        "a.pdf",
    )
    pages = page_texts("a.pdf")
    assert ran.json == {"file": "a.pdf", "pages": len(pages)}
    assert page_size("a.pdf") == (215.9, 279.4) and all(fonts("a.pdf").values())
    assert all("edge is 45 mm" in page for page in pages)
    assert cli("kit", puzzle("hex-decoys"), "-o", "a.pdf").code == 2
    assert cli("kit", puzzle("hex-decoys"), "-o", "a.pdf", "--force").code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["triominoes"], "did you mean 'triominos'"),
        (["zen"], "not a game"),
        (["missing.toml"], "cannot read it"),
        (["triominos", "-o", "a.svg"], ".pdf"),
        (["triominos", "--edge", "nan"], "from 10 to 100"),
        (["triominos", "--set", "deck=delux"], "did you mean 'deluxe'"),
        ([puzzle("hex-decoys"), "--set", "deck=junior"], "--set is for games"),
    ],
)
def test_bad_input_is_named(cli, arguments, cause):
    ran = cli("kit", "-o", "a.pdf", *arguments)
    assert ran.code == 2 and cause in ran.err


def test_a_clearing_puzzles_kit_can_be_played():
    zen = trisolve.load(puzzle("zen-stones"))
    problem, found = zen.problem, parts(puzzle_kit(zen))

    def tiled(part):
        return [
            cell for f in found[part].figures for m in f.marks if isinstance(m, Tiles) for cell in m.cells
        ]

    assert set(tiled("Board")) == problem.stones
    assert set(tiled("Setting up")) == problem.stones | set(problem.tiles)
    assert len(tiled("Loose tiles")) == len(problem.tiles) + sum(len(c.piece.cells) for c in problem.cards)
    cards = [figure for title, part in found.items() if title.startswith("Move") for figure in part.figures]
    assert [card.marks[-1].text for card in cards] == [str(n + 1) for n in range(len(problem.cards))]


def test_a_kit_has_the_numbered_tiles_and_the_clears():
    zen = trisolve.loads(
        'format = 1\nkind = "zen"\ndeck = ["D2", "I3"]\nclears = [0, 2]\nboard = """\n  .\n .22\n..S..\n"""'
    )
    found = parts(puzzle_kit(zen))

    def numbers(part):
        return [m.text for f in found[part].figures for m in f.marks if isinstance(m, Label)]

    assert numbers("Board") == [] and numbers("Setting up") == numbers("Loose tiles") == ["2", "2"]
    assert found["The lines that each move clears"].rows == [("1", "0"), ("2", "2")]


def test_a_kit_has_the_letters_the_optional_cells_and_how_many_of_each_piece():
    keys = 'pieces = { D2 = "any", T4 = 1 }\nletters = [{ piece = "T4", cell = [1, 2] }]'
    found = parts(
        puzzle_kit(trisolve.loads(f'format = 1\nkind = "tiling"\n{keys}\nboard = """\n  ?\n ...\n.....\n"""'))
    )
    assert {"?", "B"} <= {m.text for m in found["Board"].figures[0].marks if isinstance(m, Label)}
    assert [figure.marks[-1].text for figure in found["Key to the pieces"].figures] == ["any number"]
    assert len(found["Pieces"].figures) == 4 + 1


def test_one_kit_holds_several_puzzles(cli):
    assert cli("kit", puzzle("tiling-small"), puzzle("hex-one-hexagon"), "-o", "a.pdf").code == 0
    assert [page[:6] for page in page_texts("a.pdf")] == ["1. Pol", "2. Hex"]
    with pytest.raises(trisolve.BadInput, match="1 to 200"):
        trisolve.kit([], "b.pdf")


def test_the_junior_deck_takes_a_parents_words(cli):
    assert cli("kit", "my-first-triominos", "--symbols", "cat, dog,owl,hen,fox", "-o", "a.pdf").code == 0
    assert [page_texts("a.pdf")[0].count(word) for word in ("cat", "dog", "owl", "fox")] == [21] * 4


@pytest.mark.parametrize("game", GAMES)
def test_every_word_of_a_kit_is_a_message(game):
    class Shouting(dict):
        def get(self, key, default=None):
            return [re.sub(r"(?<![{\w])\w+", lambda word: word[0].upper(), key)]

    with speaking(Catalogue("en", Shouting(any="entry"))):
        words = " ".join(Proof(plain_svg(sheet)).words for sheet in sheets(game_kit(game)))
    assert set(re.findall(r"\b[A-Z]?[a-z]+\b", words)) <= {"Kit", "cm", "in", "or"}


@pytest.mark.parametrize("game", GAMES)
def test_a_kit_has_room_for_a_longer_language(game):
    class Longer(dict):
        def get(self, key, default=None):
            return [re.sub(r"(?<![{\w])[A-Za-z]{6,}", lambda word: word[0] + "ungen", key)]

    with speaking(Catalogue("de", Longer(any="entry"))):
        for sheet in sheets(game_kit(game), "a5"):
            whole = [item for item in sheet.items if not isinstance(item, Clipped)]
            Proof(plain_svg(sheet._replace(items=whole))).assert_tidy(margin=9)


def test_a_kit_leaves_out_the_advice_for_a_pencil():
    found = trisolve.load(puzzle("hex-decoys"))
    assert "On paper" in found.rules and "On paper" not in puzzle_kit(found).parts[0].note
