"""The forms of problem: what a puzzle is, as plain data that the host can solve, grade and hint."""

from typing import NamedTuple

from trisolve.model.assignment import Assignment
from trisolve.model.clearing import Clearing
from trisolve.model.cover import Cover

Problem = Cover | Clearing | Assignment


class Form(NamedTuple):
    """What the host asks about a sort of problem, so that nothing else tests a problem's type."""

    name: str
    """That of its packages in `engine` and `deduce`."""
    ordered: bool
    """Whether the order of the moves matters, because a move can take earlier ones off the board."""
    pieces: bool = True
    """Whether a move lays a piece. If not, it gives a value to a cell, an edge or a point."""


_FORMS = {
    Cover: Form("cover", ordered=False),
    Clearing: Form("clearing", ordered=True),
    Assignment: Form("assignment", ordered=False, pieces=False),
}


def form_of(problem: Problem) -> Form:
    return next(form for data, form in _FORMS.items() if isinstance(problem, data))
