"""Proposing puzzles: pack an outline at random, and letter every cell. The host digs the letters."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from trisolve.plugin import (
    EMPTY,
    BadInput,
    Board,
    Cell,
    GaveUp,
    Piece,
    Request,
    Rng,
    neighbours,
    polyiamonds,
    shape_of,
)
from trisolve_tiling.tiling.outlines import is_compact, outline
from trisolve_tiling.tiling.packing import Packer, Packing
from trisolve_tiling.tiling.pieces import MIRRORED, is_mirrored, read_pieces
from trisolve_tiling.tiling.rules import Letter, Tiling


class TilingRecipe(NamedTuple):
    """A level's numbers of pieces, and the sizes of piece that one puzzle may mix."""

    counts: tuple[int, ...]  # a repeated number is more common
    mixes: tuple[tuple[int, ...], ...]
    freehand: float  # how often the pieces are put together with no outline to fill
    most_on_board: int  # of the user's; any more are printed in place


# A heptiamond's ways are hard to list by eye, so they go only where pieces are few, or to experts.
WITH_CLUES = {
    "kids": TilingRecipe((2, 3, 3, 4, 4), ((4, 5), (4, 5, 6), (5, 6), (5, 6, 7)), 0.25, 6),
    "easy": TilingRecipe((4, 5, 5, 6), ((4, 5, 6), (5, 6), (5, 6), (6,)), 0.05, 12),
    "medium": TilingRecipe((6, 7, 7, 8), ((4, 5, 6), (5, 6), (5, 6), (6,)), 0, 16),
    "hard": TilingRecipe((8, 9, 9, 10), ((4, 5, 6), (5, 6), (5, 6), (6,), (6,)), 0, 20),
    "expert": TilingRecipe((12,), ((6,), (6,), (5, 6), (6, 7)), 0, 24),
}
WITHOUT_CLUES = {
    "kids": TilingRecipe((2, 3, 3, 4), ((5, 6), (5, 6, 7), (6, 7), (7,)), 0.7, 5),
    "easy": TilingRecipe((4, 5), ((4, 5, 6), (5, 6), (6, 7), (5, 6, 7), (7,)), 0.45, 6),
    "medium": TilingRecipe((5, 6), ((5, 6), (6,), (6,), (6, 7), (5, 6, 7)), 0.25, 8),
    "hard": TilingRecipe((6, 7), ((5, 6), (6,), (6,), (6, 7)), 0.15, 9),
    "expert": TilingRecipe((7, 8), ((6,), (6, 7), (7,)), 0.1, 11),
}
_ANY_MIX = (
    *((1, 2, 3, 4), (2, 3, 4, 5), (4, 5, 6), (5, 6), (6,)),
    *((5, 6, 7), (6, 7), (7,), (1, 7), (3, 4, 7), (1, 2, 3, 4, 5, 6, 7)),
)
_FEWEST_CELLS = {"kids": 2, "easy": 7, "medium": 10, "hard": 13, "expert": 16}  # for pencil steps
MAX_STEPS = 600_000  # of packing for one candidate, before the request counts as hopeless


def propose(request: Request, rng: Rng, clues: bool) -> Tiling:
    proposer = _Proposer(request, rng, clues)
    tiling = proposer.on_board(request.board) if request.board else proposer.anywhere()
    return lettered(tiling, rng) if clues else tiling


def lettered(tiling: Tiling, rng: Rng) -> Tiling:
    """With a letter on each cell of each lone piece. The last to be dug are one for each piece."""
    lone = [group[0] for group in tiling.groups if len(group) == 1]
    ranked = [
        (rank + rng.fraction(), Letter(tiling.names[place], cell))
        for place in lone
        for rank, cell in enumerate(rng.shuffled(tiling.packing[place]))
    ]
    return replace(tiling, letters=tuple(letter for _, letter in sorted(ranked, reverse=True)))


