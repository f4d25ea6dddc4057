"""What a cover's further rules say about a half-filled board."""

from collections.abc import Iterable
from math import lcm
from typing import Protocol

from trisolve.engine.cover.matrix import Matrix, Sum, bitset

_KEPT = 20_000  # answers that a rule remembers


class Rule(Protocol):
    name: str
    cost: int
    """The work of one question, in the units of `Desk.work`."""

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        """The live options that it rules out, or None if it is lost already.

        A `plain` look takes no account of what the other open cells could add.
        """


class Cap:
    """A linear rule that says only "at most so many of these". Such rules come by the hundred."""

    cost = 10

    def __init__(self, rule: Sum) -> None:
        ((weight, self._options),) = rule.terms
        self.name, self._most = rule.name, rule.high // weight

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        room = self._most - (chosen & self._options).bit_count()
        return 0 if room > 0 else live & self._options if room == 0 else None


class Bounds:
    """A linear rule, judged by the least and the most that each of its cells can still add.

    An option's weight is shared evenly among its cells, in units that keep the shares whole.
    """

    def __init__(self, matrix: Matrix, rule: Sum) -> None:
        self.name, self._sum = rule.name, rule
        unit = lcm(*{len(matrix.cells_of[option]) for option in rule.weights})
        self._low, self._high, self._wide = rule.low * unit, rule.high * unit, unit > 1
        shares: dict[int, dict[int, list[int]]] = {}
        for option, weight in rule.weights.items():
            cells = matrix.cells_of[option]
            for cell in cells:
                shares.setdefault(cell, {}).setdefault(weight * unit // len(cells), []).append(option)
        self._cells = []  # for each, its shares from the least, with the options that give them
        self._scope = 0
        for cell, groups in shares.items():
            ranks = {share: bitset(options) for share, options in groups.items()}
            ranks[0] = matrix.covering[cell] - sum(ranks.values())
            self._cells.append(sorted(ranks.items()))
            self._scope |= matrix.covering[cell]
        self.cost = 25 + 20 * len(self._cells)
        self._known: dict[tuple[int, int, bool], int | None] = {}

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        key = live & self._scope, chosen & self._scope, plain
        if key not in self._known:
            if len(self._known) > _KEPT:
                self._known.clear()
            self._known[key] = self._excluded(*key)
        return self._known[key]

    def _excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        out = 0
        if plain or self._wide:
            total = sum(weight * (options & chosen).bit_count() for weight, options in self._sum.terms)
            if (allowed := self._sum.allowed(total, live)) is None:
                return None
            out = live ^ allowed
        if plain and sum(not _meets(ranks, chosen) for ranks in self._cells) > 1:
            return out
        possible = live | chosen
        cells = [[rank for rank in ranks if rank[1] & possible] for ranks in self._cells]
        if not all(cells):
            return out  # a cell has nothing left, which is not this rule's doing
        room = self._high - sum([ranks[0][0] for ranks in cells])
        spare = sum([ranks[-1][0] for ranks in cells]) - self._low
        if room < 0 or spare < 0:
            return None
        for ranks in cells:
            least, most = ranks[-1][0] - spare, ranks[0][0] + room
            for share, options in ranks:
                if not least <= share <= most:
                    out |= options
        return out & live


def _meets(ranks: Iterable[tuple[int, int]], options: int) -> bool:
    return any(others & options for _, others in ranks)


def rules_of(matrix: Matrix) -> list[Rule]:
    rules: list[Rule] = []
    for rule in matrix.sums:
        matrix.deadline.tick("Listing rules")
        is_cap = len(rule.terms) == 1 and rule.terms[0][0] > 0 >= rule.low
        rules.append(Cap(rule) if is_cap else Bounds(matrix, rule))
    if matrix.problem.constrain:
        from trisolve.engine.cover.raw import RawRule

        rules.append(RawRule(matrix))
    return rules
