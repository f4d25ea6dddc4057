"""What can be refused, or warned of, before the long work starts."""

from collections.abc import Iterable, Sequence
from math import ceil

from trisolve.base.errors import BadInput
from trisolve.base.messages import translate
from trisolve.draw.fonts import check_glyphs
from trisolve.draw.themes import brightness
from trisolve.files.writing import check_vacant
from trisolve.printing.books import kdp
from trisolve.printing.books.answers import most_answers
from trisolve.printing.books.binding import sheet_size
from trisolve.printing.books.book import DEFAULT_TITLE
from trisolve.printing.books.bookfile import BOOK_FILE, is_saved_in, may_be_saved
from trisolve.printing.books.design import Design
from trisolve.printing.books.front import copyright_page, own_pages, title_page
from trisolve.printing.books.hints import most_hints
from trisolve.printing.books.output import Outputs, may_be_printed, old_pages
from trisolve.web.site import check_site

_PALEST_ACCENT = 190  # of 255 for white


def check_settings(design: Design, outputs: Outputs) -> list[str]:
    """Refuse settings that cannot go together, and words that cannot be printed. Returns warnings."""
    book = design.book
    if not book.front_matter and (book.copyright or (book.subtitle and not (outputs.cover or book.even))):
        raise BadInput("a subtitle or a copyright notice needs the front matter, which is switched off")
    if outputs.cover and book.profile in ("fold", "cards"):
        raise BadInput(
            f"--cover wraps round a spine, and the {book.profile} profile has none; use --profile kdp"
        )
    if outputs.site and book.url and book.profile == "cards":
        raise BadInput("cards have no room for QR codes; leave out --url")
    own = [text for chapter in book.chapters for text in (chapter.title, chapter.text)]
    own += [text for page in book.pages for text in (page.title, page.text)]
    own += [symbol for symbol in design.letters.theme.symbols if isinstance(symbol, str)]
    check_words(
        design, outputs, [DEFAULT_TITLE, book.title, book.subtitle, book.author, book.copyright, *own]
    )
    if book.front_matter and book.profile != "cards":
        title_page(design, ())
        copyright_page(design)
    warnings = []
    if outputs.site and not book.url and book.profile != "cards":
        warnings.append("the book has no QR codes; for those, give --url BASE, the address of its site")
    if book.accent and brightness(book.accent) > _PALEST_ACCENT:
        warnings.append(f"the accent {book.accent} is so pale that words in it will be hard to read")
    return warnings


def check_words(design: Design, outputs: Outputs, texts: Iterable[str]) -> None:
    if outputs.is_pdf:  # an SVG's viewer finds fonts of its own
        check_glyphs((line for text in texts for line in translate(text).splitlines()), design.letters.font)


def refuse_clashes(design: Design, outputs: Outputs, draws_seed: bool, replaces: bool) -> None:
    """Only the same bytes may be in the way, and new puzzles or other settings cannot give those."""
    book, is_new = design.book, draws_seed or replaces
    title = translate(book.title) if book.profile == "screen" else None
    for path in [outputs.out] if outputs.is_pdf else old_pages(outputs.out):
        if is_new or (outputs.is_pdf and not may_be_printed(path, sheet_size(design), title)):
            check_vacant(path)
    if outputs.cover and (is_new or not may_be_printed(outputs.cover, None, None)):
        check_vacant(outputs.cover)
    if outputs.save and not (replaces and is_saved_in(book, outputs.save)):
        saved = outputs.save / BOOK_FILE
        if is_new or not may_be_saved(book, saved):
            check_vacant(saved)
    if outputs.site:
        check_site(outputs.site, force=False)


def check_thickness(design: Design, sizes: Sequence[int], excluded: int) -> None:
    """Refuse a book for KDP if even the fewest pages that its chapters' `sizes` could take are too many."""
    book = design.book
    if book.profile != "kdp":
        return
    files = sum(size for size, chapter in zip(sizes, book.chapters, strict=True) if chapter.puzzles)
    doubtful = min(files, excluded)  # these may be left out
    pages = 0 if book.answers == "none" else ceil((sum(sizes) - doubtful) / most_answers(design))
    if book.answers != "only":
        pages += sum(ceil(size / book.per_page_in(c)) for size, c in zip(sizes, book.chapters, strict=True))
        pages += sum(len(own_pages(design, page, 0)) for page in book.pages) - doubtful
        pages += 4 if book.front_matter else 0  # the title, its back, the contents and a lesson
    if book.hints:
        pages += ceil((sum(sizes) - doubtful) / most_hints(design))
    kdp.check_thickness(pages, design.size, book.stock)
