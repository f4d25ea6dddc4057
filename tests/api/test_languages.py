"""Every message has a translation in every bundled language. To add one, run tools/catalogues.py."""

import ast
import html
import json
import re
import runpy
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po, write_po

import trisolve
from paths import ROOT
from printing.proofs import page_texts
from trisolve.api.languages import FOLDER, LANGUAGES, in_language
from trisolve.base.messages import translate
from trisolve.deduce.levels import LONGEST_REASON
from trisolve.files.catalogues import read_catalogue

TOOL = runpy.run_path(str(ROOT / "tools" / "catalogues.py"))
KINDS = ["zen", "tiling", "hex"]
# What a sentence and a phrase would make together if either were worded wrongly.
CLASHES = {
    "de": r"\b(?:mit|von|bei|zu|aus) (?:die|das) (?:\d|Gruppe|Plättchen|\w+ (?:Ecke|Kante))",
    "es": r"\b(?:a|de) el\b",
    "fr": r"\b(?:à|de) les?\b|\b(?:que|de|si) (?:il|aucune|une)\b",
}


def sample(kind, level="medium"):
    return trisolve.load(ROOT / "puzzles" / kind / f"{level}-1.toml")


@cache
def reasons(kind):
    """The messages of an expert puzzle's steps, hints and grade."""
    puzzle = sample(kind, "expert")
    steps = [text for step in trisolve.deductions(puzzle) for text in (step.look, step.reason)]
    return [*steps, *(hint.reason for hint in trisolve.explain(puzzle)), trisolve.grade(puzzle).why]


def english_in(*texts):
    """Under the catalogue `masked`, any word of three plain letters has missed translation."""
    return set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", " ".join(texts))) - {"und", "oder"}  # Babel joins lists


@pytest.fixture(scope="module")
def masked(tmp_path_factory):
    """A user's catalogue that turns each letter of every message into an ø."""

    def mask(text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda match: match[1] or "ø", text)

    with (FOLDER / "de.po").open("rb") as file:
        catalogue = read_po(file)
    for message in catalogue:
        if message.id:
            message.string = tuple(map(mask, message.id)) if message.pluralizable else mask(message.id)
    path = tmp_path_factory.mktemp("catalogue") / "masked.po"
    with path.open("wb") as file:
        write_po(file, catalogue)
    return path


def keys_of(catalogue):
    return {message.id for message in catalogue if message.id}


@pytest.fixture(scope="module")
def keys():
    return keys_of(TOOL["extracted"]())


@pytest.mark.parametrize("name", TOOL["HEADERS"])
def test_a_catalogue_has_just_the_messages_of_the_source(keys, name):
    with (FOLDER / name).open("rb") as file:
        assert keys_of(read_po(file)) == keys


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_placeholders(keys, language):
    entries = read_catalogue(FOLDER / f"{language}.po").entries  # which refuses a wrong placeholder
    assert {key if isinstance(key, str) else key[0] for key in keys} - entries.keys() == set()


def test_every_key_is_an_extracted_literal_and_is_given_its_placeholders(keys):
    for path in TOOL["sources"]():
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and (
                count := {"msg": 1, "nmsg": 2}.get(getattr(call.func, "id", ""))
            ):
                place = f"{path}:{call.lineno}"
                assert all(isinstance(key, ast.Constant) for key in call.args[:count]), place
                texts = tuple(key.value for key in call.args[:count])
                assert (texts if count == 2 else texts[0]) in keys, place  # Babel misses some in f-strings
                wanted = {
                    name
                    for key in call.args[:count]
                    for _, name, _, _ in Formatter().parse(key.value)
                    if name
                }
                given = {keyword.arg for keyword in call.keywords} | ({"n"} if count == 2 else set())
                assert None in given or wanted <= given, place


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("kind", KINDS)
def test_steps_and_grades_are_translated(kind, language):
    puzzle = sample(kind)
    for english, other in zip(
        trisolve.deductions(puzzle), trisolve.deductions(puzzle, language=language), strict=True
    ):
        assert other.technique == english.technique
        assert other.reason != english.reason and not {"the", "with", "which"} & set(other.reason.split())
    assert trisolve.grade(puzzle, language=language).why != trisolve.grade(puzzle).why


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("kind", KINDS)
def test_reasons_stay_short_and_their_phrases_fit_their_sentences(kind, language):
    messages = reasons(kind)
    with in_language(language):
        texts = list(map(translate, messages))
    assert [text for text in texts if len(text) > LONGEST_REASON] == []
    assert [text for text in texts if re.search(CLASHES[language], text)] == []


