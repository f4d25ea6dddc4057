"""Games set up in a chosen position."""

from importlib.resources import files
from string import Template
from types import ModuleType

import trisolve
from trisolve.model.options import settle
from trisolve.play.session import Session


def session(game, players=("greedy", "greedy"), seed=1, first=0, **options):
    game = trisolve.plugins().game(game) if isinstance(game, str) else game
    settings = settle(game.name, game.options, options)
    return Session(trisolve.Record(game, settings, tuple(players), first, seed)).begin()


def template_code():
    text = files("trisolve").joinpath("devkit/templates/game.py.txt").read_text(encoding="utf-8")
    return Template(text).substitute(name="tiny", title="Tiny", class_name="Tiny")


def template_module():
    module = ModuleType("tiny")
    exec(template_code(), module.__dict__)
    return module
