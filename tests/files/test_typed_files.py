"""Ordinary files give the clean result, and anything else names its cause."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trisolve

CLEAN = {
    "zen": 'deck = ["bar ruby", "butterfly", "I3 emerald"]\nboard = """\n'
    '     .\n    S.A\n   #S...\n  SE..A#E\n .T..S##EA\n..A....EE..\n"""\n',
    "tiling": 'pieces = ["T4", "mine"]\nflip = true\nboard = """\n  .\n ...\n.....\n"""\n'
    '[shapes.mine]\ndrawing = "....."\n',
    "hex": 'deck = "standard"\nplaced = ["3-4-4"]\ntray = ["3-3-3", "3-3-4", "3-3-5", "3-4-5", "3-5-5"]\n'
    'board = """\n...\n..x\n"""\n',
}
CLEAN = {kind: f'format = 1\nkind = "{kind}"\ntitle = "Café"\n{body}' for kind, body in CLEAN.items()}


def in_drawing(change):
    return lambda text: re.sub('(?s)(?<="""\n).*?(?=""")', lambda match: change(match[0]), text, count=1)


def recased(change):
    return lambda text: re.sub("(?i)mine", "mine", re.sub("(?i)café", "Café", change(text)))


SAVED_AS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "capitals": recased(str.upper),
    "small letters": recased(str.lower),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "double spacing": lambda text: text.replace("\n", "\n\n") if "..x" not in text else text,
    "blank rows": in_drawing(lambda rows: f"\n  \n{rows}\n\n"),
    "indented drawing": in_drawing(lambda rows: re.sub("(?m)^", "   ", rows)),
    "all indented by a tab": lambda text: re.sub("(?m)^", "\t", text),
    "format in quotes": lambda text: text.replace("format = 1", 'format = "1"'),
    "tiles with spaces": lambda text: re.sub(r"(\d)-(\d)-(\d)", r"\1 \2 \3", text),
    "tiles with commas": lambda text: re.sub(r"(\d)-(\d)-(\d)", r"\1,\2,\3", text),
    "tiles run together": lambda text: re.sub(r"(\d)-(\d)-(\d)", r"\1\2\3", text),
    "tiles as lists": lambda text: re.sub(r'"(\d)-(\d)-(\d)"', r"[\1, \2, \3]", text),
}


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("habit", SAVED_AS)
@pytest.mark.parametrize("kind", CLEAN)
def test_pitfall_a_file_reads_the_same_however_it_was_saved(tmp_path, kind, habit):
    path = saved(tmp_path, "mon énigme.toml", SAVED_AS[habit](CLEAN[kind]))
    assert trisolve.load(path) == trisolve.loads(CLEAN[kind])


