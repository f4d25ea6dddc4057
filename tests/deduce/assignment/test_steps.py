import re
from dataclasses import replace
from functools import cache

import pytest

import trisolve
from engine.assignment.assignments import SORTS, all_answers, random_problem
from paths import ROOT
from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.base.messages import Message
from trisolve.base.work import Budget
from trisolve.deduce import assignment as reasoner
from trisolve.deduce.assignment.steps import Solver
from trisolve.engine import assignment as engine
from trisolve.engine.assignment.connectivity import Joined
from trisolve.engine.assignment.network import Network
from trisolve.geometry.boards import preset
from trisolve.geometry.edges import edge_between
from trisolve.geometry.grid import SYMMETRIES
from trisolve.model.assignment import Assignment
from trisolve.model.clues.check import judge
from trisolve.model.constraints import AllDifferent, HowMany
from trisolve.model.moves import Move
from trisolve.model.results import LEVELS


@cache
def generated(name, level):
    trisolve.load_plugin(ROOT / f"plugins/examples/trisolve-{name}/trisolve_{name}.py")
    return trisolve.generate(name, level, seed=2).problem


def is_short(reason):
    return len(reason) <= 320 and reason.count(".") <= 2


def assert_sound(problem, steps, answers):
    """Each fact holds in every solution that keeps the free choices so far."""
    for step in steps:
        keeping = [
            it for it in answers if all(it[problem.open_sites[f.cells]] in f.values for f in step.facts)
        ]
        assert keeping and (keeping == answers) == (step.technique != "free choice"), step
        assert step.facts and isinstance(step.reason, Message) and is_short(step.reason)
        assert step.cases <= 4 and len(step.ways) in (0, step.cases)
        assert step.technique in [technique.name for technique in reasoner.techniques()]
        answers = keeping
    assert len(answers) == 1


@pytest.mark.parametrize("sort", SORTS)
def test_every_step_is_sound(sort):
    for seed in range(100, 118):
        problem = random_problem(sort, seed)
        answers, grade = all_answers(problem), reasoner.grade(problem, Deadline())
        assert grade.solutions == ("none", "one", "many")[min(len(answers), 2)]
        if answers:
            assert_sound(problem, reasoner.deductions(problem, Deadline()), answers)
            assert judge(problem, tuple(hint.move for hint in reasoner.explain(problem, Deadline()))).won
        else:
            with pytest.raises(Unsolvable):
                reasoner.deductions(problem, Deadline())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["mines", "loop"])
def test_the_examples_reach_each_level_by_the_table(name, level):
    problem = generated(name, level)
    steps = reasoner.deductions(problem, Deadline())
    marked = {
        problem.open_sites[move.cells]: move.piece
        for move in engine.solve(problem, "cpsat", Deadline()).moves
    }
    assert_sound(problem, steps, [dict.fromkeys(problem.sites, problem.blank) | marked])
    names = [step.technique for step in steps]
    wide, widest = sum(step.cases > 1 for step in steps), max(step.cases for step in steps)
    harder = widest > 2 or "two clues compared" in names
    assert "trial" not in names
    assert not [step.reason for step in steps if re.search("dead end|what follows", step.reason)]
    assert (1 <= names.count("what if") <= 3) == (level == "expert")
    table = {"kids": not wide and not harder, "easy": not harder, "medium": harder and wide < 8}
    assert (table | {"hard": harder and wide >= 8, "expert": True})[level]


@pytest.mark.parametrize("name", ["mines", "loop"])
def test_a_turned_puzzle_keeps_its_grade(name):
    problem = generated(name, "hard")
    for symmetry in SYMMETRIES[1::3]:

        def turned(site, cell=symmetry.cell):
            return cell(site) if problem.on == "cells" else edge_between(*map(cell, site))

        rules = [
            rule._replace(sites=[*map(turned, rule.sites)]) if isinstance(rule, HowMany) else rule
            for rule in reversed(problem.rules)
        ]
        givens = {turned(site): value for site, value in problem.givens.items()}
        other = replace(problem, cells=[*map(symmetry.cell, problem.cells)], rules=rules, givens=givens)
        assert reasoner.grade(other, Deadline()) == reasoner.grade(problem, Deadline())


