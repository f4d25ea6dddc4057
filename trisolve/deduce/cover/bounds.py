"""What a cover's further rules say about a half-filled board."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, islice
from math import lcm

from trisolve.base.messages import msg
from trisolve.base.work import Budget
from trisolve.deduce.ladder.incidence import union
from trisolve.deduce.ladder.rules import Comparison, FurtherRule
from trisolve.engine.cover.matrix import Matrix, WeightedSum, bitset

_KEPT = 20_000  # answers that a rule remembers
_MOST_PAIRS = 5_000


class Cap:
    """A linear rule that says only "at most so many of these". Such rules come by the hundred."""

    cost = 10
    scope = 0

    def __init__(self, rule: WeightedSum) -> None:
        ((weight, self._options),) = rule.terms
        self.name, self._most = rule.name, rule.high // weight

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        room = self._most - (chosen & self._options).bit_count()
        return 0 if room > 0 else live & self._options if room == 0 else None


class Bounds:
    """A linear rule, judged by the least and the most that each of its cells can still add.

    An option's weight is shared evenly among its cells, in units that keep the shares whole.
    """

    def __init__(self, matrix: Matrix, rule: WeightedSum) -> None:
        self.name, self._sum = rule.name, rule
        unit = lcm(*{len(matrix.cells_of[option]) for option in rule.weights})
        self._low, self._high, self._wide = rule.low * unit, rule.high * unit, unit > 1
        shares: dict[int, dict[int, list[int]]] = {}
        for option, weight in rule.weights.items():
            cells = matrix.cells_of[option]
            for cell in cells:
                shares.setdefault(cell, {}).setdefault(weight * unit // len(cells), []).append(option)
        self._cells = []  # for each, its shares from the least, with the options that give them
        self.scope = 0
        for cell, groups in shares.items():
            ranks = {share: bitset(options) for share, options in groups.items()}
            ranks[0] = matrix.covering[cell] - sum(ranks.values())
            self._cells.append(sorted(ranks.items()))
            self.scope |= matrix.covering[cell]
        self.cost = 25 + 20 * len(self._cells)
        self._answer = lru_cache(_KEPT)(self._excluded)

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        return self._answer(live & self.scope, chosen & self.scope, plain)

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


class Raw:
    """A kind's raw constraints, as one rule that excludes what CP-SAT's propagation does."""

    name = msg("the puzzle's own rule")

    def __init__(self, matrix: Matrix) -> None:
        from trisolve.engine.cover.raw import RawRule

        rule = RawRule(matrix)
        self.cost, self.scope = rule.cost, matrix.everything
        self._answer: Callable[[int, int, bool], int | None] = lru_cache(_KEPT)(rule.excluded)

    def excluded(self, live: int, chosen: int, plain: bool) -> int | None:
        return self._answer(live, chosen, False)


def _meets(ranks: Iterable[tuple[int, int]], options: int) -> bool:
    return any(others & options for _, others in ranks)


def rules_of(matrix: Matrix) -> list[FurtherRule]:
    rules: list[FurtherRule] = []
    for rule in matrix.sums:
        matrix.deadline.tick("Listing rules")
        is_cap = len(rule.terms) == 1 and rule.terms[0][0] > 0 >= rule.low
        rules.append(Cap(rule) if is_cap else Bounds(matrix, rule))
    if matrix.problem.constrain:
        rules.append(Raw(matrix))
    return rules


def comparisons_of(matrix: Matrix, rules: Sequence[FurtherRule], budget: Budget) -> list[Comparison]:
    """The difference of each two linear rules that weigh some of the same options.

    Caps on larger pieces are not clues to compare, but part of what fits.
    """
    weighed = [union(options for _, options in rule.terms) for rule in matrix.sums]
    one_cell_each = all(len(cells) == 1 for cells in matrix.cells_of)
    clues = [number for number in range(len(weighed)) if one_cell_each or isinstance(rules[number], Bounds)]
    budget.spend(len(clues) ** 2 / 20_000)
    pairs = ((a, b) for a, b in combinations(clues, 2) if weighed[a] & weighed[b])
    found = []
    for a, b in islice(pairs, _MOST_PAIRS):
        matrix.deadline.tick("Listing rules")
        difference = _difference(matrix.sums[a], matrix.sums[b])
        budget.spend(0.05 + len(difference.weights) / 500)
        found.append(Comparison((rules[a], rules[b]), Bounds(matrix, difference)))
    return found


def _difference(one: WeightedSum, other: WeightedSum) -> WeightedSum:
    groups: dict[int, list[int]] = {}
    for option in one.weights | other.weights:
        if weight := one.weights.get(option, 0) - other.weights.get(option, 0):
            groups.setdefault(weight, []).append(option)
    weights = {option: weight for weight, options in groups.items() for option in options}
    terms = tuple((weight, bitset(options)) for weight, options in groups.items())
    return WeightedSum(weights, terms, one.low - other.high, one.high - other.low, "")
