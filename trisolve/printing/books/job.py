"""The steps from a book as it was asked for to its files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from trisolve.api.generating import checked_seed
from trisolve.api.puzzle import Puzzle
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import about
from trisolve.base.messages import translate
from trisolve.base.text import plural
from trisolve.draw.pdf import to_pdf
from trisolve.draw.sheet import Sheet
from trisolve.printing.books import checks, replacing
from trisolve.printing.books.binding import bind
from trisolve.printing.books.book import Book, Chapter, Printed
from trisolve.printing.books.bookfile import BOOK_FILE, free_path, is_saved_in, saved_files
from trisolve.printing.books.collect import Collector
from trisolve.printing.books.cover import BookCover
from trisolve.printing.books.design import MOST_KEPT, Design
from trisolve.printing.books.drafts import Drafts
from trisolve.printing.books.entries import Entry, Part, entries_in, is_even, teaches
from trisolve.printing.books.examples import Lesson, lesson_for
from trisolve.printing.books.output import Files, Outputs, svg_pages
from trisolve.printing.books.room import check_room, has_room
from trisolve.printing.cards.sheets import Challenge, card_sheets, check_card_room
from trisolve.web.listings import Listing, Section
from trisolve.web.site import site_files


class Job:
    """Setting it up refuses whatever can be refused before any puzzle is read."""

    def __init__(
        self, book: Book, outputs: Outputs, jobs: int, time_limit: float, progress: OnProgress | None
    ) -> None:
        self.book, self.outputs, self.jobs = book, outputs, jobs
        self.time_limit, self.progress = time_limit, progress
        outputs.check_names()
        self.design = Design.of(book)
        self.warnings = checks.check_settings(self.design, outputs)
        self.cover = BookCover(self.design) if outputs.cover else None
        self.warnings += self.cover.warnings if self.cover else []
        self.drafts: Drafts | None = None
        self.files: Files = {}  # to write, unless a different file is in the way
        self.updates: Files = {}  # to write in any case

    def run(self, to_replace: int | None) -> Printed:
        """If the work stops, a note on the exception tells its seed and what was kept."""
        book, outputs = self.book, self.outputs
        generates = any(chapter.generate for chapter in book.chapters)
        if not outputs.force:
            checks.refuse_clashes(self.design, outputs, generates and book.seed is None, bool(to_replace))
        if generates and book.seed is None and book.answers == "only" and not outputs.save:
            self.warnings.append("these answers are to new puzzles; to match a book, give its --seed")
        if generates and outputs.save:
            self.drafts = Drafts(outputs.save, book.seed)
            self.book = replace(book, seed=self.drafts.seed)
        elif generates or to_replace:
            self.book = replace(book, seed=checked_seed(book.seed))
        try:
            # Nothing but the sheets refers to the puzzles now, so their memory is free for making the PDF.
            sheets, printed = self._plan(to_replace)
            outputs.write(self.files | self._pages(sheets, printed.pages), self.updates)
        except BaseException as stop:
            if generates and (note := self._note(isinstance(stop, KeyboardInterrupt))):
                stop.add_note(note)
            raise
        if self.drafts:
            self.drafts.remove()
        return printed

    def _note(self, interrupted: bool) -> str:
        if self.drafts and self.drafts.files:
            kept = f"{plural(len(self.drafts.files), 'finished puzzle')} from seed {self.book.seed}"
            again = " Run the same command again to carry on." if interrupted else ""
            return f"Kept {kept} in {self.drafts.folder}.{again}"
        advice = "" if self.drafts else " With --save DIR, a stopped book carries on."
        return f"The seed was {self.book.seed}.{advice}" if interrupted else ""

    def _plan(self, to_replace: int | None) -> tuple[Iterable[Sheet], Printed]:
        """The sheets that are still to be drawn. All the other files are made here."""
        book, outputs = self.book, self.outputs
        collector = Collector(book, self.jobs, self.progress, self._admit, self.drafts, self._fits)
        self.design = replace(self.design, is_thick=sum(collector.sizes) > MOST_KEPT)
        checks.check_thickness(self.design, collector.sizes, len(collector.taken))
        if to_replace:
            replacing.check_replaceable(book, to_replace, sum(collector.sizes))
        parts, new_file = collector.parts(self.time_limit), None
        self.warnings += collector.warnings
        if to_replace:
            parts, new_file = self._replace(parts, to_replace, collector.taken)
        if outputs.save:
            self.files |= saved_files(book, parts, outputs.save)
            if to_replace and is_saved_in(book, outputs.save):
                self.updates[outputs.save / BOOK_FILE] = self.files.pop(outputs.save / BOOK_FILE)
            outputs.refuse_different(self.files)
        self.warnings += [
            f"{part.title}: the files differ in size or rating, so the set is not even"
            for part in parts
            if book.even and part.chapter.puzzles and not is_even(part.entries)
        ]
        entries, (sheets, sides) = entries_in(parts), self._sheets(parts)
        if self.cover and outputs.cover:
            self.files[outputs.cover] = self.cover.pdf(entries, sides)
        if outputs.site:
            self.updates |= self._site(parts, outputs.site)
        printed = Printed(outputs.out, sides, len(entries), book.seed, self.warnings, book.profile)
        printed.cover, printed.site, printed.replacement = outputs.cover, outputs.site, new_file
        return sheets, printed

    def _replace(
        self, parts: Sequence[Part], number: int, taken: Sequence[Puzzle]
    ) -> tuple[list[Part], Path]:
        """The new parts, and the new puzzle's file. A book that is not saved anew is changed where it is."""
        entries, save = entries_in(parts), self.outputs.save
        file, old = replacing.check_replaceable(self.book, number, len(entries)), entries[number - 1]
        before, after = replacing.text_around(file, old)
        # The folder still has the puzzles that were swapped out before, and they must not come back.
        exclude = [*taken, *replacing.puzzles_beside(file)]
        new = replacing.new_entry(self.book, parts, old, exclude, self.time_limit, self.progress)
        path = free_path(new, save or file.parent)
        if not save:
            self.updates |= {path: new.puzzle.to_toml(), file: f'{before}"{path.name}"{after}'}
        return replacing.with_entry(parts, new), path

    def _fits(self, puzzle: Puzzle) -> bool:
        return self.book.profile == "cards" or has_room(puzzle, self.design)

    def _admit(self, puzzle: Puzzle, chapter: Chapter) -> None:
        if self.book.profile == "cards":
            check_card_room(puzzle, self.design.size, self.design.letters, self.book.per_page)
            return
        if self.book.answers == "only":
            return
        check_room(puzzle, self.design, chapter)
        with about(puzzle.source):
            checks.check_words(self.design, self.outputs, [puzzle.title])

    def _sheets(self, parts: Sequence[Part]) -> tuple[Iterable[Sheet], int]:
        """The sides of the file, drawn as they are asked for, and their number."""
        book, design = self.book, self.design
        if book.profile == "cards":
            cards = [Challenge(e.number, e.puzzle, e.found.level, e.found.moves) for e in entries_in(parts)]
            sheets = card_sheets(cards, design.size, design.letters, book.per_page, book.answers != "none")
            wanted = sheets[1::2] if book.answers == "only" else sheets
            return wanted, len(wanted)
        bound = bind(design, parts, self._lessons(parts))
        self.warnings += bound.warnings
        return bound.sheets(), bound.sides

    def _lessons(self, parts: Sequence[Part]) -> dict[str, Lesson]:
        kinds: dict[str, list[Entry]] = {}
        for entry in entries_in(parts) if teaches(self.book) else ():
            kinds.setdefault(entry.puzzle.kind.name, []).append(entry)
        lessons = {name: lesson_for(entries, self._fits, self.progress) for name, entries in kinds.items()}
        self.warnings += [
            f"{name}: no spare puzzle could be generated, so its rules have no worked example"
            for name, lesson in lessons.items()
            if not lesson.examples
        ]
        return lessons

    def _pages(self, sheets: Iterable[Sheet], sides: int) -> Files:
        def drawn() -> Iterator[Sheet]:
            deadline = Deadline(progress=self.progress)
            for done, sheet in enumerate(sheets):
                deadline.tick(f"Drew {done:,} of {sides:,} pages")
                yield sheet

        book, out = self.book, self.outputs.out
        if not self.outputs.is_pdf:
            return svg_pages(drawn(), sides, out, self.design.letters.font)
        font, title, plain = self.design.letters.font, translate(book.title), book.profile != "screen"
        pdf = to_pdf(
            drawn(), font, title=title, author=book.author, plain=plain, progress=self.progress, count=sides
        )
        return {out: pdf}

    def _site(self, parts: Sequence[Part], folder: Path) -> dict[Path, str]:
        sections = [
            Section(
                part.title, [Listing(e.puzzle, e.name, e.found.level, e.found.moves) for e in part.entries]
            )
            for part in parts
        ]
        return site_files(
            sections,
            folder,
            title=self.book.title,
            jobs=self.jobs,
            time_limit=self.time_limit,
            force=self.outputs.force,
            progress=self.progress,
        )
