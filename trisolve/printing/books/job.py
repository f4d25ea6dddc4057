"""The steps from a book as it was asked for to its files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from trisolve.api.puzzle import Puzzle
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import BadInput, about
from trisolve.base.rng import fresh_seed
from trisolve.base.text import plural
from trisolve.draw.fonts import check_glyphs, read_font
from trisolve.draw.pdf import to_pdf
from trisolve.draw.sheet import Sheet
from trisolve.files.writing import check_vacant, check_writable, holds, save_files
from trisolve.printing.books.binding import Bound, bind, sheet_size
from trisolve.printing.books.book import Book, Chapter, Printed
from trisolve.printing.books.bookfile import BOOK_FILE, may_be_saved, saved_files
from trisolve.printing.books.chapters import check_room
from trisolve.printing.books.collect import Gathering
from trisolve.printing.books.entries import Entry, Part
from trisolve.printing.books.lessons import Lesson, lesson_for
from trisolve.printing.books.output import Files, is_pdf, may_be_printed, old_pages, svg_pages
from trisolve.printing.books.pages import KDP_PAGES, Design


class Job:
    """Setting it up refuses whatever can be refused before any puzzle is solved or generated."""

    def __init__(
        self, book: Book, out: Path, save: Path | None, force: bool, progress: OnProgress | None
    ) -> None:
        self.out, self.save, self.force, self.progress = out, save, force, progress
        self.pdf, self.font = is_pdf(out), read_font(book.font)
        if save:
            check_writable(save, folder=True)
        generates = any(chapter.generate for chapter in book.chapters)
        seed = fresh_seed() if book.seed is None else book.seed
        self.drawn = generates and book.seed is None
        self.book = replace(book, seed=seed if generates else book.seed)
        self.design = Design.of(book, self.font)
        if not force:
            self._refuse_clashes()
        self._check_words(book.title, book.subtitle, book.author, *book.copyright.splitlines())
        self._check_words(*(chapter.title for chapter in book.chapters))
        if not book.front_matter and (book.subtitle or book.copyright):
            raise BadInput("a subtitle or a copyright notice needs the front matter, which is switched off")

    def _refuse_clashes(self) -> None:
        """Only the same bytes may be in the way, and new puzzles or other settings cannot give those."""
        book, saved = self.book, self.save and self.save / BOOK_FILE
        title = book.title if book.profile == "screen" else None
        size = sheet_size(book, self.design)
        for path in [self.out] if self.pdf else old_pages(self.out):
            if self.drawn or (self.pdf and not may_be_printed(path, size, title)):
                check_vacant(path)
        if saved and (self.drawn or not may_be_saved(book, saved)):
            check_vacant(saved)

    def run(self, jobs: int, time_limit: float) -> Printed:
        book = self.book
        gathering = Gathering(book, self._admit, jobs, time_limit, self.progress)
        parts = gathering.parts()
        saved = saved_files(book, parts, self.save) if self.save else {}
        for path, content in () if self.force else saved.items():
            if path.is_file() and not holds(path, content):
                check_vacant(path)
        lessons = self._lessons(parts)
        warnings = gathering.warnings + [
            f"{name}: no spare puzzle could be generated, so its rules have no worked example"
            for name, lesson in lessons.items()
            if not lesson.example
        ]
        if self.drawn and book.answers == "only" and not self.save:
            warnings.append("these answers are to new puzzles; to match a book, give its --seed")
        bound = bind(book, self.font, parts, lessons)
        if book.profile == "kdp" and len(bound.pages) - bound.padding < KDP_PAGES[0]:
            filling = plural(bound.padding, "page")
            warnings.append(f"KDP needs {KDP_PAGES[0]} pages, so the book ends with {filling} of grid paper")
        self._write(self._pages(bound) | saved)
        return Printed(self.out, bound.sides, parts[-1].entries[-1].number, book.seed, warnings, book.profile)

    def _check_words(self, *lines: str) -> None:
        if self.pdf:  # an SVG's viewer finds fonts of its own
            check_glyphs(lines, self.font)

    def _admit(self, puzzle: Puzzle, chapter: Chapter) -> None:
        if self.book.answers == "only":
            return
        check_room(puzzle, self.design, chapter.per_page or self.book.per_page, bool(chapter.per_page))
        with about(puzzle.source):
            self._check_words(puzzle.title)

    def _lessons(self, parts: Sequence[Part]) -> dict[str, Lesson]:
        kinds: dict[str, list[Entry]] = {}
        if self.book.front_matter and self.book.answers != "only":
            for entry in (entry for part in parts for entry in part.entries):
                kinds.setdefault(entry.puzzle.kind.name, []).append(entry)
        return {name: lesson_for(entries, self.progress) for name, entries in kinds.items()}

    def _pages(self, bound: Bound) -> Files:
        def sheets() -> Iterator[Sheet]:
            deadline = Deadline(progress=self.progress)
            for done, sheet in enumerate(bound.sheets()):
                deadline.tick(f"Drew {done:,} of {bound.sides:,} pages")
                yield sheet

        if not self.pdf:
            return svg_pages(sheets(), bound.sides, self.out)
        title, author, plain = self.book.title, self.book.author, self.book.profile != "screen"
        pdf = to_pdf(sheets(), self.font, title=title, author=author, plain=plain, progress=self.progress)
        return {self.out: pdf}

    def _write(self, files: Files) -> None:
        """The last pages of an older, longer book must not be left to pass for this one's."""
        stale = [] if self.pdf else [path for path in old_pages(self.out) if path not in files]
        for path in [] if self.force else stale:
            check_vacant(path)
        save_files(files, self.force)
        for path in stale:
            with suppress(OSError):
                path.unlink()
