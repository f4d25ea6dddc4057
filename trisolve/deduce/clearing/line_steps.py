"""A step that finds lines, in words and pencil marks."""

from collections.abc import Iterator

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce.clearing.lines import Clear, LineFocus, LineNotes, LineStep, Obstacle
from trisolve.deduce.clearing.wording import DealNames, clauses, crossing_out
from trisolve.deduce.levels import short_enough
from trisolve.engine.clearing.deal import bits
from trisolve.model.deductions import Deduction, Fact, Way


def line_deduction(names: DealNames, step: LineStep) -> Deduction:
    tile, move = step.focus
    if tile:
        look = msg("Which line takes {tile}?", tile=names.tile(tile))
    else:
        wanted = step.before.wanted(step.focus)
        look = nmsg(
            "Move {move} needs another line. Count the gaps of the lines that it could clear.",
            "Move {move} needs {n} lines. Count the gaps of the lines that it could clear.",
            wanted,
            move=(move or 0) + 1,
        )
    reason = _dead_end(names, step) if step.crossed else _one_way(names, step)
    ways = tuple(_way(names, step, way) for way in step.ways) if step.crossed else ()
    cells = names.deal.cells_of(tile)
    return Deduction(step.technique, step.cases, reason, look, cells, (), ways, tuple(_facts(names, step)))


def _way(names: DealNames, step: LineStep, way: Clear) -> Way:
    label = msg("{line}, move {move}", line=names.line(way.line), move=way.move + 1)
    fails_at = names.deal.cells_of(step.crossed[way].tile) if way in step.crossed else ()
    return Way(names.strips[way.line].cells, label, way in step.crossed, fails_at=fails_at)


def _facts(names: DealNames, step: LineStep) -> Iterator[Fact]:
    after = step.after
    marked, known = (step.found, after.found) if step.found else (tuple(step.crossed), tuple(after.crossed))
    for line in dict.fromkeys(clear.line for clear in marked):
        moves = tuple(str(clear.move + 1) for clear in sorted(known) if clear.line == line)
        yield Fact("line" if step.found else "no line", names.strips[line].cells, values=moves)


def _one_way(names: DealNames, step: LineStep) -> str:
    notes, (tile, _), move = step.before, step.focus, step.found[0].move
    lines = series(names.line(way.line) for way in step.found)
    others = [way for way in _conceivable(notes, step.focus) if way not in step.found]
    if tile:
        found = msg(
            "{tile} can leave only with {line}, which therefore clears at move {move}.",
            tile=names.tile(tile),
            line=lines,
            move=move + 1,
        )
    elif sum(notes.short) == 1:
        found = nmsg(
            "Move {move} needs a last line: {line} adds just the {n} gap that the cards can still fill.",
            "Move {move} needs a last line: {line} adds just the {n} gaps that the cards can still fill.",
            notes.spare[-1],
            move=move + 1,
            line=lines,
        )
    else:
        found = nmsg(
            "Move {move} needs another line, and only {lines} will do.",
            "Move {move} needs {n} more lines, and only {lines} will do.",
            len(step.found),
            move=move + 1,
            lines=lines,
        )
    if not others:
        return found
    summed_up = paragraph(found, _all_others(notes, others))
    if len(others) > 2:
        return short_enough(summed_up, found)
    causes = clauses(_obstacle(names, notes, way) for way in others)
    return short_enough(paragraph(found, msg("{causes}.", causes=causes)), summed_up, found)


def _conceivable(notes: LineNotes, focus: LineFocus) -> list[Clear]:
    """The ways that the focus would have if neither numbers nor gaps were counted."""
    moves = [move for move, short in enumerate(notes.short) if short and focus.move in (None, move)]
    lines = [line for line, cells in enumerate(notes.deal.lines) if cells & (focus.tile or -1)]
    return [Clear(move, line) for move in moves for line in lines if (move, line) not in notes.found]


def _obstacle(names: DealNames, notes: LineNotes, way: Clear) -> str:
    deal, line, obstacle = notes.deal, names.line(way.line), notes.obstacle(way)
    if obstacle == Obstacle.LATER_NUMBER:
        later = deal.lines[way.line] & deal.later[way.move]
        number = max(deal.problem.numbers[deal.cells[cell]] for cell in bits(later))
        return msg("{line} holds a tile that stays until move {number}", line=line, number=number)
    if (by := notes.overrun(way)) is not None:
        return nmsg(
            "{line} would add {n} gap, but by move {move} the cards can fill only {spare} more",
            "{line} would add {n} gaps, but by move {move} the cards can fill only {spare} more",
            notes.gaps(way, by),
            line=line,
            move=by + 1,
            spare=notes.spare[by],
        )
    if obstacle == Obstacle.TOO_FEW_GAPS:
        return nmsg(
            "{line} would add only {n} gap, but the cards must fill exactly {spare} more",
            "{line} would add only {n} gaps, but the cards must fill exactly {spare} more",
            notes.gaps(way, -1),
            line=line,
            spare=notes.spare[-1],
        )
    return msg("{line} is crossed out for move {move}", line=line, move=way.move + 1)


