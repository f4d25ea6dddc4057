from trisolve_sums import TriangleSums

from trisolve.testing import check_kind


def test_trisolve_sums_conforms():
    check_kind(TriangleSums(), seeds=[1])
