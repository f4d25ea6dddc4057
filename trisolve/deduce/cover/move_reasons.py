"""The reason for a whole move, in two sentences: what the pencil steps find, and the move that follows."""

from collections.abc import Iterator, Sequence

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce import levels
from trisolve.deduce.cover.names import CoverNames
from trisolve.deduce.cover.phrases import Phrases, in_turn
from trisolve.deduce.cover.reasons import step_reason
from trisolve.deduce.ladder import Inference, Notes
from trisolve.deduce.ladder.incidence import lowest


def move_reason(names: CoverNames, notes: Notes, steps: Sequence[Inference], symmetric: bool) -> str:
    """The first steps are only counted if there is no room for them all. It writes on the notes."""
    *earlier, last = steps
    start, findings = Phrases(names, notes, steps[0]).focus(), []
    for step in earlier:
        findings.append(next(_clauses(Phrases(names, notes, step))))
        notes.write(step)
    words = Phrases(names, notes, last)
    if not earlier:
        return step_reason(words, symmetric)
    openings = [_opening(findings[skipped:], skipped, start) for skipped in range(len(steps))]
    # Translators: the clause is one such as "only tile 1-2-3 fits cell 2 of row 1".
    endings = [msg("Then {clause}.", clause=clause) for clause in _clauses(words)]
    reasons = (paragraph(opening, ending) for opening in openings for ending in endings)
    return levels.short_enough(*reasons, step_reason(words, symmetric))


def _opening(findings: Sequence[str], skipped: int, start: str) -> str:
    if not findings:
        return nmsg(
            "First take a pencil step at {place}.",
            "First take {n} pencil steps, starting at {place}.",
            skipped,
            place=start,
        )
    if not skipped:
        # Translators: the clauses are such as "cell 1 of row 3 can only join cell 2 of row 3".
        return msg("First, {clauses}.", clauses=in_turn(findings))
    return nmsg(
        "After a pencil step at {place}, {clauses}.",
        "After {n} pencil steps that start at {place}, {clauses}.",
        skipped,
        place=start,
        clauses=in_turn(findings),
    )


def _clauses(words: Phrases) -> Iterator[str]:
    """A step as a clause, from the fullest wording to the briefest."""
    step, names, place = words.step, words.names, words.focus()
    if step.rules:
        yield msg("because of {rule}, {results}", rule=place, results=series(words.rule_results()))
    elif step.placed:
        yield from _placing(words, lowest(step.placed))
    elif step.technique == levels.ONE_EXIT:
        yield msg("{place} can only join {cell}", place=place, cell=names.cell(1 << step.bonds[0][1]))
    elif step.technique == levels.ONLY_PIECE:
        yield msg("only {piece} can cover {place}", piece=names.supply(step.labels[0][1]), place=place)
    elif step.crossed and words.piece:
        yield msg("a dead end rules out {ways}", ways=words.crossed_ways())
    elif step.crossed:
        yield msg("a dead end rules out {ways} for {place}", place=place, ways=words.crossed_ways())
    elif words.piece:
        yield msg("however {piece} lies, {results}", piece=words.piece, results=series(words.shared()))
    elif words.sole:
        only = msg("only {piece} can cover {place}", piece=words.sole, place=place)
        yield series([only, *words.shared()])
    else:
        yield msg("whatever covers {place}, {results}", place=place, results=series(words.shared()))


def _placing(words: Phrases, option: int) -> Iterator[str]:
    step, place, move = words.step, words.piece or words.focus(), words.move(option)
    if step.technique in (levels.TRIAL, levels.FREE_CHOICE):
        yield msg("trial and error finds a way that works: {move}", move=move)
    elif step.crossed:
        fates = words.fates(located=True)
        yield msg(
            "{place} has {count} ways: {fates}; so {move}",
            place=place,
            count=step.cases,
            fates=fates,
            move=move,
        )
        yield msg(
            "{place} has {count} ways, and all but one come to a dead end at {places}: {move}",
            place=place,
            places=words.failing_places(),
            count=step.cases,
            move=move,
        )
    elif words.piece:
        cells = words.names.cells(words.incidence.effect(option).cells)
        yield msg("{piece} fits only on {cells}", piece=words.piece, cells=cells)
    elif words.one_cell_each:
        yield msg("only {piece} fits {cell}", piece=words.names.piece(option), cell=place)
    else:
        yield msg("{place} has just one way left: {move}", place=place, move=move)
