"""An `Assignment` for the script: each value is a piece, with a pose for each way that a site can lie."""

from collections.abc import Iterable, Iterator
from typing import Any

from trisolve.base.messages import translate
from trisolve.geometry.grid import TURNS
from trisolve.geometry.sites import EDGES, Site, adjacent
from trisolve.model.assignment import Assignment
from trisolve.model.clues.check import is_written
from trisolve.model.constraints import AllDifferent, HowMany, Rule, SingleLoop, Sum, numbers_of, weight
from trisolve.model.deductions import Fact
from trisolve.model.moves import Move, Moves
from trisolve.web.art import sprite
from trisolve.web.forms.export import Export, PencilMark, mark_key, pencils
from trisolve.web.poses import HomePose, Numbers, keys_of, pose_data, shift_of
from trisolve.web.scenes import Drawing


class AssignmentExport(Export):
    def __init__(self, problem: Assignment, drawing: Drawing) -> None:
        self._problem, self._drawing = problem, drawing
        self._type = problem.on.removesuffix("s")
        self._samples = {HomePose.of(cells): cells for cells in problem.open_sites}
        self._indexes = {site: place for place, site in enumerate(problem.sites)}

    def numbers(self, move: Move) -> Numbers | None:
        if move.cells not in self._problem.open_sites or move.piece not in self._problem.values:
            return None
        pose = list(self._samples).index(HomePose.of(move.cells))
        return [self._problem.values.index(move.piece), pose, *shift_of(move.cells)]

    def move_of(self, fact: Fact) -> Numbers | None:
        return self.numbers(Move(fact.values[0], fact.cells)) if len(fact.values) == 1 else None

    def marks(self, fact: Fact) -> Iterator[PencilMark]:
        if site := self._problem.open_sites.get(fact.cells):
            yield self._key(site), fact.values

    def data(self, answer: Moves) -> dict[str, Any]:
        problem, samples = self._problem, self._samples
        # The tray shows a level edge, whose two cells are in different rows.
        level = max(range(len(samples)), key=lambda place: list(samples)[place].cells[-1][0])
        pieces = [
            {
                "name": translate(value),
                "label": value,
                "caption": "" if is_written(value) else translate(value),
                "most": None,
                "least": 0,
                "poses": [
                    pose_data(pose, TURNS[0]) | {"art": number * len(samples) + place}
                    for place, pose in enumerate(samples)
                ],
                "start": level,
            }
            for number, value in enumerate(problem.values)
        ]
        art = [
            sprite(self._drawing.added_by(Move(value, cells), inside=False), cells)
            for value in problem.values
            for cells in samples.values()
        ]
        return {
            "problem": {
                "board": keys_of(sorted(problem.cells)),
                "on": self._type,
                "blank": None if problem.blank is None else problem.values.index(problem.blank),
                "sites": [self._site(site) for site in problem.sites],
                "rules": [self._rule(rule) for rule in problem.rules],
            },
            "pieces": pieces,
            "art": art,
            "board": self._drawing.layers(answer),
            # With two values, a list of candidates would say nothing.
            "pencils": pencils([self._type], problem.values if len(problem.values) > 2 else ["?"]),
        }

    def _key(self, site: Site) -> str:
        return mark_key(self._type, site if self._problem.on == EDGES else [site])

    def _site(self, site: Site) -> dict[str, Any]:
        problem = self._problem
        data: dict[str, Any] = {
            "key": self._key(site),
            "beside": self._places(adjacent(problem.on, site, problem.board)),
        }
        if site in problem.givens:
            return data | {"given": problem.values.index(problem.givens[site])}
        return data | {"place": (self.numbers(problem.move(site, problem.values[0])) or [])[1:]}

    def _places(self, sites: Iterable[Site]) -> list[int]:
        return sorted(self._indexes[site] for site in sites if site in self._indexes)

    def _rule(self, rule: Rule) -> dict[str, Any]:
        values = self._problem.values
        if isinstance(rule, HowMany | Sum):
            weights = [weight(rule, value) for value in values]
            total = {"weights": weights, "totals": numbers_of(rule), "at": keys_of(rule.at)}
            return {"type": "total", "sites": self._places(rule.sites)} | total
        if isinstance(rule, AllDifferent):
            return {"type": "different", "sites": self._places(rule.sites)}
        return {
            "type": "loop" if isinstance(rule, SingleLoop) else "group",
            "value": values.index(rule.value),
        }
