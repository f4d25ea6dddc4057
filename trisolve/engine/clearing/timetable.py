"""The search where `clears` is given: choose the lines that each move clears, then fill them.

A timetable says which lines clear at which move. It fixes each filling: a cell that must be covered
between two of its clears. The cards cover the fillings exactly, which leaves little to try.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import or_

from trisolve.engine.clearing.deal import Deal, DealState, Steps, bits, overlaps

Timetable = tuple[tuple[int, ...], ...]  # for each move still to come, its lines
Spend = Callable[[int], None]


def wins_by_timetable(deal: Deal, state: DealState, spend: Spend) -> Iterator[Steps]:
    """Every winning order from a position."""
    for timetable in _timetables(deal, state, spend):
        options, items = _options(deal, state, timetable)
        spend(len(options) + 100)
        for chosen in _covers(list(options), items, spend):
            if path := _replayed(deal, state, sorted(options[option] for option in chosen)):
                yield path


def _timetables(deal: Deal, state: DealState, spend: Spend) -> Iterator[Timetable]:
    """Those that keep the clues, clear every tile, and have as many fillings as the cards have cells."""
    clears, area, reach = deal.clears or (), deal.area(state.cards), reach_of(deal, state)
    longest = max((line.bit_count() for line in deal.lines), default=0)

    @cache
    def coverable(tiles: int, lines: int) -> bool:
        if not tiles or tiles.bit_count() > lines * longest:
            return not tiles
        spend(1)
        tile = tiles & -tiles
        return any(coverable(tiles & ~line, lines - 1) for line in deal.lines if line & tile)

    dead: set[tuple[int, int, int]] = set()

    def extend(time: int, tiles: int, filled: int) -> Iterator[Timetable]:
        """`tiles` are those of the position that no line has taken yet, and `filled` counts the fillings."""
        if time == len(clears):
            yield ()
            return
        lines_left, found = sum(clears[time + 1 :]), False
        room = reach[time] - filled
        open_lines = [
            line for line in deal.lines if not line & deal.later[time] and (line & ~tiles).bit_count() <= room
        ]
        for lines in combinations(open_lines, clears[time]):
            spend(1)
            cleared = reduce(or_, lines, 0)
            after = time + 1, tiles & ~cleared, filled + (cleared & ~tiles).bit_count()
            if deal.due[time] & ~cleared or not area - lines_left * longest <= after[2] <= reach[time]:
                continue
            if after not in dead and coverable(after[1], lines_left):
                for rest in extend(*after):
                    found = True
                    yield (lines, *rest)
        if not found:
            dead.add((time, tiles, filled))

    return extend(deal.time(state), state.tiles, 0)


def reach_of(deal: Deal, state: DealState) -> dict[int, int]:
    """For each move, the most cells that the cards can have covered by its end."""
    stand = deal.problem.stand
    cards = sorted(bits(state.cards), key=lambda card: (card // stand, -deal.sizes[card]))
    return {deal.time(state) + n: sum(deal.sizes[card] for card in cards[: n + 1]) for n in range(len(cards))}


def _options(
    deal: Deal, state: DealState, timetable: Timetable
) -> tuple[dict[int, tuple[int, int, int]], int]:
    """An exact cover: each option's items with its move, card and cells, and then all the items.

    The items are the moves, the cards, and one copy of the board for each move, with the fillings due at it.
    """
    first, count, width = deal.time(state), len(deal.sizes), len(deal.cells)
    cleared = [reduce(or_, lines, 0) for lines in timetable]
    items = (1 << len(timetable)) - 1 | state.cards << count
    options, tiles = {}, state.tiles
    for move, lines in enumerate(timetable):
        due, seen = [], tiles  # the cells that are open at this move, by the shift of their filling's item
        for later, cells in enumerate(cleared[move:], move):
            if cells & ~seen:
                due.append((cells & ~seen, 2 * count + later * width))
            seen |= cells
        closed = tiles | ~seen
        for card in bits(state.cards):
            if card // deal.problem.stand == (first + move) // deal.problem.stand:
                for spot in deal.spots(card):
                    if not spot & closed and all(spot & line for line in lines):
                        fillings = sum((spot & cells) << shift for cells, shift in due)
                        options[1 << move | 1 << count + card | fillings] = move, card, spot
        items |= (cleared[move] & ~tiles) << 2 * count + move * width
        tiles &= ~cleared[move]
    return options, items


def _covers(options: list[int], items: int, spend: Spend) -> Iterator[tuple[int, ...]]:
    if not items:
        yield ()
        return
    spend(1 + len(options) // 10)
    once, twice, thrice = overlaps(options)
    if items & ~once:
        return
    item = 1 << (items & ~twice or items & ~thrice or items).bit_length() - 1
    for option in [option for option in options if option & item]:
        for rest in _covers([other for other in options if not other & option], items ^ option, spend):
            yield (option, *rest)


def _replayed(deal: Deal, state: DealState, plays: Sequence[tuple[int, int, int]]) -> Steps | None:
    """The moves as a win. They may be none, as a line outside the timetable can fill up by the way."""
    path = []
    for _, card, spot in plays:
        if (step := next(deal.steps(state, spot, [card]), None)) is None:
            return None
        path.append(step)
        state = step.after
    return None if state.tiles else tuple(path)
