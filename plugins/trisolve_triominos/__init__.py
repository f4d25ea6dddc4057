"""Triominos: triangular tiles with a number at each corner."""

from trisolve.plugin import Game, hookimpl
from trisolve_triominos.my_first import MyFirstTriominos
from trisolve_triominos.scoring import Placing, Preset
from trisolve_triominos.triominos import Triominos

__all__ = ["MyFirstTriominos", "Placing", "Preset", "Triominos"]


@hookimpl
def trisolve_games() -> list[Game]:
    return [Triominos(), MyFirstTriominos()]
