"""Proposing puzzles: pack an outline at random, and hand over the pieces. The host keeps the right ones."""

from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_lowercase, ascii_uppercase
from weakref import WeakKeyDictionary

from trisolve.plugin import (
    EMPTY,
    BadInput,
    Board,
    Cell,
    GaveUp,
    Piece,
    Request,
    Rng,
    at_home,
    neighbours,
    plural,
    polyiamonds,
)
from trisolve_tiling.tiling.outlines import is_compact, outline
from trisolve_tiling.tiling.packing import Packer, Packing
from trisolve_tiling.tiling.pieces import read_pieces
from trisolve_tiling.tiling.rules import Tiling

# For each level: the numbers of pieces at which it is common, and the sizes that a puzzle's pieces may mix.
_COUNTS = ((3, 4), (4, 5), (5, 6), (6, 7), (7, 8))
_MIXES = (
    ((5, 6), (5, 6, 7), (6, 7), (6, 7), (7,)),
    ((4, 5, 6), (5, 6), (6, 7), (6, 7), (5, 6, 7), (7,)),
    ((5, 6), (6,), (6,), (6, 7), (5, 6, 7)),
    ((5, 6), (6,), (6,), (6, 7)),
    ((6,), (6, 7), (7,)),
)
_FREEHAND = (0.85, 0.45, 0.25, 0.15, 0.1)  # how often the pieces are put together with no outline to fill
_ANY_MIX = (
    *((1, 2, 3, 4), (2, 3, 4, 5), (4, 5, 6), (5, 6), (6,)),
    *((5, 6, 7), (6, 7), (7,), (1, 7), (3, 4, 7), (1, 2, 3, 4, 5, 6, 7)),
)

MAX_STEPS = 2_000_000  # of packing, which with the next two decides when to give up
MAX_CANDIDATES = 2_500
MAX_STALE = 400  # tries in a row that bring nothing new
REPORT_STEPS = 1_000
BARE_TRIES = 500  # on the user's whole board, before some pieces are placed for the solver
CHEAP_CELLS = 36  # past this, judging a candidate costs about the cube of its size, so there are fewer tries

# The host asks for one candidate at a time, with one `Rng` for each puzzle.
_streams: WeakKeyDictionary[Rng, Iterator[Tiling | None]] = WeakKeyDictionary()


def propose(request: Request, rng: Rng) -> Tiling | None:
    if rng not in _streams:
        _streams[rng] = _Maker(request, Rng(rng.below(2**50))).candidates()
    return next(_streams[rng])


