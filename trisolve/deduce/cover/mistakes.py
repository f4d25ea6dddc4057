"""How far some moves are legal, and what is wrong with one that is illegal or loses."""

from trisolve.base.errors import quoted
from trisolve.base.messages import msg
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.cover.names import CoverNames
from trisolve.deduce.cover.phrases import obstacle
from trisolve.deduce.ladder import CoverPosition
from trisolve.deduce.ladder.dead_ends import dead_end_in
from trisolve.deduce.ladder.rules import Passes
from trisolve.geometry.grid import cell_name, locate
from trisolve.model.moves import Move, Moves


def played(cover: Compiled, moves: Moves) -> list[CoverPosition]:
    """The start, and the position after each move up to the first that is illegal."""
    matrix, incidence = cover.matrix, cover.incidence
    positions = [incidence.start]
    for count, move in enumerate(moves):
        option = matrix.option_of.get(move)
        view = incidence.narrowed(positions[-1], Passes.PLAIN)
        if option is None or view.broken or not view.live >> option & 1:
            break
        if names := matrix.problem.aliases.get(matrix.placements[option].uses or ""):
            copies = matrix.using[matrix.piece_of[option]]
            spent = [m.piece for m in moves[:count] if copies >> matrix.option_of[m] & 1]
            if spent.count(move.piece) >= names.count(move.piece):
                break
        positions.append(incidence.after(positions[-1], 1 << option))
    return positions


def why_lost(names: CoverNames, position: CoverPosition) -> str:
    """What is wrong with the position after a legal move that loses."""
    if failure := dead_end_in(names.cover.incidence, position):
        return msg("After it, {outcome}.", outcome=obstacle(names, failure))
    return msg("It is legal, but there is no way to finish the puzzle after it.")


def why_illegal(names: CoverNames, position: CoverPosition, move: Move) -> str:
    return msg("It is not a legal move: {cause}.", cause=_cause(names, position, move))


def _cause(names: CoverNames, position: CoverPosition, move: Move) -> str:
    matrix, problem, incidence = names.matrix, names.problem, names.cover.incidence
    board = problem.board or matrix.cells
    for cell in move.cells:
        if cell not in board:
            return msg("{cell} is not on the board", cell=cell_name(cell))
        if cell not in matrix.cell_number or not position.open >> matrix.cell_number[cell] & 1:
            return msg("{place}, at {cell}, is not empty", place=locate(cell, board), cell=cell_name(cell))
    if (option := matrix.option_of.get(move)) is None:
        return _why_no_option(names, move)
    piece, effect = names.piece(option), incidence.effect(option)
    place = names.cell(effect.cells)
    if any(matrix.disagreeing[mark] & position.chosen for mark in matrix.placements[option].marks):
        return msg("{piece} does not match what is next to {cell}", piece=piece, cell=place)
    for rule in incidence.rules if position.live >> option & 1 else ():
        excluded = rule.excluded(position.live, position.chosen, True)
        if excluded is None or excluded >> option & 1:
            return msg("{piece} at {cell} breaks {rule}", piece=piece, cell=place, rule=rule.name)
    return msg("{piece} is used up, so it cannot go at {cell}", piece=piece, cell=place)


def _why_no_option(names: CoverNames, move: Move) -> str:
    problem = names.problem
    board = problem.board or problem.cells
    placement = next((placement for placement in problem.placements if placement.move == move), None)
    for cell, key in sorted(problem.letters.items()):
        if placement and (cell in move.cells) != (placement.uses == key):
            piece = problem.names.get(key, key)
            return msg("{cell} has the letter of {piece}", cell=locate(cell, board), piece=piece)
    if not move.cells:
        return msg("it covers no cell")
    return msg(
        "{piece} cannot lie like that at {cell}", piece=quoted(move.piece), cell=locate(move.cells[0], board)
    )
