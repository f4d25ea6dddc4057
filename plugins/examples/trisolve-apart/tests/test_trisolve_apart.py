from trisolve_apart import ColoursApart

from trisolve.testing import check_kind


def test_trisolve_apart_conforms():
    check_kind(ColoursApart(), seeds=[1])
