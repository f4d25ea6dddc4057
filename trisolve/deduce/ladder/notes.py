"""The pencil marks on a page. An option is live until a printed clue or a mark rules it out."""

from typing import NamedTuple

from trisolve.deduce.ladder.incidence import CoverPosition, Incidence, union
from trisolve.deduce.ladder.rules import FurtherRule, Passes
from trisolve.engine.cover.matrix import members

CellPair = tuple[int, int]


class Inference(NamedTuple):
    """A step, in numbers. It looks at the `ways` to meet a `need`, or else at one or two `rules`."""

    technique: str
    before: CoverPosition
    need: int = -1
    fragment: int = 0
    """The cells in focus."""
    ways: int = 0
    """The options that it lists, if it lists any."""
    rules: tuple[FurtherRule, ...] = ()
    premise: int = 0
    """The options that must be ruled out already, apart from the `ways` and what refutes them."""
    bonds: tuple[CellPair, ...] = ()
    walls: tuple[CellPair, ...] = ()
    labels: tuple[tuple[int, int], ...] = ()
    """Cells, as a bitset, with the supply that covers them."""
    candidates: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """Points, with the values that they may still have."""
    crossed: int = 0
    placed: int = 0
    excludes: int = 0
    """The options that its marks rule out, live or not. `Notes.write` fills it in."""

    @property
    def cases(self) -> int:
        return max(self.ways.bit_count(), 1)


class Notes:
    """The one state that all the techniques write to.

    Where every option is one cell, the further rules are worked out in steps, since a cell can hold a list of
    candidates. With larger pieces, an option that breaks a rule outright simply does not fit.
    """

    def __init__(self, incidence: Incidence) -> None:
        self.incidence = incidence
        self.position = self._fitting(incidence.start)
        self.fragments = [1 << cell for cell in range(incidence.size)]
        self.labelled = [0] * len(incidence.supplies)  # for each, the cells that bear its label
        self.walls: set[CellPair] = set()
        self.settled: set[int] = set()  # the points that a step has left with one value
        self.recent = 0  # the cells that the last step marked
        # Where a technique found nothing: its name, the fragment and its number of ways.
        self.fruitless: set[tuple[str, int, int]] = set()

    def __copy__(self) -> "Notes":
        other = object.__new__(Notes)
        vars(other).update(vars(self))
        other.fragments, other.labelled = list(self.fragments), list(self.labelled)
        other.walls, other.settled, other.fruitless = set(self.walls), set(self.settled), set()
        return other

    @property
    def solved(self) -> bool:
        position = self.position
        return not position.needs and not self.incidence.narrowed(position, Passes.FULLY).broken

    def label(self, cell: int, supply: int) -> None:
        """Take in a printed clue: the supply covers the cell."""
        self.write(Inference("", self.position, labels=((1 << cell, supply),)))
        self.recent = 0

    def place(self, options: int) -> None:
        """Take in moves that are made already."""
        self.write(Inference("", self.position, placed=options))
        self.recent = 0

    def is_known(self, point: int) -> bool:
        """Whether there is nothing left to write at a point."""
        incidence = self.incidence
        is_given = len(incidence.points[point]) == 1 or point in incidence.unwritten
        return is_given or point in self.settled or bool(incidence.marking[point] & self.position.chosen)

    def is_labelled(self, fragment: int, supply: int) -> bool:
        return bool(fragment & self.labelled[supply])

    def write(self, step: Inference) -> Inference:
        """Pencil a step's marks. If the work runs out, none of them is written."""
        incidence, before = self.incidence, self.position
        excludes = self.excluded_by(step)
        after = before._replace(live=before.live & ~excludes)
        if step.placed:
            after = self._fitting(incidence.after(after, step.placed))
            excludes |= union(~incidence.effect(option).spared for option in members(step.placed))
            excludes |= before.live ^ after.live
        self.position = after
        for one, other in step.bonds:
            self._join(one, other)
        for cells, supply in step.labels:
            self.labelled[supply] |= cells
        if step.bonds or step.labels:
            self._join_namesakes(marked(step))
        self.settled.update(point for point, values in step.candidates if len(values) == 1)
        self.walls.update(step.walls, ((other, one) for one, other in step.walls))
        self.recent = step.fragment | marked(step) | before.open ^ after.open
        return step._replace(excludes=excludes & incidence.everything)

    def excluded_by(self, step: Inference) -> int:
        """The options that disagree with a step's marks, other than its moves."""
        incidence, covering = self.incidence, self.incidence.options_of
        out = step.crossed
        for one, other in step.bonds:
            out |= covering[one] ^ covering[other]
        for cells, number in step.labels:
            supply = incidence.supplies[number]
            is_last = incidence.copies_left(supply, self.position) == 1
            for cell in members(cells):
                out |= covering[cell] ^ supply.options if is_last else covering[cell] & ~supply.options
        for point, values in step.candidates:
            out |= incidence.marking[point] ^ union(incidence.points[point][value] for value in values)
        return out

    def _fitting(self, position: CoverPosition) -> CoverPosition:
        return position if self.incidence.one_cell_each else self.incidence.narrowed(position, Passes.PLAIN)

    def _join(self, one: int, other: int) -> None:
        fragment = self.fragments[one] | self.fragments[other]
        for cell in members(fragment):
            self.fragments[cell] = fragment

    def _join_namesakes(self, cells: int) -> None:
        """Neighbours that bear the label of a lone piece need no bond between them."""
        incidence = self.incidence
        for supply, labelled in zip(incidence.supplies, self.labelled, strict=True):
            if supply.most == 1 and labelled:
                known = union(self.fragments[cell] for cell in members(labelled))
                for cell in members(known & cells):
                    for other in incidence.beside[cell]:
                        if (known & ~self.fragments[cell]) >> other & 1:
                            self._join(cell, other)


def marked(step: Inference) -> int:
    """The cells that a step bonds or labels."""
    bonded = union(1 << one | 1 << other for one, other in step.bonds)
    return bonded | union(cells for cells, _ in step.labels)
