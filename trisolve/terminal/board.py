"""The board on the screen: it zooms to fit, scrolls when it can't, and shows the piece in hand."""

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from trisolve.geometry.grid import ROW_HEIGHT, XY, Cell, corners, neighbours
from trisolve.model.scene import Figure, Ground, Paint, Solid, Tiles, bounds, cells_of
from trisolve.terminal.canvas import CHALK, GRID, INK, RIM, Canvas, Glyph, Window, tinted_labels
from trisolve.terminal.poses import HandItem, Pose

ZOOMS = (2, 3, 4, 5, 6)
GOOD, BAD = "#5ee08a", "#ff7d7d"
_FAINT = "#3f9560"
_LARGEST_BY_ITSELF = 4


class BoardView(Widget):
    class Pointed(Message):
        """The mouse moved to a place on the board or, with a `button`, clicked there."""

        def __init__(self, place: XY, button: int = 0) -> None:
            super().__init__()
            self.place, self.button = place, button

    def __init__(self) -> None:
        super().__init__()
        self.figure = Figure([])
        self.held: tuple[HandItem, Pose] | None = None
        self.chosen_zoom: int | None = None
        self.gaze: XY = (0, 0)  # the place in the middle of the screen, if the board is too large for it
        self.extent = (0.0, 0.0, 0.0, 0.0)
        self.endless = True
        self._drawn: Canvas | None = None
        self._last_button = 0

    def show(self, figure: Figure, reachable: set[Cell]) -> None:
        """A board with no ground is an endless table, which gets room for the next tile all round."""
        cells = cells_of(figure)
        self.endless = not any(isinstance(mark, Ground) for mark in figure.marks)
        if self.endless:
            cells |= {other for cell in cells for other in neighbours(cell)}
        self.figure, self._drawn = figure, None
        self.extent = bounds(Figure([*figure.marks, Ground(cells | reachable)]))
        self.refresh()

    def hold(self, held: tuple[HandItem, Pose] | None, follow: bool = True) -> None:
        self.held = held
        if held and follow:
            self.look_at(held[1].middle)
        self.refresh()

    def lines(self, zoom: int) -> int:
        return round((self.extent[3] - self.extent[1]) / ROW_HEIGHT * zoom) + 1

    def columns(self, zoom: int) -> int:
        return round((self.extent[2] - self.extent[0]) * 2 * zoom) + 1

    @property
    def zoom(self) -> int:
        fitting = [
            z for z in ZOOMS if self.lines(z) <= self.size.height and self.columns(z) <= self.size.width
        ]
        return self.chosen_zoom or min(_LARGEST_BY_ITSELF, max(fitting, default=ZOOMS[0]))

    def zoom_by(self, step: int) -> None:
        """With 0, go back to fitting the board."""
        self.chosen_zoom = min(ZOOMS[-1], max(ZOOMS[0], self.zoom + step)) if step else None
        self.hold(self.held)

    def pan(self, rows: int, cols: int) -> None:
        x, y = self._middle()
        self.gaze = x + cols, y + rows * ROW_HEIGHT
        self.refresh()

    def look_at(self, place: XY) -> None:
        """Scroll just enough to bring a place well into view."""
        gaze = []
        for middle, wanted, half in zip(self._middle(), place, self._half(), strict=True):
            slack = max(0.0, half - 1.5)
            gaze.append(min(wanted + slack, max(wanted - slack, middle)))
        self.gaze = gaze[0], gaze[1]

    def within(self, place: XY) -> bool:
        left, top, right, bottom = self.extent
        return left - 0.3 < place[0] < right + 0.3 and top < place[1] < bottom

    def _half(self) -> XY:
        return (self.size.width - 1) / 4 / self.zoom, (self.size.height - 1) / 2 / self.zoom * ROW_HEIGHT

    def _middle(self) -> XY:
        middle = []
        for low, high, gaze, half in zip(
            self.extent[:2], self.extent[2:], self.gaze, self._half(), strict=True
        ):
            fits = high - low <= 2 * half + 0.01
            middle.append((low + high) / 2 if fits else min(high - half, max(low + half, gaze)))
        return middle[0], middle[1]

    def window(self) -> Window:
        (x, y), (across, down) = self._middle(), self._half()
        return Window(
            *Canvas(self.zoom).place((x - across - 0.001, y - down - 0.001)),
            self.size.height,
            self.size.width,
        )

    def render(self) -> Text:
        if not self._drawn or self._drawn.zoom != self.zoom:
            self._drawn = Canvas(self.zoom).draw(self.figure)
        canvas, window = Canvas(self.zoom, self._drawn.glyphs), self.window()
        if self.endless:
            _dot(canvas, window)
        if self.held:
            if not self.held[0].sites:
                _mark_places(canvas, *self.held, self.endless)
            _draw_held(canvas, *self.held)
        _point_beyond(canvas, self._drawn.window(), window)
        return canvas.text(window)

    def _place(self, event: events.MouseEvent) -> XY:
        window = self.window()
        return (window.left + event.x) / 2 / self.zoom, (window.top + event.y) / self.zoom * ROW_HEIGHT

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Pointed(self._place(event)))

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click would play the next move, or show the next person's hand.
        if not (event.chain > 1 and event.button == self._last_button == 1):
            self.post_message(self.Pointed(self._place(event), event.button))
        self._last_button = event.button

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.pan(*((0, 1) if event.shift else (1, 0)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.pan(*((0, -1) if event.shift else (-1, 0)))

    def on_resize(self) -> None:
        self.hold(self.held)


def _dot(canvas: Canvas, window: Window) -> None:
    zoom = canvas.zoom
    for row in range(window.top // zoom, (window.top + window.height) // zoom + 1):
        for col in range(window.left // zoom, (window.left + window.width) // zoom + 1):
            if (row + col) % 2 == 0:
                canvas.glyphs.setdefault(canvas.point((row, col)), Glyph("·", GRID))


def _mark_places(canvas: Canvas, item: HandItem, pose: Pose, endless: bool) -> None:
    """A plus in each cell that the piece could cover, as it is now turned."""
    for cell in {
        cell for legal in item.legal if legal.orientation == pose.orientation for cell in legal.cells
    }:
        if endless:
            canvas.outline([cell], GOOD, dot="")
        if canvas.glyphs.get(canvas.middle(cell), Glyph(" ")).character == " ":
            canvas.glyphs[canvas.middle(cell)] = Glyph("+", GOOD if endless else _FAINT)


def _draw_held(canvas: Canvas, item: HandItem, pose: Pose) -> None:
    """Ringed with dots where it may go, and with crosses where it may not."""
    legal = pose in item.legal
    if item.sites:
        canvas.stamp(canvas.place(pose.middle), "●" if legal else "×", INK, GOOD if legal else BAD)
        return
    paints = [mark.paint for mark in item.figure.marks if isinstance(mark, Tiles | Solid)]
    if item.piece:
        canvas.paint([Solid(pose.cells, paints[-1] if paints else Paint(RIM))], strength=0.36)
    canvas.outline(pose.cells, CHALK if legal else BAD, "●" if legal else "×")
    cell, tints = pose.cells[0], {label.text: tint for label, tint in tinted_labels(item.figure)}
    for index, mark in enumerate(pose.marks):
        tint = tints.get(mark)
        place = canvas.corner(cell, index)
        if canvas.zoom == 2:
            canvas.stamp(place, mark, INK, GOOD if legal else BAD)
            continue
        canvas.stamp(place, mark)
        if legal and tint and tint.letter:
            canvas.stamp(canvas.point(corners(cell)[index]), tint.letter, tint.colour)
            canvas.stamp(canvas.middle(cell), "✓", GOOD)  # as the symbols have taken the dots' places
    if len(pose.cells) == 1 and not pose.marks and len(tints) == 1:
        canvas.stamp(canvas.middle(cell), next(iter(tints)))


def _point_beyond(canvas: Canvas, drawn: Window, window: Window) -> None:
    """An arrow at each side that hides some of the board."""
    top, left, height, width = window
    bottom, right = top + height - 1, left + width - 1
    for hidden, place, arrow in (
        (drawn.top < top, (top, left + width // 2), "▲"),
        (drawn.top + drawn.height - 1 > bottom, (bottom, left + width // 2), "▼"),
        (drawn.left < left, (top + height // 2, left), "◀"),
        (drawn.left + drawn.width - 1 > right, (top + height // 2, right), "▶"),
    ):
        if hidden:
            canvas.stamp(place, arrow, INK, RIM)