def _all_others(notes: LineNotes, others: list[Clear]) -> str:
    obstacles = {notes.obstacle(way) for way in others}
    causes = []
    if Obstacle.LATER_NUMBER in obstacles:
        causes.append(msg("takes a numbered tile too soon"))
    if Obstacle.TOO_FEW_GAPS in obstacles:
        causes.append(
            nmsg(
                "does not add just the {n} gap that the cards have left to fill",
                "does not add just the {n} gaps that the cards have left to fill",
                notes.spare[-1],
            )
        )
    elif Obstacle.TOO_MANY_GAPS in obstacles:
        causes.append(_too_many_gaps(notes, others))
    if Obstacle.CROSSED_OUT in obstacles:
        causes.append(msg("is crossed out"))
    # Translators: the causes are verb phrases such as "is crossed out", joined by "or".
    return msg("Every other choice {causes}.", causes=series(causes, "or"))


def _too_many_gaps(notes: LineNotes, others: list[Clear]) -> str:
    """With the figure, if one count rules them all out."""
    ways = [way for way in others if notes.obstacle(way) == Obstacle.TOO_MANY_GAPS]
    for by in range(max(way.move for way in ways), len(notes.spare)):
        if all(notes.gaps(way, by) > notes.spare[by] for way in ways):
            return msg(
                "adds more gaps than the {spare} that the cards can still fill by move {move}",
                spare=notes.spare[by],
                move=by + 1,
            )
    return msg("adds more gaps than the cards can fill in time")


def _dead_end(names: DealNames, step: LineStep) -> str:
    (tile, move), one_move = step.focus, len({way.move for way in step.ways}) == 1

    def name(way: Clear) -> str:
        line = names.line(way.line)
        return line if one_move else msg("{line} at move {move}", line=line, move=way.move + 1)

    choices = series(map(name, step.ways), "or")
    if not tile:
        listing = msg(
            "Move {move} must take its lines from {choices}.", move=(move or 0) + 1, choices=choices
        )
        if step.before.wanted(step.focus) == 1:
            listing = msg("Move {move} must clear {choices}.", move=(move or 0) + 1, choices=choices)
    elif one_move and move is None:
        listing = msg(
            "{tile} must leave at move {move}, with {choices}.",
            tile=names.tile(tile),
            move=step.ways[0].move + 1,
            choices=choices,
        )
    else:
        listing = msg("{tile} must leave with {choices}.", tile=names.tile(tile), choices=choices)
    groups: dict[LineFocus, list[Clear]] = {}
    for way, stranded in step.crossed.items():
        groups.setdefault(stranded, []).append(way)
    failures = []
    for stranded, ways in groups.items():
        culprits = series(map(name, ways), "or")
        if len(ways) > 2 and step.found and len(groups) == 1:
            culprits = msg("any choice but {choice}", choice=name(step.found[0]))
        failures.append(_failure(names, step.before, ways, culprits, stranded))
    vague = msg(
        "{choices} would leave a tile or a move with no line", choices=series(map(name, step.crossed), "or")
    )
    full, short = (_outcome(names, step, text) for text in (clauses(failures), vague))
    return short_enough(paragraph(listing, full), paragraph(listing, short), short)


def _failure(names: DealNames, notes: LineNotes, ways: list[Clear], choices: str, stranded: LineFocus) -> str:
    """What goes wrong after each of the `ways`: they use up a move's lines, or else the gaps don't add up."""
    lost = notes.ways_of(stranded)
    if not stranded.tile:
        move, after = lost[0].move, notes.written((ways[0],))
        if len(ways) == 1 and all(after.overrun(way) == move for way in lost if way != ways[0]):
            return nmsg(
                "after {choices}, the cards can fill only {n} more gap by move {move}, too few for a line",
                "after {choices}, the cards can fill only {n} more gaps by move {move}, too few for a line",
                after.spare[move],
                choices=choices,
                move=move + 1,
            )
        return msg(
            "{choices} would leave move {move} short of a line with the right number of gaps",
            choices=choices,
            move=move + 1,
        )
    tile = names.tile(stranded.tile)
    if all(notes.short[way.move] == 1 and way.move == other.move for way in ways for other in lost):
        return msg("{choices} would leave no line for {tile}", choices=choices, tile=tile)
    return msg(
        "{choices} would leave {tile} no line with the right number of gaps", choices=choices, tile=tile
    )


def _outcome(names: DealNames, step: LineStep, failures: str) -> str:
    if not step.found:
        return crossing_out(failures, len(step.crossed))
    return msg(
        "{failures}, so move {move} clears {lines}.",
        failures=failures,
        move=step.found[0].move + 1,
        lines=series(names.line(way.line) for way in step.found),
    )
