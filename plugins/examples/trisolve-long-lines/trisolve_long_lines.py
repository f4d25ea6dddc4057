"""Zen Mosaic with a house rule: lines shorter than five don't clear."""

from trisolve.plugin import hookimpl
from trisolve_tripuzzle import ZenMosaic, ZenRules


class LongLines(ZenMosaic):
    name, title = "long-lines", "Zen Mosaic, long lines"
    rule_set = ZenRules(shortest_line=5)


@hookimpl
def trisolve_kinds():
    return [LongLines()]
