"""Tri-Ominos with a house rule: triples count double, and a run such as 2-3-4 earns a bonus."""

from trisolve.plugin import Option, Settings, hookimpl
from trisolve_triominos import Placing, Triominos


class HouseRules(Triominos):
    name = "house-rules"
    title = "Tri-Ominos, house rules"
    options = (*Triominos.options, Option("run", 15, "The bonus for three values in a row.", low=0, high=100))
    rules = Triominos.rules + " In this house a triple counts double, and a run such as 2-3-4 earns a bonus."

    def score(self, placing: Placing, options: Settings) -> dict[str, int]:
        score = super().score(placing, options)
        low, middle, high = sorted(placing.tile)
        if low == high:
            score["triple"] = score["corners"]
        elif (middle, high) == (low + 1, low + 2):
            score["run"] = options["run"]
        return score


@hookimpl
def trisolve_games() -> list[HouseRules]:
    return [HouseRules()]
