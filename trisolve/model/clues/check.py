"""Judging values by the plain meaning of each rule. It shares no code with the engines, on purpose."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from trisolve.base.messages import msg, series
from trisolve.geometry.edges import edges, edges_at, ends
from trisolve.geometry.grid import around, corners, locate, strips_of
from trisolve.geometry.sites import CELLS, POINTS, Site, adjacent, cells_at, locate_site
from trisolve.model.assignment import Assignment
from trisolve.model.constraints import (
    AllDifferent,
    Connected,
    HowMany,
    Rule,
    SingleLoop,
    Sum,
    numbers_of,
    weight,
)
from trisolve.model.moves import Move, Moves
from trisolve.model.results import Verdict


class Marking:
    """The values so far. A move is illegal if it passes a number, repeats a value or branches a loop."""

    def __init__(self, problem: Assignment) -> None:
        self.problem = problem
        self.values = dict(problem.givens)
        self._rules_at: dict[Site, list[Rule]] = defaultdict(list)
        for rule in problem.rules:
            for site in problem.sites if isinstance(rule, Connected | SingleLoop) else rule.sites:
                self._rules_at[site].append(rule)

    def why_illegal(self, move: Move) -> str:
        """Why the move is illegal, or nothing."""
        problem, site = self.problem, self.problem.open_sites.get(move.cells)
        if move.piece not in problem.values:
            values = series((value_name(problem, value) for value in problem.values), "or")
            return msg("the mark must be {values}", values=values)
        if site is None:
            if any(cells_at(problem.on, given) == move.cells for given in problem.givens):
                return msg("that place is printed, and takes no mark")
            return msg("that is no place for a mark on this board")
        if site in self.values:
            return msg("{place} is marked already", place=locate_site(problem.on, site, problem.cells))
        if move.piece == problem.blank:
            return ""
        return next(filter(None, (self._excess(rule, site, move.piece) for rule in self._rules_at[site])), "")

    def play(self, move: Move) -> None:
        self.values[self.problem.open_sites[move.cells]] = move.piece

    def _excess(self, rule: Rule, site: Site, value: str) -> str:
        problem, values = self.problem, self.values
        if isinstance(rule, HowMany | Sum):
            before = sum(weight(rule, values[other]) for other in rule.sites if other in values)
            if weight(rule, value) and before + weight(rule, value) > numbers_of(rule)[-1]:
                return msg("that is too much for {clue}", clue=rule_name(problem, rule))
        if isinstance(rule, AllDifferent) and value in map(values.get, rule.sites):
            return _repeated(problem, rule, value)
        if isinstance(rule, SingleLoop) and value == rule.value:
            for point in ends(site):
                if sum(values.get(edge) == value for edge in edges_at(point)) >= 2:
                    place = locate_site(POINTS, point, problem.cells)
                    return msg("the loop would branch at {point}", point=place)
        return ""


def judge(problem: Assignment, moves: Moves) -> Verdict:
    """Whether the moves win, taking each site that has no move as blank."""
    marking = Marking(problem)
    for number, move in enumerate(moves, 1):
        if cause := marking.why_illegal(move):
            return Verdict.illegal(number, cause)
        marking.play(move)
    values = marking.values
    for site in problem.sites:
        if site not in values:
            if problem.blank is None:
                place = locate_site(problem.on, site, problem.cells)
                return Verdict(False, msg("{place} is still empty", place=place))
            values[site] = problem.blank
    reason = next(filter(None, (breach(problem, rule, values) for rule in problem.rules)), "")
    return Verdict(not reason, reason)


def breach(problem: Assignment, rule: Rule, values: Mapping[Site, str]) -> str:
    """How a value for every site breaks the rule, or nothing."""
    if isinstance(rule, HowMany | Sum):
        total = sum(weight(rule, values[site]) for site in rule.sites)
        if total in numbers_of(rule):
            return ""
        name, wanted = rule_name(problem, rule), series(numbers_of(rule), "or")
        return msg("{clue} needs {wanted}, and has {total}", clue=name, wanted=wanted, total=total)
    if isinstance(rule, AllDifferent):
        counts = Counter(values[site] for site in rule.sites if values[site] != problem.blank)
        return next((_repeated(problem, rule, value) for value in counts if counts[value] > 1), "")
    chosen = {site for site in problem.sites if values[site] == rule.value}
    if isinstance(rule, SingleLoop):
        return _loop_breach(problem, chosen)
    if not _is_one_group(problem, chosen):
        return msg("the {value} places are not all joined", value=value_name(problem, rule.value))
    return ""


def value_name(problem: Assignment, value: str) -> str:
    """A value as a sentence shows it: a number or a letter as it is, and a word in quotes."""
    value = problem.values[problem.values.index(value)]  # the author's own, which may be a message
    # Translators: a word such as "mine" or "line", in quotation marks
    return value if is_written(value) else msg("“{value}”", value=value)


def is_written(value: str) -> bool:
    """Whether a solver writes the value itself, rather than shading or drawing something."""
    return len(value) == 1 or value.isdecimal()


def rule_name(problem: Assignment, rule: HowMany | Sum | AllDifferent) -> str:
    """Its own name, or one that says where to find it."""
    if rule.name:
        return rule.name
    if not rule.sites:
        return msg("a clue that counts nothing")
    on, board, sites = problem.on, problem.board, set(rule.sites)
    for strip in strips_of(board) if on == CELLS else ():
        if sites == set(strip.cells):
            return strip.name(board)
    for point in corners(cells_at(on, min(sites))[0]) if on != POINTS else ():
        if sites == set(around(point) if on == CELLS else edges_at(point)).intersection(problem.sites):
            return msg("the group round {place}", place=locate_site(POINTS, point, board))
    for cell in cells_at(on, min(sites)) if on != CELLS else ():
        if cell in board and sites == set(corners(cell) if on == POINTS else edges(cell)):
            return msg("the group round {place}", place=locate(cell, board))
    first, last = (locate_site(problem.on, end(rule.sites), problem.cells) for end in (min, max))
    return msg("the group from {first} to {last}", first=first, last=last)


def _repeated(problem: Assignment, rule: AllDifferent, value: str) -> str:
    return msg("{group} has {value} twice", group=rule_name(problem, rule), value=value_name(problem, value))


def _loop_breach(problem: Assignment, loop: set[Site]) -> str:
    if not loop:
        return msg("there is no loop")
    for point, count in sorted(Counter(point for edge in loop for point in ends(edge)).items()):
        if count != 2:
            place = locate_site(POINTS, point, problem.cells)
            if count == 1:
                return msg("the loop stops at {point}", point=place)
            return msg("the loop branches at {point}", point=place)
    return "" if _is_one_group(problem, loop) else msg("there is more than one loop")


def _is_one_group(problem: Assignment, sites: set[Site]) -> bool:
    left = set(sites)
    group = [left.pop()] if left else []
    for site in group:
        joined = left.intersection(adjacent(problem.on, site, problem.board))
        left -= joined
        group += joined
    return not left