class _Maker:
    def __init__(self, request: Request, rng: Rng) -> None:
        self.request, self.rng = request, rng
        self.packer = Packer(request.options["flip"], rng)
        names = request.options["pieces"].strip()
        self.own = read_pieces([names]) if names else ()
        self.fewest, self.most = _COUNTS[request.rank]

    def candidates(self) -> Iterator[Tiling | None]:
        """Each is new. None, now and then, lets the host show progress."""
        seen: set[object] = set()
        stale = reported = 0
        if 0 < len(self.own) < self.fewest - 3:
            raise self._gave_up(0)
        for candidate in self._on_board(self.request.board) if self.request.board else self._anywhere():
            key = candidate and (candidate.cells, tuple(sorted(candidate.pieces)))
            stale = stale + 1 if key is None or key in seen else 0
            seen.update([key] if key else [])
            if self.packer.steps > MAX_STEPS or len(seen) > MAX_CANDIDATES or stale > MAX_STALE:
                raise self._gave_up(len(seen))
            if not stale or self.packer.steps > reported + REPORT_STEPS:
                reported = self.packer.steps
                yield None if stale else candidate

    def _gave_up(self, tried: int) -> GaveUp:
        request = self.request
        given = " and ".join(["this board"] * bool(request.board) + ["these pieces"] * bool(self.own))
        advice = "another level, more pieces" if self.own else "another level"
        among = f" among {plural(tried, 'candidate')}" if tried else ""
        return GaveUp(
            f"found no {request.level} tiling puzzle{f' for {given}' if given else ''}{among}; "
            f"that level usually takes {self.fewest} or {self.most} pieces of about six cells, "
            f"so try {advice} or {'another board' if request.board else 'another seed'}"
        )

    def _anywhere(self) -> Iterator[Tiling | None]:
        rng = self.rng
        for tries in count():
            pool = self.own or polyiamonds(*rng.choice(_MIXES[self.request.rank]))
            # An unusual set may need an unusual number of pieces.
            stretch = min(tries // 100, 3) if self.own else 0
            wanted = min(len(pool), rng.between(max(2, self.fewest - stretch), self.most + stretch))
            places = rng.sample(range(len(pool)), wanted)
            area = sum(len(pool[place].cells) for place in places)
            packing = None
            self.packer.steps += 100
            if rng.chance(_FREEHAND[self.request.rank]):
                packing = self.packer.huddle(pool, places)
                packing = packing if is_compact([cell for _, cells in packing for cell in cells]) else None
            elif cells := outline(_areas(pool) & set(range(area - 2, area + 3)), area, rng):
                packing = self.packer.fill(cells, pool, 60 * wanted**2)
            board = {cell: EMPTY for _, cells in packing or () for cell in cells}
            yield self._puzzle(at_home(board), pool, packing) if packing else None

    def _on_board(self, board: Board) -> Iterator[Tiling | None]:
        rng, cells = self.rng, [cell for cell, symbol in board.items() if symbol == EMPTY]
        pools = self._pools_for(cells)
        largest = max(len(piece.cells) for pool in pools for piece in pool)
        large, limit = len(cells) > (self.most + 1.5) * largest, 1_000
        bare_tries = BARE_TRIES * CHEAP_CELLS**3 // max(len(cells), CHEAP_CELLS) ** 3
        for tries in count():
            pool = pools[min(rng.below(len(pools)), rng.below(len(pools)))]
            if (packing := self.packer.fill(cells, pool, limit)) is None:
                if self.packer.exhausted and len(pools) == 1:
                    raise GaveUp(
                        "no choice of the pieces covers this board; try other pieces or another board"
                    )
                limit = min(limit + limit // 8, 2_000 if len(pools) > 1 else 100_000)
                yield None
                continue
            places = [place for place, _ in packing]
            # Far too many pieces for the level are not worth a try.
            if len(places) <= self.most + 1 + self.request.rank // 2:
                spare = [place for place in range(len(pool)) if place not in places]
                decoys = rng.sample(spare, rng.below(min(tries // 40, 5) + 1)) * (len(places) < self.fewest)
                yield self._puzzle(board, pool, packing + [(place, ()) for place in decoys])
            if len(places) > self.most and (large or tries > bare_tries):
                for _ in range(10):
                    yield self._with_givens(board, pool, packing)

    def _pools_for(self, cells: Sequence[Cell]) -> list[Sequence[Piece]]:
        if not cells:
            raise BadInput("the board has no cells to cover")
        pools: list[Sequence[Piece]] = [self.own] if self.own else [polyiamonds(*sizes) for sizes in _ANY_MIX]
        if enough := [pool for pool in pools if len(cells) in _areas(pool)]:
            # First come those whose pieces fill the board in about the level's number.
            return sorted(enough, key=lambda pool: abs(len(cells) / _mean_size(pool) - self.fewest))
        area = max(sum(len(piece.cells) for piece in pool) for pool in pools)
        if area < len(cells):
            cause = f"the board has {len(cells):,} cells, and all the pieces together cover only {area:,}"
            raise GaveUp(f"{cause}; try a smaller board{' or more pieces' * bool(self.own)}")
        raise GaveUp(f"no choice of the pieces has the board's area of {len(cells):,}; try other pieces")

    def _with_givens(self, board: Board, pool: Sequence[Piece], packing: Packing) -> Tiling:
        """Leave a compact group of the pieces to the solver, and show the rest in place."""
        rest = self.rng.shuffled(packing)
        left = [rest.pop()]
        for _ in range(self.rng.between(self.fewest, self.most) - 1):
            gap = {cell for _, cells in left for cell in cells}
            rest.sort(key=lambda entry: sum(side in gap for cell in entry[1] for side in neighbours(cell)))
            left.append(rest.pop())
        letters = (ascii_uppercase + ascii_lowercase) * 10
        rest.sort(key=lambda entry: min(entry[1]))
        givens = {cell: letter for letter, (_, cells) in zip(letters, rest, strict=False) for cell in cells}
        return self._puzzle({**board, **givens}, pool, left)

    def _puzzle(self, board: Board, pool: Sequence[Piece], packing: Packing) -> Tiling:
        """The pieces keep the pool's order, which tells nothing of where they go."""
        places, areas = zip(*sorted(packing), strict=True)
        return Tiling(board, tuple(pool[place] for place in places), self.packer.flip, packing=areas)


def _mean_size(pool: Sequence[Piece]) -> float:
    return sum(len(piece.cells) for piece in pool) / len(pool)


def _areas(pool: Sequence[Piece]) -> set[int]:
    """What some of the pieces can add up to."""
    areas = {0}
    for piece in pool:
        areas |= {area + len(piece.cells) for area in areas}
    return areas
