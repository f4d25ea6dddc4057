"""What the script says. A blank such as `{piece}` stays in the translation, for the script to fill."""

from trisolve.base.messages import msg, translate

# The names of the blanks stand for themselves.
_PIECE, _CELL, _MOVE, _SITE, _VALUE = "{piece}", "{cell}", "{move}", "{site}", "{value}"
_SCORE = {"score": "{score}", "target": "{target}"}

_PLACES = {
    "cell": msg("cell {place} of row {row}", place="{place}", row="{row}"),
    "edgeLeft": msg("the left side of {cell}", cell=_CELL),
    "edgeRight": msg("the right side of {cell}", cell=_CELL),
    "edgeTop": msg("the top side of {cell}", cell=_CELL),
    "edgeBottom": msg("the bottom side of {cell}", cell=_CELL),
    "pointLeft": msg("the left corner of {cell}", cell=_CELL),
    "pointRight": msg("the right corner of {cell}", cell=_CELL),
    "pointTop": msg("the top corner of {cell}", cell=_CELL),
    "pointBottom": msg("the bottom corner of {cell}", cell=_CELL),
    # Translators: a place on the board, and what is on it.
    "holds": msg("{site}: {contents}.", site=_SITE, contents="{contents}"),
    "nothing": msg("empty"),
    "stone": msg("stone"),
    "tile": msg("tile"),
}

_PLAY = {
    "howToMove": msg("Drag a piece to the board, or tap it and then tap its place."),
    "howToWrite": msg("Tap the board to mark it, and tap again to change the mark."),
    "resumed": msg("Welcome back. The puzzle is as you left it."),
    "holding": msg("In hand: {piece}. Tap it again to turn it, or tap the board to place it.", piece=_PIECE),
    "fits": msg("{piece} can lie here, on {cell}.", piece=_PIECE, cell=_CELL),
    "placed": msg("Placed: {piece}.", piece=_PIECE),
    "lifted": msg("Picked up: {piece}. Move it, turn it or put it back.", piece=_PIECE),
    "putBack": msg("Back in the tray: {piece}.", piece=_PIECE),
    "pickFirst": msg("Pick a piece first."),
    "ready": _PIECE,
    "used": msg("{piece}, used", piece=_PIECE),
    "waiting": msg("{piece}, for later", piece=_PIECE),
    "copies": msg("{piece}, left: {left}", piece=_PIECE, left="{left}"),
    "move": msg("Move"),
    # Translators: a row of a table, with the number of lines that each move clears.
    "clears": msg("Clears"),
    # Translators: {lines} is such as "2 lines".
    "cleared": msg("Move {move} cleared {lines}.", move=_MOVE, lines="{lines}"),
    "mustClear": msg("Move {move} must clear {lines}.", move=_MOVE, lines="{lines}"),
    "score": msg("Score {score} of {target}", **_SCORE),
    "scored": msg("The score is {score} of {target}.", **_SCORE),
    "undone": msg("Undone."),
    "redone": msg("Redone."),
    "nothingToUndo": msg("There is nothing to undo."),
    "nothingToRedo": msg("There is nothing to redo."),
    "restarted": msg("Back at the start. Undo brings your work back."),
    "bookmarked": msg("Bookmark set. Try an idea, and press Return if it fails."),
    "returned": msg("Back at your bookmark."),
    "noBookmark": msg("Press Bookmark first, to have a point to return to."),
    "solved": msg("Solved!"),
    "withHints": msg("Hints used: {hints}", hints="{hints}"),
    "withoutHints": msg("All by yourself, with no hints."),
}

_OBJECTIONS = {
    "outside": msg("It must lie wholly on free cells of the board."),
    "taken": msg("Something is in the way."),
    "usedUp": msg("That one has been used."),
    "letter": msg("The cell marked {letter} belongs to piece {letter}.", letter="{letter}"),
    "mismatch": msg("Its corners must match the ones that they meet."),
    "barred": msg("The rules do not allow it here."),
    "breaks": msg("That would break a rule: {rule}.", rule="{rule}"),
    "unmet": msg("The board is full, but a rule is not met: {rule}.", rule="{rule}"),
    "unused": msg("The board is full, but this must be used more often: {piece}.", piece=_PIECE),
    "fullButWrong": msg("The board is full, but it breaks a rule."),
    "fullButUnknown": msg("The board is full, but this page cannot tell whether it keeps every rule."),
    "over": msg("The board is already clear."),
    "notYet": msg("That card comes later. Play the ones before it first."),
    "wrongCount": msg(
        "Move {move} must clear {wanted}, and this would clear {cleared}.",
        move=_MOVE,
        wanted="{wanted}",
        cleared="{cleared}",
    ),
    "tooSoon": msg("That would empty the board before the last card is played."),
    "numbered": msg("A tile numbered {move} must leave the board at move {move}.", move=_MOVE),
    "noCards": msg("No cards are left. Undo some moves, or press Hint."),
    "clueBroken": msg("A clue can no longer be met."),
    "repeated": msg("These must all be different."),
    "branches": msg("The loop may not branch or touch itself."),
    "notJoined": msg("The marks must all be joined in one group."),
    "notOneLoop": msg("The lines must make one closed loop."),
}

_PENCIL = {
    "wall": msg("Wall"),
    "bond": msg("Bond"),
    "erase": msg("Erase"),
    "howToWall": msg("Tap an edge to mark a wall: the cells beside it are in different pieces."),
    "howToBond": msg("Tap an edge to mark a bond: the cells beside it are in one piece."),
    "howToPencil": msg("Tap the board to write {value}, and tap again to rub it out.", value=_VALUE),
    "howToNumber": msg(
        "Tap a cell that move {value} fills, or the circle at the end of a line that it clears.", value=_VALUE
    ),
    "howToErase": msg("Tap a pencil mark to rub it out."),
}

_HINTS = {
    "lookHere": msg("Look at the marked place."),
    "asPlanned": msg("Follow the pencil marks: {piece} is move {move}.", piece=_PIECE, move=_MOVE),
    "asInAnswer": msg("{piece} goes here in the answer. It takes trial and error to see why.", piece=_PIECE),
    "stepMade": msg("Done."),
    "stepPencilled": msg("Pencilled in."),
    # Translators: one of the possibilities that a hint lists.
    "way": msg("Way {number} {label}", number="{number}", label="{label}"),
    "crossedWay": msg("Way {number} {label}, which fails", number="{number}", label="{label}"),
    "wrongPiece": msg("A mistake: {piece} does not belong there. Press Hint to take it off.", piece=_PIECE),
    "wrongValue": msg("The ringed mark is a mistake. Press Hint to take it off."),
    "wrongMove": msg("Move {move} is a mistake: no win follows it. Press Hint to go back.", move=_MOVE),
    "wrongMark": msg("A pencil mark is a mistake: {site}. Press Hint to rub it out.", site=_SITE),
    "takenBack": msg("Taken back."),
    "rubbedOut": msg("Rubbed out."),
    "leftAnswer": msg("You have left the one answer that this page knows. Your way may work too."),
    "backToAnswer": msg("Play on, or press Hint to go back to that answer."),
    "allRight": msg("All is right so far."),
    "someMoveWrong": msg("There is a mistake on the board. Hint will show it."),
    "someMarkWrong": msg("There is a mistake in your pencil marks. Hint will show it."),
}


def script_words() -> dict[str, str]:
    """In the current language."""
    return {
        name: translate(text) for name, text in (_PLACES | _PLAY | _OBJECTIONS | _PENCIL | _HINTS).items()
    }
