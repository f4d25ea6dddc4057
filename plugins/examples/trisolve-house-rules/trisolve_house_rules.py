"""Tri-Ominos with a house rule: triples count double, and a run such as 2-3-4 earns a bonus."""

from trisolve.plugin import Option, hookimpl
from trisolve_triominos import Bonus, Triominos


def triple_sum(turn):
    return sum(turn.placing.tile) if len(set(turn.placing.tile)) == 1 else 0


def is_run(turn):
    low, middle, high = sorted(turn.placing.tile)
    return (middle, high) == (low + 1, low + 2)


class HouseRules(Triominos):
    name = "house-rules"
    title = "Tri-Ominos, house rules"
    options = (*Triominos.options, Option("run", 15, "The bonus for three values in a row.", low=0, high=100))
    rules = Triominos.rules + " In this house a triple counts double, and a run such as 2-3-4 earns a bonus."

    def bonuses(self, options):
        return [
            Bonus("triple", 1, "for each point of a triple's corners", triple_sum),
            Bonus("run", options["run"], "three values in a row, such as 2-3-4", is_run),
        ]


@hookimpl
def trisolve_games():
    return [HouseRules()]
