"""Running the kernel in slices short enough for progress, time limits and Ctrl-C."""

import ctypes
import mmap
import os
from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from trisolve.base.errors import GaveUp
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel import native
from trisolve.engine.cover.kernel.layout import Layout, array_of
from trisolve.engine.cover.kernel.tables import ARENA_FULL, NEVER, WHOLE, Tables
from trisolve.engine.cover.search import Options

STEPS = 200_000  # of the kernel, in one unit of work
SLICE = 20  # of work
TASKS = 2_000  # for each thread, so that the last one to finish is short
MEMORY = 2**27  # words of arena, for all threads together
GUARD = 0x5AFE_5AFE_5AFE_5AFE  # the word after each array that the kernel writes


def _between(first: str, last: str) -> tuple[str, ...]:
    """The names in one of the groups that `Tables` lists."""
    return Tables._fields[Tables._fields.index(first) : Tables._fields.index(last) + 1]


class Driver:
    """One search, which goes on from where it stopped.

    With a `room`, it writes down solutions, and pauses when they take more than that many words.
    """

    def __init__(self, layout: Layout, folding: Folding | None, room: int | None, **job: Any) -> None:
        matrix = layout.matrix
        self._kernel = native.load(matrix.deadline)
        sizes = dict.fromkeys(_between("tickets", "written"), 1)
        sizes |= dict.fromkeys(_between("frame", "symmetric"), layout.cells + 2)
        sizes |= dict.fromkeys(_between("total", "heaviest"), len(matrix.sums))
        sizes |= {"tight": 2 * layout.items + 1, "spent": len(layout.stock), "flags": layout.options}
        sizes["found"] = (room or 0) + layout.cells + 1
        places = {item: place for place, item in enumerate(layout.open)}
        self._state = {name: array("q", [0]) * size for name, size in sizes.items()} | {
            "retreat": array_of([NEVER]),
            "open": array_of(layout.open),
            "place_of": array_of(places.get(item, NEVER) for item in range(layout.items + 1)),
            "left": array_of(layout.stock),
        }
        self._state["open_items"][0] = len(layout.open)
        for words in self._state.values():
            words.append(GUARD)
        size = layout.arena_size()
        pages = mmap.mmap(-1, 8 * size)  # those that stay unused cost nothing
        self._fields: dict[str, Any] = {  # which keeps alive all that `_tables` points to
            **layout.fields,
            **self._state,
            **_folded(folding),
            "keeps": room is not None,
            "room": room or 0,
            "task_share": 0,
            "arena_size": size,
            "arena": (ctypes.c_int64 * size).from_buffer(pages),
            **job,
        }
        self._tables = array_of(_word(self._fields[name]) for name in Tables._fields)

    def advance(self, work: float = SLICE) -> float:
        """Search on, for one move at least, and say how much work was done."""
        steps = self._kernel(_word(self._tables), max(1, int(work * STEPS)))
        if steps == ARENA_FULL:
            raise GaveUp("the compiled search ran out of room; --engine cpsat does not use it")
        if overrun := [name for name, words in self._state.items() if words[-1] != GUARD]:
            raise RuntimeError(f"the compiled search wrote past its table {overrun[0]}")
        return steps / STEPS

    def take(self) -> list[Options]:
        """The solutions written down since the last time."""
        found, at, solutions = self._fields["found"], 0, []
        while at < self["written"]:
            solutions.append(tuple(found[at + 1 : at + 1 + found[at]]))
            at += 1 + found[at]
        self._fields["written"][0] = 0
        return solutions

    def randomise(self, depth: int, seed: int, noise: int) -> None:
        """Go back to a depth, and from now on try promising choices first. This skips part of the tree."""
        for name, value in (("retreat", depth), ("random", seed), ("noise", noise)):
            self._state[name][0] = value

    def __getitem__(self, name: str) -> int:
        return int(self._fields[name][0])

    @property
    def finished(self) -> bool:
        return self["depth"] < 0

    @property
    def done(self) -> float:
        """An estimate of the share of the tree that is behind it."""
        ahead, end, share = (self._fields[name] for name in ("next", "end", "share"))
        levels = range(self["depth"] + 1)
        return 1 - float(sum((end[depth] - ahead[depth]) * share[depth + 1] for depth in levels)) / WHOLE


def sharing(layout: Layout, folding: Folding, room: int | None, jobs: int) -> list[Driver]:
    """Drivers that share one tree between them."""
    jobs = max(1, min(jobs, max(2, os.cpu_count() or 1), MEMORY // layout.arena_size()))
    job = {"tickets": array("q", [0]), "task_share": WHOLE // (TASKS * jobs)} if jobs > 1 else {}
    return [Driver(layout, folding, room, **job) for _ in range(jobs)]


def in_slices(drivers: Sequence[Driver]) -> Iterator[Driver]:
    """Run them all to the end, each on a thread. After each slice, its driver rests here to be read."""
    if len(drivers) == 1:
        while not drivers[0].finished:
            drivers[0].advance()
            yield drivers[0]
        return
    from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

    with ThreadPoolExecutor(len(drivers)) as pool:
        running = {pool.submit(driver.advance): driver for driver in drivers}
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                yield (driver := running.pop(future))
                if not driver.finished:
                    running[pool.submit(driver.advance)] = driver


def _folded(folding: Folding | None) -> dict[str, Any]:
    images = [] if folding is None else folding.images[: None if folding.by_stock else folding.exact]
    pivots = folding.pivots if folding else []
    return {
        "symmetries": len(images),
        "exact": folding.exact if folding else 0,
        "images": sum(map(array_of, images), array("q")),
        "pivot_count": len(pivots),
        "pivots": array_of(pivots),
    }


def _word(field: Any) -> int:
    if isinstance(field, int):
        return field
    return field.buffer_info()[0] if isinstance(field, array) else ctypes.addressof(field)
