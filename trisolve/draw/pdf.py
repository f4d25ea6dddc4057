"""Sheets as PDF and PNG, made from their SVG. This is the only module that knows typst."""

import json
import re
import shutil
import struct
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from zlib import crc32

from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import BadInput
from trisolve.base.messages import current_catalogue, translate
from trisolve.draw.fonts import FONT_FOLDER, Font, check_glyphs, shown
from trisolve.draw.sheet import INCH, Bookmark, Link, Sheet, Text, texts
from trisolve.draw.svg import plain_svg

PNG_PPI = 200
_PNG_SIDE = 6000  # the most pixels, however large the paper
_PNG_HEAD = 33  # the bytes of its signature and its first chunk
WHOLE_PAGES = 300  # a longer PDF is made in parts
PART_PAGES = 30
_RUNS_KEPT = 10  # typst's cache has what it made in its last so many runs
_AHEAD_PAGES = WHOLE_PAGES // (_RUNS_KEPT - 2)  # to lay out in one run, so that the cache keeps them all

# Users' text reaches this as data, never as markup.
_TEMPLATE = b"""
#let book = json(bytes(sys.inputs.book))
#set document(title: book.title, author: book.authors, date: none)
#set text(lang: book.language)
#show heading: none
#for sheet in book.sheets {
  page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0mm, {
    for (title, depth) in sheet.bookmarks { heading(level: depth, title) }
    place(image(sheet.file, width: 100%, height: 100%, fit: "stretch"))
    for ((x, y, width, height), target) in sheet.links {
      let area = box(width: width * 1mm, height: height * 1mm)
      let address = if type(target) == str { target } else { (page: target, x: 0pt, y: 0pt) }
      place(dx: x * 1mm, dy: y * 1mm, link(address, area))
    }
  })
}
"""
_METADATA = re.compile(rb"/(?:Metadata|Info) (\d+) 0 R")


def to_pdf(
    sheets: Iterable[Sheet],
    font: Font | None = None,
    *,
    title: str = "",
    author: str = "",
    plain: bool = False,
    progress: OnProgress | None = None,
    count: int = 0,
) -> bytes:
    """A vector PDF at true size. A `plain` one has no links, bookmarks or metadata, which printers refuse.

    Given the `count` of sheets that are drawn as they are asked for, typst starts while the rest are drawn.
    """
    if plain:
        sheets = (
            s._replace(items=[i for i in s.items if not isinstance(i, Link | Bookmark)]) for s in sheets
        )
        title = author = ""
    with _typesetter(font, progress) as typesetter:
        pages = typesetter.pages(sheets, ahead=0 < count <= WHOLE_PAGES)
        if len(pages) <= WHOLE_PAGES:
            pdf = typesetter.compile(pages, title, author, format="pdf")
            return _without_metadata(pdf) if plain else pdf
        from trisolve.draw.joining import PAGE_LINK, joined

        bookmarks = [page["bookmarks"] for page in pages]
        for page in pages:
            links = [(box, to if isinstance(to, str) else f"{PAGE_LINK}{to}") for box, to in page["links"]]
            page.update(links=links, bookmarks=[])
        parts = (pages[start : start + PART_PAGES] for start in range(0, len(pages), PART_PAGES))
        return joined((typesetter.part(part, title, author) for part in parts), bookmarks, plain)


def to_png(sheet: Sheet, font: Font | None = None, ppi: float | None = None) -> bytes:
    """The file states its `ppi`, so that it is placed at true size."""
    ppi = ppi or min(PNG_PPI, _PNG_SIDE * INCH / max(sheet.width, sheet.height))
    with _typesetter(font, None) as typesetter:
        png = typesetter.compile(typesetter.pages([sheet]), format="png", ppi=ppi)
    if b"pHYs" in png[:100]:
        return png
    per_metre = round(1000 * ppi / INCH)
    density = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return png[:_PNG_HEAD] + struct.pack(">I13sI", 9, density, crc32(density)) + png[_PNG_HEAD:]


def _without_metadata(pdf: bytes) -> bytes:
    """Typst always signs its work. Spaces in place of what is taken out leave every offset as it was."""
    catalogue = pdf.rindex(b"/Type/Catalog")
    head, tail = pdf[:catalogue], pdf[catalogue:]
    for number in _METADATA.findall(tail):
        start = head.rindex(opening := b"\n%b 0 obj\n" % number) + len(opening)
        end = head.index(b"\nendobj", start)
        head = head[:start] + b"<<>>".ljust(end - start) + head[end:]
    return head + _METADATA.sub(lambda match: b" " * len(match[0]), tail)


