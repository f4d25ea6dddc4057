"""Frames: the matrix made afresh for just the live options, so that a deep position takes a few words."""

from typing import NamedTuple

from trisolve.engine.cover.kernel.bits import (
    compiled,
    either,
    inlined,
    load,
    lowest,
    ones,
    past,
    store,
    without,
)
from trisolve.engine.cover.kernel.tables import BLOCK, CLASH_WIDTH, Tables, Words

NARROW = 16  # up to this width it is quicker to read a whole column than to look up its span


class Frame(NamedTuple):
    """A run of the arena. Its width is in words, and is a whole number of blocks."""

    width: int
    options: Words  # the option at each bit
    spans: Words  # for each item, the words in which it has any bits
    columns: Words  # for each item, its options
    clashes: Words  # for each option, those that it rules out, if the width is `CLASH_WIDTH` at most


@inlined
def aligned(words: int) -> int:
    """Rounded up to whole blocks, since a block that straddles two cache lines is slow to read."""
    return (words + BLOCK - 1) & -BLOCK


@inlined
def frame_at(t: Tables, start: int, width: int) -> Frame:
    options = past(t.arena, start)
    spans = past(options, 64 * width)
    columns = past(spans, aligned(2 * t.items))
    return Frame(width, options, spans, columns, past(columns, t.items * width))


@inlined
def frame_size(t: Tables, width: int) -> int:
    return (64 + t.items + 64 * width * (width <= CLASH_WIDTH)) * width + aligned(2 * t.items)


@inlined
def width_for(options: int) -> int:
    return (options // (64 * BLOCK) + 1) * BLOCK


@inlined
def column(frame: Frame, item: int) -> Words:
    return past(frame.columns, item * frame.width)


@inlined
def span(frame: Frame, item: int) -> tuple[int, int]:
    """Options are in reading order, so those that cover one cell lie close together."""
    if frame.width <= NARROW:
        return 0, frame.width
    return frame.spans[2 * item], frame.spans[2 * item + 1]


@inlined
def count(frame: Frame, live: Words, item: int) -> int:
    """How many of an item's options are live."""
    bits, total = column(frame, item), 0
    word, end = span(frame, item)
    while word < end:
        total += ones(bits[word] & live[word]) + ones(bits[word + 1] & live[word + 1])
        total += ones(bits[word + 2] & live[word + 2]) + ones(bits[word + 3] & live[word + 3])
        word += BLOCK
    return total


@inlined
def strike(frame: Frame, live: Words, item: int) -> None:
    bits = column(frame, item)
    word, end = span(frame, item)
    while word < end:
        store(live, word, without(load(live, word), load(bits, word)))
        word += BLOCK


@inlined
def strike_unless(frame: Frame, live: Words, item: int, other: int) -> None:
    """Strike the options that have `item` but not `other`."""
    bits, spared = column(frame, item), column(frame, other)
    word, end = span(frame, item)
    while word < end:
        store(live, word, without(load(live, word), without(load(bits, word), load(spared, word))))
        word += BLOCK


@compiled
def gather(frame: Frame, live: Words, mask: Words, out: Words) -> int:
    """List the live options that are in `mask`, and say how many they are."""
    found = 0
    for word in range(frame.width):
        bits = live[word] & mask[word]
        while bits:
            out[found] = frame.options[64 * word + lowest(bits)]
            found += 1
            bits &= bits - 1
    return found


@compiled
def fill(t: Tables, frame: Frame, options: int, open_items: int) -> Words:
    """Finish a frame whose options are listed. Just after it comes a bitset in which all of them are live."""
    live = past(frame.options, frame_size(t, frame.width))
    for word in range(frame.width):
        live[word] = 0
    for place in range(open_items + t.items - t.cells):
        item = t.open[place] if place < open_items else t.cells + place - open_items
        frame.spans[2 * item], frame.spans[2 * item + 1] = frame.width, 0
        word = 0
        while word < frame.width:
            store(column(frame, item), word, load(live, 0))
            word += BLOCK
    for place in range(options):
        option, word, bit = frame.options[place], place >> 6, 1 << (place & 63)
        live[word] |= bit
        for entry in range(t.row[option], t.row[option + 1]):
            item = t.entries[entry]
            column(frame, item)[word] |= bit
            if frame.width > NARROW:
                frame.spans[2 * item] = min(frame.spans[2 * item], word & -BLOCK)
                frame.spans[2 * item + 1] = (word & -BLOCK) + BLOCK
    if frame.width <= CLASH_WIDTH:
        for place in range(options):
            _fill_clashes(t, frame, frame.options[place], past(frame.clashes, place * frame.width))
    return live


@inlined
def _fill_clashes(t: Tables, frame: Frame, option: int, clashes: Words) -> None:
    start, marks, word = t.row[option], t.marks[option], 0
    end = marks - (t.piece[option] >= 0 and t.left[t.piece[option]] > 1)  # another copy may still be placed
    while word < frame.width:
        block = load(column(frame, t.entries[start]), word)
        entry = start + 1
        while entry < end:
            block = either(block, load(column(frame, t.entries[entry]), word))
            entry += 1
        entry = marks
        while entry < t.row[option + 1]:
            point, mark = column(frame, t.entries[entry]), column(frame, t.entries[entry + 1])
            block = either(block, without(load(point, word), load(mark, word)))
            entry += 2
        store(clashes, word, block)
        word += BLOCK
