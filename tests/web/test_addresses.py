from dataclasses import replace

import pytest

import trisolve
from paths import FROZEN
from trisolve.web.addresses import address_of
from web.samples import typed

_TILING = 'kind = "tiling"\npieces = ["I3", "T1"]\nboard = "triangle:2"\n'
_ZEN = 'kind = "zen"\ndeck = ["I3"]\nclears = [3]\nboard = """\n .\n.1.\n"""'


# These addresses stand for ones that are printed on paper. If one changes, mend the code and not the test.
@pytest.mark.parametrize(
    ("puzzle", "address"),
    [
        (trisolve.load(FROZEN / "puzzle-1-hex.toml"), "w7oagon2jzib.html"),
        (trisolve.load(FROZEN / "puzzle-1-tiling.toml"), "u5aybgoddqay.html"),
        (trisolve.load(FROZEN / "puzzle-1-zen.toml"), "oe7gtl4ysjel.html"),
        (typed(_ZEN), "q34ij4dyirts.html"),
        (typed(_TILING + 'letters = [{ piece = "T1", cell = [0, 2] }]'), "vy2ex23oouqw.html"),
    ],
)
def test_an_address_never_changes(puzzle, address):
    assert address_of(puzzle) == address
    assert address_of(replace(puzzle, title="New", generated={"seed": 9})) == address
    assert address_of(trisolve.loads(puzzle.to_toml())) == address


def test_an_address_follows_the_puzzle_and_not_its_spelling():
    drawn = 'kind = "tiling"\nflip = true\nboard = """\n    .\n   ...\n"""\npieces = ["i3", "moniamond"]'
    assert address_of(typed(drawn)) == address_of(typed(_TILING))
    assert address_of(typed(_TILING + "flip = false")) != address_of(typed(_TILING))
