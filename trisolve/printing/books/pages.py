"""Rows, and pouring them into pages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from trisolve.draw.blocks import Block, space, stack

Place = tuple[Literal["puzzle", "look", "step", "answer", "lesson", "own", "section"], int | str]
"""Something that another page refers to, such as `("answer", 12)`."""


class Row(NamedTuple):
    """`gap` is the space above it, unless it starts a page. Others refer to its page by its `places`."""

    block: Block
    gap: float = 0
    places: Sequence[Place] = ()
    with_next: bool = False  # it must not be the last on its page
    reminder: Block | None = None  # goes over it if it starts a page


class Page(NamedTuple):
    """The `section` goes at the foot, beside the number. A page with none has no number either."""

    rows: Sequence[Row]
    section: str = ""
    on_left: bool = False  # it must face the next page


def poured(rows: Iterable[Row], height: float) -> list[list[Row]]:
    """The rows of each page."""
    pages: list[list[Row]] = []
    used = float("inf")
    for group in _groups(rows, height):
        if used + _height(group) > height + 1e-6:
            pages.append([])
            group[0], used = group[0]._replace(gap=0), 0.0
            if (reminder := group[0].reminder) and reminder.height + _height(group) <= height:
                group.insert(0, Row(reminder))
        pages[-1] += group
        used += _height(group)
    return pages


def _groups(rows: Iterable[Row], height: float) -> Iterator[list[Row]]:
    """The runs of rows that stay together, as far as one page can hold them."""
    group: list[Row] = []
    for row in rows:
        if group and (not group[-1].with_next or _height([*group, row]) - group[0].gap > height):
            yield group
            group = []
        group.append(row)
    if group:
        yield group


def _height(rows: Iterable[Row]) -> float:
    return sum(row.gap + row.block.height for row in rows)


def stacked(rows: Iterable[Row]) -> Block:
    return stack(*(block for row in rows for block in (space(row.gap), row.block)))


def spread_out(left: Block, right: Block, width: float, gap: float) -> Block:
    """Two things at the ends of a line or, if they would meet, one under the other."""
    if left.width + right.width + 2 * gap > width:
        return stack(left, space(gap), right)
    return overlaid(left, right)


def overlaid(*blocks: Block) -> Block:
    """Things that share one box, each keeping to its own part of it."""
    height = max(block.height for block in blocks)
    return Block(0, height, lambda box: [item for block in blocks for item in block.fill(box)])
