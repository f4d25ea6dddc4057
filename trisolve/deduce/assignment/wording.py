"""Steps in words. Each reason has a full form, and shorter ones for when that is too long."""

from itertools import product

from trisolve.base.messages import msg, paragraph
from trisolve.deduce.assignment.places import Places
from trisolve.deduce.assignment.rule_wording import comparison, inference, the_rest
from trisolve.deduce.assignment.steps import Step
from trisolve.deduce.assignment.way_wording import accounts, failure, survivor, way_of
from trisolve.deduce.levels import TRIAL, short_enough
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import members
from trisolve.geometry.sites import POINTS
from trisolve.model.deductions import Deduction, Fact

_MOST_LISTED = 3  # marks, where "the rest" would say the same


class Wording:
    def __init__(self, network: Network) -> None:
        self._network, self._states, self._values = network, network.states, network.problem.values
        self.places = Places(network)

    def deduction(self, step: Step) -> Deduction:
        places, changed = self.places, self._states.sites(step.before ^ step.after)
        focus = 1 << step.focus if isinstance(step.focus, int) else step.focus
        if isinstance(focus, Joined | Closed):
            focus = changed
        cells, points = places.shown(focus)
        if step.other:
            more_cells, more_points = places.shown(step.other)
            cells, points = tuple(sorted({*cells, *more_cells})), points + more_points
            look = msg("Compare {one} with {other}.", one=places.rule(step.other), other=places.name(focus))
        else:
            look = msg("Look at {place}.", place=places.name(focus))
        ways = tuple(way_of(self.places, step, branch) for branch in step.branches)
        reason = self.reason(step)
        return Deduction(step.technique, step.cases, reason, look, cells, points, ways, self.facts(step))

    def facts(self, step: Step) -> tuple[Fact, ...]:
        problem, facts = self._network.problem, []
        for number in members(self._states.sites(step.before ^ step.after)):
            site = self._network.sites[number]
            values = tuple(self._values[value] for value in self._states.values(step.after, number))
            move, point = problem.move(site, values[0]), site if problem.on == POINTS else None
            if len(values) == 1 and values[0] != problem.blank:
                facts.append(Fact("move", move.cells, point, values, move))
            else:
                facts.append(Fact("candidates", move.cells, point, values))
        return tuple(sorted(facts, key=lambda fact: fact.cells))

    def reason(self, step: Step) -> str:
        """Two sentences: the cause, and what to mark."""
        return short_enough(
            *(
                paragraph(msg("{cause}.", cause=cause), msg("So mark {marks}.", marks=marks))
                for cause, marks in self._versions(step)
            ),
        )

    def sentences(self, step: Step) -> list[str]:
        """The reason as one sentence, from the fullest to the shortest."""
        return [msg("{cause}, so mark {marks}.", cause=it, marks=marks) for it, marks in self._versions(step)]

    def mistake(self, before: int, after: int) -> str:
        """Why a legal move leaves no solution."""
        network, marks = self._network, self.places.marks(before, after)
        for number in members(network.affected(before ^ after)):
            if not (rule := network.constraints[number]).narrow(after):
                result = failure(self.places, rule, after, self.places.rule(rule))
                return msg("If you mark {marks}, {result}.", marks=marks, result=result)
        return msg("There is no solution once you mark {marks}.", marks=marks)

    def _versions(self, step: Step) -> list[tuple[str, str]]:
        """Pairs of a cause and what to mark, from the best to the shortest."""
        places, focus = self.places, step.focus
        marks = [places.marks(step.before, step.after, None if step.other else focus)]
        if step.branches:
            causes = accounts(places, step)
            if way := survivor(places, step):
                marks.append(msg("the way that is left, with {marks}", marks=way))
        elif isinstance(focus, int):
            causes = [self._uncertain(step, focus)]
        elif step.other:
            causes = [comparison(places, step)]
        else:
            causes = [inference(places, step, focus)]
            if rest := the_rest(places, step):
                many = self._states.sites(step.before ^ step.after).bit_count() > _MOST_LISTED
                marks = [rest] if many else [*marks, rest]
        # Translators: it follows "so mark"
        return [*product(causes, marks), *product(causes, [msg("what follows from that")])]

    def _uncertain(self, step: Step, site: int) -> str:
        place = self.places.sites(1 << site)
        if step.technique == TRIAL:
            return msg("by trial and error, any other mark for {place} fails in the end", place=place)
        return msg("there are several solutions, and you may choose for {place}", place=place)
