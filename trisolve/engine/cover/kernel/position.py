"""Placing an option, lifting it again, and choosing the item to branch on."""

from trisolve.engine.cover.kernel.bits import inlined, load, past, store
from trisolve.engine.cover.kernel.frames import Frame, aligned, count, strike, strike_unless
from trisolve.engine.cover.kernel.prune import look_ahead, within_sums
from trisolve.engine.cover.kernel.tables import BLOCK, CLASH_WIDTH, NEVER, Tables, Words

DEAD, SOLVED, FORCED = -1, -2, -3
TIGHT, VERY_TIGHT = 28, 8  # numbers of options: `look_ahead` takes the very tight items, then the tight


@inlined
def place(t: Tables, frame: Frame, depth: int, option: int) -> int:
    """Work out the position after an option. Returns the item to branch on next, `DEAD` or `SOLVED`."""
    before, live, word = past(t.arena, t.live[depth]), past(t.arena, aligned(t.end[depth])), 0
    while word < frame.width:
        store(live, word, load(before, word))
        word += BLOCK
    open_items, entry, end = t.open_items[depth], t.row[option], t.row[option + 1]
    while entry < end and t.entries[entry] < t.cells:
        strike(frame, live, t.entries[entry])
        open_items = _close(t, t.entries[entry], open_items)
        entry += 1
    piece = t.piece[option]
    if piece >= 0:
        entry += 1
        t.left[piece] -= 1
        if not t.left[piece]:
            strike(frame, live, t.cells + piece)
        if t.left[piece] == t.spare[piece]:
            open_items = _close(t, t.cells + piece, open_items)
    while entry < end:
        strike_unless(frame, live, t.entries[entry], t.entries[entry + 1])
        entry += 2
    t.open_items[depth + 1] = open_items
    if t.sums:
        for term in range(t.terms[option], t.terms[option + 1]):
            t.total[t.term_sum[term]] += t.term_weight[term]
        if not within_sums(t, frame, live):
            return DEAD
    if not open_items:
        return SOLVED
    items, listed = t.open, open_items
    # Looking ahead depends on the order of `open`, and above their tasks all threads must see one tree.
    if frame.width <= CLASH_WIDTH and not 0 < t.task_share <= t.share[depth + 1]:
        tight = _list_tight(t, frame, live, open_items)
        if tight == FORCED:  # making the move is cheaper than looking ahead, and strikes as much
            return t.tight[0]
        if tight == DEAD or not look_ahead(frame, live, t.tight, tight):
            return DEAD
        if tight:
            items, listed = t.tight, tight
    return tightest(t, frame, live, items, listed)


@inlined
def lift(t: Tables, option: int) -> None:
    if t.piece[option] >= 0:
        t.left[t.piece[option]] += 1
    if t.sums:
        for term in range(t.terms[option], t.terms[option + 1]):
            t.total[t.term_sum[term]] -= t.term_weight[term]


@inlined
def tightest(t: Tables, frame: Frame, live: Words, items: Words, listed: int) -> int:
    best = NEVER
    for at in range(listed):
        item = items[at]
        options = count(frame, live, item)
        if not options:
            return DEAD
        best = min(best, (options << 24) + t.bias[item])
    return best & 0xFFFFFF


@inlined
def _close(t: Tables, item: int, open_items: int) -> int:
    """Swap an item to just past the open ones, where going back to a longer count opens it again."""
    last = open_items - 1
    at, other = t.place_of[item], t.open[last]
    t.open[at], t.place_of[other] = other, at
    t.open[last], t.place_of[item] = item, last
    return last


@inlined
def _list_tight(t: Tables, frame: Frame, live: Words, open_items: int) -> int:
    """List the items that have few options, and say how many they are. One at least is a cell.

    It stops at an item with no option, which is `DEAD`, or with one, which is `FORCED` and listed alone.
    """
    later, first, second, cells = past(t.tight, open_items), 0, 0, 0
    for at in range(open_items):
        item = t.open[at]
        options = count(frame, live, item)
        if options <= 1 and (not options or t.bias[item] < NEVER // 2):
            t.tight[0] = item
            return FORCED if options else DEAD
        # Written each time, and kept only if the count moves on: an `if` would often be mispredicted.
        t.tight[first] = later[second] = item
        first += options <= VERY_TIGHT
        second += (options > VERY_TIGHT) & (options <= TIGHT)
        cells += (options <= TIGHT) & (item < t.cells)
    for at in range(second):
        t.tight[first + at] = later[at]
    return first + second if cells else 0
