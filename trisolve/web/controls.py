"""The fixed parts of a puzzle's page: its buttons, their icons, and how to use them."""

from trisolve.base.messages import msg, paragraph
from trisolve.web.document import text

_ICONS = {
    "timer": "M12 5a8 8 0 1 0 .01 0M12 9v4l2.5 2M10 2h4",
    "help": "M12 3a9 9 0 1 0 .01 0M9.5 9.6a2.5 2.5 0 1 1 3.6 2.3c-.7.4-1.1.9-1.1 1.7M12 16.8v.1",
    "turn": "M19.5 13a7.5 7.5 0 1 1-2.6-6.7L19.5 9M19.5 4.5V9H15",
    "flip": "M12 3v18M8.5 7v11H3zM15.5 7v11H21z",
    "release": "M4 14v5h16v-5M12 4v10M8 10l4 4 4-4",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "bookmark": "M6 21V4M6 4h12l-3 4 3 4H6",
    "back": "M4 20V4M20 12H8M13 7l-5 5 5 5",
    "undo": "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
    "redo": "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
    "restart": "M6 5v14M19 5v14L9 12z",
    "check": "M4 13l5 5L20 7",
    "hint": "M9.5 21h5M9 17.5c0-3-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8z",
}
_TOOLS = {
    # Translators: these are buttons, with room for about ten letters each.
    "turn": msg("Turn"),
    "flip": msg("Flip"),
    "release": msg("Put back"),
    "pencil": msg("Pencil"),
    "bookmark": msg("Bookmark"),
    "back": msg("Return"),
}
_ACTIONS = {
    "undo": msg("Undo"),
    "redo": msg("Redo"),
    "restart": msg("Restart"),
    "check": msg("Check"),
    "hint": msg("Hint"),
}
_LABELS = {
    "timer": msg("Timer"),
    "help": msg("Rules"),
    "board": msg("Board"),
    "tray": msg("Tray"),
    "pencils": msg("Pencil marks"),
    "solved": msg("Solved!"),
    "close": msg("Close"),
    "touch_heading": msg("Touch and mouse"),
    "keys_heading": msg("Keyboard"),
    "noscript": msg("This puzzle needs JavaScript."),
}


def controls(has_pieces: bool) -> dict[str, str]:
    """The markup for these blanks of assets/page.html."""
    return {name: text(label) for name, label in _LABELS.items()} | {
        "timer_icon": _icon("timer"),
        "help_icon": _icon("help"),
        "tools": _buttons(_TOOLS),
        "actions": _buttons(_ACTIONS),
        "touch": text(_touch(has_pieces)),
        "keys": text(_keys(has_pieces)),
    }


def _touch(has_pieces: bool) -> str:
    if has_pieces:
        moving = msg("Drag a piece, or tap it and then its place. Another tap or a right click turns it.")
    else:
        moving = msg("Tap to go through the marks, or pick one first. Drag to mark many places at once.")
    return paragraph(
        moving,
        msg("Pencil makes notes. Bookmark sets a point that Return takes you back to."),
        msg("Hint shows where to look, then why, then makes the step."),
    )


def _keys(has_pieces: bool) -> str:
    pieces = msg("Enter on the tray picks a piece. R turns it, F flips it, and Escape puts it back.")
    return paragraph(
        msg("On the board, the arrow keys move, Enter places or marks, and Delete removes."),
        pieces if has_pieces else "",
        msg("P is Pencil, H is Hint, C is Check, Z is Undo and Y is Redo."),
    )


def _icon(name: str) -> str:
    return f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[name]}"/></svg>'


def _buttons(labels: dict[str, str]) -> str:
    return "".join(
        f'<button id="{name}">{_icon(name)}{text(label)}</button>' for name, label in labels.items()
    )
