"""The two games on paper: tiles, coins and a score pad."""

from collections.abc import Iterator, Sequence

from trisolve.plugin import DARK, Chart, Cutouts, Figure, Kit, Label, Spot
from trisolve_triominos.art import GOLD, tile_marks
from trisolve_triominos.scoring import Preset
from trisolve_triominos.tiles import DECKS, JOKER, Tile

COINS = 60
_EDGE = 36.0
_MOUNTING = "Print on card, or glue the sheet to some, and cut along the dashed lines."
_FACE = GOLD._replace(ink="#ffffff")
_COIN = Figure(
    [Spot((0, 0), 0.24, _FACE), Spot((0, 0), 0.19, None, DARK, 0.008), Label((0, 0), "1", 0.22, bold=True)]
)


def triominos_kit(deck: str, preset: Preset, rules: str, players: int) -> Kit:
    seats = [f"Player {seat + 1}" for seat in range(players)]
    return Kit(
        [
            _tiles(f"{len(DECKS[deck])} tiles", DECKS[deck], deck),
            Chart("Reference card", ("Event", "Points"), list(_scoring(preset)), rules),
            Chart(
                "Score pad", seats, note="Write the names in the first row, and keep running totals below."
            ),
        ],
        _EDGE,
    )


def junior_kit(rules: str, starting_coins: int) -> Kit:
    tiles = _tiles(f"{len(DECKS['junior'])} tiles and the joker", [*DECKS["junior"], JOKER], "junior")
    level_2 = (
        f"The coins and the joker are for level 2. Everyone starts with {starting_coins} coins. Swapping a "
        "tile for the joker takes a turn, and earns no coin. When someone has no tiles left, finish the lap."
    )
    coins = Cutouts(f"{COINS} coins", [_COIN] * COINS, level_2)
    return Kit([tiles._replace(note=f"{rules} {tiles.note}"), coins], _EDGE)


def _tiles(title: str, tiles: Sequence[Tile], deck: str) -> Cutouts:
    """Pointing up and down in turn, so that they print in strips."""
    figures = [Figure(tile_marks((0, n % 2), tile, deck, radial=True)) for n, tile in enumerate(tiles)]
    return Cutouts(title, figures, _MOUNTING)


def _scoring(preset: Preset) -> Iterator[tuple[str, str]]:
    yield "A tile placed", "the sum of its corners"
    if preset.opening_triple:
        yield "Opening with a triple", f"+{preset.opening_triple}, or {preset.opening_zeros} for 0-0-0"
    yield "One, two or three hexagons closed", ", ".join(f"+{points}" for points in preset.hexagons)
    yield "A bridge: one shared edge, and the far tip touches a tile", f"+{preset.bridge}"
    if preset.draw:
        limit = f", at most {preset.most_draws} in a turn" if preset.most_draws else ""
        yield f"Each tile drawn{limit}", str(preset.draw)
    if preset.passing:
        yield "A pass", str(preset.passing)
    yield "Going out", f"+{preset.going_out}" + ", and the sum of the others' tiles" * preset.out_collects
    if preset.lowest_collects:
        yield "The lowest hand in a blocked round", "the others' sums, less its own"
    else:
        yield (
            f"Tiles left in {'a blocked' if preset.out_collects else 'hand after a'} round",
            "minus their sum",
        )
