"""The techniques for assignments, as a book teaches them."""

from collections.abc import Sequence

from trisolve.base.messages import msg
from trisolve.deduce.levels import ALL_AGREE, DEAD_END, FREE_CHOICE, ONE_CLUE, TRIAL, TWO_CLUES, WHAT_IF
from trisolve.model.deductions import Technique

ALREADY_USED, ONLY_PLACE = "already used", "only place"
CUT_OFF, ONLY_LINK = "cut off", "only link"
IN_AND_OUT, ONE_LOOP = "in and out", "one loop"

_TECHNIQUES = (
    Technique(
        ONE_CLUE,
        "kids",
        msg("One clue"),
        msg("If a number is met already, rule out the rest. If it needs all that is left, mark it all."),
    ),
    Technique(
        IN_AND_OUT,
        "kids",
        msg("In and out"),
        msg("The loop leaves each point that it enters, and never returns. A point has two lines, or none."),
    ),
    Technique(
        ONE_LOOP,
        "kids",
        msg("One loop"),
        msg("Never close a loop while other lines lie outside it. Once the loop closes, it is done."),
    ),
    Technique(
        ALREADY_USED,
        "kids",
        msg("Already used"),
        msg("Where all must be different, a value once written is ruled out for the rest of the group."),
    ),
    Technique(
        ONLY_PLACE,
        "kids",
        msg("Only place"),
        msg("If a group needs a value, and just one place can still take it, write it there."),
    ),
    Technique(
        CUT_OFF,
        "kids",
        msg("Cut off"),
        msg("Where places must all be joined, one that they can no longer reach cannot be among them."),
    ),
    Technique(
        ONLY_LINK,
        "kids",
        msg("Only link"),
        msg("Where places must all be joined, a group with just one way out must take it."),
    ),
    Technique(
        ALL_AGREE,
        "easy",
        msg("All agree"),
        msg("List the few ways to meet a clue, and mark whatever they all share."),
    ),
    Technique(
        DEAD_END,
        "easy",
        msg("Dead end"),
        msg(
            "List the few ways to meet a rule. Cross out each that at once leaves another rule with no way, "
            "and mark whatever the rest share."
        ),
    ),
    Technique(
        TWO_CLUES,
        "medium",
        msg("Two clues compared"),
        msg("Where two clues overlap, one limits what they share. That may settle the rest of the other."),
    ),
    Technique(
        WHAT_IF,
        "expert",
        msg("What if"),
        msg("Suppose a mark, and follow up to three forced moves. If a rule then breaks, the mark is wrong."),
    ),
    Technique(
        TRIAL,
        "expert",
        msg("Trial and error"),
        msg("When no step is certain, try a mark, and go back if it leads to a dead end."),
    ),
    Technique(
        FREE_CHOICE,
        "expert",
        msg("Free choice"),
        msg("Where a puzzle has several solutions, choose any mark that leads to one."),
    ),
)


def techniques() -> Sequence[Technique]:
    return _TECHNIQUES
