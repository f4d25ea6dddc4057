"""The search itself: depth first, on the item with the fewest live options, and with no recursion."""

from trisolve.engine.cover.kernel.bits import compiled, fetch_add, inlined, ones, past
from trisolve.engine.cover.kernel.fold import drop_images, keeping, strike_images, weight
from trisolve.engine.cover.kernel.frames import (
    Frame,
    aligned,
    column,
    count,
    fill,
    frame_at,
    frame_size,
    gather,
    width_for,
)
from trisolve.engine.cover.kernel.position import SOLVED, lift, place, tightest
from trisolve.engine.cover.kernel.prune import within_sums
from trisolve.engine.cover.kernel.tables import ARENA_FULL, BLOCK, NEVER, WHOLE, Tables, Words

# What makes a choice promising: each cell, each edge against a filled cell, each notch, and a full stock.
SIZE, CONTACT, NOTCH, PLENTY = 20, 16, 15, 100


def search(t: Tables, budget: int) -> int:
    """Go on until the tree, the budget or the room for solutions runs out. Returns the steps taken."""
    if not t.width[0] and not _has_room(t, frame_size(t, width_for(t.options)), width_for(t.options)):
        return ARENA_FULL
    depth, steps = t.depth[0] if t.width[0] else _begin(t), 0
    while depth >= 0 and steps < budget and t.written[0] <= t.room:
        if t.next[depth] == t.end[depth] or depth > t.retreat[0]:
            depth -= 1
            if depth >= 0:
                lift(t, t.chosen[depth])
            continue
        t.retreat[0] = NEVER
        option = t.chosen[depth] = _take(t, depth)
        if t.share[depth] >= t.task_share > t.share[depth + 1] and not _claim(t):
            continue
        # A constant width lets the compiler unroll everything for the narrowest frames, which are the most.
        if t.width[depth] == BLOCK:
            item = place(t, frame_at(t, t.frame[depth], BLOCK), depth, option)
        else:
            item = place(t, frame_at(t, t.frame[depth], t.width[depth]), depth, option)
        steps += (t.open_items[depth] + t.overhead) * min(t.width[depth], 56 + t.width[depth] // 8)
        if item >= 0:
            depth += 1
            if not _branch(t, depth, item):
                return ARENA_FULL
        else:
            if item == SOLVED and (t.share[depth + 1] < t.task_share or _claim(t)):
                _record(t, depth + 1)
            lift(t, option)
    t.depth[0] = depth
    return steps


@inlined
def _begin(t: Tables) -> int:
    """Make the first frame and the first choices. Returns the depth, which is -1 if there are none."""
    frame = frame_at(t, 0, width_for(t.options))
    for at in range(t.options):
        frame.options[at] = t.order[at]
    live = fill(t, frame, t.options, t.open_items[0])
    t.width[0], t.live[0] = frame.width, frame_size(t, frame.width)
    t.share[0], t.symmetric[0] = WHOLE, (1 << t.exact) - 1
    if t.sums and not within_sums(t, frame, live):
        return -1
    item = tightest(t, frame, live, t.open, t.open_items[0])
    if item < 0:
        return -1
    _list_choices(t, 0, frame, live, item)
    return 0


@inlined
def _take(t: Tables, depth: int) -> int:
    at, symmetries = t.next[depth], t.symmetric[depth]
    if t.random[0]:
        _bring_best_forward(t, past(t.arena, at), t.end[depth] - at, t.open_items[depth])
    t.next[depth] = at + 1
    t.symmetric[depth + 1] = keeping(t, symmetries, t.arena[at])
    if symmetries and at > t.live[depth] + t.width[depth]:
        frame = frame_at(t, t.frame[depth], t.width[depth])
        strike_images(t, frame, past(t.arena, t.live[depth]), symmetries, t.arena[at - 1])
    return t.arena[at]


@compiled
def _bring_best_forward(t: Tables, choices: Words, count: int, open_items: int) -> None:
    """To find one solution soon: fit snugly, and use up large, awkward and plentiful pieces early."""
    best, best_score = 0, -NEVER
    for at in range(count):
        option, piece = choices[at], t.piece[choices[at]]
        t.random[0] = t.random[0] * 48271 % 2147483647
        score = t.random[0] % t.noise[0]
        if piece >= 0:
            score += PLENTY * t.left[piece] // t.stock[piece] + NOTCH * t.notches[piece]
        for entry in range(t.row[option], t.marks[option] - (piece >= 0)):
            score += SIZE
            for side in range(3):
                score += CONTACT * (t.place_of[t.neighbours[3 * t.entries[entry] + side]] >= open_items)
        if score > best_score:
            best, best_score = at, score
    choices[0], choices[best] = choices[best], choices[0]


@inlined
def _claim(t: Tables) -> bool:
    """Whether the next task is this thread's. All threads meet the tasks in the same order."""
    t.tasks[0] += 1
    if t.ticket[0] < t.tasks[0]:
        t.ticket[0] = fetch_add(t.tickets, 1) + 1
    return t.ticket[0] == t.tasks[0]


@inlined
def _branch(t: Tables, depth: int, item: int) -> bool:
    """List a new position's choices, in a narrower frame if most options are gone. False if out of room."""
    start, width, at = t.frame[depth - 1], t.width[depth - 1], aligned(t.end[depth - 1])
    frame, live = frame_at(t, start, width), past(t.arena, at)
    options = 0
    for word in range(width):
        options += ones(live[word])
    if 3 * width_for(options) <= width and count(frame, live, item) > 1:
        start, width = at + width, width_for(options)
        at = start + frame_size(t, width)
        if not _has_room(t, at, width):
            return False
        narrow = frame_at(t, start, width)
        gather(frame, live, live, narrow.options)
        frame, live = narrow, fill(t, narrow, options, t.open_items[depth])
    elif not _has_room(t, at, width):
        return False
    t.frame[depth], t.width[depth], t.live[depth] = start, width, at
    _list_choices(t, depth, frame, live, item)
    return True


@inlined
def _has_room(t: Tables, live: int, width: int) -> bool:
    """Whether the arena holds a position's live options, its choices, and the next position's."""
    return live + (1 + 64 + 1) * width + BLOCK <= t.arena_size


@inlined
def _list_choices(t: Tables, depth: int, frame: Frame, live: Words, item: int) -> None:
    symmetries, first = t.symmetric[depth], t.live[depth] + frame.width
    if symmetries and count(frame, live, item) > 1:
        for at in range(t.pivot_count):
            if t.left[t.pivots[at]]:
                item = t.cells + t.pivots[at]
                break
    choices = gather(frame, live, column(frame, item), past(t.arena, first))
    if symmetries:
        choices = drop_images(t, symmetries, past(t.arena, first), choices)
    t.item[depth], t.next[depth], t.end[depth] = item, first, first + choices
    t.share[depth + 1] = t.share[depth] // choices if t.share[depth] > WHOLE >> 20 else 0


@compiled
def _record(t: Tables, moves: int) -> None:
    solutions = weight(t, moves)
    if solutions:
        t.solutions[0] += solutions
        t.distinct[0] += 1
        if t.keeps:
            out = past(t.found, t.written[0])
            out[0] = moves
            for move in range(moves):
                out[1 + move] = t.chosen[move]
            t.written[0] += 1 + moves
