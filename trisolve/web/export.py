"""A puzzle as the data that the script plays. script/types.js describes it."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from trisolve.api.puzzle import Puzzle
from trisolve.base.messages import sentences_of, translate
from trisolve.loader.registry import fault_of
from trisolve.loader.validate import rules_of
from trisolve.model.deductions import Deduction
from trisolve.model.problems import form_of
from trisolve.web.addresses import name_of
from trisolve.web.answers import Worked
from trisolve.web.forms.assignment import AssignmentExport
from trisolve.web.forms.clearing import ClearingExport
from trisolve.web.forms.cover import CoverExport
from trisolve.web.forms.export import Export
from trisolve.web.poses import keys_of
from trisolve.web.scenes import Drawing
from trisolve.web.words import script_words

_EXPORTS: dict[str, Callable[[Any, Drawing], Export]] = {
    "cover": CoverExport,
    "clearing": ClearingExport,
    "assignment": AssignmentExport,
}
_MOST_WAYS = 4  # a step by trial may list more, which nobody could follow on the board


def export_of(puzzle: Puzzle) -> Export:
    return _EXPORTS[form_of(puzzle.problem).name](puzzle.problem, Drawing(puzzle))


def page_data(puzzle: Puzzle, worked: Worked) -> dict[str, Any]:
    export = export_of(puzzle)
    data = export.data(worked.answer)
    data["problem"]["form"] = form_of(puzzle.problem).name
    answer = [export.numbers(move) for move in worked.answer]
    if None in answer:
        raise fault_of(puzzle.kind, "its answer has a move that problem() does not offer")
    effects = export.steps(worked.deductions)
    poses = [[(pose["cells"], pose.get("corners")) for pose in piece["poses"]] for piece in data["pieces"]]
    rules = sentences_of(rules_of(puzzle.kind, puzzle.data, on_paper=False))
    return data | {
        "name": name_of(puzzle),
        "stamps": {"moves": _stamp(poses), "steps": _stamp(effects)},
        "answer": answer,
        "unique": worked.unique,
        "steps": [_shown(step, export) | does for step, does in zip(worked.deductions, effects, strict=True)],
        "words": script_words(),
        "goal": translate(rules[0]) if rules else "",
    }


def _stamp(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]


def _shown(step: Deduction, export: Export) -> dict[str, Any]:
    ways = [
        {
            "cells": keys_of(way.cells),
            "label": translate(way.label),
            "crossed": way.crossed,
            "fails": keys_of(way.fails_at),
            "move": way.move and export.numbers(way.move),
        }
        for way in (step.ways if len(step.ways) <= _MOST_WAYS else ())
    ]
    words = {"look": translate(step.look), "reason": translate(step.reason)}
    return words | {"cells": keys_of(step.cells), "points": keys_of(step.points), "ways": ways}
