"""The pieces to choose from, as pictures or by name, in rows that scroll if they must."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from trisolve.base.messages import translate
from trisolve.terminal.board import GOOD
from trisolve.terminal.canvas import CHALK, INK, RIM, Canvas, Glyph, Window, needs_room
from trisolve.terminal.poses import HandItem

_GAP = 2
_MORE = 4  # columns kept for the count of the pieces above and below
_NAME_ROWS = 4  # lines that names may take, even from the board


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

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.items: Sequence[HandItem] = ()
        self.chosen: int | None = None
        self.rows: list[list[_Card]] = []
        self._row_height, self._shown, self._first, self._by_name = 1, 1, 0, False

    @property
    def lines(self) -> int:
        return self._shown * self._row_height

    @property
    def keys(self) -> list[int]:
        """The key of each piece. Cards keep their own numbers while those fit on the keys."""
        cards = [item.card for item in self.items if item.card and item.card <= 9]
        return cards if len(cards) == len(self.items) else list(range(1, len(self.items) + 1))

    def show(self, items: Sequence[HandItem], width: int, spare_lines: int) -> None:
        """As pictures if they all fit in the spare lines, and else by name."""
        self.items = items
        zoom = 3 if any(needs_room(item.figure) for item in items) else 2
        self._lay_out([Canvas(zoom).draw(item.figure) for item in items], width)
        if len(self.rows) * self._row_height > spare_lines:
            self._lay_out([Canvas(zoom) for _ in items], width)
        self._shown = max(1, min(len(self.rows), max(_NAME_ROWS, spare_lines) // self._row_height))
        self.styles.width, self.styles.height = width, self.lines
        self.choose(None)

    def _lay_out(self, canvases: Sequence[Canvas], width: int) -> None:
        self.rows, left, self._row_height = [], width, 1
        self._by_name = not any(canvas.glyphs for canvas in canvases)
        for number, canvas in enumerate(canvases):
            picture = canvas.window()
            card_width = max(picture.width, len(self._caption(number)))
            if left + card_width >= width - (_MORE if self._by_name else 0):
                self.rows.append([])
                left = 1
            self.rows[-1].append(_Card(number, canvas, picture, left, card_width))
            left += card_width + _GAP
            if canvas.glyphs:
                self._row_height = max(self._row_height, picture.height + 1)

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
        name = translate(item.figure.caption).partition("\n")[0][:14]
        key = self.keys[number]
        if key == item.card and not self._by_name:
            name = ""
        words = (
            "✓" if item.legal else "",
            f"[{key}]" if key <= 9 else "",
            name or (item.piece if self._by_name else ""),
            f"×{item.copies}" if item.copies > 1 else "",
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
        if event.x > self.size.width - _MORE and len(self.rows) > self._shown:
            self._scroll(1 if 2 * event.y >= self.size.height else -1)
        for card in self.rows[row] if row < len(self.rows) else ():
            if card.left - 1 <= event.x <= card.left + card.width:
                self.post_message(self.Picked(card.number))

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)