class _Proposer:
    def __init__(self, request: Request, rng: Rng, clues: bool) -> None:
        self.level, self.rng, self.clues = request.level, rng, clues
        self.recipe = (WITH_CLUES if clues else WITHOUT_CLUES)[request.level]
        self.fewest, self.most = min(self.recipe.counts), max(self.recipe.counts)
        self.packer = Packer(request.options["flip"], rng)
        names = request.options["pieces"].strip()
        self.own = read_pieces([names]) if names else ()
        if 0 < len(self.own) < max(2, (self.fewest + 1) // 2):
            raise self._gave_up("there are too few pieces", "more pieces or another level")

    def anywhere(self) -> Tiling:
        rng = self.rng
        pool = self.own or polyiamonds(*rng.choice(self.recipe.mixes))
        wanted = min(len(pool), rng.choice(self.recipe.counts))
        counts = range(min(wanted, self.fewest), self.most + 1)
        while self.packer.steps < MAX_STEPS or not self.own:  # the recipes' own mixes always succeed
            places = rng.sample(range(len(pool)), wanted)
            area = sum(len(pool[place].cells) for place in places)
            packing = None
            # The user's own pieces may fill no symmetric outline at all.
            if rng.chance(self.recipe.freehand + bool(self.own) * self.packer.steps / MAX_STEPS):
                packing = _at_home(self.packer.huddle(pool, places))
                packing = packing if is_compact([cell for _, cells in packing for cell in cells]) else None
            elif cells := outline(_areas(pool) & set(range(area - 2, area + 3)), area, rng):
                packing = self.packer.fill(cells, pool, 200 * wanted**2)
            self.packer.steps += 1_000  # for the outline
            if packing and len(packing) in counts:
                return self._puzzle({cell: EMPTY for _, cells in packing for cell in cells}, pool, packing)
        raise self._gave_up("these pieces make no compact outline", "other pieces")

    def on_board(self, board: Board) -> Tiling:
        rng, cells = self.rng, [cell for cell, symbol in board.items() if symbol == EMPTY]
        if not cells:
            raise BadInput("the board has no cells to cover")
        if self.clues and len(cells) < _FEWEST_CELLS[self.level]:
            advice = "a larger board, --set clues=false or another level"
            raise self._gave_up("this board has too few cells", advice)
        pool, packing = self._packed(cells)
        # Without clues, a board that is a little large for the level may have no puzzle that uses all of it.
        unsure = not self.clues and len(packing) > self.most
        if len(packing) > self.recipe.most_on_board or (unsure and rng.chance(0.1)):
            return self._with_givens(board, pool, packing)
        used = {place for place, _ in packing}
        spare = [place for place in range(len(pool)) if place not in used]
        # On a board that is small for the level, spare pieces make up the difficulty.
        decoys = rng.sample(
            spare, rng.below(min(self.fewest - len(packing), 4) + 2) if len(packing) < self.fewest else 0
        )
        return self._puzzle(board, pool, packing + [(place, ()) for place in decoys])

    def _packed(self, cells: Sequence[Cell]) -> tuple[Sequence[Piece], Packing]:
        pools, limit = self._pools_for(cells), 1_000
        while pools and self.packer.steps < MAX_STEPS:
            pool = pools[min(self.rng.below(len(pools)), self.rng.below(len(pools)))]
            if packing := self.packer.fill(cells, pool, limit):
                return pool, packing
            if self.packer.exhausted:
                pools.remove(pool)
            limit = min(limit + limit // 8, 2_000 if len(pools) > 1 else 100_000)
        cause = "found no way to cover this board" if pools else "no choice of the pieces covers this board"
        raise GaveUp(f"{cause}; try other pieces or another board")

    def _pools_for(self, cells: Sequence[Cell]) -> list[Sequence[Piece]]:
        pools: list[Sequence[Piece]] = [self.own] if self.own else [polyiamonds(*sizes) for sizes in _ANY_MIX]
        if enough := [pool for pool in pools if len(cells) in _areas(pool)]:
            # First come those whose pieces fill the board in about the level's number.
            return sorted(enough, key=lambda pool: abs(len(cells) / _mean_size(pool) - self.fewest))
        area = max(sum(len(piece.cells) for piece in pool) for pool in pools)
        if area < len(cells):
            cause = f"the board has {len(cells):,} cells, and all the pieces together cover only {area:,}"
            raise GaveUp(f"{cause}; try a smaller board{' or more pieces' if self.own else ''}")
        raise GaveUp(f"no choice of the pieces has the board's area of {len(cells):,}; try other pieces")

    def _gave_up(self, cause: str, advice: str) -> GaveUp:
        return GaveUp(
            f"{cause} for the level {self.level}, which takes about {self.fewest} pieces; try {advice}"
        )

    def _with_givens(self, board: Board, pool: Sequence[Piece], packing: Packing) -> Tiling:
        """Leave a compact group of the pieces to the solver, and show the rest in place."""
        rest = self.rng.shuffled(packing)
        left = [rest.pop()]
        for _ in range(self.rng.choice(self.recipe.counts) - 1):
            gap = {cell for _, cells in left for cell in cells}
            rest.sort(key=lambda entry: sum(side in gap for cell in entry[1] for side in neighbours(cell)))
            left.append(rest.pop())
        symbols = (ascii_uppercase + ascii_lowercase) * 10
        rest.sort(key=lambda entry: min(entry[1]))
        givens = {cell: symbol for symbol, (_, cells) in zip(symbols, rest, strict=False) for cell in cells}
        return self._puzzle({**board, **givens}, pool, left)

    def _puzzle(self, board: Board, pool: Sequence[Piece], packing: Packing) -> Tiling:
        """The pieces keep the pool's order, which tells nothing of where they go."""
        places, areas = zip(*sorted(packing), strict=True)
        # A letter must tell the two hands of a piece apart, so the second gets a name of its own.
        hands = {
            pool[at]: Piece(pool[at].name + MIRRORED, pool[at].cells)
            for at in places
            if is_mirrored(pool[at])
        }
        pieces = tuple(hands.get(pool[place], pool[place]) for place in places)
        return Tiling(
            dict(sorted(board.items())), pieces, self.packer.flip, tuple(hands.values()), packing=areas
        )


def _at_home(packing: Packing) -> Packing:
    """The packing moved to the top left, where a file's board lies."""
    cells = sorted(cell for _, piece in packing for cell in piece)
    home = dict(zip(cells, shape_of(cells), strict=True))
    return [(place, tuple(home[cell] for cell in piece)) for place, piece in packing]


def _mean_size(pool: Sequence[Piece]) -> float:
    return sum(len(piece.cells) for piece in pool) / len(pool)


def _areas(pool: Sequence[Piece]) -> set[int]:
    """What some of the pieces can add up to."""
    areas = {0}
    for piece in pool:
        areas |= {area + len(piece.cells) for area in areas}
    return areas
