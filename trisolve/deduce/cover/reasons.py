"""A step in plain words. Each technique has a few wordings, from the fullest to the briefest."""

from collections.abc import Callable, Iterator
from functools import partial

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce import levels
from trisolve.deduce.cover.phrases import Phrases
from trisolve.deduce.ladder.incidence import lowest, union
from trisolve.engine.cover.matrix import members


def step_reason(words: Phrases, symmetric: bool) -> str:
    """The fullest that is short enough. With `symmetric`, the solutions are turns or mirror images of one."""
    wordings: dict[str, Callable[[Phrases], Iterator[str]]] = {
        levels.ONE_EXIT: _one_exit,
        levels.ONLY_PIECE: _only_piece,
        levels.ONE_WAY: _one_way,
        levels.ONE_CLUE: _by_rules,
        levels.ALL_AGREE: _all_agree,
        levels.DEAD_END: _dead_end,
        levels.TWO_CLUES: _by_rules,
        levels.WHAT_IF: _dead_end,
        levels.TRIAL: _trial,
        levels.FREE_CHOICE: partial(_free_choice, symmetric=symmetric),
    }
    # A plugin's names can be of any length.
    too_long = msg("The reason is too long to tell here, but the marks of this step show the result.")
    return levels.short_enough(*wordings[words.step.technique](words), too_long)


def _one_exit(words: Phrases) -> Iterator[str]:
    step, names, place = words.step, words.names, words.focus()
    opening = names.cell(1 << step.bonds[0][1])
    if closed := union(1 << wall[1] for wall in step.walls if wall not in words.notes.walls):
        if words.piece:
            wall = msg("{place} cannot reach into {cells}.", place=place, cells=names.cells(closed, "or"))
        else:
            wall = msg(
                "No unused piece can reach from {place} into {cells}.",
                place=place,
                cells=names.cells(closed, "or"),
            )
        yield paragraph(wall, msg("That leaves one exit, so join it to {cell}.", cell=opening))
    yield msg("{place} has only one exit, so join it to {cell}.", place=place, cell=opening)


def _only_piece(words: Phrases) -> Iterator[str]:
    piece = words.names.supply(words.step.labels[0][1])
    yield msg("Only {piece} can still cover {place}.", piece=piece, place=words.focus())


def _one_way(words: Phrases) -> Iterator[str]:
    names, option, place = words.names, lowest(words.step.placed), words.focus()
    piece, cells = names.piece(option), words.incidence.effect(option).cells
    if names.matrix.is_blank(option):
        yield msg("No unused piece can cover {cell}, so it stays bare.", cell=place)
    elif not words.fragment:
        only = msg("{piece} must be used, and fits only on {cells}.", piece=piece, cells=names.cells(cells))
        yield paragraph(only, _writing(words, option))
        yield msg("{piece} must be used, and fits only at {cell}.", piece=piece, cell=names.cell(cells))
    elif words.one_cell_each:
        only = msg("Only {piece} still fits {cell}.", piece=piece, cell=place)
        yield paragraph(only, _writing(words, option))
        yield only
    elif cells == words.step.before.open:
        yield msg("{piece} fills the space that is left, at {cell}.", piece=piece, cell=names.cell(cells))
    elif cells == words.fragment and not words.piece:
        yield msg("{place} can grow no further, and has the shape of {piece}.", place=place, piece=piece)
    elif words.piece:
        yield msg("{place} can lie in just one way: on {cells}.", place=place, cells=names.cells(cells))
        yield msg("{place} can lie in just one way.", place=place)
    else:
        yield msg("There is just one way to cover {place}: {move}.", place=place, move=words.move(option))
        yield msg("Only {piece} can cover {place}, and in just one way.", piece=piece, place=place)


def _writing(words: Phrases, option: int) -> str:
    entries = words.entries(option)
    return entries and msg("Write {entries}.", entries=entries)


def _all_agree(words: Phrases) -> Iterator[str]:
    shared = words.shared()
    for results in (series(shared), series(shared[:1])):
        if words.step.cases == 2:
            yield paragraph(words.listed(), msg("Either way, {results}.", results=results))
        else:
            yield paragraph(words.listed(), msg("In all of them, {results}.", results=results))


def _dead_end(words: Phrases) -> Iterator[str]:
    step, option = words.step, lowest(words.step.placed)
    for opening, located in ((words.listed(), True), (words.counted(), True), (words.counted(), False)):
        fates = words.fates(located)
        if step.placed:
            yield paragraph(opening, msg("{fates}; so {move}.", fates=fates, move=words.move(option)))
            yield paragraph(opening, msg("{fates}; that leaves {way}.", fates=fates, way=words.way(option)))
        else:
            ending = nmsg(
                "{fates}; so cross that way out.",
                "{fates}; so cross those ways out.",
                len(words.failures),
                fates=fates,
            )
            yield paragraph(opening, ending)
    places = words.failing_places()
    if step.placed:
        ending = msg("All but {way} come to a dead end, at {places}.", way=words.way(option), places=places)
        yield paragraph(words.counted(), ending)
    else:
        yield msg(
            "At {place}, cross out {ways}, for a dead end at {places}.",
            place=words.focus(),
            ways=words.crossed_ways(),
            places=places,
        )


def _by_rules(words: Phrases) -> Iterator[str]:
    results, rules = words.rule_results(), words.focus()
    for shown in (series(results), series(results[:1])):
        if words.step.technique == levels.TWO_CLUES:
            compare = msg("Compare {rules}, which overlap.", rules=rules)
            yield paragraph(compare, msg("Their difference shows that {results}.", results=shown))
        elif (signs := _excesses(words)) == {True}:
            yield msg("{results}, or else {rule} would be exceeded.", rule=rules, results=shown)
        elif signs == {False}:
            yield msg("{results}, or else {rule} could not be reached.", rule=rules, results=shown)
        else:
            yield msg("Because of {rule}, {results}.", rule=rules, results=shown)


def _excesses(words: Phrases) -> set[bool]:
    """For the options that one linear clue rules out: whether they weigh more than those it leaves."""
    step, sums = words.step, words.names.matrix.sums
    number = words.incidence.rules.index(step.rules[0])
    signs = set()
    for cell in members(step.fragment) if words.one_cell_each and number < len(sums) else ():
        ways = words.incidence.options_of[cell] & step.before.live
        left, weights = ways & (step.placed or ~step.crossed), sums[number].weights
        signs |= {weights.get(out, 0) > weights.get(lowest(left), 0) for out in members(ways ^ left)}
    return signs


def _trial(words: Phrases) -> Iterator[str]:
    option = lowest(words.step.placed)
    for move in (words.move(option), words.names.piece(option)):
        ending = msg("No short step decides, but trial and error finds one that works: {move}.", move=move)
        yield paragraph(words.counted(), ending)


def _free_choice(words: Phrases, symmetric: bool) -> Iterator[str]:
    option = lowest(words.step.placed)
    for move in (words.move(option), words.names.piece(option)):
        if symmetric:
            ending = msg("By symmetry more than one is right, so choose this one: {move}.", move=move)
        else:
            ending = msg(
                "The puzzle has several solutions, so choose a way that leads to one: {move}.", move=move
            )
        yield paragraph(words.counted(), ending)
