"""The pages of puzzles."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from trisolve.api.puzzle import Puzzle
from trisolve.base.errors import BadInput
from trisolve.draw.blocks import Block, abreast, space, stack
from trisolve.draw.fonts import text_width
from trisolve.draw.layout import Position, compose
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import PAPERS, Box, Item, Link, Path, polyline
from trisolve.model.scene import MUTED
from trisolve.printing.books.book import GRIDS, Book
from trisolve.printing.books.entries import Entry, Part
from trisolve.printing.books.pages import Design, Page, Row
from trisolve.printing.books.rules import own_rules, shared_rules

_GAP = 9.0  # between puzzles
_AIR = 0.02  # the share of a puzzle's height that keeps its picture off the words above
_SIZES = {1: 6.4, 2: 5.4, 4: 4.6, 6: 4.2}  # of a puzzle's number

Rules = Mapping[str, Sequence[str]]


class TooSmall(BadInput):
    """A puzzle would be printed too small to write in."""


@dataclass(frozen=True)
class Chapters:
    """`taught` has each kind's sentences on its how-to-play page."""

    design: Design
    book: Book
    taught: Rules

    def pages(self, number: int, part: Part) -> list[Page]:
        across, down = GRIDS[part.per_page or self.book.per_page]
        heading = self.design.heading(self._kicker(number), part.title)
        # If the heading leaves too little room, its page has fewer rows of puzzles, or none.
        first, start = Page([Row(heading)], part.title), 0
        for rows in range(down, 0, -1):
            with suppress(TooSmall):
                first, start = self._page(part, 0, rows, heading), across * rows
                break
        rest = range(start, len(part.entries), across * down)
        return [first, *(self._page(part, start, down) for start in rest)]

    def _kicker(self, number: int) -> str:
        """The line over a chapter's title. With no title page, the first names the book and its author."""
        book, words = self.book, [f"Chapter {number}" if number else ""]
        if not book.front_matter and number <= 1:
            words[:0] = ["" if book.title == Book.title else book.title, book.author]
        return " · ".join(filter(None, words))

    def _page(self, part: Part, start: int, down: int, heading: Block | None = None) -> Page:
        per_page, gap = part.per_page or self.book.per_page, _GAP * self.design.letters.scale
        across = GRIDS[per_page][0]
        entries = part.entries[start : start + across * down]
        known = shared_rules(entry.puzzle for entry in entries) if self._handed_out else self.taught
        head = self._page_head(entries, heading, known)
        slot = _slot(self.design, across, down, head.height)
        blocks = [self._puzzle(entry, slot, part, known) for entry in entries]
        rows = [Row(head, 0, [entry.name for entry in entries])]
        rows += [
            Row(abreast(blocks[first : first + across], across, gap), gap if first else 0)
            for first in range(0, len(blocks), across)
        ]
        return Page(rows, part.title)

    @property
    def _handed_out(self) -> bool:
        """Whether each page must stand alone, with all its rules."""
        return self.book.worksheet or not self.book.front_matter

    def _page_head(self, entries: Sequence[Entry], heading: Block | None, known: Rules) -> Block:
        letters, width = self.design.letters, self.design.body.width
        blocks = [_name_and_date(letters), letters.space(6)] if self.book.worksheet else []
        blocks += [heading, letters.space(6)] if heading else []
        if self._handed_out:
            kinds = {entry.puzzle.kind.name: entry.puzzle.kind.title for entry in entries}
            for name, title in kinds.items():
                if rules := " ".join(known[name]):
                    blocks += [
                        letters.paragraph(f"{title}: " * (len(kinds) > 1) + rules, width, 3.3),
                        letters.space(4),
                    ]
        return stack(*blocks)

    def _puzzle(self, entry: Entry, slot: Box, part: Part, known: Rules) -> Block:
        """Where room is short, the air round the picture goes first, and then the reminder of the goal."""
        puzzle, theme = entry.puzzle, self.design.letters.theme
        scene, foot = puzzle.scene(), self._references(entry)
        per_page, mixed = part.per_page or self.book.per_page, part.mixed
        position, remind = Position(scene, theme), per_page < 4 and not self._handed_out
        for share, with_goal in ((_AIR, remind), (0, remind), (0, False)):
            rules = own_rules(puzzle, known[puzzle.kind.name], with_goal)
            head, air = self._puzzle_head(entry, slot.width, per_page, mixed, rules), share * slot.height
            room = slot.inset(top=head.height + air, bottom=foot.height + air / 2)
            if position.fits(room, self.design.strict or air > 0):
                picture = Block(0, room.height, lambda box: compose(scene, box, theme).items)
                return stack(head, space(air), picture, space(air / 2), foot)
        raise _too_small(puzzle, self.design, per_page, bool(part.per_page))

    def _puzzle_head(self, entry: Entry, width: float, per_page: int, mixed: bool, rules: str) -> Block:
        letters, puzzle, size = self.design.letters, entry.puzzle, _SIZES[per_page]
        badge = letters.badge(entry.found.level, 0.62 * size)
        names = [puzzle.kind.title] * mixed + [puzzle.title] * bool(puzzle.title.strip())

        def top_line(box: Box) -> Iterator[Item]:
            yield letters.text(box.x, box.bottom, entry.name, size, bold=True)
            yield from badge.fill(box)

        return stack(
            Block(0, 0.8 * letters.size(size), top_line),
            letters.space(2),
            letters.rule(),
            letters.space(1.2),
            letters.title(" · ".join(names), width, (0.62 * size, 3), 6, MUTED),
            letters.space(1 if names and rules else 0),
            letters.paragraph(rules, width, 3.3 if per_page < 4 else 2.9),
            letters.space(3),
        )

    def _references(self, entry: Entry) -> Block:
        letters = self.design.letters
        words = ["Hint"] * self.book.hints + ["Answer"] * (self.book.answers == "back")

        def fill(box: Box) -> Iterator[Item]:
            for word in words:
                page = self.design.page_of[f"{word} {entry.number}"]
                text, size = f"{word} on page {page}", letters.size(2.8)
                width = text_width(text, size)
                x = box.x if word == "Hint" else box.right - width
                yield letters.text(x, box.bottom, text, 2.8, MUTED)
                yield Link(Box(x, box.bottom - size, width, 1.3 * size), page)

        return Block(0, 2.2 * letters.size(2.8), fill) if words else space()


