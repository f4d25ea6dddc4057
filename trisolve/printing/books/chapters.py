"""The pages of puzzles."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from trisolve.base.messages import msg, paragraph
from trisolve.draw.blocks import Block, abreast, space, stack
from trisolve.draw.layout import SceneLayout, compose
from trisolve.draw.sheet import GRIDS, Box, Item, Path, polyline
from trisolve.model.scene import MUTED
from trisolve.printing.books.book import DEFAULT_TITLE
from trisolve.printing.books.codes import qr_code
from trisolve.printing.books.design import NOTE, TEXT, Design
from trisolve.printing.books.entries import Entry, Part, dotted, kinds_of
from trisolve.printing.books.pages import Page, Place, Row, overlaid, spread_out, stacked
from trisolve.printing.books.room import GAP, TooSmall, halves, slot_in, too_small
from trisolve.printing.books.rules import own_rules, shared_rules
from trisolve.web.addresses import address_of

_AIR = 0.02  # the share of a puzzle's height that keeps its picture off the words above
_SIZES = {1: 6.4, 2: 5.6, 4: 4.8, 6: 4.4}  # of a puzzle's number
_MODULES = {1: 0.55, 2: 0.5, 4: 0.42, 6: 0.42}  # of its QR code, in mm
_TALLEST_OPENING = 0.28  # the share of a page that a heading and its text may take from the puzzles

Rules = Mapping[str, Sequence[str]]


class ChapterPages:
    """`taught` has each kind's sentences on its how-to-play page."""

    def __init__(self, design: Design, part: Part, taught: Rules) -> None:
        self.design, self.book, self.part, self.taught = design, design.book, part, taught
        self.per_page = self.book.per_page_in(part.chapter)
        self.mixed = len(kinds_of(part.entries)) > 1
        self.handed_out = self.book.worksheet or not self.book.front_matter  # so each page needs its rules
        self.warnings: list[str] = []

    def pages(self, number: int) -> list[Page]:
        """`number` is the chapter's, or 0 if it is the only one."""
        pages, start = self._opening(number)
        while start < len(self.part.entries):
            more, count = self._fullest(start, None)
            pages, start = pages + more, start + count
        return pages

    def class_sheets(self, first: int) -> list[Page]:
        """Numbered from `first`. All have the same heading, and the same number of puzzles."""
        book, part, pages = self.book, self.part, []
        title, under = (part.title, "") if book.title is DEFAULT_TITLE else (book.title, part.chapter.title)
        for sheet, start in enumerate(range(0, len(part.entries), self.per_page), first):
            name, entry = msg("Sheet {number}", number=sheet), part.entries[start]
            kicker = dotted("" if entry.is_sheet else name, book.author, book.subtitle, under)
            heading = stacked(self._with_text(self.design.heading(kicker, title, name, with_logo=True)))
            foot = entry.puzzle.heading().footer if self.per_page == 1 else part.title
            pages += [page._replace(section=foot) for page in self._pages_at(start, self.per_page, heading)]
        return pages

    def _opening(self, number: int) -> tuple[list[Page], int]:
        """The heading's pages, and how many puzzles are on them."""
        book, design, title = self.book, self.design, self.part.title
        kicker = msg("Chapter {number}", number=number) if number else ""
        if is_first_page := not book.front_matter and number <= 1:
            kicker = dotted("" if book.title is DEFAULT_TITLE else book.title, book.author, kicker)
        rows = self._with_text(design.heading(kicker, title, with_logo=is_first_page))
        if not self.part.chapter.text or stacked(rows).height < _TALLEST_OPENING * design.body.height:
            with suppress(TooSmall):
                return self._fullest(0, stacked(rows))
        return design.pour(title, rows), 0

    def _with_text(self, heading: Block) -> list[Row]:
        return [Row(heading), *self.design.prose(self.part.chapter.text, 3 * self.design.letters.scale)]

    def _fullest(self, start: int, heading: Block | None) -> tuple[list[Page], int]:
        """The page with as many of the next puzzles as leave each large enough, and its number of places."""
        for per_page in (count for count in reversed(GRIDS) if count <= self.per_page):
            with suppress(TooSmall):
                pages = self._pages_at(start, per_page, heading)
                break
        else:
            raise too_small(self.part.entries[start].puzzle, self.design)
        left = len(self.part.entries) - start
        if per_page < min(self.per_page, left) and not heading and not self.warnings:
            cause = f"some puzzles would be too small at {self.per_page} to a page, so their pages have fewer"
            self.warnings.append(f"{self.part.title}: {cause}")
        return pages, per_page

    def _pages_at(self, start: int, per_page: int, heading: Block | None) -> list[Page]:
        """One page or, for a puzzle in large print that needs them, two that face each other."""
        try:
            return [self._page(start, per_page, heading)]
        except TooSmall:
            if per_page > 1 or not self.book.large_print:
                raise
        entry, body = self.part.entries[start], self.design.body
        board, trays = halves(self.design.layout_of(entry.puzzle))
        title = self._title(msg("{name}, continued", name=entry.name), None, body.width, 1)
        second = Page([Row(self._puzzle(entry, trays, body, [title]))], self.part.title)
        return [self._page(start, per_page, heading, board)._replace(on_left=True), second]

    def _page(
        self, start: int, per_page: int, heading: Block | None, half: SceneLayout | None = None
    ) -> Page:
        (across, down), gap = GRIDS[per_page], GAP * self.design.letters.scale
        entries = self.part.entries[start : start + per_page]
        known = shared_rules(entry.puzzle for entry in entries) if self.handed_out else self.taught
        head = self._page_head(entries, heading, known)
        slot, blocks = slot_in(self.design, across, down, head.height), []
        for entry in entries:
            heads = self._heads(entry, slot.width, known, per_page)
            blocks.append(self._puzzle(entry, half, slot, heads))
        rows = [Row(head, 0, [("puzzle", entry.number) for entry in entries])]
        rows += [
            Row(abreast(blocks[first : first + across], across, gap), gap if first else 0)
            for first in range(0, len(blocks), across)
        ]
        return Page(rows, self.part.title)

    def _page_head(self, entries: Sequence[Entry], heading: Block | None, known: Rules) -> Block:
        letters, width = self.design.letters, self.design.body.width
        blocks = [_name_and_date(self.design), letters.space(6)] if self.book.worksheet else []
        blocks += [heading, letters.space(5)] if heading else []
        kinds = {entry.puzzle.kind.name: entry.puzzle.kind.title for entry in entries}
        for name, title in kinds.items() if self.handed_out else ():
            if rules := paragraph(*known[name]):
                words = msg("{kind}: {rules}", kind=title, rules=rules) if len(kinds) > 1 else rules
                blocks += [letters.paragraph(words, width, NOTE), letters.space(4)]
        return stack(*blocks)

    def _puzzle(self, entry: Entry, half: SceneLayout | None, slot: Box, heads: Sequence[Block]) -> Block:
        """Where room is short, the air round the picture goes first, and then the longer of the `heads`."""
        theme, foot = self.design.letters.theme, self._references(entry, slot.width)

        def build() -> SceneLayout:
            return half or self.design.layout_of(entry.puzzle)

        layout = build()  # and again when it is drawn, so that a thick book need not keep it
        for air, head in ((_AIR * slot.height, heads[0]), *((0, head) for head in heads)):
            room = slot.inset(top=head.height + air, bottom=foot.height + air / 2)
            if layout.fits(room, self.design.strict or air > 0):
                picture = Block(0, room.height, lambda box: compose(build(), box, theme).items)
                return stack(head, space(air), picture, space(air / 2), foot)
        raise too_small(entry.puzzle, self.design)

    def _heads(self, entry: Entry, width: float, known: Rules, per_page: int) -> list[Block]:
        """What goes over a puzzle: with a reminder of the goal if that is wanted, and then without."""
        letters, puzzle, url = self.design.letters, entry.puzzle, self.book.url
        code = qr_code(url + address_of(puzzle), _MODULES[per_page]) if url else space()
        indent = code.width + 1.5 if url else 0
        width -= indent
        names = dotted(puzzle.kind.title if self.mixed else "", puzzle.title)
        top = stack(
            self._title(entry.name, entry.found.level, width, per_page),
            letters.title(names, width, (TEXT, NOTE), 6, MUTED),
            letters.space(1 if names else 0),
        )

        def head(with_goal: bool) -> Block:
            rules = own_rules(puzzle, known[puzzle.kind.name], with_goal)
            words = stack(top, letters.paragraph(rules, width, TEXT if per_page == 1 else NOTE))
            narrowed = words._replace(fill=lambda box: words.fill(box.inset(right=indent)))
            return overlaid(stack(narrowed, letters.space(2.5)), code)

        return [head(True), head(False)] if per_page < 4 and not self.handed_out else [head(False)]

    def _title(self, name: str, level: str | None, width: float, per_page: int) -> Block:
        letters = self.design.letters
        line = spread_out(self.design.label(name, _SIZES[per_page]), letters.badge(level, NOTE), width, 1)
        return stack(line, letters.space(2), letters.rule(), letters.space(1.2))

    def _references(self, entry: Entry, width: float) -> Block:
        book, design = self.book, self.design
        if book.even or not (book.hints or book.answers == "back"):
            return space()
        hint = answer = space()
        if book.hints:
            hint = design.reference(
                lambda n: msg("Hint on page {page}", page=n), ("look", entry.number), "start"
            )
        if book.answers == "back":
            place: Place = "answer", entry.number
            answer = design.reference(lambda n: msg("Answer on page {page}", page=n), place, "end")
        return stack(design.letters.space(2.5), spread_out(hint, answer, width, 1))


def _name_and_date(design: Design) -> Block:
    # Translators: the start of a line for a pupil's own name.
    fields = (design.label(msg("Name"), TEXT), 0, 0.6), (design.label(msg("Date"), TEXT), 0.64, 1)

    def fill(box: Box) -> Iterator[Item]:
        for label, start, end in fields:
            left = box.x + start * box.width
            yield from label.fill(box._replace(x=left))
            ends = left + label.width + 2, box.x + end * box.width
            yield Path(polyline((x, box.bottom + 0.4) for x in ends), None, design.letters.colour(MUTED))

    return Block(0, 6, fill)
