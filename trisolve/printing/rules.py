"""Which sentences of the rules are printed once for many puzzles, and which with each."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from trisolve.puzzle import Puzzle

USUAL = 0.75  # the share of a book's puzzles that a sentence must hold for, to be on the how-to-play page


def sentences(puzzle: Puzzle) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+", puzzle.rules.strip()) if sentence]


def shared_rules(puzzles: Iterable[Puzzle], share: float) -> dict[str, list[str]]:
    """For each kind, the sentences that hold for at least this share of its puzzles."""
    kinds: dict[str, list[list[str]]] = {}
    for puzzle in puzzles:
        kinds.setdefault(puzzle.kind.name, []).append(list(dict.fromkeys(sentences(puzzle))))
    shared = {}
    for name, texts in kinds.items():
        counts = Counter(sentence for text in texts for sentence in text)
        held = [sentence for sentence in counts if counts[sentence] >= share * len(texts)]
        # The puzzle that has the most of them tells their order.
        model = max(texts, key=lambda text: len(set(text).intersection(held)))
        shared[name] = [sentence for sentence in model if sentence in held]
    return shared


def own_rules(puzzle: Puzzle, known: Sequence[str], with_goal: bool = False) -> str:
    """What is left to tell a reader who has been told `known`: everything, if some of that is untrue here."""
    own = sentences(puzzle)
    if not set(known).issubset(own):
        return f"Special rules: {' '.join(own)}"
    return " ".join(line for n, line in enumerate(own) if line not in known or (with_goal and n == 0))
