"""Puzzles of every form, and with every feature that the script must know."""

from dataclasses import replace
from functools import cache

import trisolve
from model.test_clue_kinds import Dots, Wheels, generate
from paths import ROOT
from trisolve import plugin as tri
from trisolve_tiling import PolyiamondTiling
from trisolve_tripuzzle import ZenMosaic, ZenRules

_PLUGINS = {
    **{
        name: ROOT / f"plugins/examples/trisolve-{name}/trisolve_{name}.py"
        for name in ("loop", "mines", "apart", "sums")
    },
    "shading": ROOT / "tests/devkit/old_plugins/trisolve_shading.py",
}
_HEX = ROOT / "tests/plugins/triominos/hex/examples"
_ZEN = ROOT / "tests/plugins/tripuzzle/zen/examples"
_FILES = {
    "joker": _HEX / "joker.toml",
    "decoys": _HEX / "decoys.toml",
    "two solutions": _ZEN / "two-solutions.toml",
    "stones": _ZEN / "stones.toml",
    "no clues": ROOT / "tests/frozen/puzzle-1-zen.toml",
}
_TYPED = {
    "lozenges": 'kind = "tiling"\npieces = { D2 = "any" }\nboard = "hexagon:2"',
    "unturned": 'kind = "tiling"\nturn = false\npieces = { D2 = "any", T1 = [2, 4] }\nboard = "triangle:3"',
    "bare cells": 'kind = "tiling"\npieces = ["T4", "I3", "D2"]\nboard = """\n  ?\n ...\n....?\n"""',
    "score": (
        'kind = "zen"\ngoal = "score"\ntarget = 700\ndeck = ["I3 ruby", "D2 ruby", "I4", "T4 ruby", "I3"]\n'
        'board = """\n   .\n  .R.\n .S...\n..#.RR.\n"""'
    ),
}
GENERATED = ["zen medium", "tiling medium", "hex medium", "hex kids", *(f"{name} easy" for name in _PLUGINS)]
_CLUE_KINDS = {"wheels": Wheels, "dots": Dots}
NAMES = [*GENERATED, *_FILES, *_TYPED, *_CLUE_KINDS, "raw rule", "edge marks", "house rules"]


class HouseRules(ZenMosaic):
    rule_set = ZenRules(shortest_line=3, stand=2, scoring=tri.Scoring(7, (5, 60), 90, 30))


class RawRule(PolyiamondTiling):
    """Of the two ways to cut a hexagon into lozenges, a CP-SAT rule forbids one."""

    banned = tri.Move("D2", ((0, 0), (0, 1)))

    def problem(self, puzzle):
        return replace(super().problem(puzzle), constrain=lambda model, on: model.add(on[self.banned] == 0))

    def check(self, puzzle, moves):
        verdict = super().check(puzzle, moves)
        return tri.Verdict(False, "it is banned") if verdict.won and self.banned in moves else verdict


class EdgeMarks(PolyiamondTiling):
    """Pieces that start in one row must have one name, which marks that are not on points see to."""

    def problem(self, puzzle):
        cover = super().problem(puzzle)
        marked = [one._replace(marks=((one.move.cells[0][0], one.move.piece),)) for one in cover.placements]
        return replace(cover, placements=marked, fold=False)

    def check(self, puzzle, moves):
        verdict, names = super().check(puzzle, moves), {}
        for number, move in enumerate(moves if verdict.mistake is None else (), 1):
            if names.setdefault(move.cells[0][0], move.piece) != move.piece:
                return tri.Verdict.illegal(number, "its row has another name")
        return verdict


def typed(keys):
    return trisolve.loads(f"format = 1\n{keys}\n")


def load_example(kind):
    trisolve.load_plugin(_PLUGINS[kind])


@cache
def sample(name):
    if name in _FILES:
        return trisolve.load(_FILES[name])
    if name in _TYPED:
        return typed(_TYPED[name])
    if name in _CLUE_KINDS:
        return trisolve.Puzzle(_CLUE_KINDS[name](), generate(_CLUE_KINDS[name]))
    if name == "house rules":
        table = tri.Table.parse(_TYPED["score"].replace("700", "450"), "house.toml")
        return trisolve.Puzzle(HouseRules(), HouseRules().read(table))
    if name == "raw rule":
        return replace(typed('kind = "tiling"\npieces = { D2 = 3 }\nboard = "hexagon:1"'), kind=RawRule())
    if name == "edge marks":
        keys = 'kind = "tiling"\npieces = { D2 = 6, I3 = 4 }\nboard = "parallelogram:2x3"'
        return replace(typed(keys), kind=EdgeMarks())
    kind, level = name.split()
    if kind in _PLUGINS:
        load_example(kind)
    return trisolve.generate(kind, level, seed=1)
