"""Colours Apart: a tiling in which pieces of one colour may not share an edge."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from trisolve import plugin as tri
from trisolve_tiling import PolyiamondTiling, Tiling

COLOURS = ("A", "B", "C")


def border(cells: Sequence[tri.Cell]) -> set[tri.Site]:
    """The edges round a placed piece."""
    return {edge for cell in cells for edge in tri.edges(cell) if not set(edge).issubset(cells)}


class ColoursApart(PolyiamondTiling):
    name = "apart"
    title = "Colours Apart"

    def read(self, table: tri.Table) -> Tiling:
        tiling = super().read(table)
        with table.about("colours"):
            colours = [COLOURS.index(tri.one_of("colour", name, COLOURS)) for name in table.texts("colours")]
            if len(colours) != len(tiling.pieces):
                raise tri.BadInput(f"give one colour for each of the {len(tiling.pieces)} pieces")
        return replace(tiling, colours=tuple(colours))

    def write(self, puzzle: Tiling) -> dict[str, object]:
        return {"colours": [COLOURS[colour] for colour in puzzle.colours], **super().write(puzzle)}

    def propose(self, request: tri.Request, rng: tri.Rng) -> Tiling | None:
        if (tiling := super().propose(request, rng)) is None:
            return None
        # Colour the pieces as they lie in one solution, so that it keeps the new rule.
        borders, colours = [border(cells) for cells in tiling.packing], list[int]()
        for edges in borders:
            taken = {colour for colour, other in zip(colours, borders, strict=False) if edges & other}
            if len(taken) == len(COLOURS):
                return None
            colours.append(rng.choice([colour for colour in range(len(COLOURS)) if colour not in taken]))
        return replace(tiling, colours=tuple(colours))

    def problem(self, puzzle: Tiling) -> tri.Cover:
        cover = super().problem(puzzle)
        rivals: dict[object, dict[tri.Move, int]] = defaultdict(dict)
        for placement in cover.placements:
            for edge in border(placement.move.cells):
                if set(edge).issubset(puzzle.cells):
                    rivals[edge, puzzle.colour(placement.move)][placement.move] = 1
        # Of all the pieces of one colour that could lie along an edge, at most one does.
        apart = [tri.Linear(moves, 0, 1, "the rule that colours stay apart") for moves in rivals.values()]
        return replace(cover, linear=apart)

    def check(self, puzzle: Tiling, moves: tri.Moves) -> tri.Verdict:
        verdict = super().check(puzzle, moves)
        for one, other in combinations(moves, 2) if verdict.won else ():
            if puzzle.colour(one) == puzzle.colour(other) and border(one.cells) & border(other.cells):
                return tri.Verdict(False, f"{one.piece} and {other.piece} have one colour, and touch")
        return verdict

    def rules(self, puzzle: Tiling) -> str:
        return super().rules(puzzle) + " Pieces with the same colour and letter may not share an edge."


@tri.hookimpl
def trisolve_kinds() -> list[ColoursApart]:
    return [ColoursApart()]
