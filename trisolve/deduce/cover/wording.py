"""Deductions and mistakes in plain words."""

from trisolve.base.errors import quoted
from trisolve.base.text import listed, plural
from trisolve.deduce.cover import trial
from trisolve.deduce.cover.lookahead import forced
from trisolve.deduce.cover.propagation import Desk, Position, Sums
from trisolve.deduce.cover.trial import Round, Step
from trisolve.engine.cover.matrix import members
from trisolve.geometry.grid import cell_name, locate
from trisolve.model.moves import Move

_RIVALS_TOLD = 4  # any more are only counted
_LANDMARKS_TOLD = 2
_RULES_TOLD = 3


class Words:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.matrix = desk, desk.matrix

    def reason(self, found: Round, step: Step, option: int, many: bool) -> str:
        """Why the option is the one to play for this step."""
        rung, piece, cells = found.rung, self._piece(option), self.matrix.cells_of[option]
        view = self.desk.narrowed(found.position, rung.sums)
        cell = self._cell_of(step.need, view)
        where = self._place(cells[0] if cell is None else cell)
        ways = (step.need & view.live).bit_count()
        if ways == 1:
            rules = self._rules_against(step.need, found.position, rung.sums)
            only = f"only {piece} {'fits at' if len(cells) == 1 else 'can cover'} {where}"
            only = f"{piece} must be used, and its only place is at {where}" if cell is None else only
            return _sentence(f"because of {rules}, {only}" if rules else only)
        count = "the rules leave" if step.need & found.position.live & ~view.live else "there are"
        if cell is None:
            sentences = [f"{piece} must be used, and {count} {ways:,} ways to place it"]
            landmarks = self._landmarks(option, step.need & view.live) or cells[:1]
            choice = f"the way that covers {listed(map(self._place, landmarks))}"
        else:
            sentences, choice = [f"{count} {ways:,} ways to fill {where}"], piece
        if rung == trial.LONG_TRIAL:
            sentences.append(f"no short deduction decides it, but a long trial shows that {choice} works")
        elif rung == trial.CHOICE and step.rivals:
            sentences.append(f"most of them lead to a solution, and {choice} is one that does")
        else:
            sentences += [*self._rivals(view, step, option, found), self._conclusion(step, choice, many)]
        return " ".join(map(_sentence, sentences))

    def _conclusion(self, step: Step, piece: str, many: bool) -> str:
        if step.winners.bit_count() == 1:
            return f"that leaves {piece}"
        rest = "the rest" if step.rivals else "they"
        if many:
            return f"{rest} all lead to a solution, so take {piece}"
        return (
            f"{rest} all lead to one solution, turned or mirrored, so by symmetry it may as well be {piece}"
        )

    def _rivals(self, view: Position, step: Step, option: int, found: Round) -> list[str]:
        count, options = step.rivals.bit_count(), step.need & view.live
        landmarks = (len(self._landmarks(rival, options)) for rival in members(step.rivals))
        if count > _RIVALS_TOLD or sum(landmarks) > _LANDMARKS_TOLD:
            depth = found.rung.depth
            if depth > 1:
                come = "comes" if count == 1 else "come"
                return [f"try them in turn: {count} {come} to a dead end within {depth} moves"]
            pocket = " or pocket" if found.rung == trial.POCKET else ""
            return [f"{count} of them at once leave{'s' * (count == 1)} a gap{pocket} that nothing can fill"]
        told: dict[str, list[str]] = {}
        for rival in members(step.rivals):
            fate = self._fate(self.desk.after(view, 1 << rival))
            told.setdefault(fate, []).append(self._rival(rival, options, option))
        return [f"try {listed(dict.fromkeys(rivals), 'or')}: {fate}" for fate, rivals in told.items()]

    def _rival(self, rival: int, options: int, option: int) -> str:
        """A wrong move, told apart from the others of its piece in words that work on paper too."""
        piece, others = self._piece(rival), self._namesakes(rival, options)
        if others == [option] and self.matrix.cells_of[rival] != self.matrix.cells_of[option]:
            return f"{piece} the other way"
        if landmarks := self._landmarks(rival, options):
            return f"{piece} reaching {listed(map(self._place, landmarks))}"
        return f"{piece} turned to read {self.matrix.placements[rival].move.piece}" if others else piece

    def _namesakes(self, option: int, options: int) -> list[int]:
        return [o for o in members(options) if o != option and self._piece(o) == self._piece(option)]

    def _landmarks(self, option: int, options: int) -> list[int]:
        """A few cells of an option that no other place for its piece has all of."""
        cells, landmarks = self.matrix.cells_of[option], list[int]()
        others = [set(self.matrix.cells_of[other]) for other in self._namesakes(option, options)]
        while others := [other for other in others if other.issuperset(landmarks) and set(cells) - other]:
            landmarks.append(min(cells, key=lambda cell: sum(cell in other for other in others)))
        return landmarks

    def _fate(self, trial: Position) -> str:
        """How a trial fails: the moves that it forces, and then the dead end."""
        desk, before = self.desk, trial.chosen
        trial = desk.narrowed(trial, Sums.SINGLY)
        while (tightest := desk.tightest(trial)) and tightest[0].bit_count() == 1:
            after = desk.after(trial, forced(tightest))
            if after.broken:
                return f"{self._forced(trial.chosen ^ before)}two cells need moves that clash"
            trial = desk.narrowed(after, Sums.SINGLY)
        if not (ending := self._obstacle(trial)):
            need = next(need for need in trial.needs if need & trial.live == tightest[0])
            cell = self._cell_of(need, trial)
            task = f"place {self._needed(need)}" if cell is None else f"fill {self._place(cell)}"
            ending = f"each of the {tightest[0].bit_count()} ways to {task} soon fails"
        return self._forced(trial.chosen ^ before) + ending

    def _forced(self, options: int) -> str:
        return f"it forces {listed(map(self._piece, members(options)))}, and then " if options else "then "

    def _obstacle(self, position: Position) -> str:
        """What makes a position a dead end at a glance, if anything does."""
        if position.broken:
            return f"{position.broken} cannot be met"
        for need in position.needs:
            if not need & position.live:
                if (cell := self._cell_of(need, position)) is None:
                    return f"{self._needed(need)} has nowhere to go"
                return f"nothing fits at {self._place(cell)}"
        if pocket := self.desk.pocket(position):
            cells = plural(pocket.bit_count(), "cell")
            return f"no pieces add up to the pocket of {cells} at {self._place(next(members(pocket)))}"
        return ""

    def regret(self, position: Position) -> str:
        """What is wrong with the position after a legal move that loses."""
        if obstacle := self._obstacle(self.desk.narrowed(position, Sums.LINKED)):
            return _sentence(f"after it, {obstacle}")
        return "It is legal, but there is no way to finish the puzzle after it."

    def objection(self, position: Position, move: Move) -> str:
        """Why a move is illegal."""
        matrix = self.matrix
        option = matrix.option_of.get(move)
        numbers = {cell: matrix.cell_number.get(cell) for cell in move.cells}
        taken = [
            cell for cell, number in numbers.items() if number is None or not position.open >> number & 1
        ]
        if taken:
            cause = f"{cell_name(taken[0])} is not an empty cell"
        elif option is None:
            cause = f"{quoted(move.piece)} is not a piece that can lie there"
        elif any(matrix.disagreeing[mark] & position.chosen for mark in matrix.placements[option].marks):
            cause = f"{self._piece(option)} does not agree with what is next to it"
        elif position.live >> option & 1 and (
            rules := self._rules_against(1 << option, position, Sums.PLAIN)
        ):
            cause = f"it breaks {rules}"
        else:
            cause = f"{self._piece(option)} is used up"
        return f"It is not a legal move: {cause}."

    def _rules_against(self, options: int, position: Position, sums: Sums) -> str:
        """The names of the rules that exclude any of these options."""
        names: dict[str, None] = {}
        live = position.live
        for _ in range(sums or 1):
            out = 0
            for rule in self.desk.rules:
                excluded = rule.excluded(live, position.chosen, sums == Sums.PLAIN) or 0
                names |= {rule.name: None} if excluded & options else {}
                out |= excluded
            live &= ~out
        told = list(names)
        if len(told) > _RULES_TOLD:
            told[_RULES_TOLD - 1 :] = [plural(len(told) - _RULES_TOLD + 1, "other rule")]
        return listed([*told, "the rules that cross there"] if sums == Sums.LINKED else told)

    def _cell_of(self, need: int, position: Position) -> int | None:
        """The cell that a need is for, or None if it is for a piece."""
        return next((cell for cell in members(position.open) if self.matrix.covering[cell] == need), None)

    def _place(self, cell: int) -> str:
        return locate(self.matrix.cells[cell], self.matrix.problem.board or self.matrix.cells)

    def _piece(self, option: int) -> str:
        move, uses, _ = self.matrix.placements[option]
        return move.piece if uses is None else self.matrix.problem.names.get(uses, uses)

    def _needed(self, need: int) -> str:
        return self._piece(need.bit_length() - 1)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
