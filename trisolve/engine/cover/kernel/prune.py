"""Striking options that can be in no solution, beyond those that clash with a placed one."""

from trisolve.engine.cover.kernel.bits import (
    Block,
    both,
    compiled,
    full,
    inlined,
    load,
    lowest,
    nonzero,
    past,
    store,
    without,
)
from trisolve.engine.cover.kernel.frames import Frame, column
from trisolve.engine.cover.kernel.tables import BLOCK, Tables, Words


@inlined
def look_ahead(frame: Frame, live: Words, items: Words, count: int) -> bool:
    """Strike the options that clash with every way to cover one of the items. False if one has no way."""
    for at in range(count):
        bits, words, word = column(frame, items[at]), 0, 0
        while word < frame.width:
            words |= nonzero(both(load(live, word), load(bits, word))) << word
            word += BLOCK
        if not words:
            return False
        # Each call has a constant number of blocks, so that they stay in registers.
        word = 0
        while frame.width - word > 4 * BLOCK:
            _strike_doomed(frame, live, bits, words, word, 4)
            word += 4 * BLOCK
        if frame.width - word == BLOCK:
            _strike_doomed(frame, live, bits, words, word, 1)
        elif frame.width - word == 2 * BLOCK:
            _strike_doomed(frame, live, bits, words, word, 2)
        elif frame.width - word == 3 * BLOCK:
            _strike_doomed(frame, live, bits, words, word, 3)
        else:
            _strike_doomed(frame, live, bits, words, word, 4)
    return True


@inlined
def _strike_doomed(frame: Frame, live: Words, bits: Words, words: int, start: int, blocks: int) -> None:
    """Do that for one item and up to four blocks. `words` tells which words have the item's live options."""
    a = b = c = d = full()
    while words:
        word = lowest(words)
        words &= words - 1
        ways, rows = live[word] & bits[word], past(frame.clashes, 64 * word * frame.width + start)
        while True:
            row = past(rows, lowest(ways) * frame.width)
            a = both(a, load(row, 0))
            b = both(b, load(row, BLOCK)) if blocks > 1 else b
            c = both(c, load(row, 2 * BLOCK)) if blocks > 2 else c
            d = both(d, load(row, 3 * BLOCK)) if blocks > 3 else d
            ways &= ways - 1
            if not ways:
                break
    _strike_block(live, bits, start, a)
    if blocks > 1:
        _strike_block(live, bits, start + BLOCK, b)
    if blocks > 2:
        _strike_block(live, bits, start + 2 * BLOCK, c)
    if blocks > 3:
        _strike_block(live, bits, start + 3 * BLOCK, d)


@inlined
def _strike_block(live: Words, spared: Words, word: int, doomed: Block) -> None:
    store(live, word, without(load(live, word), without(doomed, load(spared, word))))


@compiled
def within_sums(t: Tables, frame: Frame, live: Words) -> bool:
    """Whether every sum can still be met. Strikes the options that would put one out of reach."""
    _reach(t, frame, live)
    for rule in range(t.sums):
        if t.least[rule] > t.high[rule] or t.most[rule] < t.low[rule]:
            return False
    for word in range(frame.width):
        bits = live[word]
        while bits:
            option = frame.options[64 * word + lowest(bits)]
            for term in range(t.terms[option], t.terms[option + 1]):
                rule, weight = t.term_sum[term], t.term_weight[term]
                if t.least[rule] + weight > t.high[rule] or t.most[rule] + weight < t.low[rule]:
                    live[word] &= ~(bits & -bits)
            bits &= bits - 1
    return True


@inlined
def _reach(t: Tables, frame: Frame, live: Words) -> None:
    """Bound each sum. Options with the same first cell come together, and at most one of them is placed."""
    for rule in range(t.sums):
        t.least[rule] = t.most[rule] = t.total[rule]
        t.last_cell[rule] = -1
    for word in range(frame.width):
        bits = live[word]
        while bits:
            option = frame.options[64 * word + lowest(bits)]
            bits &= bits - 1
            cell = t.entries[t.row[option]]
            for term in range(t.terms[option], t.terms[option + 1]):
                rule, weight = t.term_sum[term], t.term_weight[term]
                if t.last_cell[rule] != cell:
                    t.last_cell[rule], t.lightest[rule], t.heaviest[rule] = cell, 0, 0
                t.least[rule] += min(weight - t.lightest[rule], 0)
                t.most[rule] += max(weight - t.heaviest[rule], 0)
                t.lightest[rule] = min(t.lightest[rule], weight)
                t.heaviest[rule] = max(t.heaviest[rule], weight)
