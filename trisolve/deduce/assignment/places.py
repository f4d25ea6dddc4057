"""Where sites, marks and rules are on the page, in words and as cells."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from trisolve.base.messages import msg, series
from trisolve.deduce.assignment.nearby import edges_from, point_from
from trisolve.engine.assignment.connectivity import Closed, Joined
from trisolve.engine.assignment.constraints import Constraint, Total
from trisolve.engine.assignment.network import Network
from trisolve.engine.assignment.states import members
from trisolve.geometry.edges import ends
from trisolve.geometry.grid import Cell, Point, around, row_number
from trisolve.geometry.sites import CELLS, EDGES, POINTS, Site, cells_at, locate_site
from trisolve.model.clues.check import rule_name, value_name
from trisolve.model.constraints import AllDifferent, HowMany, Sum

_MOST_NAMED = 3  # sites in a sentence that only says where to look


class Places:
    def __init__(self, network: Network) -> None:
        self.network, self._problem = network, network.problem
        self.states, self.values = network.states, network.problem.values

    def sites(self, mask: int, focus: Constraint | int | None = None) -> str:
        """`cells 1 and 2 of row 3 and cell 1 of row 4`. Those at a focus just named are named from there."""
        on, board, sites = self._problem.on, self._problem.board, self._listed(mask)
        if isinstance(focus, Total):
            if on == EDGES and (name := edges_from(focus.source, sites)):
                return name
            if on == POINTS and all(names := [point_from(focus.source, point) for point in sites]):
                return series(names)
        if on != CELLS:
            return series(locate_site(on, site, board) for site in sites)
        names = []
        for row, group in groupby(sites, key=lambda cell: cell[0]):
            cells, whole_row = list(group), sorted(cell for cell in board if cell[0] == row)
            places = series(whole_row.index(cell) + 1 for cell in cells)
            several = msg("cells {places} of row {row}", places=places, row=row_number(row, board))
            names.append(several if len(cells) > 1 else locate_site(on, cells[0], board))
        return series(names)

    def marks(self, before: int, after: int, focus: Constraint | int | None = None) -> str:
        """What has changed: `cells 1 and 2 of row 3 as “safe”`."""
        groups: dict[tuple[int, ...], int] = defaultdict(int)
        for site in members(self.states.sites(before ^ after)):
            groups[tuple(self.states.values(after, site))] |= 1 << site
        return series(
            # Translators: it follows "mark", as in "mark cell 2 of row 1 as 3"
            msg("{places} as {value}", places=self.sites(mask, focus), value=self.either(values))
            for values, mask in sorted(groups.items(), reverse=True)
        )

    def either(self, values: Sequence[int]) -> str:
        return series((value_name(self._problem, self.values[value]) for value in values), "or")

    def rule(self, rule: Constraint, focus: Constraint | int | None = None) -> str:
        """A point of a loop beside a focus just named is named from there."""
        if isinstance(rule, Closed):
            return msg("the need for one loop")
        if isinstance(rule, Joined):
            return msg("the need to join the {value} places", value=self.either([rule.value]))
        if isinstance(rule.source, HowMany | Sum | AllDifferent):
            return rule_name(self._problem, rule.source)
        name = point_from(focus.source, rule.source) if isinstance(focus, Total) else ""
        return name or locate_site(POINTS, rule.source, self._problem.board)

    def name(self, focus: Constraint | int) -> str:
        """A rule, or some sites."""
        if isinstance(focus, Constraint):
            return self.rule(focus)
        return self.sites(focus) if focus.bit_count() <= _MOST_NAMED else msg("the marks so far")

    def shown(self, focus: Constraint | int) -> tuple[tuple[Cell, ...], tuple[Point, ...]]:
        """The cells and points that a picture picks out for a rule, or for some sites."""
        on, board = self._problem.on, self._problem.board
        if isinstance(focus, Constraint):
            if not isinstance(focus.source, HowMany | Sum | AllDifferent):
                return (), (focus.source,)
            at = _printed_at(focus.source)
            if len(at) == 6:
                return (), (at[4],)  # a point has the numbers of the cell below it, which sorts fifth
            if at and on != CELLS:
                return tuple(cell for cell in at if cell in board), ()
            cells, points = self.shown(focus.mask)
            return tuple(sorted(board.intersection({*at, *cells}))), points
        sites = self._listed(focus)
        if on == EDGES:
            return (), tuple(sorted({point for edge in sites for point in ends(edge)}))
        return (tuple(sites), ()) if on == CELLS else ((), tuple(sites))

    def cells(self, rule: Constraint) -> tuple[Cell, ...]:
        """The cells of the board where a rule is printed, or else those with most of its sites."""
        problem = self._problem
        if not isinstance(rule.source, HowMany | Sum | AllDifferent):
            at = around(rule.source)
        else:
            beside = Counter(cell for site in rule.source.sites for cell in cells_at(problem.on, site))
            most = max(beside.values(), default=0)
            at = _printed_at(rule.source) or tuple(cell for cell in beside if beside[cell] == most)
        return tuple(sorted(problem.board.intersection(at)))

    def _listed(self, mask: int) -> list[Site]:
        return sorted(self.network.sites[site] for site in members(mask))


def _printed_at(rule: HowMany | Sum | AllDifferent) -> tuple[Cell, ...]:
    return () if isinstance(rule, AllDifferent) else rule.at
