"""The rules of one puzzle, as its page prints them."""

from collections.abc import Iterator

from trisolve.plugin import AXES, Scoring, msg, nmsg, paragraph, series
from trisolve_tripuzzle.zen.rules import Zen

_DIRECTIONS = dict(zip(AXES, (msg("across"), msg("down to the right"), msg("up to the right")), strict=True))


def rules(zen: Zen) -> str:
    return paragraph(*_moves(zen), *_clearing(zen), *_clues(zen), *_goal(zen))


def pencil_advice(zen: Zen) -> str:
    if zen.target:
        return ""
    if zen.clears is None:
        return msg("Write in each empty cell the move that fills it; a cleared cell can be filled again.")
    return paragraph(
        msg(
            "First find each move's lines (numbered rows, lettered slants) by counting: "
            "the cards fill just their gaps."
        ),
        msg("Then write in each gap the move that fills it; a cleared cell is a gap again."),
    )


def _moves(zen: Zen) -> Iterator[str]:
    if zen.target:
        yield nmsg("Score {n} point.", "Score {n} points.", zen.target)
    else:
        yield msg("Clear every tile.")
    if zen.flip:
        yield msg("A move lays a card, turned or flipped, as tiles on empty cells.")
    else:
        yield msg("A move lays a card, turned but never flipped, as tiles on empty cells.")
    if len(zen.deck) == 1:
        return
    if zen.rule_set.stand == 1:
        yield msg("Play the cards in the order of their numbers.")
    elif len(zen.deck) <= zen.rule_set.stand:
        yield msg("Play the cards in any order.")
    else:
        yield msg("Play one box of cards in any order, then the next.")


def _clearing(zen: Zen) -> Iterator[str]:
    axes, shortest = zen.rule_set.axes, zen.rule_set.shortest_line
    if set(axes) == set(AXES):
        yield msg("A line is a strip of cells, across or slanting. A full one clears: its tiles vanish.")
    else:
        yield msg(
            "A line that runs {directions} and is full from edge to edge clears: its tiles vanish.",
            directions=series((words for axis, words in _DIRECTIONS.items() if axis in axes), "or"),
        )
    if shortest > 1:
        yield msg("Lines shorter than {length} cells never clear.", length=shortest)
    if zen.start.stones:
        yield msg("Black stones count as filled, and stay.")


def _clues(zen: Zen) -> Iterator[str]:
    if zen.clears is not None:
        yield msg("Play every card, and clear just the given number of lines at each move.")
    if zen.numbers:
        yield msg("A numbered tile vanishes at that move.")


def _goal(zen: Zen) -> Iterator[str]:
    if zen.target:
        yield from _points(zen.rule_set.scoring)
        yield msg("An empty board also wins.")


def _points(scoring: Scoring) -> Iterator[str]:
    if scoring.cell:
        yield msg("Each tile that you lay earns {points}.", points=scoring.cell)
    if scoring.lines[0]:
        yield msg("A move that clears nothing earns {points}.", points=scoring.lines[0])
    if any(listed := scoring.lines[1:]):
        yield nmsg(
            "Clearing {counts} line in a move earns {points}.",
            "Clearing {counts} lines in a move earns {points}.",
            len(listed),
            counts=series(range(1, len(listed) + 1), "or"),
            points=series(listed, "or"),
        )
    if scoring.further_line and listed:
        yield msg("Each further line earns {points}.", points=scoring.further_line)
    elif scoring.further_line:
        yield msg("Each line that clears earns {points}.", points=scoring.further_line)
    if scoring.bond:
        yield msg(
            "Each edge against an earlier tile of the card's pattern earns {points}.", points=scoring.bond
        )
