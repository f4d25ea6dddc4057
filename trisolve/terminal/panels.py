"""The words round the board, and the help."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from trisolve.base.text import printable
from trisolve.terminal.canvas import CHALK, RIM
from trisolve.terminal.view_model import PanelLine

_TONES = {"plain": CHALK, "loud": "bold #ffd166", "quiet": RIM}
_KEYS = (
    ("Tab, 1 to 9", "choose a piece, or click it; ✓ marks those that fit"),
    ("arrows", "move it, or point with the mouse; + marks where it can go"),
    ("Space, b", "jump to the next legal move, or back to the last"),
    ("r, R", "turn it either way, or right-click"),
    ("f", "flip it, or middle-click"),
    ("Enter", "place it, or click; ● round it means legal, and × illegal"),
    ("h, u", "in a puzzle: get a hint, undo a move"),
    ("+, -, 0", "zoom in, zoom out, fit the board"),
    ("Shift+arrows", "scroll the board, or use the wheel"),
    ("q", "save and quit"),
)


def entries_table(entries: Sequence[PanelLine]) -> Table:
    table = Table.grid(expand=True)
    table.add_column(ratio=1)
    table.add_column(justify="right", no_wrap=True)
    for text, right, tone in entries:
        table.add_row(Text(printable(text)), Text(f" {right}" if right else ""), style=_TONES[tone])
    return table


class History(VerticalScroll, can_focus=False):
    has_news = False

    def on_resize(self) -> None:
        """The latest news is at the end, and the rules are read from their start."""
        if self.has_news:
            self.scroll_end(animate=False)
        else:
            self.scroll_home(animate=False)


class Help(ModalScreen[None]):
    DEFAULT_CSS = """
    Help { align: center middle; }
    Help > VerticalScroll { width: 82; max-width: 100%; height: auto; max-height: 100%; padding: 1 2;
        border: round #9fb0c8; background: #1c2432; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape,enter,q,question_mark,space", "dismiss", "Close")]

    def __init__(self, title: str, rules: str, flips: bool) -> None:
        super().__init__()
        self._words = Text.assemble((printable(title), _TONES["loud"]), "\n\n", printable(rules), "\n\n")
        for keys, effect in _KEYS:
            if flips or keys != "f":
                self._words.append(f"{keys:>13}  ", "bold").append(f"{effect}\n")
        self._words.append("\nPress Escape to close this.", RIM)

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._words))

    def on_click(self) -> None:
        self.dismiss()
