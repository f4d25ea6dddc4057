import re
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp

import trisolve
from printing.proofs import page_texts, puzzle
from trisolve.printing.books.codes import checked_url
from trisolve.web.addresses import address_of

FILES = [puzzle(name) for name in ("tiling-small", "zen-crossing-lines", "hex-one-hexagon")]
DOTS = 8  # to a millimetre


def codes(pdf):
    """Each code's text and the width of one module in mm, in reading order."""
    found = []
    for page in pypdfium2.PdfDocument(pdf):
        image = page.render(scale=DOTS * 25.4 / 72, grayscale=True).to_pil()
        read = zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)
        for code in sorted(read, key=lambda c: (c.position.top_left.y // 100, c.position.top_left.x)):
            (left, top), (right, bottom) = (
                (p.x, p.y) for p in (code.position.top_left, code.position.bottom_right)
            )
            module = (right - left) / (17 + 4 * int(code.extra["Version"]))
            quiet = round(4 * module) - 1
            around = image.crop((left - quiet, top - quiet, right + quiet, bottom + quiet))
            around.paste(255, (quiet - 2, quiet - 2, around.width - quiet + 2, around.height - quiet + 2))
            assert around.getextrema()[0] > 240, "something is printed in the quiet zone"
            found.append((code.text, module / DOTS))
    return found


@pytest.mark.parametrize("look", [("--paper", "a5"), ("--per-page", 4, "--theme", "ink")])
def test_each_code_opens_its_puzzles_page(cli, look):
    site = "--site", "site", "--url", "https://example.org/my book/"
    ran = cli(
        "booklet", *FILES, *site, *look, "--no-front-matter", "--answers", "none", "--json", "-o", "a.pdf"
    )
    paths = [address_of(trisolve.load(file)) for file in FILES]
    found = codes("a.pdf")
    assert [text for text, _ in found] == [f"https://example.org/my%20book/{path}" for path in paths]
    assert min(module for _, module in found) >= 0.4
    assert ran.json["site"] == "site" and Path("site/index.html").is_file()
    for number, path in enumerate(paths, 1):
        assert re.search(f"<title>[^<]*Puzzle {number}", Path("site", path).read_text(encoding="utf-8"))


def test_a_saved_book_keeps_its_codes(cli):
    site = "--site", "site", "--url", "http://example.org"
    assert cli("booklet", FILES[0], *site, "--save", "kept", "-o", "a.pdf").code == 0
    assert cli("booklet", "kept", "-o", "b.pdf").code == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes() and "Scan" in page_texts("b.pdf")[1]


@pytest.mark.parametrize(
    "url",
    [
        *("ftp://example.org", "javascript:alert(1)", "file:///site", "example.org", "https://", ""),
        *("https://exa mple.org", "https://example.org:port", "https://me:word@example.org", "https://[::1"),
        *("https://example.org/?a=1", "https://example.org/#top", "https://example.org/a\nb"),
        "https://example.org/" + "a" * 200,
    ],
)
def test_an_address_that_a_phone_could_not_open_is_refused(url):
    with pytest.raises(trisolve.BadInput, match="url"):
        checked_url(url)


def test_an_address_is_written_in_ascii():
    assert checked_url("HTTPS://bücher.example/rätsel") == "https://xn--bcher-kva.example/r%C3%A4tsel/"
    assert checked_url("https://example.org/r%C3%A4tsel/") == "https://example.org/r%C3%A4tsel/"


def test_a_site_with_no_address_is_written_and_the_book_has_no_codes(tmp_path):
    printed = trisolve.booklet(FILES[0], tmp_path / "a.pdf", site=tmp_path / "site", front_matter=False)
    assert (tmp_path / "site" / "index.html").is_file() and not codes(printed.file)
    assert "--url" in printed.warnings[0]
