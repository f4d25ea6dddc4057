from trisolve_loop import Loop

from trisolve.testing import check_kind


def test_trisolve_loop_conforms():
    check_kind(Loop(), seeds=[1])
