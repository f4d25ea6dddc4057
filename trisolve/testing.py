"""The conformance suite for plugin authors. The built-in rule sets pass it too."""

from trisolve.conformance import check_kind
from trisolve.play.conformance import check_game

__all__ = ["check_game", "check_kind"]
