"""Steps in words. Each reason has a full form, and shorter ones for when that is too long."""

from collections import defaultdict
from collections.abc import Sequence

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce.assignment.lessons import ALREADY_USED, CUT_OFF
from trisolve.deduce.assignment.places import Places
from trisolve.deduce.assignment.steps import Focus, Step, is_clue, overlap
from trisolve.deduce.assignment.ways import Outcome
from trisolve.deduce.levels import ALL_AGREE, FREE_CHOICE, LONGEST_REASON, TRIAL
from trisolve.engine.assignment.constraints import Closed, Constraint, Counted, Distinct, Joined, Total
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import members
from trisolve.geometry.sites import POINTS
from trisolve.model.clues.check import value_name
from trisolve.model.deductions import Deduction, Fact, Way

_MOST_LISTED = 3  # marks, where "the rest" would say the same


def first_that_fits(*texts: str) -> str:
    return next((text for text in texts if len(text) <= LONGEST_REASON), texts[-1])


class Wording:
    def __init__(self, network: Network) -> None:
        self._network, self._states, self._values = network, network.states, network.problem.values
        self._places = Places(network)

    def deduction(self, step: Step) -> Deduction:
        places, changed = self._places, self._states.sites(step.before ^ step.after)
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
        ways = tuple(self._way(step, outcome) for outcome in step.outcomes)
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
        marks = self.marks(step.before, step.after, None if step.other else step.focus)
        endings = [msg("So mark {marks}.", marks=marks), msg("Mark what follows from that.")]
        if isinstance(step.focus, int) and not step.outcomes:
            causes = [self._uncertain(step, step.focus)]
        elif step.outcomes:
            causes = self._ways_listed(step)
        elif step.other:
            causes = [self._comparison(step)]
        else:
            assert isinstance(step.focus, Constraint)
            causes = [self._single(step, step.focus)]
            if rest := self._the_rest(step):
                many = self._states.sites(step.before ^ step.after).bit_count() > _MOST_LISTED
                endings = [rest] if many else [endings[0], rest]
        texts = [paragraph(cause, ending) for ending in endings for cause in causes]
        return first_that_fits(*texts, endings[-1])

    def marks(self, before: int, after: int, focus: Focus | None = None) -> str:
        """What has changed: `cells 1 and 2 of row 3 as “safe”`."""
        groups: dict[tuple[int, ...], int] = defaultdict(int)
        for site in members(self._states.sites(before ^ after)):
            groups[tuple(self._states.values(after, site))] |= 1 << site
        return series(
            msg("{places} as {value}", places=self._places.sites(mask, focus), value=self._either(values))
            for values, mask in sorted(groups.items(), reverse=True)
        )

    def mistake(self, before: int, after: int) -> str:
        """Why a legal move leaves no solution."""
        network, marks = self._network, self.marks(before, after)
        for number in members(network.affected(before ^ after)):
            if not network.constraints[number].narrow(after):
                result = self._failure(network.constraints[number], after)
                return msg("If you mark {marks}, {result}.", marks=marks, result=result)
        return msg("There is no solution once you mark {marks}.", marks=marks)

    def _either(self, values: Sequence[int]) -> str:
        return series((value_name(self._values[value]) for value in values), "or")

    def _uncertain(self, step: Step, site: int) -> str:
        place = self._places.sites(1 << site)
        if step.technique == TRIAL:
            return msg(
                "This takes trial and error: any other mark for {place} fails in the end.", place=place
            )
        assert step.technique == FREE_CHOICE
        return msg("There are several solutions, so you may choose for {place}.", place=place)

    def _single(self, step: Step, rule: Constraint) -> str:
        states, before = self._states, step.before
        if isinstance(rule, Closed):
            if all(loose_ends for _, loose_ends in rule.paths(states.certain(before, rule.value))):
                return msg(
                    "Joining the two ends of this path would close a loop that leaves other lines out."
                )
            return msg("The loop is closed.")
        if isinstance(rule, Joined):
            value = self._either([rule.value])
            if step.technique == CUT_OFF:
                return msg(
                    "The {value} places must all be joined, and some others are cut off from them.",
                    value=value,
                )
            return msg(
                "The {value} places must all be joined, and one group of them has just one way out.",
                value=value,
            )
        name = self._places.rule(rule)
        if isinstance(rule, Distinct):
            if step.technique == ALREADY_USED:
                used = [value for value in rule.values if states.possible(before ^ step.after, value)]
                names = series(self._either([value]) for value in used)
                return msg("{group} already has {values}.", group=name, values=names)
            value = self._either(states.values(step.after, next(members(states.sites(before ^ step.after)))))
            return msg("{group} needs {value}, and has just one place for it.", group=name, value=value)
        assert isinstance(rule, Total)
        return self._clue(step, rule, name) if is_clue(rule) else self._point(step, rule, name)

    def _point(self, step: Step, rule: Total, name: str) -> str:
        drawn, _ = rule.span(step.before, rule.mask)
        if drawn == 2:
            return msg("The loop already passes through {point}.", point=name)
        if drawn == 1:
            return msg("The loop reaches {point}, and has just one way on.", point=name)
        return msg("A line into {point} would have no way on.", point=name)

    def _clue(self, step: Step, rule: Total, name: str) -> str:
        low, high = rule.span(step.before, rule.mask)
        numbers = [number for number in rule.numbers if low <= number <= high]
        if not isinstance(rule, Counted):
            unsure = rule.mask & self._states.open(step.before)
            written, _ = rule.span(step.before, rule.mask ^ unsure)
            return nmsg(
                "{clue} needs {amount} more from its last open place.",
                "{clue} needs {amount} more from its {n} open places.",
                unsure.bit_count(),
                clue=name,
                amount=series((number - written for number in numbers), "or"),
            )
        if numbers == [0] and len(rule.numbers) == 1:
            return msg("{clue} allows none.", clue=name)
        if len(rule.numbers) > 1:
            allowed = series(rule.numbers, "or")
            return msg(
                "{clue} needs {allowed}, and can now only have {number}.",
                clue=name,
                allowed=allowed,
                number=numbers[0],
            )
        if numbers == [low]:
            return msg("{clue} is met already.", clue=name)
        return nmsg(
            "{clue} needs {n} more, and has just one place left.",
            "{clue} needs {n} more, and has just {n} places left.",
            high - low,
            clue=name,
        )

    def _the_rest(self, step: Step) -> str:
        """The marks of a single rule without their places, if one value says it all."""
        rule, states = step.focus, self._states
        changed = states.sites(step.before ^ step.after)
        if not isinstance(rule, Counted | Closed) or changed != rule.mask & states.open(step.before):
            return ""
        if changed & states.open(step.after):
            return msg("So rule out {value} for the rest.", value=self._either([rule.value]))
        left = [value for value in range(len(self._values)) if states.possible(step.after, value) & changed]
        if len(left) > 1:
            return ""
        if isinstance(rule, Closed):
            return msg("So mark all the other edges as {value}.", value=self._either(left))
        if is_clue(rule):
            return msg("So mark each open place that it counts as {value}.", value=self._either(left))
        return msg("So mark the other edges there as {value}.", value=self._either(left))

    def _comparison(self, step: Step) -> str:
        limit, focus = step.other, step.focus
        assert limit and isinstance(focus, Counted)
        least, most = overlap(limit, focus, step.before)
        names = {"one": self._places.rule(limit), "other": self._places.rule(focus)}
        own = focus.mask & ~limit.mask
        if least == most:
            cause = msg("{one} has exactly {number} where it overlaps {other}.", number=least, **names)
        elif focus.narrow_part(step.before, own, least, focus.numbers[-1]) == step.after:
            cause = msg("{one} has at least {number} where it overlaps {other}.", number=least, **names)
        elif focus.narrow_part(step.before, own, 0, most) == step.after:
            cause = msg("{one} has at most {number} where it overlaps {other}.", number=most, **names)
        else:
            cause = msg(
                "{one} has from {least} to {most} where it overlaps {other}.", least=least, most=most, **names
            )
        if self._states.possible(step.before ^ step.after, focus.value):
            return paragraph(cause, msg("That meets the second."))
        return paragraph(cause, msg("The second needs all its other open places."))

    def _ways_listed(self, step: Step) -> list[str]:
        """Why some ways fail, from the fullest account to the shortest."""
        crossed = [outcome for outcome in step.outcomes if outcome.broken]
        if isinstance(step.focus, int):
            opening, name = "", self._places.sites(1 << step.focus)
        elif is_clue(step.focus):
            name = self._places.rule(step.focus)
            opening = msg("{clue} can be met in {number} ways.", clue=name, number=step.cases)
        else:
            name = self._places.rule(step.focus)
            opening = msg("The loop has {number} ways at {point}.", point=name, number=step.cases)
        if step.technique == ALL_AGREE:
            return [paragraph(opening, msg("They have something in common."))]
        full = [self._crossing(step, way, way.state) for way in crossed]
        short = [self._crossing(step, way, self._distinctive(step, way)) for way in crossed]
        failures = dict.fromkeys(self._failure(way.broken, self._end(way)) for way in crossed if way.broken)
        brief = nmsg(
            "One way is a dead end: {results}.",
            "{n} of them are dead ends, where {results}.",
            len(crossed),
            results=series(failures, "or"),
        )
        bare = nmsg("One way is a dead end.", "{n} of them are dead ends.", len(crossed))
        lead = opening or msg("Try each mark for {place}.", place=name)
        listings = [paragraph(*filter(None, [opening, *sentences])) for sentences in (full, short)]
        return [*listings, paragraph(lead, brief), paragraph(lead, bare)]

    def _crossing(self, step: Step, way: Outcome, told: int) -> str:
        """Why a way fails. `told` has all of its marks, or only some."""
        assert way.broken
        marks, result = self.marks(step.before, told, step.focus), self._failure(way.broken, self._end(way))
        if way.chain:
            rules = series(map(self._places.rule, way.chain))
            return nmsg(
                "If you mark {marks}, and follow what {rules} forces, {result}.",
                "If you mark {marks}, and follow what {rules} force in turn, {result}.",
                len(way.chain),
                marks=marks,
                rules=rules,
                result=result,
            )
        if told == way.state:
            return msg("If you mark {marks}, {result}.", marks=marks, result=result)
        return msg("In the way that marks {marks}, {result}.", marks=marks, result=result)

    def _end(self, way: Outcome) -> int:
        state = way.state
        for constraint in way.chain:
            state = constraint.narrow(state)
        return state

    def _failure(self, rule: Constraint, state: int) -> str:
        """How the state breaks a rule, as a clause."""
        if isinstance(rule, Closed):
            if self._states.certain(state, rule.value):
                return msg("the loop closes too soon")
            return msg("there is no room for a loop")
        if isinstance(rule, Joined):
            return msg("the {value} places cannot all be joined", value=self._either([rule.value]))
        name = self._places.rule(rule)
        if not isinstance(rule, Total):
            return msg("{group} must repeat a value", group=name)
        low, high = rule.span(state, rule.mask)
        if not is_clue(rule):
            if low > 2:
                return msg("the loop branches at {point}", point=name)
            return msg("the loop is stuck at {point}", point=name)
        if low > rule.numbers[-1]:
            return msg("{clue} gets too much", clue=name)
        if high < rule.numbers[0]:
            return msg("{clue} falls short", clue=name)
        return msg("{clue} cannot be met", clue=name)

    def _distinctive(self, step: Step, way: Outcome) -> int:
        """The state with just enough of a way's marks to tell it from the others."""
        states, blank = self._states, self._network.value_number.get(self._network.problem.blank or "")
        changed = states.sites(step.before ^ way.state)
        shared = 0
        for other in step.outcomes:
            if other is not way:
                shared |= states.sites(other.state & way.state)
        own = changed & ~shared
        moves = own if blank is None else own & ~states.possible(way.state, blank)
        mask = (moves & -moves) or (own & -own) or changed
        return step.before & ~states.bits(mask) | way.state & states.bits(mask)

    def _way(self, step: Step, way: Outcome) -> Way:
        network, states = self._network, self._states
        sites = list(members(states.sites(step.before ^ self._distinctive(step, way))))
        site = max(sites, key=lambda site: states.values(way.state, site))
        values = [self._values[value] for value in states.values(way.state, site)]
        move = network.problem.move(network.sites[site], values[0])
        fails_at = (
            self._places.cells(way.broken)
            if way.broken and not isinstance(way.broken, Joined | Closed)
            else ()
        )
        return Way(
            move.cells, series(values, "or"), bool(way.broken), move if len(values) == 1 else None, fails_at
        )