@contextmanager
def _typesetter(font: Font | None, progress: OnProgress | None) -> Iterator["_Typesetter"]:
    try:
        with TemporaryDirectory(prefix="trisolve-", ignore_cleanup_errors=True) as folder:
            yield _Typesetter(Path(folder), font, progress)
    except OSError as error:
        raise BadInput(f"cannot write to the temporary folder: {str(error.strerror).lower()}") from None


class _Typesetter:
    """Typst with only our fonts and the user's, so that the bytes don't depend on the machine."""

    def __init__(self, folder: Path, font: Font | None, progress: OnProgress | None) -> None:
        import typst

        for file in FONT_FOLDER.glob("*.otf"):
            # Inter's substitutions print `->` as an arrow and double the time. Hide their table.
            (folder / file.name).write_bytes(file.read_bytes().replace(b"GSUB", b"GSUA", 1))
        if font:
            shutil.copyfile(font.path, folder / "own.otf")
        (folder / "book.typ").write_bytes(_TEMPLATE)
        self.template = str(folder / "book.typ")
        self.folder, self.deadline = folder, Deadline(progress=progress)
        self.fonts = typst.Fonts(False, False, [str(folder)])
        self.font = font._replace(family=self._own_family()) if font else None

    def _own_family(self) -> str:
        """What typst calls the user's font, which is not always what the font calls itself."""
        own = [face.family for face in self.fonts.fonts() if Path(face.path or "").stem == "own"]
        if not own:
            raise BadInput("a PDF cannot hold this font; give --font another one")
        return str(own[0])

    def pages(self, sheets: Iterable[Sheet], ahead: bool = False) -> list[dict[str, Any]]:
        """With `ahead`, another thread has typst read them as they come, which only fills its cache."""
        pages: list[dict[str, Any]] = []
        lines: dict[str, None] = {}
        with ThreadPoolExecutor(1) as thread:
            for sheet in sheets:
                lines |= dict.fromkeys(translate(text.text) for text in texts(sheet.items))
                pages.append(self._page(sheet, len(pages)))
                if ahead and len(pages) % _AHEAD_PAGES == 0:
                    thread.submit(self._read_ahead, pages[-_AHEAD_PAGES:])
            thread.shutdown(cancel_futures=True)
        check_glyphs(lines, self.font)
        return pages

    def _read_ahead(self, pages: Sequence[dict[str, Any]]) -> None:
        """A query lays the pages out and writes nothing. Their links could lead to pages not yet drawn."""
        import typst

        typst.query(self.template, "<none>", **self._inputs([page | {"links": []} for page in pages]))

    def _page(self, sheet: Sheet, number: int) -> dict[str, Any]:
        """Write the sheet's SVG, and return what the template needs to know of it."""
        items = sheet.items
        if font := self.font:
            items = [i._replace(family=font.family) if isinstance(i, Text) and i.family else i for i in items]
        svg = plain_svg(sheet._replace(items=items), "Inter")  # typst would look up every fallback, each time
        (self.folder / f"{number}.svg").write_bytes(svg.encode())
        return {
            "file": f"{number}.svg",
            "width": sheet.width * sheet.zoom,
            "height": sheet.height * sheet.zoom,
            "links": [item for item in items if isinstance(item, Link)],
            "bookmarks": [Bookmark(shown(i.title), i.depth) for i in items if isinstance(i, Bookmark)],
        }

    def _inputs(self, pages: Sequence[dict[str, Any]], title: str = "", author: str = "") -> dict[str, Any]:
        authors = [shown(author)] if author else []
        book = {"title": shown(title) or None, "authors": authors, "language": _language(), "sheets": pages}
        return {"font_paths": self.fonts, "sys_inputs": {"book": json.dumps(book)}}

    def part(self, pages: Sequence[dict[str, Any]], title: str, author: str) -> bytes:
        """Some of a long PDF. Empty runs then push it out of typst's cache, which would fill the memory."""
        import typst

        pdf = self.compile(pages, title, author, format="pdf")
        for _ in range(_RUNS_KEPT + 1):
            typst.compile(b"", format="pdf", font_paths=self.fonts)
        return pdf

    def compile(
        self, pages: Sequence[dict[str, Any]], title: str = "", author: str = "", **options: Any
    ) -> bytes:
        """Typst runs in a thread of its own, so that this one can show progress and hear Ctrl-C."""
        import typst

        options |= self._inputs(pages, title, author)
        result: Future[bytes] = Future()

        def work() -> None:
            try:
                result.set_result(typst.compile(self.template, pdf_tags=False, **options))
            except BaseException as error:
                result.set_exception(error)

        thread = Thread(target=work, daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(0.1)
            self.deadline.tick("Making the PDF")
        return result.result()


def _language() -> str:
    """The current language's code, without its region. `und` is the code for an unknown one."""
    code = re.split("[-_@.]", current_catalogue().locale)[0].lower()
    return code if re.fullmatch("[a-z]{2,3}", code) else "und"
