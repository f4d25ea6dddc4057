"""The CP-SAT engine: a model of the moves in time, which shares no reasoning with the search."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ortools.sat.python import cp_model

from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.engine import sat
from trisolve.engine.clearing.deal import Deal, Steps, bits, solution_key
from trisolve.geometry.grid import neighbours
from trisolve.model.results import Count

Bool = cp_model.IntVar
CardSpot = tuple[int, int]  # a card and the cells that it covers


def _solver(effort: float | None = None) -> cp_model.CpSolver:
    solver = sat.new_solver(effort)
    solver.parameters.use_sat_inprocessing = False  # costs more than it saves on proofs this short
    return solver


class DealModel:
    """One layer of variables for each move. Every variable follows from the moves that are chosen."""

    def __init__(self, deal: Deal, deadline: Deadline, must_reach: bool = False) -> None:
        self.deal, self.deadline = deal, deadline
        self.model = model = cp_model.CpModel()
        self.plays: list[dict[CardSpot, Bool]] = []
        self.over = [self._bool()]  # whether the game has been won before each move
        self._tiles = [self._given(deal.start.tiles)]
        self._full: list[list[Bool]] = []
        self._filled: list[list[Bool]] = []
        self._lines_at = [
            [n for n, line in enumerate(deal.lines) if line >> cell & 1] for cell in self._cells
        ]
        self._colours = [self._given(tiles) for tiles in deal.start.colours]
        self._score = cp_model.LinearExpr.constant(0)
        model.add(self.over[0] == deal.won(deal.start))
        for time in range(len(deal.sizes)):
            self._add_move(time)
        self._use_each_card_once()
        self._keep_the_clues()
        model.add(self.over[-1] == 1)
        if deal.target is None:
            self._count_the_gaps()
        elif must_reach:
            model.add(self._score >= deal.target)

    @property
    def _cells(self) -> range:
        return range(len(self.deal.cells))

    def _bool(self) -> Bool:
        return self.model.new_bool_var("")

    def _given(self, mask: int) -> list[Bool]:
        return [self.model.new_constant(mask >> cell & 1) for cell in self._cells]

    def _all(self, literals: Sequence[cp_model.LiteralT]) -> Bool:
        result = self._bool()
        self.model.add_bool_and(literals).only_enforce_if(result)
        self.model.add_bool_or([result, *(~literal for literal in literals)])
        return result

    def _one_of(self, literals: Sequence[Bool]) -> Bool:
        """Whether any is true, where at most one may be."""
        result = self._bool()
        self.model.add_exactly_one([~result, *literals])
        return result

    def _dealt(self, time: int) -> int:
        """The cards of the stand that is in play at this time."""
        size = self.deal.problem.stand
        return self.deal.start.cards & ((1 << size) - 1) << time // size * size

    def _add_move(self, time: int) -> None:
        deal = self.deal
        plays: dict[CardSpot, Bool] = {}
        covering: list[list[Bool]] = [[] for _ in self._cells]
        for card in deal.choices(self._dealt(time)):
            for spot in deal.spots(card):
                self.deadline.tick("Building the model")
                if not spot & (deal.due[time] | deal.later[time] if time else deal.start.tiles):
                    plays[card, spot] = self._bool()
                    for cell in bits(spot):
                        covering[cell].append(plays[card, spot])
        self.plays.append(plays)
        self.model.add_exactly_one([self.over[time], *plays.values()])

        put = [self._one_of(options) for options in covering]
        filled = [self._one_of(pair) for pair in zip(put, self._tiles[time], strict=True)]
        full = [self._all([filled[cell] for cell in bits(line)]) for line in deal.lines]
        left = [self._all([filled[cell], *(~full[n] for n in self._lines_at[cell])]) for cell in self._cells]
        self._filled.append(filled)
        self._full.append(full)
        self._tiles.append(left)

        empty = self._all([~tile for tile in left])
        if deal.target is None:
            self.over.append(empty)
            return
        self._add_score(plays, put, full, left)
        reached = self._bool()
        self.model.add(self._score >= deal.target).only_enforce_if(reached)
        self.model.add(self._score < deal.target).only_enforce_if(~reached)
        self.over.append(self._bool())
        self.model.add_max_equality(self.over[-1], [empty, reached])

    def _add_score(
        self, plays: dict[CardSpot, Bool], put: list[Bool], full: list[Bool], left: list[Bool]
    ) -> None:
        deal, model, scoring = self.deal, self.model, self.deal.problem.scoring
        most = max(deal.sizes[card] for card, _ in plays) + 2 if plays else 0
        clears = [self._bool() for _ in range(most + 1)]
        model.add_exactly_one(clears)
        model.add(sum(full) == sum(count * chosen for count, chosen in enumerate(clears)))

        # `matches` tells which earlier tiles have the colour of the piece that is played.
        painted = [
            self._one_of([play for (card, _), play in plays.items() if deal.paints[card] == paint])
            for paint in range(len(self._colours))
        ]
        in_play = sorted({deal.paints[card] for card, _ in plays})
        matches = [
            self._one_of([self._all([painted[paint], self._colours[paint][cell]]) for paint in in_play])
            for cell in self._cells
        ]
        bonds = [
            self._all([put[cell], matches[other]])
            for cell in self._cells
            for other in bits(deal.mask(neighbours(deal.cells[cell])))
        ]
        model.add(sum(bonds) <= most)
        for paint in set(deal.paints):
            before = self._colours[paint]
            laid = [self._all([painted[paint], put[cell]]) for cell in self._cells]
            self._colours[paint] = [
                self._all([left[cell], self._one_of([before[cell], laid[cell]])]) for cell in self._cells
            ]

        best = (scoring.cell + scoring.bond) * most + max(map(scoring.for_lines, range(most + 1)))
        points = model.new_int_var(0, best, "")
        model.add(
            points
            == scoring.cell * sum(deal.sizes[card] * play for (card, _), play in plays.items())
            + sum(scoring.for_lines(count) * chosen for count, chosen in enumerate(clears))
            + scoring.bond * sum(bonds)
        )
        self._score = self._score + points

    def _use_each_card_once(self) -> None:
        deal = self.deal
        uses = defaultdict(list)
        for plays in self.plays:
            for (card, _), play in plays.items():
                uses[card].append(play)
        for card, chosen in uses.items():
            twins = sum(self._alike(other, card) for other in deal.stand(self._dealt(card)))
            if twins == 1:
                self.model.add_at_most_one(chosen)
            else:
                self.model.add(sum(chosen) <= twins)

    def _keep_the_clues(self) -> None:
        deal, model = self.deal, self.model
        for time in range(len(deal.sizes)):
            model.add_bool_and([~self._tiles[time + 1][cell] for cell in bits(deal.due[time])])
            model.add_bool_and([self._tiles[time + 1][cell] for cell in bits(deal.later[time])])
            if deal.clears is not None:
                model.add(sum(self._full[time]) == deal.clears[time])
                model.add(self.over[time] == 0)

    def _alike(self, card: int, other: int) -> bool:
        deal = self.deal
        return (deal.shapes[card], deal.paints[card]) == (deal.shapes[other], deal.paints[other])

    def _count_the_gaps(self) -> None:
        """Implied by the rest, but far faster: the lines still to clear must fit the cards still to come."""
        deal, size = self.deal, self.deal.problem.stand
        spared: list[Bool] = []  # the lines that don't clear at this time or later
        for time in reversed(range(len(deal.sizes))):
            self.deadline.tick("Building the model")
            spared = [self._all([~full, *spared[n : n + 1]]) for n, full in enumerate(self._full[time])]
            gaps = []
            for cell in self._cells:
                untouched = self._all([spared[n] for n in self._lines_at[cell]])
                self.model.add_bool_or([~self._filled[time][cell], ~untouched])
                gaps.append(self._all([~untouched, ~self._tiles[time][cell]]))
            dealt = sorted(deal.sizes[card] for card in bits(self._dealt(time)))
            self.model.add(
                sum(gaps) <= sum(dealt[time % size :]) + sum(deal.sizes[(time // size + 1) * size :])
            )

    def _variables(self, path: Steps) -> Iterator[Bool]:
        for time, step in enumerate(path):
            card = next(c for c in self.deal.choices(self._dealt(time)) if self._alike(c, step.card))
            yield self.plays[time][card, step.cells]

    def allows(self, path: Steps, effort: float | None = None) -> bool:
        """Whether some win begins with these moves."""
        trial = self.model.clone()
        trial.add_bool_and(
            [trial.get_bool_var_from_proto_index(play.index) for play in self._variables(path)]
        )
        return sat.run(_solver(effort), trial, self.deadline)

    def suggest(self, path: Steps) -> None:
        for play in self._variables(path):
            self.model.add_hint(play, True)

    def forbid(self, path: Steps) -> None:
        """Rule out a solution in every order."""
        differs = [~self.over[len(path)]]
        for cells, times in Counter(solution_key(path)).items():
            uses = [play for plays in self.plays for (_, spot), play in plays.items() if spot == cells]
            differs.append(self._bool())
            self.model.add(sum(uses) < times).only_enforce_if(differs[-1])
        self.model.add_bool_or(differs)

    def solve(self, effort: float | None = None) -> Steps | None:
        solver = _solver(effort)
        if not sat.run(solver, self.model, self.deadline):
            return None
        deal, state, path = self.deal, self.deal.start, []
        for card, spot in self._chosen(solver):
            twin = next(other for other in deal.stand(state.cards) if self._alike(other, card))
            path.append(next(deal.steps(state, spot, [twin])))
            state = path[-1].after
        return tuple(path)

    def _chosen(self, values: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> list[CardSpot]:
        made = (
            plays
            for plays, over in zip(self.plays, self.over, strict=False)
            if not values.boolean_value(over)
        )
        return [next(key for key, play in plays.items() if values.boolean_value(play)) for plays in made]

    def count(self) -> Count:
        found: set[tuple[int, ...]] = set()
        chosen = self._chosen

        class Collect(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                found.add(tuple(sorted(spot for _, spot in chosen(self))))

        solver = _solver()
        solver.parameters.enumerate_all_solutions = True
        try:
            sat.run(solver, self.model, self.deadline, Collect(), lambda: f"CP-SAT has found {len(found):,}")
        except GaveUp as limit:
            return Count(len(found), len(found), False, str(limit))
        return Count(len(found), len(found))
