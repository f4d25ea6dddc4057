"""What games and puzzles share on the screen: choosing a piece, moving it, and putting it down."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, ClassVar, TypeVar, cast

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Static

from trisolve.base.errors import TrisolveError
from trisolve.base.messages import translate
from trisolve.base.text import printable
from trisolve.geometry.grid import XY
from trisolve.terminal.board import BAD, GOOD, BoardView
from trisolve.terminal.canvas import RIM
from trisolve.terminal.hand_view import HandView
from trisolve.terminal.panels import Help, History, entries_table
from trisolve.terminal.poses import HandItem, Pose
from trisolve.terminal.view_model import ViewModel

Handler = TypeVar("Handler", bound=Callable[..., None])

_FIXED_LINES = 4  # the title, the status and the keys
_SIDE = 35  # columns, as in the style sheet
_ROW_OF_PIECES = 6  # lines
_SIDE_TEXT = 6  # lines of the side panel that a hand must leave
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def guarded(handler: Handler) -> Handler:
    """Leave the screen with a plugin's error, which Textual would show as a traceback."""

    @wraps(handler)
    def run(app: "TableApp", *arguments: Any) -> None:
        try:
            handler(app, *arguments)
        except TrisolveError as error:
            app.exit(error)

    return cast(Handler, run)


def _in_order(poses: Iterable[Pose]) -> list[Pose]:
    return sorted(poses, key=lambda pose: (pose.orientation, pose))


