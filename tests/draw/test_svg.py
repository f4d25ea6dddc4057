import re
from io import BytesIO

import typst
from PIL import Image, ImageChops

from printing.proofs import SVG, Proof
from trisolve.base.messages import Catalogue, msg, speaking
from trisolve.draw.pdf import to_png
from trisolve.draw.sheet import Sheet, Text
from trisolve.draw.svg import plain_svg, to_svg

WORDS = [Text(20, 8, "Höh 10", 6, anchor="middle"), Text(38, 2, "B8", 6, bold=True, angle=90, anchor="start")]


def test_an_svg_looks_the_same_with_no_font_at_all(tmp_path):
    sheet = Sheet(50, 14, WORDS)

    def without_fonts(svg):
        (tmp_path / "a.svg").write_text(svg, "utf-8")
        (tmp_path / "a.typ").write_text('#page(width: 50mm, height: 14mm, margin: 0mm, image("a.svg"))')
        fonts = typst.Fonts(False, False, [])
        return typst.compile(str(tmp_path / "a.typ"), font_paths=fonts, format="png", ppi=200)

    def differing(one, other):
        difference = ImageChops.difference(*(Image.open(BytesIO(png)).convert("L") for png in (one, other)))
        return sum(difference.histogram()[128:])

    assert differing(to_png(sheet), without_fonts(to_svg(sheet))) < 20
    assert differing(to_png(sheet), without_fonts(plain_svg(sheet))) > 2000


def test_the_words_can_still_be_searched_or_read_aloud():
    assert Proof(to_svg(Sheet(50, 14, WORDS))).words == "Höh 10 B8"
    bare = to_svg(Sheet(50, 14, WORDS), searchable=False)
    assert "<text" not in bare and re.findall('aria-label="(.*?)"', bare) == ["Höh 10", "B8"]


def test_messages_are_translated_and_the_language_is_stated():
    with speaking(Catalogue("de", {"Solution": ["Lösung"]})):
        proof = Proof(to_svg(Sheet(50, 14, [Text(0, 9, msg("Solution"), 4)], msg("Solution"))))
    assert (proof.root.get("lang"), proof.root.find(f"{SVG}title").text, proof.words) == (
        "de",
        "Lösung",
        "Lösung",
    )
