"""What a plugin implements to add a game."""

from trisolve.kinds import RuleSet


class Game(RuleSet):
    """The rules of a game."""