def test_french_has_its_own_spacing_and_apostrophe():
    forms = [form for forms in read_catalogue(FOLDER / "fr.po").entries.values() for form in forms]
    assert [form for form in forms if re.search("[^\u00a0][:;!?»]|«[^\u00a0]|'", form)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_no_english_reaches_a_reason(masked, kind):
    messages = reasons(kind)
    with in_language(masked):
        assert english_in(*map(translate, messages)) == set()


@pytest.mark.parametrize("kind", KINDS)
def test_no_english_reaches_a_page(masked, kind, tmp_path):
    puzzle, pages = sample(kind), [tmp_path / f"{name}.pdf" for name in ("page", "solution", "step", "kit")]
    trisolve.render(puzzle, pages[0], language=masked)
    trisolve.render(puzzle, pages[1], solution=True, language=masked)
    trisolve.render_step(puzzle, list(trisolve.deductions(puzzle))[:3], pages[2], language=masked)
    trisolve.kit(puzzle, pages[3], language=masked)
    assert english_in(*(text for page in pages for text in page_texts(page))) == set()


def test_no_english_reaches_a_book_or_its_cover(masked, tmp_path):
    book, cover, puzzles = tmp_path / "book.pdf", tmp_path / "cover.pdf", [sample(k, "easy") for k in KINDS]
    trisolve.booklet(puzzles, book, paper="6x9", profile="kdp", hints=True, cover=cover, language=masked)
    assert english_in(*page_texts(book), *page_texts(cover)) == set()


@pytest.mark.parametrize("game", ["triominos", "my-first-triominos", "prism-duel", "grid-sprint"])
def test_only_its_name_is_english_in_the_kit_of_a_game(masked, game, tmp_path):
    trisolve.kit(game, tmp_path / "kit.pdf", language=masked)
    assert english_in(*page_texts(tmp_path / "kit.pdf")) == english_in(trisolve.plugins().games[game].title)


@pytest.mark.parametrize("kind", KINDS)
def test_no_english_reaches_a_playable_page(masked, kind, tmp_path):
    page = trisolve.render(sample(kind, "easy"), tmp_path / "play.html", language=masked)
    data = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page, re.S)[1])
    markup = re.sub(r"(?s)<(script|style).*?</\1>", "", page)
    shown = re.findall(r">([^<]+)<", markup) + re.findall(r'(?:aria-label|title|alt)="([^"]*)"', markup)
    spoken = [re.sub(r"\{\w+\}", "", words) for words in data["words"].values()]
    assert english_in(*map(html.unescape, shown), *spoken, data["goal"]) == set()


def test_a_plugin_brings_its_own_catalogue(tmp_path):
    (tmp_path / "de.po").write_text('msgid "Be kind."\nmsgstr "Sei nett."\n', encoding="utf-8")
    (tmp_path / "mine.py").write_text(
        "from pathlib import Path\n"
        "from trisolve.plugin import hookimpl, msg\n"
        "from trisolve_tiling import PolyiamondTiling\n"
        "class Mine(PolyiamondTiling):\n"
        "    name, catalogues = 'mine', Path(__file__).parent\n"
        "    def rules(self, puzzle): return msg('Be kind.')\n"
        "@hookimpl\n"
        "def trisolve_kinds(): return [Mine()]\n",
        encoding="utf-8",
    )
    trisolve.load_plugin(tmp_path / "mine.py")
    puzzle = trisolve.loads('format = 1\nkind = "mine"\npieces = "T4"\nboard = "triangle:2"')
    assert "Sei nett." in trisolve.render(puzzle, language="de")
    assert "Be kind." in trisolve.render(puzzle, language="fr")
