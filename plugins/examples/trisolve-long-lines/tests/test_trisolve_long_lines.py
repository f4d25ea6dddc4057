from trisolve_long_lines import LongLines

from trisolve.testing import check_kind


def test_trisolve_long_lines_conforms():
    check_kind(LongLines(), seeds=[1])
