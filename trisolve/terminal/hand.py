"""The pieces to choose from, in rows that scroll to keep the chosen one in view."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from trisolve.terminal.board import GOOD
from trisolve.terminal.canvas import CHALK, INK, RIM, Canvas, Glyph, Window, needs_room
from trisolve.terminal.poses import Item

_GAP = 2
_MORE = 5  # columns kept for the count of the pieces above and below


class _Card(NamedTuple):
    number: int
    canvas: Canvas
    picture: Window
    left: int
    width: int


class HandView(Widget):
    class Picked(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.chosen: int | None = None
        self.rows: list[list[_Card]] = []
        self._row_height, self._shown, self._first = 5, 1, 0

    def show(self, items: Sequence[Item], width: int, spare_lines: int) -> None:
        """Take one row, and more if the board can spare the lines."""
        self.items, self.rows = items, []
        left, roomy = width, any(needs_room(item.figure) for item in items)
        for number, item in enumerate(items):
            canvas = Canvas(3 if roomy else 2).draw(item.figure)
            picture = canvas.window()
            card_width = max(picture.width, len(self._caption(number)))
            if left + card_width > width - _MORE:
                self.rows.append([])
                left = 1
            self.rows[-1].append(_Card(number, canvas, picture, left, card_width))
            left += card_width + _GAP
        # It never shrinks, so that the board doesn't jump about.
        self._row_height = max(
            [self._row_height, *(card.picture.height + 1 for r in self.rows for card in r)]
        )
        self._shown = max(1, min(len(self.rows), spare_lines // self._row_height))
        self.styles.height = self._shown * self._row_height
        self.choose(None)

    def choose(self, number: int | None) -> None:
        self.chosen = number
        row = next((n for n, cards in enumerate(self.rows) if any(c.number == number for c in cards)), 0)
        self._first = min(row, max(self._first, row - self._shown + 1))
        self._scroll(0)

    def _scroll(self, rows: int) -> None:
        self._first = max(0, min(len(self.rows) - self._shown, self._first + rows))
        self.refresh()

    def _caption(self, number: int) -> str:
        item = self.items[number]
        name = item.figure.caption.partition("\n")[0][:14]
        key = f"{number + 1}" if number < 9 else ""
        words = (
            "✓" if item.legal else "",
            f"[{key}]" if key else "",
            name,
            f"×{item.copies}" * (item.copies > 1),
        )
        return " ".join(filter(None, words))

    def render(self) -> Text:
        page, height = Canvas(2), self._row_height
        for line, cards in enumerate(self.rows[self._first : self._first + self._shown]):
            for number, canvas, picture, left, width in cards:
                down = (line + 1) * height - 1 - picture.height - picture.top
                right = left + (width - picture.width) // 2 - picture.left
                page.glyphs |= {(y + down, x + right): glyph for (y, x), glyph in canvas.glyphs.items()}
                caption, y = self._caption(number).center(width), (line + 1) * height - 1
                page.write((y, left), caption, GOOD if self.items[number].legal else RIM)
                if number == self.chosen:
                    page.glyphs |= {(y, left + x): Glyph(c, INK, CHALK, True) for x, c in enumerate(caption)}
                    page.write((y, left - 1), "▸")
                    page.write((y, left + width), "◂")
        above, below = self.rows[: self._first], self.rows[self._first + self._shown :]
        for y, arrow, rows in ((0, "▲", above), (self.size.height - 1, "▼", below)):
            if rows:
                page.write((y, self.size.width - _MORE + 1), f"{arrow}{sum(map(len, rows))}", RIM)
        return page.text(Window(0, 0, self.size.height, self.size.width))

    def on_click(self, event: events.Click) -> None:
        row = self._first + event.y // self._row_height
        if event.x > self.size.width - _MORE:
            self._scroll(1 if 2 * event.y >= self.size.height else -1)
        for card in self.rows[row] if row < len(self.rows) else ():
            if card.left - 1 <= event.x <= card.left + card.width:
                self.post_message(self.Picked(card.number))

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)
