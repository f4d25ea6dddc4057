"""What a generated file records of its puzzle, which saves a large book from working it all out again."""

import json
from base64 import b64decode, b64encode
from typing import Any, NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer, fingerprint
from trisolve.base.deadline import Deadline
from trisolve.base.text import digest
from trisolve.base.version import RELEASE
from trisolve.deduce import reasoner_of
from trisolve.model.moves import Move, Moves


class Vouched(NamedTuple):
    level: str
    rating: float
    techniques: list[str]
    fingerprint: str
    answer: str
    """The moves, in Base64 so that a look at the file spoils nothing."""

    @property
    def moves(self) -> Moves:
        return tuple(
            Move(piece, tuple(zip(numbers[::2], numbers[1::2], strict=True)), card or None)
            for piece, card, *numbers in json.loads(b64decode(self.answer))
        )


def examined(puzzle: Puzzle, level: str, deadline: Deadline) -> Vouched:
    """All there is to record of a puzzle that has been certified at the level."""
    reasoner = reasoner_of(puzzle.problem)
    rating = reasoner.grade(puzzle.problem, deadline).rating or 0.0
    techniques = sorted({step.technique for step in reasoner.deductions(puzzle.problem, deadline)})
    rows = [
        [move.piece, move.card or 0, *(n for cell in move.cells for n in cell)] for move in answer(puzzle)
    ]
    packed = b64encode(json.dumps(rows, separators=(",", ":")).encode()).decode()
    return Vouched(level, rating, techniques, fingerprint(puzzle), packed)


def record_of(puzzle: Puzzle, found: Vouched) -> dict[str, Any]:
    """The keys for `[generated]`."""
    return {**found._asdict(), "release": RELEASE, "checksum": _checksum(puzzle, found)}


def recorded(puzzle: Puzzle) -> Vouched:
    """What its `[generated]` table says, unchecked."""
    return Vouched._make(map(puzzle.generated.get, Vouched._fields))


def vouched(puzzle: Puzzle) -> Vouched | None:
    """What this release recorded of a puzzle, if neither the puzzle nor the record has been edited since."""
    record = puzzle.generated
    if record.get("release") != RELEASE or not puzzle.level:
        return None
    found = recorded(puzzle)
    return found if record.get("checksum") == _checksum(puzzle, found) else None


def _checksum(puzzle: Puzzle, found: Vouched) -> str:
    return digest(Puzzle(puzzle.kind, puzzle.data).to_toml() + repr(tuple(found)))