class TableApp(App[TrisolveError]):
    CSS = """
    Screen { background: #141a24; color: #f4f7fb; }
    #title { height: 1; padding: 0 1; background: #263043; }
    .tall #title, .tall #below, #beside { display: none; }
    .tall #beside { display: block; }
    #middle { height: 1fr; }
    BoardView { width: 1fr; height: 100%; }
    #side { width: 35; padding-left: 1; background: #1c2432; }
    #summary { padding: 1 1 0 0; border-bottom: solid #46536a; }
    #history { scrollbar-size-vertical: 1; scrollbar-background: #1c2432; scrollbar-color: #46536a;
        padding-right: 1; }
    #status { height: 2; padding: 0 1; background: #263043; link-style: bold; link-color: #141a24;
        link-background: #ffd166; }
    """
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "cycle(1)", "piece", priority=True),
        Binding("shift+tab", "cycle(-1)", show=False, priority=True),
        Binding("space,n", "jump(1)", "jump"),
        Binding("b", "jump(-1)", show=False),
        Binding("r", "turn(1)", "turn"),
        Binding("R", "turn(-1)", show=False),
        Binding("f", "flip", "flip"),
        Binding("f", "refuse_flip", show=False),
        Binding("enter", "place", show=False),
        Binding("plus,equals_sign", "zoom(1)", "zoom", key_display="+ -"),
        Binding("minus", "zoom(-1)", show=False),
        Binding("0", "zoom(0)", show=False),
        Binding("question_mark", "help", "help"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
        *(Binding(key, f"step{step}", show=False) for key, step in _ARROWS.items()),
        *(Binding(f"shift+{key}", f"pan{step}", show=False) for key, step in _ARROWS.items()),
        *(Binding(str(number), f"key({number})", show=False) for number in range(1, 10)),
    ]

    def __init__(self, model: ViewModel) -> None:
        super().__init__()
        self.model = model
        self._hands = HandView(id="below"), HandView(id="beside")
        self.board, self.hand = BoardView(), self._hands[0]
        self.held: tuple[HandItem, Pose] | None = None
        self._panels = {name: Static(id=name) for name in ("title", "summary", "entries", "status")}
        self._history = History(self._panels["entries"], id="history")
        self._last_place: XY | None = None
        self._flips = False  # once offered, the key stays

    def compose(self) -> ComposeResult:
        yield self._panels["title"]
        side = Vertical(self._panels["summary"], self._history, self._hands[1], id="side")
        yield Horizontal(self.board, side, id="middle")
        yield self._panels["status"]
        yield self._hands[0]
        yield Footer()

    @guarded
    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_hand)

    def _fit_hand(self, items: Sequence[HandItem] | None = None) -> None:
        """Below the board or, if that would cut a tall board short, at the foot of the side panel."""
        chosen, shown = self.hand.chosen, self.hand.items if items is None else items
        width, height = self.size
        spare = height - _FIXED_LINES - max(12, self.board.lines(2))
        tall = spare < 1 and self.board.lines(2) <= height - _FIXED_LINES + 1 and not self.board.endless
        self.screen_stack[0].set_class(tall, "tall")
        self.hand = self._hands[tall]
        if tall:
            self.hand.show(shown, _SIDE - 1, height - _FIXED_LINES - _SIDE_TEXT)
        else:
            self.hand.show(shown, width, max(spare, _ROW_OF_PIECES) if self.board.endless else spare)
        self.hand.choose(chosen if items is None else None)

    def redraw(self) -> None:
        self.show_position(self.model.items())

    def show_position(self, items: Sequence[HandItem]) -> None:
        """Show a new position, with the first piece that fits in hand."""
        if not self._flips and self.model.flips(items):
            self._flips = True
            self.refresh_bindings()
        figure = self.model.board()
        title = Text.assemble(
            (printable(self.model.title), "bold"), "   ", (printable(translate(figure.caption)), RIM)
        )
        self._panels["title"].update(title)
        self.board.show(figure, {cell for item in items for pose in item.legal for cell in pose.cells})
        self._fit_hand(items)
        self.show_summary()
        self.show_history()
        self._hold(None)
        if items and not self.model.waiting():
            self.take(next((number for number, item in enumerate(items) if item.legal), 0))

    def show_summary(self) -> None:
        self._panels["summary"].update(entries_table(self.model.summary()))

    def show_history(self) -> None:
        self._panels["entries"].update(entries_table(self.model.history()))
        self._history.has_news = self.model.has_news
        self._history.on_resize()

    def show_status(self) -> None:
        self._panels["status"].update(self.status())

    def status(self) -> Text:
        if not self.held:
            return Text(printable(self.model.waiting() or ""), "bold")
        item, pose = self.held
        words = printable(self.model.preview(item, pose))
        if pose in item.legal:
            return Text.assemble(("✓ Enter: ", f"bold {GOOD}"), f"{words}.")
        return Text.assemble(("× Not here: ", f"bold {BAD}"), f"{words}.")

    def take(self, number: int, pose: Pose | None = None) -> None:
        item = self.hand.items[number]
        left, top, right, bottom = self.board.extent
        place = self._last_place or ((left + right) / 2, (top + bottom) / 2)
        self.hand.choose(number)
        self._hold((item, pose or item.nearest(item.pose, place)))

    def _hold(self, held: tuple[HandItem, Pose] | None, follow: bool = True) -> None:
        self.held = held
        self._last_place = held[1].middle if held else None
        self.board.hold(held if any(item.legal for item in self.hand.items) else None, follow)
        self.show_status()

    @guarded
    def action_pick(self, number: int) -> None:
        if self.held and number < len(self.hand.items):
            self.take(number)

    def action_key(self, key: int) -> None:
        if key in self.hand.keys:
            self.action_pick(self.hand.keys.index(key))

    def action_cycle(self, step: int) -> None:
        if self.hand.chosen is not None:
            self.action_pick((self.hand.chosen + step) % len(self.hand.items))

    @guarded
    def action_step(self, rows: int, cols: int) -> None:
        if not self.held:
            self.board.pan(rows, cols)
            return
        item, pose = self.held
        moved = item.stepped(pose, rows, cols)
        if item.sites or self.board.within(moved.middle) or not self.board.within(pose.middle):
            self._hold((item, moved))

    @guarded
    def action_jump(self, step: int) -> None:
        """Through the legal places in reading order, then its other turns, then the other pieces."""
        if not self.held:
            return
        (item, pose), items, chosen = self.held, self.hand.items, self.hand.chosen or 0
        stops = _in_order({*item.legal, pose})[::step]
        if pose != stops[-1]:
            self.take(chosen, stops[stops.index(pose) + 1])
            return
        others = ((chosen + step * distance) % len(items) for distance in range(1, len(items) + 1))
        if (number := next((other for other in others if items[other].legal), None)) is not None:
            self.take(number, _in_order(items[number].legal)[::step][0])

    @guarded
    def action_turn(self, turns: int) -> None:
        if self.held and not self.held[0].sites:
            self._hold((self.held[0], self.held[1].turned(turns)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._flips or action != "flip"

    def action_refuse_flip(self) -> None:
        if self.held and self.held[1].marks:
            self._panels["status"].update("A tile can be turned, but never flipped.")
        elif self.held:
            self._panels["status"].update("No piece is flipped here. Press r to turn it.")

    @guarded
    def action_flip(self) -> None:
        if self.held and self.held[1].marks:
            self.action_refuse_flip()
        elif self.held:
            self._hold((self.held[0], self.held[1].flipped()))

    @guarded
    def action_place(self) -> None:
        if self.held and self.held[1] in self.held[0].legal:
            self.model.put(*self.held)
            self.redraw()
        elif self.held:
            self._hold(self.held)
            self.bell()

    def action_zoom(self, step: int) -> None:
        self.board.zoom_by(step)

    def action_pan(self, rows: int, cols: int) -> None:
        self.board.pan(rows, cols)

    def action_help(self) -> None:
        self.push_screen(Help(self.model.title, self.model.rules, self._flips))

    def on_hand_view_picked(self, message: HandView.Picked) -> None:
        self.action_pick(message.number)

    @guarded
    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if self.held:
            item, pose = self.held
            if message.button in (2, 3) and not item.sites:
                pose = pose.turned() if message.button == 3 else pose if pose.marks else pose.flipped()
            turning_a_tile = message.button == 3 and pose.marks
            pose = pose.near(message.place) if turning_a_tile else item.snapped(pose, message.place)
            if pose != self.held[1]:
                self._hold((item, pose), follow=False)
        if message.button == 1:
            self.action_place()
