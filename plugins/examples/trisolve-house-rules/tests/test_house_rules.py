from trisolve_house_rules import HouseRules

from trisolve.testing import check_game
from trisolve_triominos import Placing

OPTIONS = {"rules": "classic", "run": 15}


def test_it_conforms():
    check_game(HouseRules(), options=[{"match": "best-of-3"}, {"rules": "pressman", "run": 40}])


def test_a_triple_counts_double():
    assert HouseRules().score(Placing((4, 4, 4)), OPTIONS) == {"corners": 12, "triple": 12}


def test_a_run_earns_its_bonus_beside_a_bridge():
    score = HouseRules().score(Placing((3, 4, 2), bridge=True), OPTIONS)
    assert score == {"corners": 9, "bridge": 40, "run": 15}


def test_other_tiles_score_as_usual():
    assert HouseRules().score(Placing((1, 2, 4)), OPTIONS) == {"corners": 7}