@pytest.mark.parametrize("name", ["mines", "loop"])
def test_the_shortcuts_miss_no_step(name, monkeypatch):
    network = Network(generated(name, "hard"))

    def solver(state):
        return Solver(network, state, Deadline(), Budget())

    steps = [step for step in solver(network.start).steps() if step.cases > 1]
    monkeypatch.setattr(Joined, "allows", lambda self, _, state: (bool(self.narrow(state)), self.bits))
    afresh = [next(solver(step.before).steps()) for step in steps]
    assert [step.cases for step in afresh] == [step.cases for step in steps]
    for step in steps:
        for way in step.branches:
            assert bool(way.broken) == any(not rule.narrow(way.state) for rule in network.constraints)


def test_two_clues_are_compared_in_words():
    cells = list(preset("parallelogram:1x2"))[:3]
    rules = [HowMany(cells[:2], "mine", 1, "the 1"), HowMany(cells, "mine", 2, "the 2")]
    step = reasoner.deductions(Assignment(cells, "cells", ("safe", "mine"), rules, blank="safe"), Deadline())[
        0
    ]
    assert step.reason == (
        "The 1 has exactly 1 where it overlaps the 2, and the second needs all its other open places. "
        "So mark cell 3 of row 1 as “mine”."
    )


def test_a_count_of_several_numbers_is_not_compared():
    cells = list(preset("parallelogram:1x2"))[:3]
    rules = [HowMany(cells[:2], "mine", (0, 2), "the pair"), HowMany(cells, "mine", 1, "the 1")]
    problem = Assignment(cells, "cells", ("safe", "mine"), rules, blank="safe")
    assert reasoner.deductions(problem, Deadline())[0].reason == (
        "The pair can be met in 2 ways, but if you mark cells 1 and 2 of row 1 as “mine”, "
        "the 1 gets too much. So mark cells 1 and 2 of row 1 as “safe”."
    )


def test_all_different_has_its_own_techniques():
    a, b, c, d = cells = list(preset("parallelogram:1x2"))
    rules = [
        AllDifferent([a, b, c], "the top"),
        AllDifferent([b, d], "one pair"),
        AllDifferent([c, d], "another"),
    ]
    steps = reasoner.deductions(Assignment(cells, "cells", "123", rules, {d: "2"}), Deadline())
    assert [step.technique for step in steps[:3]] == ["already used", "already used", "only place"]
    assert steps[2].reason == "The top needs 2, and has just one place for it. So mark cell 1 of row 1 as 2."


def test_where_the_techniques_stop_it_takes_trial_and_error():
    problem = generated("loop", "expert")
    looser = (replace(problem, rules=problem.rules[:at] + problem.rules[at + 1 :]) for at in range(1, 99))
    grades = (reasoner.grade(it, Deadline()) for it in looser)
    grade = next(grade for grade in grades if grade.unique and "trial and error" in grade.why)
    assert (grade.difficulty, grade.rating > 5.5) == ("expert", True)


@pytest.mark.parametrize("name", ["mines", "loop"])
def test_hints_lead_to_a_win_and_find_the_first_mistake(name):
    problem, moves = generated(name, "medium"), ()
    while (hint := reasoner.hint(problem, moves, Deadline())).move:
        assert is_short(hint.reason)
        moves += (hint.move,)
    assert judge(problem, moves).won
    crossed = Move(problem.blank, moves[3].cells)
    for wrong in (crossed, moves[0], Move("?", moves[3].cells)):
        assert reasoner.hint(problem, (*moves[:3], wrong, *moves[4:]), Deadline()).mistake == 4
