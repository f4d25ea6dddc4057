"""What a book teaches about each technique."""

from trisolve.base.messages import msg
from trisolve.deduce import levels
from trisolve.model.deductions import Technique


def techniques() -> list[Technique]:
    """All that a deduction may name, easiest first."""
    return [
        Technique(
            levels.ONE_EXIT,
            "kids",
            msg("One exit"),
            msg(
                "Join cells that must share a piece with a short stroke, to make a group. Draw a wall where no "
                "unused piece can cover both sides. If a cell or an unfinished group has one exit, join it there."
            ),
        ),
        Technique(
            levels.ONLY_PIECE,
            "kids",
            msg("Only piece"),
            msg(
                "If just one unused piece can cover a cell or a group, write its name there. It can go nowhere else."
            ),
        ),
        Technique(
            levels.ONE_WAY,
            "kids",
            msg("One way"),
            msg(
                "If there is just one way to cover a cell, or one place for something that must be used, draw it in."
            ),
        ),
        Technique(
            levels.ONE_CLUE,
            "kids",
            msg("One clue"),
            msg("A clue that is met allows no more. A clue that needs all that its cells can give gets it."),
        ),
        Technique(
            levels.ALL_AGREE,
            "easy",
            msg("All agree"),
            msg(
                "Find a spot with only a few ways, and list them. What they all share is true, so pencil it in."
            ),
        ),
        Technique(
            levels.DEAD_END,
            "easy",
            msg("Dead end"),
            msg(
                "Find a spot with only a few ways, and try each. Cross out a way that leaves a gap which nothing "
                "fills, or no place for something that must be used."
            ),
        ),
        Technique(
            levels.TWO_CLUES,
            "medium",
            msg("Two clues compared"),
            msg(
                "Where two clues share cells, the cells that they don't share must make up their difference."
            ),
        ),
        Technique(
            levels.WHAT_IF,
            "expert",
            msg("What if"),
            msg(
                "Try a way, and follow up to three moves that it forces. If they come to a dead end, cross it out."
            ),
        ),
        Technique(
            levels.FREE_CHOICE,
            "expert",
            msg("Free choice"),
            msg("Where more than one way leads to a solution, no step is certain. Choose one, and go on."),
        ),
        Technique(
            levels.TRIAL,
            "expert",
            msg("Trial and error"),
            msg(
                "Where no short step is left, pencil a way in lightly and go on. Rub it out if you get stuck."
            ),
        ),
    ]
