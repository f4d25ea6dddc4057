"""How the bot `strong` plays Speed Grid Sprint: a beam search a few pieces deep."""

from collections.abc import Sequence
from typing import NamedTuple

from trisolve.plugin import Action, Rng
from trisolve_tripuzzle.bag import CARDS
from trisolve_tripuzzle.finder import Choices, some
from trisolve_tripuzzle.rules import SCORING

# The budget of work.
DEPTH = 5
WIDTH = 16  # plans kept at each depth
BRANCHES = 6  # placements that carry each plan on


class _Plan(NamedTuple):
    points: int
    first: Action | None
    choices: Choices
    cards: Sequence[str]
    streak: int


def choose(choices: Choices, cards: Sequence[str], streak: int | None, rng: Rng) -> Action:
    """`streak` is None when streaks don't count."""
    plans = [_Plan(0, None, choices, cards, streak or 0)]
    best = plans[0]
    for depth in range(DEPTH):
        steps = []
        for number, plan in enumerate(plans):
            groups = [
                (plan.points + points - _thrift(card), number, card, lines, group)
                for card in dict.fromkeys(plan.cards)
                for points, lines, group in plan.choices.ranked(card, plan.streak)[:2]
            ]
            steps += sorted(groups, reverse=True)[: BRANCHES if depth else WIDTH]
        earlier, plans = plans, []
        for points, number, card, lines, group in sorted(steps, reverse=True)[:WIDTH]:
            plan, (placement,) = earlier[number], some(group, 1, rng)
            first = plan.first or Action("place", card, choices.finder.cells[placement])
            rest = list(plan.cards)
            rest.remove(card)
            run = plan.streak + 1 if lines and streak is not None else 0
            plans.append(_Plan(points, first, plan.choices.after(card, placement), rest, run))
        best = plans[0] if plans else best
    assert best.first
    return best.first


def _thrift(card: str) -> int:
    """A piece's cells score whenever it is placed, so they are no reason to place it now."""
    return SCORING.cell * len(CARDS[card].piece.cells)