def check_room(puzzle: Puzzle, design: Design, per_page: int, set_by_chapter: bool) -> None:
    """Refuse at once a puzzle that would be too small even with no words round it."""
    if not _has_room(puzzle, design, per_page, 0):
        raise _too_small(puzzle, design, per_page, set_by_chapter)


def _has_room(puzzle: Puzzle, design: Design, per_page: int, words: float) -> bool:
    scale = design.letters.scale
    slot = _slot(design, *GRIDS[per_page], words * scale).inset(top=(10 + words / 2) * scale)
    return Position(puzzle.scene(), design.letters.theme).fits(slot, design.strict)


def _too_small(puzzle: Puzzle, design: Design, per_page: int, set_by_chapter: bool) -> TooSmall:
    fewer = [number for number in GRIDS if number < per_page and _has_room(puzzle, design, number, 36)]
    setting = "per-page = {} in its chapter" if set_by_chapter else "--per-page {}"
    remedies = [setting.format(max(fewer, default=1))] if per_page > 1 else []
    if design.width < PAPERS["a4"][0]:
        remedies.append("a --profile other than fold" if design.profile == "fold" else "a larger --paper")
    advice = (
        f"use {' or '.join(remedies)}" if remedies else "print it over several sheets with `trisolve kit`"
    )
    return TooSmall(
        f"{puzzle.source}: at {per_page} to a page of {design.width:.0f} by {design.height:.0f} mm "
        f"it is too small to write in; {advice}"
    )


def _slot(design: Design, across: int, down: int, taken: float) -> Box:
    body, gap = design.body, _GAP * design.letters.scale
    return Box(0, 0, (body.width + gap) / across - gap, (body.height - taken + gap) / down - gap)


def _name_and_date(letters: Lettering) -> Block:
    def fill(box: Box) -> Iterator[Item]:
        for word, start, end in (("Name", 0, 0.62), ("Date", 0.66, 1)):
            label = letters.text(box.x + start * box.width, box.bottom, word, 3.8)
            ends = label.x + text_width(word, label.size) + 2, box.x + end * box.width
            yield label
            yield Path(polyline((x, box.bottom + 0.4) for x in ends), None, letters.colour(MUTED))

    return Block(0, 6, fill)
