from pathlib import Path

import pytest

from paths import FROZEN
from trisolve.cli import expand_wildcards, flags

ZEN = FROZEN / "puzzle-1-zen.toml"


@pytest.mark.parametrize(
    "line",
    [
        ("solve", "missing.toml"),
        ("solve",),
        ("sovle", ZEN),
        ("count", ZEN, "--engine", "magic"),
        ("generate", "zen", "--paper", "3x2000"),
        ("booklet", "missing", "-o", "b.pdf"),
        ("hint", ZEN, "--step", 9999),
        ("hint", ZEN, "--language", "tlh"),
        ("--plugin", "missing.py", "plugins"),
    ],
)
def test_bad_input_with_json_prints_one_object(cli, line):
    ran = cli(*line, "--json")
    assert (ran.code, ran.json["status"]) == (2, "error")
    assert ran.json["reason"] in ran.err


def test_wildcards_are_expanded_for_windows(cli):
    for name in ("b.toml", "a.toml", "c.txt"):
        Path(name).touch()
    assert expand_wildcards(["booklet", "*.toml", "Why?"]) == ["booklet", "a.toml", "b.toml", "Why?"]


def test_a_title_survives_an_ascii_locale():
    assert flags.TEXT("Zoë".encode().decode("ascii", "surrogateescape")) == "Zoë"


def test_the_advice_for_a_title_that_cannot_be_printed_can_be_followed(cli):
    Path("p.toml").write_text(
        'format = 1\nkind = "tiling"\ntitle = "三角"\npieces = "T4"\nboard = "triangle:2"', "utf-8"
    )
    assert "--font" in cli("solve", "p.toml", "--all", "--sheet", "x.pdf").err
    assert (
        "mine.otf: there is no such file"
        in cli("solve", "p.toml", "--all", "--sheet", "x.pdf", "--font", "mine.otf").err
    )
