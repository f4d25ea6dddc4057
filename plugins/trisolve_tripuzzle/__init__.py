"""Tri Puzzle: pieces leave tiles, and full lines clear."""

from trisolve.plugin import Game, hookimpl
from trisolve_tripuzzle.duel.game import PrismDuel
from trisolve_tripuzzle.sprint.game import GridSprint
from trisolve_tripuzzle.zen.kind import ZenMosaic
from trisolve_tripuzzle.zen.rules import Zen, ZenRules

__all__ = ["GridSprint", "PrismDuel", "Zen", "ZenMosaic", "ZenRules"]


@hookimpl
def trisolve_kinds() -> list[ZenMosaic]:
    return [ZenMosaic()]


@hookimpl
def trisolve_games() -> list[Game]:
    return [PrismDuel(), GridSprint()]
