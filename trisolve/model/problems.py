"""The forms of problem: what a puzzle is, as plain data that the host can solve, grade and hint."""

from typing import NamedTuple

from trisolve.geometry.grid import cell_name
from trisolve.geometry.sites import locate_site
from trisolve.model.assignment import Assignment
from trisolve.model.clearing import Clearing
from trisolve.model.cover import Cover
from trisolve.model.moves import Move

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


def has_target(problem: Problem) -> bool:
    """Whether any play that reaches a score wins, so that several solutions are no fault."""
    return isinstance(problem, Clearing) and problem.target is not None


def is_folded(problem: Problem) -> bool:
    """Whether the images of a solution under the board's symmetries count as that one solution."""
    return isinstance(problem, Cover) and problem.fold


def piece_on_card(problem: Problem, card: int | None) -> str:
    """The name of the piece on a card, numbered from 1. Empty if there is no such card."""
    if isinstance(problem, Clearing) and card is not None and 1 <= card <= len(problem.cards):
        return problem.cards[card - 1].piece.name
    return ""


def move_text(problem: Problem, move: Move) -> str:
    """A move of a solution, for the command line."""
    if isinstance(problem, Assignment):
        return f"{move.piece} on {locate_site(problem.on, problem.open_sites[move.cells], problem.board)}"
    card = "" if move.card is None else f" (card {move.card})"
    return f"{move.piece}{card} on {' '.join(map(cell_name, move.cells))}"
