"""The two hooks through which a plugin offers its rule sets."""

from collections.abc import Iterable
from typing import Any

import pluggy

from trisolve.model.games import Game
from trisolve.model.kinds import Kind

hookspec = pluggy.HookspecMarker("trisolve")
hookimpl = pluggy.HookimplMarker("trisolve")


@hookspec
def trisolve_kinds() -> Iterable[Kind[Any]]:  # type: ignore[empty-body]
    """Return the plugin's kinds of puzzle."""


@hookspec
def trisolve_games() -> Iterable[Game]:  # type: ignore[empty-body]
    """Return the plugin's games."""
