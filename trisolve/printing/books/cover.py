"""A book's wrap-around cover, from its settings and its puzzles."""

from collections.abc import Sequence

from trisolve.draw.pdf import to_pdf
from trisolve.draw.pictures import read_picture
from trisolve.draw.sheet import Picture
from trisolve.printing.books.design import LOGO_PIXELS, Design
from trisolve.printing.books.entries import Entry
from trisolve.printing.books.front import tagline
from trisolve.printing.covers.cover import Jacket, check_cover, cover_sheet, read_cover_image


class BookCover:
    """Setting it up reads the pictures, and refuses a blurb that cannot be printed."""

    def __init__(self, design: Design) -> None:
        book, self.design = design.book, design
        check_cover(book.blurb, design.size, design.letters)
        self.image: Picture | None = None
        self.warnings: list[str] = []
        if book.cover_image:
            self.image, self.warnings = read_cover_image(book.cover_image, design.size)
        # The pages may have it in grey.
        self.logo = read_picture(book.logo, most_pixels=LOGO_PIXELS) if book.logo else None
        if book.profile != "kdp":
            self.warnings.append("the cover is for KDP, and the pages need --profile kdp to go with it")

    def pdf(self, entries: Sequence[Entry], pages: int) -> bytes:
        book, letters = self.design.book, self.design.letters
        solved = [(entry.puzzle, entry.found.moves) for entry in entries]
        words = book.title, book.subtitle, book.author, book.blurb, tagline(entries)
        jacket = Jacket(*words, solved, self.image, self.logo, book.accent)
        return to_pdf(
            [cover_sheet(jacket, self.design.size, pages, book.stock, letters)], letters.font, plain=True
        )
