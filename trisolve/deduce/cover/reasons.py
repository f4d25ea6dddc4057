"""A step in plain words. Each technique has a few wordings, from the fullest to the briefest."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce import levels
from trisolve.deduce.cover.names import Names
from trisolve.deduce.ladder import Inference, Notes, Refutation, refutation
from trisolve.deduce.ladder.incidence import lowest, union
from trisolve.deduce.ladder.notes import marked
from trisolve.engine.cover.matrix import members


class Reasons:
    """The words for one step, given the notes before it. `symmetric` is why a free choice is free."""

    def __init__(self, names: Names, notes: Notes, step: Inference, symmetric: bool = False) -> None:
        self.names, self.notes, self.step, self.symmetric = names, notes, step, symmetric
        self.incidence = incidence = notes.incidence
        self.small = incidence.one_cell_each
        self.fragment = notes.fragments[step.need] if step.fragment else 0
        self.piece = names.supply(step.need - incidence.size) if not step.fragment else self._label()

    def wordings(self) -> list[str]:
        """Those that are short enough. The last never depends on long lists."""
        found = list(_WORDINGS[self.step.technique](self))
        return [text for text in found if len(text) <= levels.LONGEST_REASON] or [self.look()]

    def look(self) -> str:
        if not self.fragment:
            return msg("Look for a place for {piece}.", piece=self.piece)
        return msg("Look at {place}.", place=self.subject())

    def subject(self) -> str:
        if self.step.rules:
            return series(dict.fromkeys(rule.name for rule in self.step.rules))
        return self._place() if self.fragment else self.piece

    def _label(self) -> str:
        """The lone piece whose letter the fragment bears, if any."""
        for number, supply in enumerate(self.incidence.supplies):
            if supply.most == 1 and self.notes.is_labelled(self.fragment, number):
                return self.names.supply(number)
        return ""

    def _place(self) -> str:
        cell = self.names.cell(self.fragment)
        if self.piece and not self.small:
            return msg("{piece} at {cell}", piece=self.piece, cell=cell)
        # Translators: a group is cells that are joined by bonds, since they share a piece.
        return msg("the group at {cell}", cell=cell) if self.fragment.bit_count() > 1 else cell

    def _way(self, option: int) -> str:
        return self.names.way(
            option, self.step.ways, named=not self.piece or bool(self.small and self.fragment)
        )

    def _count(self) -> str:
        """How many ways there are, as a sentence."""
        count = self.step.cases
        if not self.fragment:
            return msg("{piece} must be used, and has {count} ways to fit.", piece=self.piece, count=count)
        if self.piece:
            return msg("{place} has {count} ways to fit.", place=self._place(), count=count)
        return msg("There are {count} ways to cover {place}.", count=count, place=self._place())

    def _listing(self) -> str:
        """The ways themselves where they are short to say, and else their number."""
        if not (self.small and self.fragment):
            return self._count()
        ways = series(sorted(map(self._way, members(self.step.ways))), "or")
        return msg("{place} can take {ways}.", place=self._place(), ways=ways)

    def _filling(self, option: int) -> str:
        """What to write for a move, beyond its piece."""
        names, effect = self.names, self.incidence.effect(option)
        points = [point for point in effect.values if not self.notes.is_known(point)]
        entries = [names.entry(point, [effect.values[point]]) for point in sorted(points, key=names.point)]
        return series(entries) if entries else ""

    def _placing(self, option: int) -> str:
        """A move in full, as a clause."""
        piece, cells = self.names.piece(option), self.names.cells(self.incidence.effect(option).cells)
        if self.incidence.bare >> option & 1:
            return msg("{cell} stays bare", cell=cells)
        if not self.small:
            return msg("{piece} covers {cells}", piece=piece, cells=cells)
        if entries := self._filling(option):
            return msg("{piece} goes in {cell}, with {entries}", piece=piece, cell=cells, entries=entries)
        return msg("{piece} goes in {cell}", piece=piece, cell=cells)

    def one_exit(self) -> Iterator[str]:
        step, names, place = self.step, self.names, self._place()
        opening = names.cell(1 << step.bonds[0][1])
        if step.walls:
            yield paragraph(
                msg(
                    "No unused piece can reach from {place} into {cells}.",
                    place=place,
                    cells=names.cells(union(1 << cell for _, cell in step.walls)),
                )
                if not self.piece
                else msg(
                    "{place} cannot reach into {cells}.",
                    place=place,
                    cells=names.cells(union(1 << cell for _, cell in step.walls)),
                ),
                msg("That leaves one exit, so join it to {cell}.", cell=opening),
            )
        yield msg("{place} has only one exit, so join it to {cell}.", place=place, cell=opening)

    def only_piece(self) -> Iterator[str]:
        piece = self.names.supply(self.step.labels[0][1])
        yield msg("Only {piece} can still cover {place}.", piece=piece, place=self._place())

    def one_way(self) -> Iterator[str]:
        option, place = lowest(self.step.placed), self._place() if self.fragment else ""
        piece, cells = self.names.piece(option), self.incidence.effect(option).cells
        if self.incidence.bare >> option & 1:
            yield msg("No unused piece can cover {cell}, so it stays bare.", cell=place)
        elif not self.fragment:
            yield msg(
                "{piece} must be used, and has one way to fit: {move}.",
                piece=piece,
                move=self._placing(option),
            )
        elif self.small:
            only = msg("Only {piece} still fits {cell}.", piece=piece, cell=place)
            entries = self._filling(option)
            yield paragraph(only, entries and msg("Write {entries}.", entries=entries))
            yield only
        elif self.piece:
            yield msg(
                "{piece} has just one way to fit: over {cells}.", piece=piece, cells=self.names.cells(cells)
            )
        elif cells == self.step.before.open:
            yield msg(
                "{piece} fills the space that is left, at {cell}.", piece=piece, cell=self.names.cell(cells)
            )
        else:
            yield msg(
                "There is just one way to cover {place}: {move}.", place=place, move=self._placing(option)
            )
            yield msg("Only {piece} can cover {place}, and in just one way.", piece=piece, place=place)

    def all_agree(self) -> Iterator[str]:
        step, names = self.step, self.names
        shared = []
        if step.labels and self.fragment and not self.piece:
            shared.append(msg("uses {piece}", piece=names.supply(step.labels[0][1])))
        if cells := marked(step) & ~self.fragment:
            shared.append(msg("covers {cells}", cells=names.cells(cells)))
        if step.candidates:
            entries = (
                names.entry(*entry) for entry in sorted(step.candidates, key=lambda e: names.point(e[0]))
            )
            shared.append(msg("puts {entries}", entries=series(entries)))
        # Translators: each result is a verb phrase, such as "covers cell 2 of row 1".
        each = msg("Each way {results}.", results=series(shared))
        yield paragraph(self._listing(), each)
        if self.fragment:
            yield msg("Every way to cover {place} {results}.", place=self._place(), results=series(shared))
        yield paragraph(self._count(), msg("Pencil in what they all share."))

    def dead_end(self) -> Iterator[str]:
        step = self.step
        failures = {option: refutation(self.incidence, step, option) for option in members(step.crossed)}
        for opening, full in ((self._listing(), True), (self._count(), True), (self._count(), False)):
            fates = self._fates(failures, full)
            if not step.placed:
                ending = nmsg(
                    "{fates}, so cross that way out.",
                    "{fates}, so cross those ways out.",
                    len(failures),
                    fates=fates,
                )
                yield paragraph(opening, ending)
                continue
            option = lowest(step.placed)
            yield paragraph(opening, msg("{fates}, so {move}.", fates=fates, move=self._placing(option)))
            yield paragraph(opening, msg("{fates}, which leaves {way}.", fates=fates, way=self._way(option)))
        places = series(dict.fromkeys(map(self._site, failures.values())))
        if step.placed:
            way = self._way(lowest(step.placed))
            yield paragraph(
                self._count(), msg("All but {way} come to a dead end, at {places}.", way=way, places=places)
            )
        else:
            ways = series(map(self._way, failures))
            yield paragraph(
                self._count(), msg("Cross out {ways}, for a dead end at {places}.", ways=ways, places=places)
            )

    def _fates(self, failures: dict[int, Refutation], full: bool) -> str:
        """How each crossed way fails. Those that fail alike are told together."""
        alike: dict[tuple[str, str], list[str]] = {}
        for option, failure in failures.items():
            forced = [self._forced(other, full) for other in failure.forced]
            key = series(forced) if forced else "", obstacle(self.names, failure)
            alike.setdefault(key, []).append(self._way(option))
        clauses = []
        for (forced_moves, outcome), ways in alike.items():
            either = series(sorted(ways), "or")
            if forced_moves:
                clauses.append(
                    msg(
                        "{ways} would force {moves}, and then {outcome}",
                        ways=either,
                        moves=forced_moves,
                        outcome=outcome,
                    )
                )
            else:
                clauses.append(msg("with {ways}, {outcome}", ways=either, outcome=outcome))
        return reduce(lambda one, other: msg("{one}; {other}", one=one, other=other), clauses)

    def _forced(self, option: int, full: bool) -> str:
        piece, cell = self.names.piece(option), self.names.cell(self.incidence.effect(option).cells)
        return msg("{piece} at {cell}", piece=piece, cell=cell) if full else piece

    def _site(self, failure: Refutation) -> str:
        if failure.need >= self.incidence.size:
            return self.names.supply(failure.need - self.incidence.size)
        cells = failing_cells(self.names, failure)
        return self.names.cell(cells) if cells else failure.rules[0].name

    def by_rules(self) -> Iterator[str]:
        step = self.step
        rules = series(rule.name for rule in step.rules)
        results = self._results()
        for shown in (results, results[:1]):
            if len(step.rules) == 1:
                yield msg("Because of {rule}, {results}.", rule=rules, results=series(shown))
            else:
                compare = msg("Compare {rules}, which overlap.", rules=rules)
                yield paragraph(compare, msg("Their difference shows that {results}.", results=series(shown)))

    def _results(self) -> list[str]:
        """What a step by rules leaves for each of its cells."""
        step, names = self.step, self.names
        if not self.small:
            return [self._placing(option) for option in members(step.placed)]
        alike: dict[str, int] = {}
        for cell in members(step.fragment):
            ways = self.incidence.options_of[cell] & step.before.live
            left = ways & (step.placed or ~step.crossed)
            values = series(sorted(names.way(option, ways) for option in members(left)), "or")
            alike[values] = alike.get(values, 0) | 1 << cell
        return [
            msg("{cells} must take {values}", cells=names.cells(cells), values=values)
            for values, cells in alike.items()
        ]

    def by_trial(self) -> Iterator[str]:
        option = lowest(self.step.placed)
        for move in (self._placing(option), self.names.piece(option)):
            if self.step.technique == levels.TRIAL:
                ending = msg(
                    "No short step decides, but trial and error finds the right one: {move}.", move=move
                )
            elif self.symmetric:
                ending = msg("By symmetry more than one is right, so choose this one: {move}.", move=move)
            else:
                ending = msg(
                    "The puzzle has several solutions, so choose a way that leads to one: {move}.", move=move
                )
            yield paragraph(self._count(), ending)


def obstacle(names: Names, failure: Refutation) -> str:
    """A dead end, as a clause."""
    supply = failure.need - names.cover.incidence.size
    if failure.pocket:
        return nmsg(
            "{cell} is walled off alone",
            "no pieces add up to the {n} cells walled off at {cell}",
            failure.pocket.bit_count(),
            cell=names.cell(failure.pocket),
        )
    rules: Sequence[str] = list(dict.fromkeys(rule.name for rule in failure.rules))
    if failure.need < 0:
        return msg("{rule} cannot be met", rule=rules[0])
    if supply >= 0:
        outcome = msg("{piece} fits nowhere", piece=names.supply(supply))
    else:
        outcome = msg("nothing fits {cell}", cell=names.cell(1 << failure.need))
    return msg("{outcome} because of {rules}", outcome=outcome, rules=series(rules)) if rules else outcome


def failing_cells(names: Names, failure: Refutation) -> int:
    return 1 << failure.need if 0 <= failure.need < names.cover.incidence.size else failure.pocket


_WORDINGS: dict[str, Callable[[Reasons], Iterator[str]]] = {
    levels.ONE_EXIT: Reasons.one_exit,
    levels.ONLY_PIECE: Reasons.only_piece,
    levels.ONE_WAY: Reasons.one_way,
    levels.ONE_CLUE: Reasons.by_rules,
    levels.ALL_AGREE: Reasons.all_agree,
    levels.DEAD_END: Reasons.dead_end,
    levels.TWO_CLUES: Reasons.by_rules,
    levels.WHAT_IF: Reasons.dead_end,
    levels.TRIAL: Reasons.by_trial,
    levels.FREE_CHOICE: Reasons.by_trial,
}
