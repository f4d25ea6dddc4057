"""The script's rules against Python's, and Hint from the positions that random play reaches."""

import pytest

import trisolve
from trisolve.base.rng import Rng
from trisolve.geometry.shapes import placements
from trisolve.model.moves import Move
from trisolve.model.problems import form_of
from trisolve.web.bundle import script
from trisolve.web.export import export_of
from web.samples import NAMES, sample

GAMES, TRIES = 4, 40
_REPLAY = """tries => tries.map(([moves, move]) => {
    const after = [...moves, move];
    if (after.some((one, place) => rules.objection(after.slice(0, place), one))) return null;
    return [rules.won(after), scoreOf(after)];
})"""
_EXPOSE = (
    "Object.assign(window, {rules, scoreOf: (moves) => (clearing ? positionAfter(moves).score : null)});"
)


def candidates(problem):
    form = form_of(problem).name
    if form == "assignment":
        return [Move(value, cells) for cells in problem.open_sites for value in problem.values]
    if form == "clearing":
        fits = [placements(card.piece.cells, problem.cells, problem.flip) for card in problem.cards]
        return [
            Move(card.piece.name, cells, n + 1) for n, card in enumerate(problem.cards) for cells in fits[n]
        ]
    moves = [placement.move for placement in problem.placements]
    return moves + [move._replace(cells=tuple((r + 1, c + 1) for r, c in move.cells)) for move in moves[::3]]


def random_games(puzzle):
    """Lists of legal moves, each with one more to try. The later games keep ever closer to the answer."""
    rng, pool, answer = Rng(1), candidates(puzzle.problem), trisolve.solve(puzzle).moves
    for game in range(GAMES):
        moves = ()
        for _ in range(TRIES):
            left = [move for move in answer if move not in moves]
            move = left[0] if left and rng.chance(game / (GAMES - 1)) else rng.choice(pool)
            verdict = trisolve.check(puzzle, (*moves, move))
            yield moves, move, verdict
            if verdict.won:
                break
            moves += () if verdict.mistake else (move,)


@pytest.mark.parametrize("name", NAMES)
def test_the_script_keeps_pythons_rules_and_hints_finish_any_game(name, play):
    puzzle = sample(name)
    player, numbers = play(puzzle), export_of(puzzle).numbers
    page, tries = player.page, list(random_games(puzzle))
    page.add_script_tag(content=script("rules/index.js") + _EXPOSE, type="module")
    page.wait_for_function("'scoreOf' in window")
    results = page.evaluate(_REPLAY, [[list(map(numbers, moves)), numbers(move)] for moves, move, _ in tries])
    has_pieces, reached = form_of(puzzle.problem).pieces, []
    for (moves, move, verdict), result in zip(tries, results, strict=True):
        if verdict.mistake:
            # A value that breaks a rule may be written, and shows as wrong.
            assert result is None or not (has_pieces or result[0]), (moves, move, verdict)
        elif result is None:
            # The page refuses at once some moves that `check` holds only against a full board.
            assert not has_win(puzzle, (*moves, move)), (moves, move)
        else:
            assert result == [verdict.won, verdict.score], (moves, move)
            reached.append([numbers(one) for one in (*moves, move)])
    assert any(verdict.won for *_, verdict in tries)

    assert player.hints()
    assert player.state == "solved"
    early, late = ({"moves": reached[len(reached) // part], "marks": {}, "taken": 0} for part in (4, 2))
    player.reload_with(player.saved(state=early, bookmark=late))
    said = player.hints()
    assert player.state == "solved"
    page.dispatch_event("#back", "click")
    assert "Bookmark first" not in player.status, "a position that play reaches must pass as undamaged"
    said += player.hints()
    assert player.state == "solved"
    assert player.data["unique"] or not any("mistake" in text for text in said)


def has_win(puzzle, moves):
    return trisolve.hint(puzzle, moves).mistake is None
