"""Do the levels mean anything? The effort of a plain randomised player, who shares nothing with the graders.

For a cover, the player goes to a random cell among those with the fewest moves, tries them in random order,
and backs up at a dead end. The effort is the number of moves laid before the board is full.

For Zen Mosaic, the player ignores the clues and tries every legal move in turn. Those trees are too large to
walk, so the effort is their number of moves as Knuth's random probes estimate it, without bias.

    python benchmarks/bench_levels.py [--quick] [KIND ...]
"""

import argparse
from collections import Counter
from itertools import pairwise
from statistics import mean, median

import trisolve
from trisolve.plugin import LEVELS, Clearing, Cover, Rng, placements, strips_of


def cover_effort(cover: Cover, rng: Rng) -> int:
    """The moves that the player lays. The cover has no rules beyond its stock, its marks and its letters."""
    laid = 0

    def play(empty: set, fitting: list, stock: Counter) -> bool:
        nonlocal laid
        if not empty:
            return True
        ways = Counter(cell for option in fitting for cell in option.move.cells)
        cell = min(rng.shuffled(sorted(empty)), key=ways.__getitem__)
        for move, uses, marks in rng.shuffled(option for option in fitting if cell in option.move.cells):
            laid += 1
            covered, shown, left = set(move.cells), dict(marks), stock - Counter([uses])
            rest = [
                other
                for other in fitting
                if left[other.uses]
                and covered.isdisjoint(other.move.cells)
                and all(shown.get(point, value) == value for point, value in other.marks)
            ]
            if play(empty - covered, rest, left):
                return True
        return False

    def keeps_letters(option) -> bool:
        return all((cell in option.move.cells) == (option.uses == key) for cell, key in cover.letters.items())

    if not play(set(cover.cells), list(filter(keeps_letters, cover.placements)), Counter(cover.stock)):
        raise SystemExit("the player found no solution to a generated puzzle")
    return laid


def clearing_effort(game: Clearing, rng: Rng, probes: int = 30) -> float:
    """The number of moves in the whole tree, by the mean of random dives."""
    bits = {cell: 1 << number for number, cell in enumerate(game.cells)}

    def mask(cells) -> int:
        return sum(bits[cell] for cell in cells if cell not in game.stones)

    free = [cell for cell in game.cells if cell not in game.stones]
    lines = [mask(strip.cells) for strip in strips_of(game.cells)]
    spots = [[mask(cells) for cells in placements(card.piece.cells, free, game.flip)] for card in game.cards]

    def dive() -> int:
        tiles, unplayed, width, total = mask(game.tiles), list(range(len(spots))), 1, 0
        while tiles and unplayed:
            stand = [card for card in unplayed if card // game.stand == unplayed[0] // game.stand]
            moves = [(card, spot) for card in stand for spot in spots[card] if not spot & tiles]
            if not moves:
                break
            width *= len(moves)
            total += width
            card, spot = rng.choice(moves)
            unplayed.remove(card)
            tiles = filled = tiles | spot
            for line in lines:
                if filled & line == line:
                    tiles &= ~line
        return total

    return mean(dive() for _ in range(probes))


def level_row(kind: str, level: str, puzzles: int, plays: int) -> tuple[float, float]:
    """The medians, over the puzzles, of the moves in the solution and of the player's mean effort."""
    sizes, efforts = [], []
    for seed in range(puzzles):
        puzzle = trisolve.generate(kind, level, seed=seed)
        problem, rng = puzzle.problem, Rng("player", seed)
        effort = cover_effort if isinstance(problem, Cover) else clearing_effort
        sizes.append(len(trisolve.solve(puzzle).moves))
        efforts.append(mean(effort(problem, rng) for _ in range(plays)))
    return median(sizes), median(efforts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", default=["hex", "tiling", "zen"])
    parser.add_argument("--quick", action="store_true", help="9 puzzles a level, not 31")
    arguments = parser.parse_args()
    puzzles, plays = (9, 5) if arguments.quick else (31, 9)
    print(f"Median effort over {puzzles} puzzles, with the median moves of a solution in brackets.\n")
    print(f"| kind | {' | '.join(LEVELS)} | rises |\n|---|{'---:|' * len(LEVELS)}---|")
    flat = []
    for kind in arguments.kinds:
        rows = [level_row(kind, level, puzzles, plays) for level in LEVELS]
        rises = all(easier[1] < harder[1] for easier, harder in pairwise(rows))
        cells = [f"{effort:{',.0f' if effort < 1e6 else '.1e'}} ({size:g})" for size, effort in rows]
        print(f"| {kind} | {' | '.join(cells)} | {'yes' if rises else 'NO'} |", flush=True)
        flat += [] if rises else [kind]
    if flat:
        raise SystemExit(f"the effort does not rise at every level of {', '.join(flat)}")


if __name__ == "__main__":
    main()
