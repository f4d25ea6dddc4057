"""Small random assignments, and their solutions by brute force."""

from itertools import product

from trisolve.base.rng import Rng
from trisolve.geometry.boards import preset
from trisolve.geometry.edges import random_loop
from trisolve.geometry.sites import sites_of
from trisolve.model.assignment import Assignment
from trisolve.model.clues.check import breach
from trisolve.model.constraints import AllDifferent, Connected, HowMany, SingleLoop, Sum, weight

RING = [cell for cell in preset("triangle:3") if cell != (1, 2)]
SORTS = {
    "shading": ("cells", ("clear", "shaded"), list(preset("triangle:3"))),
    "loop": ("edges", ("gap", "line"), list(preset("parallelogram:1x3"))[:5]),
    "digits": ("cells", "124", list(preset("hexagon:1"))),
    "dots": ("points", ("none", "dot"), RING),
    "mixed": ("points", ("none", "1", "2"), list(preset("triangle:2"))),
}


def random_problem(sort, seed):
    """Most of its rules are true of one answer, so that it tends to have a few solutions."""
    rng, (on, values, cells) = Rng(sort, seed), SORTS[sort]
    sites, blank = sites_of(on, cells), None if sort == "digits" else values[0]
    answer, rules = {site: rng.choice(values) for site in sites}, []
    if sort == "loop":
        loop = random_loop(cells, rng)
        answer, rules = {site: values[site in loop] for site in sites}, [SingleLoop("line")]
    elif rng.chance(0.4):
        rules.append(Connected(rng.choice(values)))
    for _ in range(rng.between(0, len(sites) * (len(values) - 1) ** 2)):
        group = rng.sample(sites, rng.between(1, 4))
        if len(values) > 2 and rng.chance(0.2):
            rules.append(AllDifferent(group[:3]))
            continue
        rule = Sum(group) if len(values) > 2 and rng.chance(0.6) else HowMany(group, rng.choice(values))
        number = sum(weight(rule, answer[site]) for site in group) + rng.chance(0.01)
        rules.append(rule._replace(number=(number, number + 2) if rng.chance(0.3) else number))
    givens = {site: answer[site] for site in rng.sample(sites, rng.below(2))}
    return Assignment(cells, on, values, rules, givens, blank)


def all_answers(problem):
    choices = [[problem.givens[site]] if site in problem.givens else problem.values for site in problem.sites]
    answers = (dict(zip(problem.sites, values, strict=True)) for values in product(*choices))
    return [it for it in answers if not any(breach(problem, rule, it) for rule in reversed(problem.rules))]
