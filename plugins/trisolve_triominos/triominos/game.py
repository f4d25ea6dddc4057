"""The game `triominos`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from trisolve.plugin import (
    Action,
    BadInput,
    Game,
    Kit,
    Option,
    Rng,
    Settings,
    Setup,
    msg,
    paragraph,
    series,
)
from trisolve_triominos.kit import triominos_kit
from trisolve_triominos.scoring import PRESETS, Bonus, Placing, Preset
from trisolve_triominos.tiles import DECKS
from trisolve_triominos.triominos import bot
from trisolve_triominos.triominos.rules import HAND_SIZES, Match


class Triominos(Game):
    """A house rule is a subclass with its own name, which overrides `bonuses`, `score` or `preset`."""

    name = "triominos"
    title = "Tri-Ominos"
    players = range(2, 7)
    words: Sequence[str] = ("deal", "place", "draw", "pass", "settle")
    options: Sequence[Option] = (
        Option("rules", "classic", "The scoring preset.", choices=tuple(PRESETS)),
        Option("match", "to-400", "Play to 400 points, or count rounds won.", ("to-400", "best-of-3")),
        Option("deck", "standard", "The tiles to play with.", choices=tuple(DECKS)),
    )
    rules = paragraph(
        msg("Lay a tile against a whole edge of another, so that the numbers agree at all three corners."),
        msg("If you can place, you must; if not, draw until you can."),
        msg("A tile scores the sum of its corners, with a bonus for closing a hexagon or making a bridge."),
        msg("The first player out ends the round."),
    )

    def preset(self, options: Settings) -> Preset:
        """The numbers to play by."""
        return PRESETS[options["rules"]]

    def score(self, placing: Placing, options: Settings) -> dict[str, int]:
        """The points for a placed tile, broken down under the names that players see."""
        return self.preset(options).placed(placing)

    def bonuses(self, options: Settings) -> Sequence[Bonus]:
        """Further points, which may depend on the table and the hand."""
        return ()

    def kit(self, options: Settings) -> Kit:
        preset = self.preset(options)
        deals = [
            msg(
                "With {players} players, deal {tiles} tiles each.", players=series(players, "or"), tiles=tiles
            )
            for tiles, players in groupby(HAND_SIZES, HAND_SIZES.get)
        ]
        opener = msg("The highest triple opens, or else the highest sum.")
        if preset.any_tile_opens:
            opener = msg("Any tile opens.")
        goal = msg("Play to {points} points.", points=preset.target)
        if options["match"] == "best-of-3":
            goal = msg("Play the best of 3 rounds.")
        rules = paragraph(*deals, opener, self.rules, goal)
        return triominos_kit(
            options["deck"], preset, rules, self.players[-1], list(self._house_rows(options))
        )

    def _house_rows(self, options: Settings) -> Iterator[tuple[str, str]]:
        """The reference card's rows for a variant. Those of `score` are found by trying it on every tile."""
        preset, added = self.preset(options), defaultdict(set)
        for achieved in product(DECKS[options["deck"]], range(4), (False, True), (False, True)):
            usual = preset.placed(placing := Placing(*achieved))
            for name, points in self.score(placing, options).items():
                if points and points != usual.get(name):
                    added[name].add(points)
        for name, found in added.items():
            low, high = f"{min(found):+}", f"{max(found):+}"
            yield (
                name[:1].upper() + name[1:],
                low if low == high else msg("{low} to {high}", low=low, high=high),
            )
        for bonus in self.bonuses(options):
            yield msg("{name}: {rule}", name=bonus.name, rule=bonus.rule), f"{bonus.points:+}"

    def start(self, setup: Setup) -> Match:
        deck = setup.options["deck"]
        if HAND_SIZES[setup.players] * setup.players > len(DECKS[deck]):
            raise BadInput(f"the {deck} deck has too few tiles for {setup.players} players")
        return _AdvisedMatch(self, setup)


class _AdvisedMatch(Match):
    def advise(self, rng: Rng) -> Action:
        return bot.choose(self)
