from pathlib import Path

import pytest

import trisolve
from paths import FROZEN
from trisolve.files.catalogues import read_catalogue

GOOD = """msgid ""
msgstr ""
"Language: pl\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"

msgid "move {number}: {cause}"
msgstr "ruch {number}: {cause}"

msgid "{n} line"
msgid_plural "{n} lines"
msgstr[0] "jedna linia"
msgstr[1] "{n} linie"
msgstr[2] "{n} linii"

#, fuzzy
msgid "Hard"
msgstr "Twardy"
"""


def saved(text=GOOD, encoding="utf-8"):
    Path("mine.po").write_text(text, encoding=encoding)
    return "mine.po"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_finished_translations_are_read(cli, encoding):
    catalogue = read_catalogue(saved(GOOD.replace("\n", "\r\n"), encoding))
    assert (catalogue.locale, list(catalogue.entries)) == ("pl", ["move {number}: {cause}", "{n} line"])
    assert len(catalogue.entries["{n} line"]) == 3


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"ruch {number}: {cause}"', '"ruch {number}: {cause}', 7, "quoted text"),
        ("ruch {number}", "ruch {numer}", 6, "unknown placeholder '{numer}'"),
        ("ruch {number}", "ruch {number.real}", 6, "unknown placeholder"),
        ("ruch {number}", "ruch {number:>999999999}", 6, "unknown placeholder"),
        ("ruch {number}", "ruch", 6, "lacks the placeholder {number}"),
        ("ruch {number}", "ruch {{number}", 6, "a brace"),
        ("ruch", "ruch" * 600, 6, "limit"),
        ('msgstr "ruch {number}: {cause}"', "", 6, "has no msgstr"),
        ("n==1 ?", "n/0 ?", 4, "header"),
        ("n==1 ?", "__import__ ?", 4, "header"),
        (GOOD, "# nothing", 1, "no catalogue"),
    ],
)
def test_a_broken_catalogue_is_refused_with_its_line(cli, old, new, line, cause):
    ran = cli("hint", FROZEN / "puzzle-1-zen.toml", "--language", saved(GOOD.replace(old, new)))
    assert ran.code == 2
    assert f"mine.po, line {line}: " in ran.err and cause in ran.err


def test_a_partial_catalogue_falls_back_to_english_with_one_warning(cli):
    Path("moves.json").write_text('[{"piece": "X9", "cells": [[0, 0]]}]', encoding="utf-8")
    puzzle = FROZEN / "puzzle-1-tiling.toml"
    ran = cli("check", puzzle, "moves.json", "--language", saved(), "--json")
    assert ran.json["reason"] == "ruch 1: " + trisolve.check(puzzle, "moves.json").cause
    assert ran.err.count("Warning: mine.po has no translation for") == 1


def test_no_break_spaces_are_kept_in_a_translation(cli):
    text = GOOD.replace('msgstr "ruch {number}:', 'msgstr\u00a0"ruch {number}\u00a0:')
    assert read_catalogue(saved(text)).entries["move {number}: {cause}"] == ("ruch {number}\u00a0: {cause}",)
