"""The rules as a page prints them. Each puzzle gets only the sentences that apply to it."""

from collections.abc import Iterator

from trisolve.plugin import BLOCKED, EMPTY, msg, paragraph
from trisolve_tiling.tiling.rules import OPTIONAL, Tiling


def rules(tiling: Tiling) -> str:
    return paragraph(*_sentences(tiling))


def _sentences(tiling: Tiling) -> Iterator[str]:
    if tiling.optional:
        yield msg("Lay pieces on the board, along the grid lines, with no overlaps.")
        yield msg("A cell marked ? may stay bare, and every other must be covered.")
    else:
        yield msg("Cover every cell of the board with the pieces, along the grid lines, with no overlaps.")
    yield _how_often(tiling)
    if not tiling.turn:
        yield msg("Pieces lie just as they are shown: never turn or flip one.")
    elif tiling.flip:
        yield msg("You may turn a piece and flip it.")
    else:
        yield msg("You may turn a piece, but not flip it.")
    if tiling.letters:
        yield msg("A cell with a letter belongs to the piece with that letter, and may be any of its cells.")
    symbols = set(tiling.board.values())
    if symbols - {EMPTY, OPTIONAL, BLOCKED}:
        yield msg("Pieces already on the board stay where they are.")
    if BLOCKED in symbols:
        yield msg("Leave the dark cells bare.")


def _how_often(tiling: Tiling) -> str:
    if _is_counted(tiling):
        return msg("Use each piece as often as it says below it, and otherwise at most once.")
    if any(len(group) > 1 for group in tiling.groups):
        if _uses_all(tiling):
            return msg("Use every copy of each piece.")
        return msg("Use no more copies of a piece than are shown.")
    return msg("Use each piece once.") if _uses_all(tiling) else msg("No piece is used twice.")


def tray_heading(tiling: Tiling) -> str:
    if _is_counted(tiling) or tiling.optional:
        return msg("Pieces")
    return msg("Pieces: use them all") if _uses_all(tiling) else msg("Pieces: not all are needed")


def _is_counted(tiling: Tiling) -> bool:
    return any(low or high not in (0, 1) for low, high in tiling.copies)


def _uses_all(tiling: Tiling) -> bool:
    area = sum(len(tiling.pieces[place].cells) for place in tiling.labels)
    return area <= len(tiling.cells) - len(tiling.optional)


def pencil_advice() -> str:
    return msg("On paper, join cells of one piece with a short stroke, and draw a wall between two pieces.")
