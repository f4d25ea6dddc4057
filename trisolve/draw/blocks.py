"""Things that know how much room they need, and ways to put them together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from trisolve.draw.sheet import Box, Item


class Block(NamedTuple):
    """Something that needs this much room, and draws itself in any box that is as large."""

    width: float
    height: float
    fill: Callable[[Box], Iterable[Item]]

    def fits(self, box: Box) -> bool:
        return self.width <= box.width + 1e-6 and self.height <= box.height + 1e-6


def space(height: float = 0) -> Block:
    return Block(0, height, lambda box: ())


def stack(*blocks: Block) -> Block:
    """One above another, from the top."""

    def fill(box: Box) -> Iterator[Item]:
        y = box.y
        for block in blocks:
            yield from block.fill(Box(box.x, y, box.width, block.height))
            y += block.height

    return Block(max((b.width for b in blocks), default=0), sum(b.height for b in blocks), fill)


def column(blocks: Sequence[Block], gap: float) -> Block:
    """One above another and centred. The gaps take some of any spare height."""
    height = sum(block.height for block in blocks) + gap * (len(blocks) - 1)

    def fill(box: Box) -> Iterator[Item]:
        extra = min(1.5 * gap, max(0, box.height - height) / (len(blocks) + 1))
        y = box.y + (box.height - height - extra * (len(blocks) - 1)) / 2
        for block in blocks:
            yield from block.fill(Box(box.x, y, box.width, block.height))
            y += block.height + gap + extra

    return Block(max(block.width for block in blocks), height, fill)


def row(blocks: Sequence[Block], gap: float, stretch: bool = False) -> Block:
    """Side by side. Spare width is shared equally or, with `stretch`, by size."""
    total = sum(block.width for block in blocks)
    width = total + gap * (len(blocks) - 1)

    def fill(box: Box) -> Iterator[Item]:
        x = box.x
        for block in blocks:
            share = block.width / total if stretch and total else 1 / len(blocks)
            room = block.width + (box.width - width) * share
            yield from block.fill(Box(x, box.y, room, box.height))
            x += room + gap

    return Block(width, max(block.height for block in blocks), fill)


def abreast(blocks: Sequence[Block], across: int, gap: float) -> Block:
    """Side by side from the left, in `across` columns of one width."""
    filled = [block._replace(width=0) for block in blocks] + [space()] * (across - len(blocks))
    return row(filled, gap)._replace(width=across * (max(block.width for block in blocks) + gap) - gap)


def flow(blocks: Sequence[Block], width: float, gap: float, stretch: bool = False) -> Block:
    """Blocks in rows no wider than `width`, evened out so that the last row isn't a straggler."""

    def rows_of(room: float) -> list[list[Block]]:
        rows: list[list[Block]] = []
        used = float("inf")
        for block in blocks:
            if used + block.width > room:
                rows.append([])
                used = 0.0
            rows[-1].append(block)
            used += block.width + gap
        return rows

    rows = rows_of(width)
    for share in (0.6, 0.7, 0.8, 0.9) if len(rows) > 1 else ():
        if len(evened := rows_of(share * width)) == len(rows):
            rows = evened
            break
    return column([row(blocks, gap, stretch) for blocks in rows], gap)


def grid(blocks: Sequence[Block], width: float, gap: float) -> Block:
    """Blocks in columns of one width, with a short last row centred."""
    if not blocks:
        return space()
    widest = max(block.width for block in blocks)
    across = max(1, int((width + gap) / (widest + gap)))
    across = ceil(len(blocks) / ceil(len(blocks) / across))

    def line(cells: Sequence[Block]) -> Block:
        def fill(box: Box) -> Iterator[Item]:
            pitch = min((box.width + gap) / across, 1.5 * widest + gap)
            left = box.x + (box.width - pitch * len(cells) + gap) / 2
            for number, cell in enumerate(cells):
                yield from cell.fill(Box(left + number * pitch, box.y, pitch - gap, box.height))

        return Block(across * (widest + gap) - gap, max(cell.height for cell in cells), fill)

    return column([line(blocks[start : start + across]) for start in range(0, len(blocks), across)], gap)
