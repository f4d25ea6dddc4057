"""Steps in words. Each reason has a full form, and shorter ones for when that is too long."""

from trisolve.base.messages import msg, paragraph
from trisolve.deduce.assignment.places import Places
from trisolve.deduce.assignment.rule_wording import comparison, inference, the_rest
from trisolve.deduce.assignment.steps import Step
from trisolve.deduce.assignment.way_wording import accounts, failure, way_of
from trisolve.deduce.levels import FREE_CHOICE, LONGEST_REASON, TRIAL
from trisolve.engine.assignment.constraints import Closed, Constraint, Joined
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import members
from trisolve.geometry.sites import POINTS
from trisolve.model.deductions import Deduction, Fact

_MOST_LISTED = 3  # marks, where "the rest" would say the same


def first_that_fits(*texts: str) -> str:
    return next((text for text in texts if len(text) <= LONGEST_REASON), texts[-1])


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
        marks = self.places.marks(step.before, step.after, None if step.other else step.focus)
        endings = [msg("So mark {marks}.", marks=marks), msg("Mark what follows from that.")]
        if isinstance(step.focus, int) and not step.branches:
            causes = [self._uncertain(step, step.focus)]
        elif step.branches:
            causes = accounts(self.places, step)
        elif step.other:
            causes = [comparison(self.places, step)]
        else:
            assert isinstance(step.focus, Constraint)
            causes = [inference(self.places, step, step.focus)]
            if rest := the_rest(self.places, step):
                many = self._states.sites(step.before ^ step.after).bit_count() > _MOST_LISTED
                endings = [rest] if many else [endings[0], rest]
        texts = [paragraph(cause, ending) for ending in endings for cause in causes]
        return first_that_fits(*texts, endings[-1])

    def mistake(self, before: int, after: int) -> str:
        """Why a legal move leaves no solution."""
        network, marks = self._network, self.places.marks(before, after)
        for number in members(network.affected(before ^ after)):
            if not network.constraints[number].narrow(after):
                result = failure(self.places, network.constraints[number], after)
                return msg("If you mark {marks}, {result}.", marks=marks, result=result)
        return msg("There is no solution once you mark {marks}.", marks=marks)

    def _uncertain(self, step: Step, site: int) -> str:
        place = self.places.sites(1 << site)
        if step.technique == TRIAL:
            return msg(
                "This takes trial and error: any other mark for {place} fails in the end.", place=place
            )
        assert step.technique == FREE_CHOICE
        return msg("There are several solutions, so you may choose for {place}.", place=place)
