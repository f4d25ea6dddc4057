"""The game `prism-duel`."""

from trisolve.plugin import (
    Action,
    Game,
    Kit,
    Option,
    Rng,
    Settings,
    Setup,
    msg,
    paragraph,
)
from trisolve_tripuzzle.bag import (
    BAG,
    SCORING_RULE,
    STREAK,
)
from trisolve_tripuzzle.duel import bot
from trisolve_tripuzzle.duel.rules import TOKENS, Duel
from trisolve_tripuzzle.kit import duel_kit


class PrismDuel(Game):
    name = "prism-duel"
    title = "Prism Duel"
    players = range(1, 5)
    words = ("stand", "place", "reroll", "remove", "settle")
    open_hands = True
    options = (
        Option("board", "side-b", "A preset, such as side-a, side-b-hex or hexagon:4."),
        STREAK,
        Option("paid-turns", False, "Placing a piece in any orientation but the dealt one costs a token."),
        Option("rounds", 0, "End after this many turns each; 0 plays to the end.", low=0, high=len(BAG)),
        Option("fair-stand", True, "With three players, pass the first pick of each stand round."),
    )
    rules = paragraph(
        msg("Place a piece from the stand."),
        msg("Every full line clears."),
        SCORING_RULE,
        msg("A focus token rerolls the stand or removes an isolated tile, and is worth 100 if you keep it."),
    )

    def kit(self, options: Settings) -> Kit:
        return duel_kit(options, self.rules, TOKENS)

    def start(self, setup: Setup) -> Duel:
        return _AdvisedDuel(setup)


class _AdvisedDuel(Duel):
    def advise(self, rng: Rng) -> Action:
        return bot.choose(self, rng)
