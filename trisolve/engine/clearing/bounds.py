"""Quick proofs that a position cannot be won."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from trisolve.engine.clearing.deal import Deal, DealState, bits, overlaps
from trisolve.model.clearing import Scoring

_MAX_TRIES = 2_000  # a count that takes longer than this proves nothing, and costs more than it saves


def plans(deal: Deal, state: DealState, lines: list[int]) -> Iterator[int]:
    """Count the gaps: each tile needs a line that clears, and the cards' area must fill those lines.

    Yields the empty cells of each set of lines that passes, or 0 where the count rules nothing out.
    """
    area, free = deal.area(state.cards), deal.board & ~state.tiles
    if free.bit_count() <= area:
        yield 0
        return
    stack = [(state.tiles, 0, lines)]
    for _ in range(_MAX_TRIES):
        if not stack:
            return
        uncovered, gaps, lines = stack.pop()
        if not uncovered:
            yield gaps
            continue
        unpaid, budget = free ^ gaps, area - gaps.bit_count()
        lines = [line for line in lines if line & uncovered and (line & unpaid).bit_count() <= budget]
        once, twice, thrice = overlaps(lines)
        if uncovered & ~once:
            continue
        if forced := uncovered & ~twice:
            for line in lines:
                if line & forced:
                    uncovered &= ~line
                    gaps |= line & free
            if gaps.bit_count() <= area:
                stack.append((uncovered, gaps, lines))
            continue
        tile = 1 << (uncovered & ~thrice or uncovered).bit_length() - 1
        for line in [line for line in lines if line & tile]:
            lines = lines.copy()
            lines.remove(line)  # later branches do without this line
            stack.append((uncovered & ~line, gaps | line & free, lines))
    yield 0


def may_clear(deal: Deal, state: DealState, lines: list[int]) -> bool:
    """Whether the count passes, using only these lines."""
    return next(plans(deal, state, lines), None) is not None


def useful_lines(deal: Deal, state: DealState, lines: list[int]) -> list[int]:
    """Those of the lines that can clear in a win. A piece anywhere else would be left on the board."""
    area, free = deal.area(state.cards), deal.board & ~state.tiles
    idle = lines
    for gaps in plans(deal, state, lines):
        if not (idle := [line for line in idle if (gaps | line & free).bit_count() > area]):
            break
    return [line for line in lines if line not in idle]


def ceiling(deal: Deal, state: DealState) -> int:
    """No play from here scores more."""
    scoring, cards, area = deal.problem.scoring, list(bits(state.cards)), deal.area(state.cards)
    of_colour = [tiles.bit_count() for tiles in state.colours]
    for card in cards:
        of_colour[deal.paints[card]] += deal.sizes[card]
    # A piece of n cells has at most n + 2 edges.
    bonds = sum(min(deal.sizes[c] + 2, 3 * (of_colour[deal.paints[c]] - deal.sizes[c])) for c in cards)
    lines = sum(_most_clears(axis, state.tiles, area) for axis in deal.axes)
    # Likewise it crosses at most n + 2 lines, as each further cell brings one new line.
    reach = tuple(sorted(deal.sizes[card] + 2 for card in cards))
    return state.score + scoring.cell * area + scoring.bond * bonds + _best_split(scoring, lines, reach)


def _most_clears(axis: list[int], tiles: int, area: int) -> int:
    """Lines on one axis share no cell, so each clear has its own gaps to pay for."""
    shortest = min([line.bit_count() for line in axis], default=area + 1)
    costs = sorted([(line & ~tiles).bit_count() for line in axis] + [shortest] * (area // shortest))
    return sum(total <= area for total in accumulate(costs))


@lru_cache(maxsize=4096)
def _best_split(scoring: Scoring, lines: int, reach: tuple[int, ...]) -> int:
    """The most that so many clears earn, when each move clears up to its `reach`."""
    idle = scoring.for_lines(0)
    best_rate = max(max(0, scoring.for_lines(n) - idle) / n for n in range(1, max(reach, default=1) + 1))
    best_moves = sum(max(map(scoring.for_lines, range(min(lines, most) + 1))) for most in reach)
    return min(idle * len(reach) + int(best_rate * lines) + 1, best_moves)
