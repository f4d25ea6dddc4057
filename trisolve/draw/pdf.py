"""Sheets as PDF and PNG, made from their SVG. This is the only module that knows typst."""

import json
import re
import shutil
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, Literal

from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import BadInput
from trisolve.base.messages import current_catalogue, translate
from trisolve.base.text import printable
from trisolve.draw.fonts import FONT_FOLDER, Font, check_glyphs
from trisolve.draw.sheet import Bookmark, Link, Sheet, Text, texts
from trisolve.draw.svg import to_svg

PNG_PPI = 200

# Users' text reaches this as data, never as markup.
_TEMPLATE = b"""
#let book = json(bytes(sys.inputs.book))
#set document(title: book.title, author: book.authors, date: none)
#set text(lang: book.language)
#show heading: none
#for sheet in book.sheets {
  page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0mm, {
    for (title, depth) in sheet.bookmarks { heading(level: depth, title) }
    place(image(sheet.file, width: 100%, height: 100%))
    for ((x, y, width, height), target) in sheet.links {
      let area = box(width: width * 1mm, height: height * 1mm)
      place(dx: x * 1mm, dy: y * 1mm, link((page: target, x: 0pt, y: 0pt), area))
    }
  })
}
"""
_METADATA = re.compile(rb"/(?:Metadata|Info) \d+ 0 R")


def to_pdf(
    sheets: Iterable[Sheet],
    font: Font | None = None,
    *,
    title: str = "",
    author: str = "",
    plain: bool = False,
    progress: OnProgress | None = None,
) -> bytes:
    """A vector PDF at true size. A `plain` one has no links, bookmarks or metadata, which printers refuse."""
    if not plain:
        return _compile(sheets, font, "pdf", title, author, progress)
    bare = (s._replace(items=[i for i in s.items if not isinstance(i, Link | Bookmark)]) for s in sheets)
    pdf = _compile(bare, font, "pdf", progress=progress)
    # Typst always signs its work. Spaces in place of the two references leave every offset as it was.
    catalogue = pdf.rindex(b"/Type/Catalog")
    return pdf[:catalogue] + _METADATA.sub(lambda match: b" " * len(match[0]), pdf[catalogue:])


def to_png(sheet: Sheet, font: Font | None = None) -> bytes:
    return _compile([sheet], font, "png")


def _compile(
    sheets: Iterable[Sheet],
    font: Font | None,
    form: Literal["pdf", "png"],
    title: str = "",
    author: str = "",
    progress: OnProgress | None = None,
) -> bytes:
    try:
        with TemporaryDirectory(prefix="trisolve-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            fonts = _fonts(font, folder)
            font = font._replace(family=_family(fonts)) if font else None
            book = {
                "title": printable(translate(title)) or None,
                "language": _language(),
                "authors": [printable(author)] if author else [],
                "sheets": [_filed(sheet, font, folder / f"{n}.svg") for n, sheet in enumerate(sheets)],
            }
            (folder / "book.typ").write_bytes(_TEMPLATE)
            inputs = {"book": json.dumps(book)}
            return _run_typst(folder / "book.typ", progress, font_paths=fonts, format=form, sys_inputs=inputs)
    except OSError as error:
        raise BadInput(f"cannot write to the temporary folder: {str(error.strerror).lower()}") from None


def _language() -> str:
    """The current language's code, without its region. `und` is the code for an unknown one."""
    code = re.split("[-_@.]", current_catalogue().locale)[0].lower()
    return code if re.fullmatch("[a-z]{2,3}", code) else "und"


def _fonts(font: Font | None, folder: Path) -> Any:
    """Only our fonts and the user's, so that the bytes don't depend on the machine."""
    import typst

    for file in FONT_FOLDER.glob("*.otf"):
        # Inter would print `->` as an arrow, and SVG text here cannot switch that feature off. Hide its tag.
        (folder / file.name).write_bytes(file.read_bytes().replace(b"calt", b"calu"))
    if font:
        shutil.copyfile(font.path, folder / "own.otf")
    return typst.Fonts(False, False, [str(folder)])


def _family(fonts: Any) -> str:
    """What typst calls the user's font, which is not always what the font calls itself."""
    own = [face.family for face in fonts.fonts() if Path(face.path).stem == "own"]
    if not own:
        raise BadInput("a PDF cannot hold this font; give --font another one")
    return str(own[0])


def _filed(sheet: Sheet, font: Font | None, file: Path) -> dict[str, Any]:
    check_glyphs((text.text for text in texts(sheet.items)), font)
    if font:
        items = [
            i._replace(family=font.family) if isinstance(i, Text) and i.family else i for i in sheet.items
        ]
        sheet = sheet._replace(items=items)
    file.write_bytes(to_svg(sheet).encode())
    return {
        "file": file.name,
        "width": sheet.width,
        "height": sheet.height,
        "links": [item for item in sheet.items if isinstance(item, Link)],
        "bookmarks": [
            (printable(translate(i.title)), i.depth) for i in sheet.items if isinstance(i, Bookmark)
        ],
    }


def _run_typst(source: Path, progress: OnProgress | None, **options: Any) -> bytes:
    """Typst runs in a thread of its own, so that this one can show progress and hear Ctrl-C."""
    import typst

    result: Future[bytes] = Future()

    def work() -> None:
        try:
            result.set_result(typst.compile(str(source), ppi=PNG_PPI, pdf_tags=False, **options))
        except BaseException as error:
            result.set_exception(error)

    thread, deadline = Thread(target=work, daemon=True), Deadline(progress=progress)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
        deadline.tick("Making the PDF")
    return result.result()
