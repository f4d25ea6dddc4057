"""The puzzle kind `hex`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    BadInput,
    Cell,
    Cover,
    Figure,
    Kind,
    LazyPlacements,
    Move,
    Moves,
    Option,
    Placement,
    Request,
    Rng,
    Scene,
    Table,
    Verdict,
    corners,
    msg,
    nmsg,
    paragraph,
    plural,
)
from trisolve_triominos.hex import art, generate
from trisolve_triominos.hex.rules import Hex, disagreement, replay
from trisolve_triominos.tiles import (
    DECKS,
    JOKER,
    Tile,
    agreeing_turns,
    canonical,
    missing_from,
    point_values,
    read_tile,
    tile_name,
    values_at,
)

GIVEN = "x"
_MOST_TILES = max(map(len, DECKS.values())) + 1  # with the joker
_HOOKS = ("read", "write", "propose", "mutate", "problem", "check")


class HexCompletion(Kind[Hex]):
    name = "hex"
    title = msg("Hex Completion")
    options = (
        Option("deck", "auto", "The tiles; auto is junior for kids, and else standard.", ("auto", *DECKS)),
    )
    examples = Path(__file__).with_name("examples")
    keeps_clues = False
    """A variant that overrides one of the `_HOOKS` has its given tiles left undug, unless it sets this."""

    def read(self, table: Table) -> Hex:
        deck = table.choice("deck", list(DECKS), "standard")
        board = table.board(symbols=EMPTY + BLOCKED + GIVEN)
        empty, holes, given = (
            tuple(sorted(cell for cell in board if board[cell] == symbol))
            for symbol in (EMPTY, BLOCKED, GIVEN)
        )
        used: set[Tile] = set()
        tiles = _read_tiles(table, "placed", deck, used)
        if len(tiles) != len(given):
            cause = (
                f"placed lists {plural(len(tiles), 'tile')}, but the board has {plural(len(given), 'cell')}"
            )
            raise table.error("placed", f"{cause} marked {GIVEN}")
        placed: dict[Cell, Tile] = {}
        for cell, tile in zip(given, tiles, strict=True):
            if fault := disagreement(placed, cell, tile):
                raise table.error("placed", f"the given tiles disagree: {fault}")
            placed[cell] = tile
        tray = tuple(map(canonical, _read_tiles(table, "tray", deck, used))) if table.has("tray") else None
        if tray and not empty:
            raise table.error(
                "board", "the tray has tiles, and no cell is empty; draw a cell to fill as a dot"
            )
        return Hex(deck, empty, placed, tray, holes)

    def write(self, puzzle: Hex) -> Mapping[str, Any]:
        board = dict.fromkeys(puzzle.empty, EMPTY) | dict.fromkeys(puzzle.holes, BLOCKED)
        return {
            "deck": puzzle.deck,
            "placed": [tile_name(puzzle.placed[cell]) for cell in sorted(puzzle.placed)] or None,
            "tray": None if puzzle.listed is None else [tile_name(tile) for tile in puzzle.listed],
            "board": board | dict.fromkeys(puzzle.placed, GIVEN),
        }

    def propose(self, request: Request, rng: Rng) -> Hex | None:
        unchanged = all(getattr(type(self), hook) is getattr(HexCompletion, hook) for hook in _HOOKS)
        return generate.propose(request, rng, dug=self.keeps_clues or unchanged)

    def mutate(self, puzzle: Hex, request: Request, rng: Rng) -> Hex | None:
        return generate.mutate(puzzle, request, rng)

    def removable_clues(self, puzzle: Hex) -> Sequence[Cell]:
        return puzzle.removable if isinstance(puzzle, generate.Draft) else ()

    def without_clues(self, puzzle: Hex, clues: Sequence[Cell]) -> Hex:
        return generate.emptied(puzzle, clues) if isinstance(puzzle, generate.Draft) else puzzle

    def problem(self, puzzle: Hex) -> Cover:
        names = [tile_name(tile) for tile in puzzle.tray]
        return Cover(
            puzzle.empty,
            LazyPlacements(partial(_placements, puzzle)),
            dict.fromkeys(names, 1),
            names={name: _called(name) for name in names},
            board=sorted([*puzzle.cells, *puzzle.holes]),
            labels={name: name for name in names},
            point_names=puzzle.circles,
            areas=dict.fromkeys(names, 1),
        )

    def check(self, puzzle: Hex, moves: Moves) -> Verdict:
        laid, fault = replay(puzzle, moves)
        if fault:
            return Verdict.illegal(len(laid) + 1, fault)
        if left := len(puzzle.empty) - len(laid):
            return Verdict(
                False, nmsg("the board still has {n} empty cell", "the board still has {n} empty cells", left)
            )
        return Verdict(True)

    def draw(self, puzzle: Hex, moves: Moves) -> Scene:
        return art.scene(puzzle, replay(puzzle, moves)[0])

    def storyboard(self, puzzle: Hex, moves: Moves) -> Sequence[Figure]:
        return [art.answer(puzzle, replay(puzzle, moves)[0])]

    def rules(self, puzzle: Hex) -> str:
        sentences = [
            msg("Fill every empty cell with a tile from the tray."),
            msg("Corners that meet must have the same number."),
            msg("You may turn a tile but not flip it, so its numbers keep their clockwise order."),
            msg("No tile is used twice."),
        ]
        if JOKER in (*puzzle.tray, *puzzle.placed.values()):
            sentences.append(msg("The joker matches anything."))
        if puzzle.deck == "deluxe":
            sentences.append(msg("A bar marks the foot of a 6 or a 9."))
        return paragraph(*sentences)

    def pencil_advice(self, puzzle: Hex) -> str:
        return msg("On paper, write a number in each circle, and cross off the tiles as you go.")

    def spell(self, puzzle: Hex, piece: str) -> str:
        try:
            return tile_name(read_tile(piece))
        except BadInput:
            return piece


def _read_tiles(table: Table, key: str, deck: str, used: set[Tile]) -> list[Tile]:
    """A list of the deck's tiles, which are added to those `used`."""
    entries = table.values(key, ())
    if len(entries) == 3 and all(isinstance(entry, int) and 0 <= entry < 10 for entry in entries):
        entries = [entries]  # one tile that stands alone
    with table.about(key):
        tiles = [read_tile(entry) for entry in entries]
        for tile in tiles:
            if fault := missing_from(deck, tile):
                raise BadInput(fault)
            if canonical(tile) in used:
                turned = "" if tile == canonical(tile) else f" (a turn of {tile_name(canonical(tile))})"
                raise BadInput(f"the tile {tile_name(tile)}{turned} is used twice, and a deck has only one")
            used.add(canonical(tile))
    return tiles


def _called(name: str) -> str:
    return msg("the joker") if name == tile_name(JOKER) else msg("tile {name}", name=name)


def _placements(puzzle: Hex) -> Iterator[Placement]:
    known, tray = point_values(puzzle.placed), puzzle.tray
    # No deck could fill a larger board, and listing its million placements would only delay saying so.
    for cell in puzzle.empty[:_MOST_TILES]:
        wanted = tuple(map(known.get, corners(cell)))
        for tile in tray:
            yield from _turns_on(cell, tile, wanted)


@lru_cache(maxsize=20_000)
def _turns_on(cell: Cell, tile: Tile, wanted: tuple[int | None, ...]) -> list[Placement]:
    """The turns of a tile that agree with the given tiles, which want these values at the cell's corners."""
    return [
        Placement(Move(tile_name(turn), (cell,)), tile_name(tile), tuple(values_at(cell, turn).items()))
        for turn in agreeing_turns(tile, wanted)
    ]
