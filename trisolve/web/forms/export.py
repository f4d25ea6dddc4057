"""What the script is told about any form of problem."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from trisolve.geometry.grid import Cell
from trisolve.model.deductions import Deduction, Fact
from trisolve.model.moves import Move, Moves
from trisolve.web.poses import Numbers, key_of, keys_of

PencilMark = tuple[str, Sequence[str]]  # a key, as script/sites.js describes it, and the values written there


class Export(ABC):
    @abstractmethod
    def data(self, answer: Moves) -> dict[str, Any]:
        """The keys `problem`, `pieces`, `art`, `board` and `pencils` of script/types.js."""

    @abstractmethod
    def numbers(self, move: Move) -> Numbers | None:
        """The move as the script writes it, if it has such a move."""

    def steps(self, deductions: Sequence[Deduction]) -> list[dict[str, Any]]:
        """What each deduction does: the `moves` that it makes, and the `marks` that it pencils."""
        return [
            {
                "moves": [move for fact in step.facts if (move := self.move_of(fact))],
                "marks": [mark for fact in step.facts if not self.move_of(fact) for mark in self.marks(fact)],
            }
            for step in deductions
        ]

    def move_of(self, fact: Fact) -> Numbers | None:
        return self.numbers(fact.move) if fact.type == "move" and fact.move else None

    def marks(self, fact: Fact) -> Iterator[PencilMark]:
        if fact.type in ("bond", "wall"):
            yield mark_key("edge", fact.cells, fact.filling), [fact.type]
        elif fact.type == "excluded" and fact.move:
            yield mark_key("excluded", fact.move.cells), [fact.move.piece]
        elif fact.type == "bare":
            yield from on_each_cell("cell", fact._replace(values=("–",)))
        elif fact.point:
            yield mark_key("point", [fact.point]), fact.values
        else:
            yield from on_each_cell("cell", fact)


def on_each_cell(name: str, fact: Fact) -> Iterator[PencilMark]:
    for place, cell in enumerate(fact.cells):
        yield mark_key(name, [cell], fact.filling[place : place + 1]), fact.values


def mark_key(name: str, cells: Sequence[Cell], filling: Sequence[int] = ()) -> str:
    if not any(filling):
        return f"{name}:{';'.join(keys_of(sorted(cells)))}"
    cells, filling = zip(*sorted(zip(cells, filling, strict=True)), strict=True)
    return f"{mark_key(name, cells)}:{key_of(filling)}"


def pencils(on: Sequence[str], values: Sequence[str]) -> list[dict[str, Any]]:
    """A pencil for each value, which writes on these types of site."""
    return [{"on": on, "value": value} for value in values]


WALLS = [{"on": ["edge"], "value": "wall"}, {"on": ["edge"], "value": "bond"}]
