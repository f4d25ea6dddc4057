"""A `Clearing` compiled to bitsets: a set of cells, or of cards, is one integer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from trisolve.engine.clearing.orientation import card_shape, images, standard_symmetry
from trisolve.geometry.grid import Cell, Shape, neighbours
from trisolve.geometry.shapes import canonical, placements
from trisolve.model.clearing import Clearing, lines_of
from trisolve.model.moves import Move, Moves


class DealState(NamedTuple):
    """A position. The score and the colours are followed only if there is a target."""

    tiles: int
    cards: int  # those not yet played
    score: int = 0
    colours: tuple[int, ...] = ()  # the tiles of each colour


class DealStep(NamedTuple):
    card: int
    cells: int
    after: DealState


Steps = tuple[DealStep, ...]


def bits(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set, from the lowest."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def overlaps(masks: Iterable[int]) -> tuple[int, int, int]:
    """The bits that are set in at least one, two and three of the masks."""
    once = twice = thrice = 0
    for mask in masks:
        thrice |= twice & mask
        twice |= once & mask
        once |= mask
    return once, twice, thrice


class Deal:
    """Cells and cards are numbered as they lie in one standard orientation of the puzzle.

    So every search takes the same course, and gives the same grade, however the puzzle was turned.
    """

    def __init__(self, problem: Clearing) -> None:
        self.problem = problem
        self.target = problem.target
        symmetry = standard_symmetry(problem)
        image = images(tuple(problem.cells))[symmetry]
        self.cells = sorted(
            (cell for cell in problem.cells if cell not in problem.stones), key=image.__getitem__
        )
        self._bit = {cell: 1 << number for number, cell in enumerate(self.cells)}
        self.board = (1 << len(self.cells)) - 1

        strips = [(self.mask(strip.cells), strip.axis) for strip in lines_of(problem)]
        self.lines = sorted(line for line, _ in strips if line)
        self.axes = [[line for line, its in strips if line and its == axis] for axis in range(3)]

        shapes = [card_shape(card.piece.cells, symmetry.mirror, problem.flip) for card in problem.cards]
        paints = [card.colour if self.target else "" for card in problem.cards]
        names = sorted({*paints, *problem.tiles.values()})
        self.places = sorted(range(len(shapes)), key=lambda n: (n // problem.stand, shapes[n], paints[n]))
        self.shapes = [canonical(problem.cards[place].piece.cells, problem.flip) for place in self.places]
        self.sizes = [len(shape) for shape in self.shapes]
        self.paints = [names.index(paints[place]) for place in self.places]
        colours = [self.mask(c for c, colour in problem.tiles.items() if colour == name) for name in names]
        self.start = DealState(
            self.mask(problem.tiles), (1 << len(shapes)) - 1, 0, tuple(colours) if self.target else ()
        )

        # One line too many is as impossible as any larger count, which the engines might not hold.
        self.clears = problem.clears and tuple(min(count, len(self.lines) + 1) for count in problem.clears)
        self.clued = problem.clears is not None or bool(problem.numbers)
        # For each move from 0, the numbered tiles that must leave at it, and those that must outlast it.
        moves, numbers = range(1, len(shapes) + 1), problem.numbers.items()
        self.due = [self.mask(cell for cell, number in numbers if number == move) for move in moves]
        self.later = [self.mask(cell for cell, number in numbers if number > move) for move in moves]

        self._points = cache(problem.scoring.points)
        self._spots, self._rims = _board_tables(tuple(self.cells), problem.flip)
        self._stands: dict[int, list[int]] = {}
        self._areas: dict[int, int] = {}

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum([self._bit.get(cell, 0) for cell in cells])

    def spots(self, card: int) -> list[int]:
        """Where the card fits on the empty board."""
        shape = self.shapes[card]
        if shape not in self._spots:
            self._spots[shape] = sorted(map(self.mask, placements(shape, self.cells, self.problem.flip)))
        return self._spots[shape]

    def area(self, cards: int) -> int:
        if cards not in self._areas:
            self._areas[cards] = sum(self.sizes[card] for card in bits(cards))
        return self._areas[cards]

    def stand(self, cards: int) -> list[int]:
        """The cards that may be played next."""
        first = next(bits(cards), 0) // self.problem.stand * self.problem.stand
        return [card for card in range(first, first + self.problem.stand) if cards >> card & 1]

    def choices(self, cards: int) -> list[int]:
        """The stand, without any card that plays just like an earlier one."""
        if cards not in self._stands:
            firsts = {(self.shapes[card], self.paints[card]): card for card in reversed(self.stand(cards))}
            self._stands[cards] = sorted(firsts.values())
        return self._stands[cards]

    def time(self, state: DealState) -> int:
        """The number of moves made."""
        return len(self.sizes) - state.cards.bit_count()

    def after(self, path: Steps) -> DealState:
        return path[-1].after if path else self.start

    def reached(self, state: DealState) -> bool:
        return self.target is not None and state.score >= self.target

    def won(self, state: DealState) -> bool:
        return not state.tiles or self.reached(state)

    def steps(
        self, state: DealState, within: int = -1, cards: Sequence[int] | None = None, least: int = 0
    ) -> Iterator[DealStep]:
        """Every legal move that lies `within` some cells, of the stand's `choices` or of given `cards`.

        A move that breaks a clue is not legal. With a target, those are left out that neither bring the
        score to `least` nor empty the board.
        """
        tiles, time = state.tiles, self.time(state)
        closed = tiles | ~within
        for card in self.choices(state.cards) if cards is None else cards:
            size, rest = self.sizes[card], state.cards ^ 1 << card
            near = [(gaps, line) for line in self.lines if (gaps := line & ~tiles).bit_count() <= size]
            for spot in [spot for spot in self.spots(card) if not spot & closed]:
                cleared = lines = 0
                for gaps, line in near:
                    if gaps & spot == gaps:
                        cleared |= line
                        lines += 1
                left = (tiles | spot) & ~cleared
                if self.clued and not self._keeps_clues(time, cleared, lines, left):
                    continue
                if self.target is None:
                    yield DealStep(card, spot, DealState(left, rest))
                    continue
                score = state.score + self._points(size, lines, self.bonds(state, card, spot))
                if score >= least or not left:
                    yield DealStep(
                        card, spot, DealState(left, rest, score, self._colours(state, card, spot, left))
                    )

    def _keeps_clues(self, time: int, cleared: int, lines: int, left: int) -> bool:
        if self.due[time] & ~cleared or self.later[time] & cleared:
            return False
        # With `clears` every card is played, so only the last may end the game.
        return self.clears is None or (
            lines == self.clears[time] and (bool(left) or time + 1 == len(self.sizes))
        )

    def _colours(self, state: DealState, card: int, spot: int, left: int) -> tuple[int, ...]:
        colours = list(state.colours)
        colours[self.paints[card]] |= spot
        return tuple(colours) if left == state.tiles | spot else tuple([tiles & left for tiles in colours])

    def bonds(self, state: DealState, card: int, spot: int) -> int:
        """The edges between a new piece and the tiles of its colour. Without a target there are none."""
        if not (state.colours and (same := state.colours[self.paints[card]])):
            return 0
        once, twice, thrice = self.rim(spot)
        if not once & same:
            return 0
        return (once & same).bit_count() + (twice & same).bit_count() + (thrice & same).bit_count()

    def lines_cleared(self, state: DealState, spot: int) -> int:
        return sum(not line & ~(state.tiles | spot) for line in self.lines)

    def rim(self, spot: int) -> tuple[int, int, int]:
        """The cells that share at least one, two and three edges with a placed piece."""
        if spot not in self._rims:
            beside = (self.mask(neighbours(self.cells[cell])) & ~spot for cell in bits(spot))
            self._rims[spot] = overlaps(beside)
        return self._rims[spot]

    def cells_of(self, mask: int) -> tuple[Cell, ...]:
        return tuple(sorted(self.cells[cell] for cell in bits(mask)))

    def move(self, step: DealStep) -> Move:
        place = self.places[step.card]
        return Move(self.problem.cards[place].piece.name, self.cells_of(step.cells), place + 1)

    def moves(self, path: Iterable[DealStep]) -> Moves:
        return tuple(map(self.move, path))

    def play(self, moves: Moves) -> Steps:
        """The moves as steps, as far as they are legal."""
        path: list[DealStep] = []
        state = self.start
        for move in moves:
            cards = sorted(self.stand(state.cards), key=self.places.__getitem__) if state.tiles else []
            steps = self.steps(state, self.mask(move.cells), cards)
            step = next((s for s in steps if move in (self.move(s), self.move(s)._replace(card=None))), None)
            if step is None:
                break
            path.append(step)
            state = step.after
        return tuple(path)


def solution_key(path: Iterable[DealStep]) -> tuple[int, ...]:
    """Solutions are the same when they cover the same sets of cells, in whatever order."""
    return tuple(sorted(step.cells for step in path))


@lru_cache(maxsize=4)
def _board_tables(
    cells: tuple[Cell, ...], flip: bool
) -> tuple[dict[Shape, list[int]], dict[int, tuple[int, int, int]]]:
    """Where the candidates on one board share their spots and rims."""
    return {}, {}
