import re

import pytest

import trisolve
from paths import ROOT
from printing.proofs import page_texts, with_line


@pytest.mark.parametrize("kind", ["zen", "hex", "tiling"])
def test_where_to_look_is_on_an_earlier_page_than_the_step(tmp_path, kind):
    file = ROOT / "puzzles" / kind / "hard-1.toml"
    pages = page_texts(trisolve.booklet(file, tmp_path / "a.pdf", hints=True, front_matter=False).file)
    first, *later = trisolve.deductions(file)
    [look] = with_line(pages, re.escape(f"To start: {first.look}"))
    [step] = with_line(pages, re.escape(f"To start {first.reason}"))
    assert look < step and f"Hint on page {look}" in pages[0] and f"Step on page {step}" in pages[look - 1]
    steps = " ".join(pages[step - 1 :])
    assert any(
        f"Later on: {each.look}" in pages[look - 1] and f"Later on {each.reason}" in steps
        for each in [first, *later]
        if each.cases > 1
    )
