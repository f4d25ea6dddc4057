"""A slip in a drawing is named, and never gets a proved no."""

from pathlib import Path

import pytest

TILING = 'kind = "tiling"\npieces = ["T4"]'
ZEN = 'kind = "zen"\ndeck = ["D2"]'


def saved(keys, drawing):
    Path("p.toml").write_text(f'format = 1\n{keys}\nboard = """\n{drawing}\n"""', encoding="utf-8")
    return "p.toml"


@pytest.mark.parametrize(
    ("keys", "drawing", "cause"),
    [
        (TILING, "# top\n  .\n ...", "has a note"),
        (TILING, "  .\n. . .", "spaces between"),
        (TILING, " .\n. . .", "spaces between"),
        (TILING, " .\n\n...\n", "blank row"),
        (ZEN, "S..  # start\n...", "has a note"),
        (ZEN, "S . .\n. . .", "spaces between"),
    ],
)
@pytest.mark.parametrize("command", [("solve",), ("solve", "--all"), ("count",), ("grade",), ("hint",)])
def test_a_slip_is_named(cli, keys, drawing, cause, command):
    ran = cli(*command, saved(keys, drawing))
    assert ran.code == 2
    assert "p.toml, line" in ran.err and cause in ran.err


@pytest.mark.parametrize(
    ("keys", "drawing", "code"),
    [
        ('kind = "tiling"\npieces = ["D2", "D2"]', "..\n\n..", 0),
        (TILING, "..\n\n..", 1),
        (TILING, "  .   abc\n ...", 0),
    ],
)
def test_a_literal_reading_stands_if_it_has_a_solution_or_the_other_has_none(cli, keys, drawing, code):
    assert cli("solve", saved(keys, drawing)).code == code


def test_rich_text_is_named(cli):
    Path("p.toml").write_text(r"{\rtf1\ansi format = 1}", encoding="utf-8")
    assert "rich text" in cli("solve", "p.toml").err
