"""Pictures of any game's pieces and positions."""

from contextlib import suppress

from trisolve.base.errors import BadInput
from trisolve.base.text import printable
from trisolve.geometry.grid import Cell, centre, corners, position, towards
from trisolve.geometry.shapes import find_piece, lying_flat
from trisolve.loader.registry import blame
from trisolve.loader.validate import validated
from trisolve.model.scene import Figure, Label, Mark, Paint, Scene, Solid, Tray, palette
from trisolve.play.names import corner_marks
from trisolve.play.session import Session


def plain_marks(piece: str, cells: tuple[Cell, ...], paint: Paint) -> list[Mark]:
    """A piece of which only the name and the cells are known."""
    marks: list[Mark] = [Solid(cells, paint)]
    middle = centre(cells[0])
    if len(cells) == 1 and (values := corner_marks(piece)):
        tips = (towards(middle, position(point), 0.42) for point in corners(cells[0]))
        marks += [Label(tip, value, 0.24, bold=True) for tip, value in zip(tips, values, strict=True)]
    elif len(cells) == 1:
        marks.append(Label(middle, piece if len(piece) <= 2 else piece[0].upper(), bold=True))
    return marks


def piece_figure(session: Session, piece: str) -> Figure:
    with blame(session.game):
        if figure := validated(session.game, "picture()", session.state.picture(piece), Figure | None):
            return figure
    cells: tuple[Cell, ...] = ((0, 0),)
    with suppress(BadInput):
        cells = lying_flat(find_piece(piece).cells)
    return Figure(plain_marks(piece, cells, palette(0)), "" if corner_marks(piece) else piece)


def position_scene(session: Session) -> Scene:
    """Everything, hidden hands too. A board or a hand that all the players share is drawn once."""
    state, seats = session.state, range(len(session.players))
    boards = [session.board(seat) for seat in seats]
    with blame(session.game):
        hands = [state.hand(seat) for seat in seats]
    shared = len(hands) > 1 and all(hand is hands[0] for hand in hands)
    labels = ["Pieces"] if shared else [f"Player {seat}" for seat in seats]
    trays = [
        Tray(label, [piece_figure(session, piece) for piece in hand])
        for label, hand in zip(labels, hands, strict=False)
    ]
    if all(board == boards[0] for board in boards):
        return Scene(boards[0], trays)
    named = [
        Figure(b.marks, printable(f"Player {seat} {b.caption}").strip()) for seat, b in enumerate(boards)
    ]
    return Scene(named.pop(state.player), [Tray("Other boards", named), *trays])