@pytest.mark.parametrize("habit", SAVED_AS)
@pytest.mark.parametrize("kind", CLEAN)
def test_moves_read_the_same_however_they_were_saved(tmp_path, kind, habit):
    puzzle = trisolve.loads(CLEAN[kind])
    text = json.dumps(trisolve.solve(puzzle).to_json(), indent=1)
    assert trisolve.check(puzzle, trisolve.load_moves(saved(tmp_path, "m.json", SAVED_AS[habit](text)))).won


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    S.A", "\tS.A", "line 7: row 2 of the drawing has a tab"),
        ("    S.A", "    S?A", "line 7: row 2 of the drawing has the unknown character '?'"),
        ('"""\n     .', '""".', "line 5: the drawing's indentation is uneven"),
        ('"""\n     .', '""" .', "line 5: the drawing's indentation is uneven"),
        ("format = 1", "```toml\nformat = 1", "line 1: take out the lines of ```"),
        ('"zen"', "“zen”", "line 2: it has curly quotes"),
        ('"zen"', "zen", "line 2: not valid TOML: invalid value; text needs quotes"),
        ('"zen"', '"zenn"', "line 2: unknown kind 'zenn'; did you mean 'zen'?"),
        ("board", "baord", "line 5: unknown key 'baord'; did you mean 'board'?"),
        ("title", "titel", "line 3: unknown key 'titel'; did you mean 'title'?"),
        ("title", "KIND", "the key 'kind' is given twice"),
        ("format = 1", "format = 2", "line 1: format 2 is newer than this release reads"),
        ('EE..\n"""', 'EE..\n"""\n[generated]\nflip = false', "line 14: flip has no effect inside"),
        ("format = 1", '{"moves": []}', "this is JSON, where a TOML file is wanted"),
        ("format = 1", "%PDF-1.7", "this is a PDF"),
        ("format = 1", "format = 1,000", "write numbers without commas"),
        ('board = """', 'board = "', "a drawing needs three quotes"),
        ("format = 1", "format = true", "line 1: format must be a whole number"),
        ("format = 1", "", "the key 'format' is missing"),
        ("format = 1", "format = 1\nflip = 'maybe'", "line 2: flip must be true or false"),
        ("format = 1", "format = 1\nshapes.a.drawing = '.'\nshapes.a.colour = 1", "unknown key 'colour'"),
        ("format = 1", f"format = {'1' * 5000}", "too many digits"),
        ("format = 1", f"a = {'[' * 100_000}", "nested too deeply"),
        ("format = 1", f"{'a.' * 100_000}a = 1", "nested too deeply"),
        ("format = 1", f"# {'x' * 1024 * 1024}", "over the limit of 1 MB"),
        ("..A....EE..", "." * 2400, "the limit is 2,400"),
        ("format = 1", "\0\0\0\1\2", "not a text file"),
    ],
    ids=lambda value: value[:25],
)
def test_a_wrong_file_is_refused_with_its_name_and_the_cause(cli, tmp_path, old, new, message):
    text = CLEAN["zen"].replace(old, new)
    if "uneven" in message:
        text = text.replace("\n..A", "\n  ..A").replace("\n .T", "\n  .T")
    saved(tmp_path, "mine.toml", text)
    ran = cli("solve", "mine.toml", "--json")
    assert (ran.code, ran.json["status"], ran.err.count("\n")) == (2, "error", 1)
    assert ran.err.startswith("Error: mine.toml")
    assert message in ran.err


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("{}", "expected a list of moves"),
        ('[{"piece": "I3"}]', "move 1: the key 'cells' is missing"),
        ('[{"piece": "I3", "cell": []}]', "did you mean 'cells'?"),
        ('[{"piece": "I3", "cells": [1, 2]}]', "list of [row, col] pairs"),
        ('[{"piece": "I3", "cells": [[1, 2.5]]}]', "must be a whole number"),
        ("[\n{“piece”: 1}]", "line 2: it has curly quotes"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_wrong_moves_are_refused_with_the_cause(cli, tmp_path, moves, message):
    ran = cli("check", saved(tmp_path, "p.toml", CLEAN["zen"]), saved(tmp_path, "m.json", moves))
    assert (ran.code, "m.json" in ran.err, message in ran.err) == (2, True, True)


@pytest.mark.parametrize("kind", CLEAN)
@given(title=st.text())
def test_any_title_is_saved_and_read_back(kind, title):
    puzzle = trisolve.loads(CLEAN[kind])
    titled = trisolve.Puzzle(puzzle.kind, puzzle.data, title)
    assert trisolve.loads(titled.to_toml()) == titled


def opens_or_says_why(text):
    try:
        puzzle = trisolve.loads(text, "fuzzed.toml")
    except trisolve.BadInput as error:
        assert str(error).startswith("fuzzed.toml")
        assert "\n" not in str(error)
    else:
        assert trisolve.render(puzzle).endswith("</svg>\n")
        assert trisolve.check(puzzle, solution := trisolve.solve(puzzle)).won == (solution.status == "solved")


WORDS = st.sampled_from(
    ["", "any", "?", "joker", "hexagon:1", "down", "score", "T1", "1-2-3", ".", "x", "#", "deluxe", "S."]
)
VALUES = st.recursive(
    st.integers() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.text() | WORDS,
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=8,
)
KEYS = (
    "format kind title deck board first pieces flip goal target placed tray shapes shapes.a shapes.a.drawing"
)


@pytest.mark.parametrize("kind", CLEAN)
@settings(max_examples=120)
@given(st.integers(0, 200), st.integers(0, 3), st.text(' \n\t."#=[],xSa1-\\\x1bé', max_size=3))
def test_fuzzed_text_gives_a_puzzle_or_a_clear_error(kind, at, cut, typed):
    at %= len(text := CLEAN[kind])
    opens_or_says_why(text[:at] + typed + text[at + cut :])


@pytest.mark.parametrize("kind", CLEAN)
@settings(max_examples=120)
@given(
    st.sampled_from(
        [
            *KEYS.split(),
            "clears",
            "letters",
            "turn",
            "pieces.T4",
            "generated",
            "generated.seed",
            "generated.level",
        ]
    ),
    VALUES,
)
def test_fuzzed_values_give_a_puzzle_or_a_clear_error(kind, key, value):
    rest = re.sub(f'(?ms)^{key} = (""".*?"""|[^\n]*)', "", CLEAN[kind])
    opens_or_says_why(f"{key} = {json.dumps(value)}\n{rest}")


@pytest.mark.parametrize("kind", CLEAN)
@given(st.lists(st.dictionaries(st.sampled_from(["piece", "cells", "card"]), VALUES, min_size=2) | VALUES))
def test_fuzzed_moves_give_a_verdict_or_a_clear_error(kind, moves):
    try:
        verdict = trisolve.check(trisolve.loads(CLEAN[kind]), moves)
    except trisolve.BadInput as error:
        assert str(error).startswith("move ")
    else:
        assert not verdict.won
        assert verdict.reason


def test_a_missing_file_or_a_folder_is_named(cli):
    Path("folder").mkdir()
    assert "none.toml: cannot read it: no such file" in cli("grade", "none.toml").err
    assert "folder: cannot read it: it is a folder" in cli("grade", "folder").err
