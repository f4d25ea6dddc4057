import pytest

import trisolve
from trisolve.draw.sheet import paper_size


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("A4", (210, 297)),
        ("6x9", (152.4, 228.6)),
        (" 8.5 X 11in", (215.9, 279.4)),
        ("5.06×7.81", (128.524, 198.374)),
        ("170x240mm", (170, 240)),
        ("297mm x 210 mm", (297, 210)),
    ],
)
def test_a_paper_is_a_name_or_inches_or_millimetres(name, size):
    assert paper_size(name) == size


@pytest.mark.parametrize(
    "name", ["a3", "6x", "-6x9", "nanxnan", "6x9x2", "1e1x9", "6,5x9", "9" * 5000 + "x9"]
)
def test_other_papers_are_unknown(name):
    with pytest.raises(trisolve.BadInput, match="unknown paper"):
        paper_size(name)


@pytest.mark.parametrize("name", ["170x240", "0x0", "6x9mm", "3x5"])
def test_a_papers_sides_have_limits(name):
    with pytest.raises(trisolve.BadInput, match=r"from 100 to 1200 mm.*in inches unless"):
        paper_size(name)
