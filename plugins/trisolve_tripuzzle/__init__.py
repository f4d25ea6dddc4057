"""Tri Puzzle: pieces leave tiles, and full lines clear."""

from trisolve.plugin import Game, hookimpl
from trisolve_tripuzzle.duel import PrismDuel
from trisolve_tripuzzle.sprint import GridSprint
from trisolve_tripuzzle.zen import ZenMosaic
from trisolve_tripuzzle.zen_rules import Zen

__all__ = ["GridSprint", "PrismDuel", "Zen", "ZenMosaic"]


@hookimpl
def trisolve_kinds() -> list[ZenMosaic]:
    return [ZenMosaic()]


@hookimpl
def trisolve_games() -> list[Game]:
    return [PrismDuel(), GridSprint()]
