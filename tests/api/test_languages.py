"""Every message has a translation in every bundled language. To add one, run tools/catalogues.py."""

import ast
import runpy

import pytest
from babel.messages.pofile import read_po

import trisolve
from paths import ROOT
from trisolve.api.languages import FOLDER, LANGUAGES
from trisolve.files.catalogues import read_catalogue

TOOL = runpy.run_path(str(ROOT / "tools" / "catalogues.py"))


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


def test_every_key_is_a_literal_and_is_given_its_placeholders():
    from string import Formatter

    for path in TOOL["sources"]():
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and (
                count := {"msg": 1, "nmsg": 2}.get(getattr(call.func, "id", ""))
            ):
                place = f"{path}:{call.lineno}"
                assert all(isinstance(key, ast.Constant) for key in call.args[:count]), place
                wanted = {
                    name
                    for key in call.args[:count]
                    for _, name, _, _ in Formatter().parse(key.value)
                    if name
                }
                given = {keyword.arg for keyword in call.keywords} | ({"n"} if count == 2 else set())
                assert None in given or wanted <= given, place


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("kind", ["zen", "tiling", "hex"])
def test_steps_and_grades_are_translated(kind, language):
    puzzle = trisolve.load(ROOT / "puzzles" / kind / "medium-1.toml")
    for english, other in zip(
        trisolve.deductions(puzzle), trisolve.deductions(puzzle, language=language), strict=True
    ):
        assert other.technique == english.technique
        assert other.reason != english.reason and not {"the", "with", "which"} & set(other.reason.split())
    assert trisolve.grade(puzzle, language=language).why != trisolve.grade(puzzle).why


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
