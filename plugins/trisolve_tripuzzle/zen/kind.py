"""The puzzle kind `zen`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    BadInput,
    Cell,
    Clearing,
    Figure,
    Kind,
    Moves,
    Option,
    Request,
    Rng,
    Scene,
    Table,
    Verdict,
    cell_name,
    find_piece,
    msg,
    nmsg,
    plural,
    preset,
)
from trisolve_tripuzzle.rules import COLOURS, Position, read_card, write_card
from trisolve_tripuzzle.zen import art, generate, labels, page, score, wording
from trisolve_tripuzzle.zen.rules import MAX_CARDS, MAX_NUMBER, MAX_TARGET, TARGET, Zen, ZenRules, replay

_GOALS = ("clear", "score")
_LETTERS = {colour: letter for letter, colour in COLOURS.items()}
_DIGITS = "".join(str(number) for number in range(1, MAX_NUMBER + 1))
_FEW_CARDS = 3
# What a subclass makes of this shows which rules it has changed.
_SAMPLE = Zen(
    Position(frozenset(preset("hexagon:2")), tiles={(0, 2): "sapphire"}),
    (read_card("I4"),),
    clears=(1,),
    numbers={(0, 2): 1},
)


class ZenMosaic(Kind[Zen]):
    name = "zen"
    title = msg("Zen Mosaic")
    examples = Path(__file__).with_name("examples")
    options: Sequence[Option] = (
        Option("goal", "clear", "Clear the board, or reach a score.", choices=_GOALS),
        Option("target", TARGET, "The score to reach, with goal=score.", low=1, high=MAX_TARGET),
        Option("flip", True, "Whether cards may be turned over."),
        Option("clues", True, "Whether to print the clues that let a pencil solve it, with goal=clear."),
    )
    rule_set = ZenRules()
    """Give a subclass another one to make a house rule."""

    @property
    def keeps_clues(self) -> bool:
        """Whether generated puzzles get clues. A subclass that could lose them must set this to have any."""
        if self._overrides("read", "write", "propose", "mutate", "check", "draw", "rules"):
            return False
        problem = self._own_problem(_SAMPLE)
        clues = _SAMPLE.clears, _SAMPLE.numbers
        return problem is not None and problem.target is None and (problem.clears, problem.numbers) == clues

    def read(self, table: Table) -> Zen:
        shapes = tuple(table.shapes())
        with table.about("deck"):
            deck = tuple(read_card(text, shapes) for text in table.texts("deck", limit=MAX_CARDS))
            if not deck:
                raise BadInput("the deck has no cards")
        goal = table.choice("goal", _GOALS, "clear")
        if goal == "clear" and table.has("target"):
            raise table.error("target", 'a target needs goal = "score"')
        target = table.whole("target", TARGET, 1, MAX_TARGET) if goal == "score" else None
        start, numbers = _read_board(table, self.rule_set)
        clears = tuple(table.wholes("clears", limit=MAX_CARDS)) if table.has("clears") else None
        flip = table.flag("flip", True)
        zen = Zen(start, deck, target, flip, shapes, clears=clears, numbers=numbers, rule_set=self.rule_set)
        _check_clues(table, zen)
        return zen

    def write(self, puzzle: Zen) -> Mapping[str, Any]:
        start = puzzle.start
        board = dict.fromkeys(start.cells, EMPTY) | dict.fromkeys(start.stones, BLOCKED)
        board |= {cell: _LETTERS[colour] for cell, colour in start.tiles.items()}
        return {
            **({"goal": "score", "target": puzzle.target} if puzzle.target else {}),
            **({} if puzzle.flip else {"flip": False}),
            "deck": [write_card(card) for card in puzzle.deck],
            **({} if puzzle.clears is None else {"clears": list(puzzle.clears)}),
            "board": board | {cell: str(number) for cell, number in puzzle.numbers.items()},
            "shapes": {shape.name: {"drawing": dict.fromkeys(shape.cells, EMPTY)} for shape in puzzle.shapes},
        }

    def propose(self, request: Request, rng: Rng) -> Zen | None:
        if request.options["goal"] == "score":
            return score.propose(request, self._rules_in_force(), rng)
        if request.options["target"] != TARGET:
            raise BadInput("a target needs --set goal=score")
        clues = self.keeps_clues and request.options.get("clues", False)
        return generate.propose(request, self._rules_in_force(), clues, rng)

    def mutate(self, puzzle: Zen, request: Request, rng: Rng) -> Zen | None:
        return score.redeal(puzzle, self.rule_set, rng) if puzzle.target else None

    def removable_clues(self, puzzle: Zen) -> Sequence[Cell]:
        """The numbers. With few cards each move keeps one, which shows a beginner where to start."""
        if not self.keeps_clues:
            return ()
        if len(puzzle.deck) > _FEW_CARDS:
            return list(puzzle.numbers)
        last = {move: cell for cell, move in puzzle.numbers.items()}
        return [cell for cell, move in puzzle.numbers.items() if cell != last[move]]

    def without_clues(self, puzzle: Zen, clues: Sequence[Cell]) -> Zen:
        numbers = {cell: move for cell, move in puzzle.numbers.items() if cell not in clues}
        return replace(puzzle, numbers=numbers)

    def problem(self, puzzle: Zen) -> Clearing:
        zen = replace(puzzle, rule_set=self.rule_set)
        start, lines = zen.start, zen.lines
        return Clearing(
            tuple(sorted(start.cells)),
            start.stones,
            start.tiles,
            zen.deck,
            zen.rule_set.stand,
            zen.flip,
            zen.rule_set.scoring,
            zen.target,
            zen.clears,
            zen.numbers,
            None if len(lines) == len(start.lines) else lines,
            labels.line_letters(zen),
        )

    def check(self, puzzle: Zen, moves: Moves) -> Verdict:
        turns, objection = replay(self._ruled(puzzle), moves)
        points = turns[-1].score if turns else 0
        left = len(turns[-1].outcome.after.tiles if turns else puzzle.start.tiles)
        if objection:
            return Verdict.illegal(len(turns) + 1, objection, points)
        if not left or (puzzle.target and points >= puzzle.target):
            return Verdict(True, score=points)
        if puzzle.target:
            short = msg("the score is {points} short of the target", points=puzzle.target - points)
            return Verdict(False, short, points)
        return Verdict(
            False, nmsg("the board still has {n} tile", "the board still has {n} tiles", left), points
        )

    def draw(self, puzzle: Zen, moves: Moves) -> Scene:
        zen = self._ruled(puzzle)
        turns = replay(zen, moves)[0]
        if zen.target:
            return art.screen(zen, turns) if turns else art.score_page(zen)
        return page.scene(zen, turns)

    def draw_on_screen(self, puzzle: Zen, moves: Moves) -> Scene:
        if self._overrides("draw"):
            return self.draw(puzzle, moves)
        zen = self._ruled(puzzle)
        return art.screen(zen, replay(zen, moves)[0])

    def storyboard(self, puzzle: Zen, moves: Moves) -> Sequence[Figure]:
        zen = self._ruled(puzzle)
        turns = replay(zen, moves)[0]
        if zen.target:
            return [art.score_frame(number, turn) for number, turn in enumerate(turns, 1)]
        return page.storyboard(zen, turns)

    def rules(self, puzzle: Zen) -> str:
        return wording.rules(self._ruled(puzzle))

    def pencil_advice(self, puzzle: Zen) -> str:
        return wording.pencil_advice(puzzle)

    def spell(self, puzzle: Zen, piece: str) -> str:
        for name in (piece, piece.rpartition(" ")[0]):  # it may be written as a card, with its colour
            try:
                return find_piece(name, puzzle.shapes).name
            except BadInput:
                continue
        return piece

    def _overrides(self, *methods: str) -> bool:
        return any(getattr(type(self), name) is not getattr(ZenMosaic, name) for name in methods)

    def _own_problem(self, puzzle: Zen) -> Clearing | None:
        """None if a subclass needs more than the puzzle has, such as a larger board or data of its own."""
        try:
            return self.problem(puzzle)
        except Exception:
            return None

    def _rules_in_force(self, puzzle: Zen = _SAMPLE) -> ZenRules:
        """The rule set, with the stand and the scoring that a subclass may have changed in `problem`."""
        if not self._overrides("problem") or (problem := self._own_problem(puzzle)) is None:
            return self.rule_set
        return replace(self.rule_set, stand=problem.stand, scoring=problem.scoring)

    def _ruled(self, puzzle: Zen) -> Zen:
        return replace(puzzle, rule_set=self._rules_in_force(puzzle))


def _read_board(table: Table, rule_set: ZenRules) -> tuple[Position, dict[Cell, int]]:
    """The starting position, and the numbers on its tiles."""
    board = table.board(symbols=EMPTY + BLOCKED + "".join(COLOURS) + _DIGITS)
    stones = frozenset(cell for cell, symbol in board.items() if symbol == BLOCKED)
    numbers = {cell: int(symbol) for cell, symbol in board.items() if symbol in _DIGITS}
    tiles = {
        cell: COLOURS.get(symbol, "sapphire")
        for cell, symbol in board.items()
        if symbol not in EMPTY + BLOCKED
    }
    position = Position(frozenset(board), stones, tiles)
    if not tiles:
        raise table.error("board", f"the board needs at least one tile; draw them as {' '.join(COLOURS)}")
    if full := position.full_lines(rule_set.lines(position)):
        ends = " to ".join(dict.fromkeys(cell_name(cell) for cell in (full[0].cells[0], full[0].cells[-1])))
        raise table.error("board", f"the line at {ends} is already full; leave one of its cells empty")
    return position, numbers


def _check_clues(table: Table, zen: Zen) -> None:
    """Refuse clues that make no sense. Those that merely cannot be kept are for the engines to find."""
    cards = plural(len(zen.deck), "card")
    if zen.target and zen.clears is not None:
        raise table.error("clears", 'clears is a clue for goal = "clear" only')
    if zen.target and zen.numbers:
        raise table.error("board", 'a numbered tile is a clue for goal = "clear" only')
    if zen.clears is not None and len(zen.clears) != len(zen.deck):
        numbers = plural(len(zen.clears), "number")
        raise table.error("clears", f"clears has {numbers} for {cards}; give one for each card")
    if zen.clears and min(zen.clears) < 0:
        raise table.error("clears", f"a move cannot clear {min(zen.clears)} lines")
    for cell, number in zen.numbers.items():
        if number > len(zen.deck):
            cause = f"the tile at {cell_name(cell)} leaves at move {number}, but the deck has only {cards}"
            raise table.error("board", cause)
