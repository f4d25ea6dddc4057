"""The two games on paper: tiles, coins and a score pad."""

from collections.abc import Iterator, Sequence

from trisolve.plugin import DARK, Chart, Cutouts, Figure, Kit, Label, Spot, msg, nmsg, paragraph
from trisolve_triominos.art import GOLD, tile_marks
from trisolve_triominos.scoring import Preset
from trisolve_triominos.tiles import DECKS, JOKER, Tile

COINS = 60
_EDGE = 36.0
_MOUNTING = msg("Print on card, or glue the sheet to some, and cut along the dashed lines.")
_FACE = GOLD._replace(ink="#ffffff")
_COIN = Figure(
    [Spot((0, 0), 0.24, _FACE), Spot((0, 0), 0.19, None, DARK, 0.008), Label((0, 0), "1", 0.22, bold=True)]
)


def triominos_kit(
    deck: str, preset: Preset, rules: str, players: int, house_rows: Sequence[tuple[str, str]] = ()
) -> Kit:
    """`house_rows` are a variant's further events and their points."""
    seats = [msg("Player {number}", number=seat + 1) for seat in range(players)]
    keeping = msg("Write the names in the first row, and keep running totals below.")
    return Kit(
        [
            _tiles(nmsg("{n} tile", "{n} tiles", len(DECKS[deck])), DECKS[deck], deck),
            Chart(
                msg("Reference card"), (msg("Event"), msg("Points")), [*_scoring(preset), *house_rows], rules
            ),
            Chart(msg("Score pad"), seats, note=keeping),
        ],
        _EDGE,
    )


def junior_kit(rules: str, starting_coins: int) -> Kit:
    title = msg("{tiles} tiles and the joker", tiles=len(DECKS["junior"]))
    tiles = _tiles(title, [*DECKS["junior"], JOKER], "junior")
    level_2 = paragraph(
        msg("The coins and the joker are for level 2."),
        nmsg("Everyone starts with {n} coin.", "Everyone starts with {n} coins.", starting_coins),
        msg("Swapping a tile for the joker takes a turn, and earns no coin."),
        msg("When someone has no tiles left, finish the lap."),
    )
    coins = Cutouts(nmsg("{n} coin", "{n} coins", COINS), [_COIN] * COINS, level_2)
    return Kit([tiles._replace(note=paragraph(rules, tiles.note)), coins], _EDGE)


def _tiles(title: str, tiles: Sequence[Tile], deck: str) -> Cutouts:
    """Pointing up and down in turn, so that they print in strips."""
    figures = [Figure(tile_marks((0, n % 2), tile, deck, radial=True)) for n, tile in enumerate(tiles)]
    return Cutouts(title, figures, _MOUNTING)


def _scoring(preset: Preset) -> Iterator[tuple[str, str]]:
    yield msg("A tile placed"), msg("the sum of its corners")
    if preset.opening_triple:
        points = msg(
            "+{triple}, or {zeros} for 0-0-0", triple=preset.opening_triple, zeros=preset.opening_zeros
        )
        yield msg("Opening with a triple"), points
    yield msg("One, two or three hexagons closed"), ", ".join(f"+{points}" for points in preset.hexagons)
    yield msg("A bridge: one shared edge, and the far tip touches a tile"), f"+{preset.bridge}"
    if preset.draw and preset.most_draws:
        yield msg("Each tile drawn, at most {most} in a turn", most=preset.most_draws), str(preset.draw)
    elif preset.draw:
        yield msg("Each tile drawn"), str(preset.draw)
    if preset.passing:
        yield msg("A pass"), str(preset.passing)
    if preset.out_collects:
        yield msg("Going out"), msg("+{points}, and the sum of the others' tiles", points=preset.going_out)
    else:
        yield msg("Going out"), f"+{preset.going_out}"
    if preset.lowest_collects:
        yield msg("The lowest hand in a blocked round"), msg("the others' sums, less its own")
    elif preset.out_collects:
        yield msg("Tiles left in a blocked round"), msg("minus their sum")
    else:
        yield msg("Tiles left in hand after a round"), msg("minus their sum")
