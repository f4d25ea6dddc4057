"""How the bot `strong` plays Prism Duel: it searches to the end of the stand, then guesses at the next."""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from trisolve.plugin import Action, Rng
from trisolve_tripuzzle.bag import CARDS, TOKEN_POINTS
from trisolve_tripuzzle.duel.rules import Duel
from trisolve_tripuzzle.finder import Choices, some
from trisolve_tripuzzle.rules import STAND

# The budget of work: how many placements are tried at each turn, by the number of cards on the stand.
WIDTHS = {1: (90,), 2: (56, 2), 3: (44, 2, 2)}
GUESSES = {1: 14, 2: 8, 3: 6}  # cards from the bag that stand for the next deal
REROLLS = 5  # stands imagined before a token is spent
TRUST = 0.8  # in a guess, against points that are sure
WARINESS = 0.15  # how far a rival is expected to find the best reply, rather than take the most points
STUCK = -1.5 * TOKEN_POINTS  # for having no placement


class Try(NamedTuple):
    points: int
    card: str
    placement: int


def choose(view: Duel, rng: Rng) -> Action:
    search = _Search(view, rng)
    worth, best = search.best(view.choices, view.stand, view.player, WIDTHS[len(view.stand)])
    if not best:
        return _way_out(view)
    if view.statuses[view.player].tokens and search.reroll_beats(worth, best.points):
        return Action("reroll")
    return Action("place", best.card, view.choices.finder.cells[best.placement])


class _Search:
    """A line of play is worth our points less the others', shared among them."""

    def __init__(self, view: Duel, rng: Rng) -> None:
        self.view, self.rng = view, rng
        # Evenly spread through the bag by size, so that a few cards are a fair sample.
        bag = sorted(view.pool, key=lambda card: (len(CARDS[card].piece.cells), card))
        rankings = 2 if view.setup.options["paid-turns"] else 1  # of each card, which doubles the work
        count, offset = min(GUESSES[len(view.stand)] // rankings, len(bag)), rng.fraction()
        self.guesses = [bag[int((n + offset) * len(bag) / count)] for n in range(count)]

    def best(
        self, choices: Choices, stand: Sequence[str], player: int, widths: Sequence[int], depth: int = 1
    ) -> tuple[float, Try | None]:
        """The worth to us of the player's best try, and that try."""
        results = []
        for move in self._tries(choices, stand, player, widths[0]):
            worth = self._weight(player) * move.points
            if depth < self.view.turns_left:
                after, rest = choices.after(move.card, move.placement), list(stand)
                rest.remove(move.card)
                following = self.view.next_player(player, refilled=not rest)
                if rest:
                    worth += self.best(after, rest, following, widths[1:], depth + 1)[0]
                else:
                    worth += TRUST * self._weight(following) * self._first_pick(after, following)
            results.append((worth, move))
        if not results:
            return self._weight(player) * STUCK, None
        if player == self.view.player:
            return max(results)
        worst, move = min(results)
        greedy = [worth for worth, reply in results if reply.points == results[0][1].points]
        return WARINESS * worst + (1 - WARINESS) * sum(greedy) / len(greedy), move

    def reroll_beats(self, worth: float, points: int) -> bool:
        view, size = self.view, len(self.view.stand)
        if not view.pool or self._first_pick(view.choices, view.player, size) < points + TOKEN_POINTS:
            return False
        stands = [self.rng.sample(view.pool + view.stand, size) for _ in range(REROLLS)]
        widths = [max(1, width // 5) for width in WIDTHS[size]]
        hoped = sum(self.best(view.choices, stand, view.player, widths)[0] for stand in stands) / REROLLS
        return hoped - worth > 1.5 * TOKEN_POINTS

    def _weight(self, player: int) -> float:
        return 1 if player == self.view.player else -1 / (self.view.setup.players - 1)

    def _ranked(self, choices: Choices, card: str, player: int) -> list[tuple[int, int, int]]:
        streak = self.view.streak(player)
        if not self.view.setup.options["paid-turns"]:
            return choices.ranked(card, streak)
        dealt = choices.finder.as_dealt
        turned = choices.ranked(card, streak, ~dealt) if self.view.statuses[player].tokens else []
        paid = [(points - 2 * TOKEN_POINTS, lines, group) for points, lines, group in turned]
        return sorted(choices.ranked(card, streak, dealt) + paid, reverse=True)

    def _tries(self, choices: Choices, stand: Sequence[str], player: int, width: int) -> list[Try]:
        """The placements with the most points, but only a few of each kind, so that quiet ones get a look."""
        groups = [
            (points, card, group)
            for card in dict.fromkeys(stand)
            for points, _, group in self._ranked(choices, card, player)
        ]
        tries: list[Try] = []
        for points, card, group in sorted(groups, reverse=True):
            room = min(width - len(tries), max(1, width // (len(stand) + 1)))
            tries += [Try(points, card, placement) for placement in some(group, room, self.rng)]
            if len(tries) == width:
                break
        return tries

    def _first_pick(self, choices: Choices, player: int, size: int = STAND) -> float:
        """The points that the best card of a new stand can be expected to make."""
        bests = [
            ranked[0][0] if (ranked := self._ranked(choices, c, player)) else STUCK for c in self.guesses
        ]
        chances = _chances_of_being_best(len(bests), min(size, len(bests)))
        return sum(chance * best for chance, best in zip(chances, sorted(bests), strict=True))


@cache
def _chances_of_being_best(count: int, drawn: int) -> list[float]:
    return [comb(lower, drawn - 1) / comb(count, drawn) for lower in range(count)]


def _way_out(view: Duel) -> Action:
    """With no placement, remove a tile if that makes room, or else reroll."""
    for action in view.actions():
        if action.do == "remove":
            after = view.choices_without(action.cells[0])
            if any(map(after.placements, view.stand)):
                return action
    return Action("reroll")
