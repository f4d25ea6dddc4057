"""The parts of a reason: a step's focus, its ways, and how they fail."""

from collections.abc import Iterable
from functools import cached_property, reduce

from trisolve.base.messages import msg, nmsg, series
from trisolve.deduce.cover.names import CoverNames
from trisolve.deduce.ladder import Inference, Notes, Refutation, refutation
from trisolve.deduce.ladder.notes import marked
from trisolve.engine.cover.matrix import members
from trisolve.geometry.grid import corners


class Phrases:
    """For one step, given the notes before it. `piece` is the one that the page shows to be in focus."""

    def __init__(self, names: CoverNames, notes: Notes, step: Inference) -> None:
        self.names, self.notes, self.step, self.incidence = names, notes, step, notes.incidence
        self.one_cell_each = notes.incidence.one_cell_each
        self.fragment = notes.fragments[step.need] if step.fragment else 0
        if not self.fragment:
            self.piece = names.supply(step.need - self.incidence.size)
        else:
            self.piece = "" if self.one_cell_each else self._labelled(self.fragment)
        is_choice = len(self.incidence.supplies) > 1 and not self.one_cell_each
        pieces = set(map(names.piece, members(step.ways))) if is_choice else set()
        # The one piece of all the ways, whether or not the page shows it.
        self.sole = self.piece or (pieces.pop() if len(pieces) == 1 else "")

    def _labelled(self, fragment: int) -> str:
        """The lone piece whose letter the fragment bears, if any."""
        for number, supply in enumerate(self.incidence.supplies):
            if supply.most == 1 and self.notes.is_labelled(fragment, number):
                return self.names.supply(number)
        return ""

    def look(self) -> str:
        if not self.fragment:
            return msg("Look for a place for {piece}.", piece=self.piece)
        return msg("Look at {place}.", place=self._focus_with_circles())

    def _focus_with_circles(self) -> str:
        """Labelled points are quicker to find than a cell is to count to."""
        names, is_cell = self.names, self.one_cell_each and not self.step.rules
        points = corners(names.cells_of(self.fragment)[0]) if is_cell else ()
        labels = sorted(filter(None, map(names.problem.point_names.get, points)))
        if not labels:
            return self.focus()
        return nmsg(
            "{cell} (at circle {labels})",
            "{cell} (at circles {labels})",
            len(labels),
            cell=self.focus(),
            labels=series(labels),
        )

    def focus(self) -> str:
        if self.step.rules:
            return series(dict.fromkeys(rule.name for rule in self.step.rules))
        if not self.fragment:
            return self.piece
        cell = self.names.cell(self.fragment)
        if self.piece:
            return msg("{piece} at {cell}", piece=self.piece, cell=cell)
        # Translators: a group is cells that are joined by pencil strokes, since they share a piece.
        return msg("the group at {cell}", cell=cell) if self.fragment.bit_count() > 1 else cell

    def way(self, option: int) -> str:
        if self.piece:
            return msg("{piece} on {cells}", piece=self.piece, cells=self.names.where(option, self.step.ways))
        return self.names.way(option, self.step.ways)

    def counted(self) -> str:
        """How many ways there are, as a sentence."""
        count = self.step.cases
        if not self.fragment:
            return msg("{piece} must be used, and can lie in {count} ways.", piece=self.piece, count=count)
        if self.piece:
            return msg("{piece} can still lie in {count} ways.", piece=self.piece, count=count)
        if self.sole:
            return msg(
                "Only {piece} can cover {place}, and in {count} ways.",
                piece=self.sole,
                place=self.focus(),
                count=count,
            )
        return msg("There are {count} ways to cover {place}.", count=count, place=self.focus())

    def listed(self) -> str:
        """The same, with as much of the ways themselves as is short to say."""
        options = list(members(self.step.ways))
        if self.sole:
            return self.counted()
        if self.one_cell_each:
            ways = series(sorted(map(self.way, options)), "or")
            return msg("{place} can take {ways}.", place=self._focus_with_circles(), ways=ways)
        return msg(
            "There are {count} ways to cover {place}, with {pieces}.",
            count=len(options),
            place=self.focus(),
            pieces=series(sorted(set(map(self.names.piece, options))), "or"),
        )

    def entries(self, option: int) -> str:
        """The values that a move leaves to be written, if any."""
        values = self.incidence.effect(option).values
        points = sorted(
            (point for point in values if not self.notes.is_known(point)), key=self.names.point_at
        )
        return series(self.names.entry(point, option) for point in points) if points else ""

    def move(self, option: int) -> str:
        """A move in full, as a clause."""
        piece, cells = self.names.piece(option), self.names.cells(self.incidence.effect(option).cells)
        if self.names.matrix.is_blank(option):
            return msg("{cell} stays bare", cell=cells)
        if not self.one_cell_each:
            return msg("{piece} covers {cells}", piece=piece, cells=cells)
        if entries := self.entries(option):
            return msg("{piece} goes in {cell}, with {entries}", piece=piece, cell=cells, entries=entries)
        return msg("{piece} goes in {cell}", piece=piece, cell=cells)

    def shared(self) -> list[str]:
        """What all the ways agree on, as clauses."""
        step, names = self.step, self.names
        shared = []
        if step.labels and not self.sole:
            shared.append(msg("it takes {piece}", piece=names.supply(step.labels[0][1])))
        if cells := marked(step) & ~self.fragment:
            if self.sole:
                shared.append(msg("it covers {cells}", cells=names.cells(cells)))
            else:
                shared.append(msg("the same piece covers {cells}", cells=names.cells(cells)))
        elif step.labels and self.sole:
            shared.append(msg("it covers {cells}", cells=names.cells(step.labels[0][0])))
        for point, values in sorted(step.candidates, key=lambda entry: names.point_at(entry[0])):
            where = names.point(point, self.fragment | marked(step))
            either = series(names.values(point, values), "or")
            shared.append(msg("{point} holds {values}", point=where, values=either))
        return shared

    def rule_results(self) -> list[str]:
        """What a step by rules leaves for its cells, as clauses. Cells that are alike go together."""
        step, names = self.step, self.names
        if not self.one_cell_each:
            return [self.move(option) for option in members(step.placed)]
        alike: dict[str, int] = {}
        for cell in sorted(members(step.fragment), key=names.matrix.cells.__getitem__):
            ways = self.incidence.options_of[cell] & step.before.live
            left = members(ways & (step.placed or ~step.crossed))
            values = series(sorted(names.way(option, ways) for option in left), "or")
            alike[values] = alike.get(values, 0) | 1 << cell
        return [
            msg("{cells} must be {values}", cells=names.cells(cells), values=values)
            for values, cells in alike.items()
        ]

    @cached_property
    def failures(self) -> dict[int, Refutation]:
        """Why each crossed way fails."""
        return {
            option: refutation(self.incidence, self.step, option) for option in members(self.step.crossed)
        }

    def crossed_ways(self) -> str:
        return series(sorted(map(self.way, members(self.step.crossed))))

    def fates(self, located: bool) -> str:
        """How the crossed ways fail, with those that fail alike together. Forced moves may be `located`."""
        alike: dict[tuple[str, str], list[int]] = {}
        for option, failure in self.failures.items():
            forced = (
                series(self._forced(other, located) for other in failure.forced) if failure.forced else ""
            )
            alike.setdefault((forced, self._outcome(failure)), []).append(option)
        return in_turn(sorted(self._fate(options, *fate) for fate, options in alike.items()))

    def _fate(self, options: list[int], forced: str, outcome: str) -> str:
        if self.sole and not forced:
            cells = series(sorted(self.names.where(option, self.step.ways) for option in options), "or")
            return msg("if it covers {cells}, {outcome}", cells=cells, outcome=outcome)
        ways = series(sorted(map(self.way, options)), "or")
        if forced:
            return msg(
                "{ways} would force {moves}, and then {outcome}", ways=ways, moves=forced, outcome=outcome
            )
        return msg("with {ways}, {outcome}", ways=ways, outcome=outcome)

    def _forced(self, option: int, located: bool) -> str:
        piece, cell = self.names.piece(option), self.names.cell(self.incidence.effect(option).cells)
        return msg("{piece} at {cell}", piece=piece, cell=cell) if located else piece

    def _outcome(self, failure: Refutation) -> str:
        is_plain_cell = 0 <= failure.need < self.incidence.size and not failure.rules
        piece = self._labelled(self.notes.fragments[failure.need]) if is_plain_cell else ""
        if piece and piece != self.sole and not self.one_cell_each:
            cell = self.names.cell(1 << failure.need)
            return msg("{piece} can no longer cover {cell}", piece=piece, cell=cell)
        return obstacle(self.names, failure)

    def failing_places(self) -> str:
        """Just where the crossed ways fail."""
        return series(dict.fromkeys(map(self._failing_place, self.failures.values())), "or")

    def _failing_place(self, failure: Refutation) -> str:
        if failure.need >= self.incidence.size:
            return self.names.supply(failure.need - self.incidence.size)
        cells = failing_cells(self.names, failure)
        return self.names.cell(cells) if cells else failure.rules[0].name


