import pytest

from trisolve.deduce.levels import DEAD_END, TWO_CLUES, WHAT_IF, Thresholds, demands_of
from trisolve.model.deductions import Deduction


def steps(*ways, technique=DEAD_END):
    return [Deduction(technique, count, "") for count in ways]


@pytest.mark.parametrize(
    ("walk", "moves", "level"),
    [
        (steps(1, 1), 10, "kids"),
        (steps(1, 1), 11, "easy"),
        (steps(*[2] * 20), 30, "easy"),
        (steps(3, *[2] * 6), 3, "medium"),
        (steps(4, *[2] * 7), 3, "hard"),
        (steps(*[2] * 9, technique=TWO_CLUES) + steps(*[2] * 7), 3, "medium"),
        (steps(1, technique=TWO_CLUES) + steps(*[2] * 8), 3, "hard"),
        (steps(*[4] * 30), 30, "hard"),
        (steps(2, technique=WHAT_IF), 2, "expert"),
    ],
)
def test_the_level_is_the_highest_row_that_is_met(walk, moves, level):
    assert demands_of(walk, moves).level == level


def test_a_form_may_have_its_own_thresholds():
    walks = [steps(3, *[2] * more) for more in (2, 3, 7)]
    assert [demands_of(walk, 5, Thresholds(2, 4, 8)).level for walk in walks] == ["medium", "hard", "expert"]


def test_the_rating_rises_within_a_level():
    ratings = [demands_of(steps(*[3] * count), 5).grade().rating for count in range(1, 8)]
    assert ratings == sorted(set(ratings))
    assert {int(rating) for rating in ratings} == {3}


def test_a_generated_expert_has_three_what_ifs_at_most():
    three, four = (demands_of(steps(*[2] * count, technique=WHAT_IF), 5) for count in (3, 4))
    assert three.distance("expert") == (0, "")
    assert four.distance("expert")[1] == "too hard"
    assert four.grade().difficulty == "expert"
