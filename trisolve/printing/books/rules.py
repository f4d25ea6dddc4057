"""Which sentences of the rules are printed once for many puzzles, and which with each."""

from collections.abc import Iterable, Sequence

from trisolve.api.puzzle import Puzzle
from trisolve.base.messages import paragraph, sentences_of


def shared_rules(puzzles: Iterable[Puzzle]) -> dict[str, list[str]]:
    """For each kind, the sentences that hold for every one of its puzzles."""
    shared: dict[str, list[str]] = {}
    for puzzle in puzzles:
        own = sentences_of(puzzle.rules)
        shared[puzzle.kind.name] = [line for line in shared.get(puzzle.kind.name, own) if line in own]
    return shared


def own_rules(puzzle: Puzzle, known: Sequence[str], with_goal: bool = False) -> str:
    """What is left to tell a reader who has been told `known`. The goal is the first sentence."""
    own = sentences_of(puzzle.rules)
    return paragraph(*(line for n, line in enumerate(own) if line not in known or (with_goal and n == 0)))
