from trisolve_mines import Mines

from trisolve.testing import check_kind


def test_trisolve_mines_conforms():
    check_kind(Mines(), seeds=[1])
