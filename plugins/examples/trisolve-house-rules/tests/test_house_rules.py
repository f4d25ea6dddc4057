from trisolve_house_rules import HouseRules

from trisolve.testing import check_game
from trisolve_triominos import Placing, Turn

OPTIONS = {"rules": "classic", "run": 15}


def test_it_conforms():
    check_game(HouseRules(), options=[{"match": "best-of-3"}, {"rules": "pressman", "run": 40}])


def earned(tile):
    turn = Turn(Placing(tile), (0, 0), {}, ())
    return {bonus.name: bonus.points * bonus.earned(turn) for bonus in HouseRules().bonuses(OPTIONS)}


def test_a_triple_counts_double():
    assert earned((4, 4, 4)) == {"triple": 12, "run": 0}


def test_a_run_earns_its_bonus():
    assert earned((3, 4, 2)) == {"triple": 0, "run": 15}


def test_other_tiles_score_as_usual():
    assert earned((1, 2, 4)) == {"triple": 0, "run": 0}
