"""Triominos: triangular tiles with a number at each corner."""

from trisolve.plugin import Game, hookimpl
from trisolve_triominos.hex.kind import HexCompletion
from trisolve_triominos.hex.rules import Hex
from trisolve_triominos.my_first.game import MyFirstTriominos
from trisolve_triominos.scoring import Bonus, Placing, Preset, Turn
from trisolve_triominos.triominos.game import Triominos

__all__ = ["Bonus", "Hex", "HexCompletion", "MyFirstTriominos", "Placing", "Preset", "Triominos", "Turn"]


@hookimpl
def trisolve_kinds() -> list[HexCompletion]:
    return [HexCompletion()]


@hookimpl
def trisolve_games() -> list[Game]:
    return [Triominos(), MyFirstTriominos()]