def in_turn(clauses: Iterable[str]) -> str:
    return reduce(lambda one, other: msg("{one}; {other}", one=one, other=other), clauses)


def obstacle(names: CoverNames, failure: Refutation) -> str:
    """A dead end, as a clause."""
    incidence = names.cover.incidence
    if failure.pocket:
        return nmsg(
            "{cell} is walled off alone",
            "no pieces add up to the {n} cells walled off at {cell}",
            failure.pocket.bit_count(),
            cell=names.cell(failure.pocket),
        )
    rules = list(dict.fromkeys(rule.name for rule in failure.rules))
    if failure.need < 0:
        return msg("{rule} cannot be met", rule=rules[0])
    if failure.need >= incidence.size:
        outcome = msg("{piece} fits nowhere", piece=names.supply(failure.need - incidence.size))
    elif incidence.one_cell_each:
        outcome = msg("nothing fits {cell}", cell=names.cell(1 << failure.need))
    else:
        outcome = msg("no piece can cover {cell}", cell=names.cell(1 << failure.need))
    return msg("{outcome} because of {rules}", outcome=outcome, rules=series(rules)) if rules else outcome


def failing_cells(names: CoverNames, failure: Refutation) -> int:
    return 1 << failure.need if 0 <= failure.need < names.cover.incidence.size else failure.pocket
