"""What can be told of a page without a browser."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

import trisolve
from paths import ROOT
from trisolve.base.errors import GaveUp, Unsolvable
from trisolve.base.messages import Catalogue, speaking
from trisolve.web.bundle import FOLDER, script
from trisolve.web.page import MAX_BYTES, playable_page
from trisolve.web.words import script_words
from web.player import data_in
from web.samples import sample, typed


@pytest.mark.parametrize("kind", ["zen", "hex", "tiling"])
def test_an_expert_page_is_small_and_whole(kind):
    puzzle = trisolve.load(ROOT / f"puzzles/{kind}/expert-1.toml")
    html = playable_page(puzzle)
    assert len(html.encode()) <= MAX_BYTES
    assert not re.search(r'(src|href)="(?!data:)', html)
    assert len(data_in(html)["steps"]) == len(trisolve.deductions(puzzle))
    assert html == playable_page(trisolve.loads(puzzle.to_toml()))


@pytest.mark.parametrize(
    ("name", "unique"),
    [
        ("tiling medium", True),
        ("no clues", True),
        ("raw rule", True),
        ("two solutions", False),
        ("score", False),
    ],
)
def test_a_page_knows_whether_its_answer_is_the_only_one(name, unique):
    assert data_in(playable_page(sample(name)))["unique"] is unique


def test_the_mirror_image_of_an_answer_is_another_answer():
    puzzle = typed('kind = "tiling"\npieces = ["I3", "T1"]\nboard = "triangle:2"')
    assert trisolve.count(puzzle).distinct == 1
    assert not data_in(playable_page(puzzle))["unique"]


def test_a_puzzle_too_hard_to_explain_still_has_its_answer(monkeypatch):
    def too_hard(*_, **__):
        raise GaveUp("the time limit ran out")

    monkeypatch.setattr("trisolve.web.answers.deductions", too_hard)
    data = data_in(playable_page(sample("hex kids")))
    assert data["steps"] == [] and len(data["answer"]) == len(sample("hex kids").problem.cells)


def test_only_a_typed_puzzle_can_run_out_of_cpu_time(monkeypatch):
    generated = trisolve.generate("hex", "easy", seed=1)
    monkeypatch.setattr("trisolve.web.answers._CPU_SECONDS", 0)
    # With a second between looks at the clock, every look is reported.
    monkeypatch.setattr("trisolve.base.deadline.monotonic", count().__next__)
    assert data_in(playable_page(generated))["steps"]
    data = data_in(playable_page(replace(generated, generated={})))
    assert data["answer"] and not data["steps"] and not data["unique"]


def test_a_page_sheds_its_last_steps_to_keep_within_the_limit(monkeypatch):
    puzzle = sample("hex medium")
    monkeypatch.setattr("trisolve.web.page.MAX_BYTES", len(playable_page(puzzle)) - 1_000)
    packed = playable_page(puzzle)
    monkeypatch.setattr("trisolve.web.page.MAX_BYTES", len(packed.encode()) - 1)
    steps, fewer = data_in(packed)["steps"], data_in(playable_page(puzzle))["steps"]
    assert fewer == steps[: len(steps) // 2]
    monkeypatch.setattr("trisolve.web.page.MAX_BYTES", 1_000)
    with pytest.raises(trisolve.BadInput, match="too large"):
        playable_page(puzzle)


def test_a_puzzle_with_no_solution_gets_no_page():
    with pytest.raises(Unsolvable):
        playable_page(typed('kind = "tiling"\npieces = ["D2", "D2"]\nboard = "triangle:2"'))


def test_a_page_is_in_the_current_language():
    entries = {
        "Hint": ["Tipp"],
        "Placed: {piece}.": ["Gelegt: {piece}."],
        "{n} line": ["{n} Reihe", "{n} Reihen"],
    }
    with speaking(Catalogue("de", entries)):
        html = playable_page(sample("zen medium"))
    data = data_in(html)
    assert '<html lang="de">' in html and "Tipp</button>" in html
    assert data["words"]["placed"] == "Gelegt: {piece}."
    assert data["problem"]["lineCounts"][1:3] == ["1 Reihe", "2 Reihen"]


def test_the_script_has_every_word_that_it_asks_for_and_no_other():
    source = script("main.js")
    asked = set(re.findall(r'words\(\s*"(\w+)"', source))
    sides = {site + side for site in ("edge", "point") for side in ("Left", "Right", "Top", "Bottom")}
    mentioned = set(re.findall(r'"(\w+)"', source)) | set(re.findall(r"words\.(\w+)", source)) | sides
    assert asked <= set(script_words()) <= mentioned


def test_the_modules_are_all_used_and_can_share_one_scope():
    modules = sorted(set((FOLDER / "script").rglob("*.js")) - {FOLDER / "script/types.js"})
    defined = r"(?m)^(?:export )?(?:function\*?|const|let) (\w+)"
    names = [name for path in modules for name in re.findall(defined, path.read_text(encoding="utf-8"))]
    assert [name for name, count in Counter(names).items() if count > 1] == []
    joined = script("main.js") + script("site.js")
    assert set(names) <= set(re.findall(defined, joined))
    assert not re.search(r"(?m)^(import|export)\b|</script|<!--", joined)
