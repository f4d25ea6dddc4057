"""Programs and plugins that were written for the first release, in ways that tests/frozen cannot list."""

from dataclasses import dataclass, fields, replace

import pytest

import trisolve
from paths import FROZEN
from trisolve import plugin as tri
from trisolve_tiling import PolyiamondTiling, Tiling
from trisolve_triominos import HexCompletion
from trisolve_tripuzzle import Zen


def frozen(name):
    return trisolve.load(FROZEN / f"puzzle-1-{name}.toml")


@pytest.mark.parametrize(("name", "base", "released"), [("tiling", Tiling, 6), ("zen", Zen, 5)])
def test_a_variants_own_field_follows_the_released_ones(name, base, released):
    @dataclass(frozen=True)
    class WithBonus(base):
        bonus: int = 0

    data = frozen(name).data
    assert WithBonus(*(getattr(data, field.name) for field in fields(base)[:released]), 7).bonus == 7


def test_a_tray_unpacks_as_a_pair():
    assert all(figures for _, figures in frozen("zen").scene().trays)


def test_a_books_result_unpacks_into_six_names(tmp_path):
    file, _, puzzles, _, _, profile = trisolve.booklet([frozen("hex")], tmp_path / "pages")
    assert (file, puzzles, profile) == (tmp_path / "pages", 1, "screen")


def test_placements_can_be_added_to_as_a_list():
    placements = HexCompletion().problem(frozen("hex").data).placements
    extra = [tri.Placement(tri.Move("extra", ((0, 0),)))]
    assert (placements + extra, extra + placements) == ([*placements, *extra], [*extra, *placements])


def test_a_variant_may_cover_more_than_its_pieces_do():
    class Patched(PolyiamondTiling):
        """Any cell may take a patch, which is not in the stock."""

        def problem(self, puzzle):
            cover = super().problem(puzzle)
            patches = [tri.Placement(tri.Move("patch", (cell,))) for cell in puzzle.cells]
            return replace(cover, placements=[*cover.placements, *patches])

    data = trisolve.loads('format = 1\nkind = "tiling"\npieces = "I3"\nboard = "triangle:2"').data
    assert trisolve.count(trisolve.Puzzle(Patched(), data)).solutions == 4


def test_a_kind_may_have_its_own_examples_and_catalogues(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from trisolve.plugin import hookimpl\n"
        "from trisolve_triominos import HexCompletion\n"
        "class Mine(HexCompletion):\n"
        "    name = title = 'mine'\n"
        "    catalogues = {'tiles': 56}\n"
        "    def examples(self): return []\n"
        "@hookimpl\n"
        "def trisolve_kinds(): return [Mine()]\n"
    )
    book = "booklet", "--generate", "mine:kids:1", "--seed", 1, "--language", "de", "-o", "pages", "--json"
    assert cli("--plugin", "mine.py", *book).json["puzzles"] == 1
