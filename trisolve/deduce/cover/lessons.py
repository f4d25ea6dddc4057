"""What a book teaches about each technique."""

from trisolve.base.messages import msg
from trisolve.deduce import levels
from trisolve.model.deductions import Technique

_ONE_EXIT = msg(
    "Join cells that must share a piece with a short stroke, to make a group. Draw a wall where no unused "
    "piece can cover both sides. If a cell or an unfinished group has just one exit, join it there."
)
_ONLY_PIECE = msg("If just one of those left can cover a cell or a group, write its name there.")
_ONE_WAY = msg(
    "If there is just one way to cover a cell, or one place for something that must be used, pencil it in."
)
_ONE_CLUE = msg("A clue that is met allows no more. A clue that needs all that its cells can give gets it.")
_ALL_AGREE = msg("Find a place with only a few ways, and list them. What they all share is true, so mark it.")
_DEAD_END = msg(
    "Find a place with only a few ways, and try each. Cross out any way that leaves a gap which nothing "
    "fills, or no room for something that must be used."
)
_TWO_CLUES = msg(
    "Where two clues share cells, the cells that they don't share must make up their difference."
)
_WHAT_IF = msg(
    "Try a way, and follow up to three moves that it forces. If they come to a dead end, cross it out."
)
_FREE_CHOICE = msg("Where more than one way leads to a solution, no step is certain. Choose one, and go on.")
_TRIAL = msg("Where no short step is left, pencil a way in lightly and go on. Rub it out if you get stuck.")


def techniques() -> list[Technique]:
    """All that a deduction may name, easiest first."""
    return [
        Technique(levels.ONE_EXIT, "kids", msg("One exit"), _ONE_EXIT),
        Technique(levels.ONLY_PIECE, "kids", msg("Only piece"), _ONLY_PIECE),
        Technique(levels.ONE_WAY, "kids", msg("One way"), _ONE_WAY),
        Technique(levels.ONE_CLUE, "kids", msg("One clue"), _ONE_CLUE),
        Technique(levels.ALL_AGREE, "easy", msg("All agree"), _ALL_AGREE),
        Technique(levels.DEAD_END, "easy", msg("Dead end"), _DEAD_END),
        Technique(levels.TWO_CLUES, "medium", msg("Two clues compared"), _TWO_CLUES),
        Technique(levels.WHAT_IF, "expert", msg("What if"), _WHAT_IF),
        Technique(levels.FREE_CHOICE, "expert", msg("Free choice"), _FREE_CHOICE),
        Technique(levels.TRIAL, "expert", msg("Trial and error"), _TRIAL),
    ]
