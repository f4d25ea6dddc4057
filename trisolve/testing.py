"""The conformance suite for plugin authors. The built-in rule sets pass it too."""

from trisolve.devkit.games import check_game
from trisolve.devkit.kinds import check_kind

__all__ = ["check_game", "check_kind"]
