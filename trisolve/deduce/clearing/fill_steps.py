"""A step that fills the lines, in words and pencil marks."""

from collections import Counter
from collections.abc import Iterable

from trisolve.base.messages import msg, nmsg, paragraph, series
from trisolve.deduce import levels
from trisolve.deduce.clearing.filling import ONLY_MOVE, FillingCover, Stock
from trisolve.deduce.clearing.wording import Names, short_enough
from trisolve.deduce.ladder import Inference, Refutation, refutation
from trisolve.deduce.ladder.incidence import lowest, union
from trisolve.engine.clearing.deal import Step, bits
from trisolve.geometry.grid import Cell
from trisolve.model.deductions import Deduction, Fact, FactType, Way
from trisolve.model.moves import Move

_MOST_NAMED = 3  # cells in one sentence


class FillWording:
    def __init__(self, names: Names, cover: FillingCover) -> None:
        self.names, self.cover, self.deal = names, cover, cover.deal
        self._times = Counter(filling.cell for filling in cover.fillings)

    def deduction(self, step: Inference) -> Deduction:
        failures = {way: refutation(self.cover.incidence, step, way) for way in bits(step.crossed)}
        listed = bits(step.ways) if step.cases > 1 else ()
        ways = tuple(self._way(step, play, failures.get(play)) for play in listed)
        reason, cells = self._reason(step, failures), self._cells(step.fragment)
        return Deduction(
            step.technique, step.cases, reason, self._look(step), cells, (), ways, self._facts(step)
        )

    def when(self, fillings: Iterable[int], moves: int) -> Fact:
        return self._fact("when", fillings, map(str, _numbers(moves)))

    def _facts(self, step: Inference) -> tuple[Fact, ...]:
        cover, chosen = self.cover, step.before.chosen
        facts = [self._fact("wall", wall) for wall in step.walls] + [
            self._fact("bond", b) for b in step.bonds
        ]
        for fillings, supply in step.labels:
            if cards := cover.stocks[supply].cards:
                facts.append(self._fact("piece", bits(fillings), [str(self._card(cards[0], chosen))]))
            else:
                facts.append(self.when(bits(fillings), cover.moves_left(cover.stocks[supply].moves, chosen)))
        for play in bits(0 if step.placed else step.crossed):
            facts.append(self._on(play, "excluded", chosen))
        for play in bits(step.placed):
            moves = cover.moves_left(cover.plays[play].moves, chosen)
            facts += [self._on(play, "move", chosen), self.when(cover.plays[play].fillings, moves)]
        return tuple(facts)

    def _fact(self, kind: FactType, fillings: Iterable[int], values: Iterable[str] = ()) -> Fact:
        marked = sorted((self._cell(number), self.cover.fillings[number].time) for number in fillings)
        cells, times = zip(*marked, strict=True)
        return Fact(kind, cells, values=tuple(values), filling=times if any(times) else ())

    def _on(self, play: int, kind: FactType, chosen: int) -> Fact:
        move = self._move(play, chosen)
        return self._fact(kind, self.cover.plays[play].fillings, [str(move.card)])._replace(move=move)

    def _way(self, step: Inference, play: int, failure: Refutation | None) -> Way:
        move, size = self._move(play, step.before.chosen), len(self.cover.fillings)
        fails_at = (
            self._cells(failure.pocket | (1 << failure.need if 0 <= failure.need < size else 0))
            if failure
            else ()
        )
        return Way(move.cells, msg("Card {number}", number=move.card), failure is not None, move, fails_at)

    def _move(self, play: int, chosen: int) -> Move:
        card, spot, _, _ = self.cover.plays[play]
        return self.deal.move(Step(self.cover.next_copy(card, chosen), spot, self.deal.start))

    def _card(self, card: int, chosen: int) -> int:
        return self.names.card(self.cover.next_copy(card, chosen))

    def _cell(self, filling: int) -> Cell:
        return self.deal.cells[self.cover.fillings[filling].cell]

    def _cells(self, fillings: int) -> tuple[Cell, ...]:
        return tuple(sorted(set(map(self._cell, bits(fillings)))))

    def _place(self, filling: int) -> str:
        """A cell, and which of its fillings is meant if it has several."""
        cell, window, time = self.cover.fillings[filling]
        name = self.names.cell(self.deal.cells[cell])
        if self._times[cell] == 1:
            return name
        if time == 0:
            return msg("{cell} (up to move {move})", cell=name, move=window.bit_length())
        return msg("{cell} (after move {move})", cell=name, move=lowest(window))

    def _first(self, fillings: int) -> int:
        """The filling to call a group by: the first in reading order, and of a cell filled once if possible."""
        return min(
            bits(fillings), key=lambda n: (self._times[self.cover.fillings[n].cell] > 1, self._cell(n))
        )

    def _group(self, fillings: int) -> str:
        place = self._place(self._first(fillings))
        if fillings.bit_count() == 1:
            return place
        return msg("the {count} joined cells at {cell}", count=fillings.bit_count(), cell=place)

    def _stock(self, need: int) -> Stock:
        return self.cover.stocks[need - len(self.cover.fillings)]

    def _look(self, step: Inference) -> str:
        if step.need < 0:
            return msg("Which gaps must move {move} fill?", move=self._labelled_moves(step)[0])
        if step.fragment:
            return msg("Look at {cells}.", cells=self._group(step.fragment))
        if cards := self._stock(step.need).cards:
            return msg("Where can card {card} go?", card=self._card(cards[0], step.before.chosen))
        return msg("Which card can move {move} play?", move=self._stock(step.need).moves.bit_length())

    def _labelled_moves(self, step: Inference) -> list[int]:
        moves = union(self.cover.stocks[supply].moves for _, supply in step.labels)
        return _numbers(self.cover.moves_left(moves, step.before.chosen))

    def _reason(self, step: Inference, failures: dict[int, Refutation]) -> str:
        if step.technique == levels.ONE_EXIT:
            return self._one_exit(step)
        if step.technique == ONLY_MOVE:
            return self._only_move(step)
        if step.technique == levels.ONLY_PIECE:
            card = self._card(self.cover.stocks[step.labels[0][1]].cards[0], step.before.chosen)
            return msg(
                "Of the cards that are left, only card {card} can cover {cells} in time.",
                card=card,
                cells=self._group(step.fragment),
            )
        if step.technique == levels.ONE_WAY:
            return paragraph(self._one_way(step), self._timing(lowest(step.placed), step.before.chosen))
        if step.technique == levels.ALL_AGREE:
            return paragraph(self._listing(step), self._agreement(step))
        return self._crossing(step, failures)

    def _one_exit(self, step: Inference) -> str:
        (inside, outside), cells = step.bonds[0], self._group(step.fragment)
        grows = msg(
            "The card on {cells} is not complete, and can go on only into {cell}, so join them.",
            cells=cells,
            cell=self._place(outside),
        )
        if not (beyond := sorted({other for _, other in step.walls}, key=self._cell)):
            return grows
        walls = msg(
            "No card that is left could also cover {cells} in time, so draw a wall there.",
            cells=series(map(self._place, beyond), "or"),
        )
        vague = msg("No card that is left could lie across the other edges in time, so draw walls there.")
        return short_enough(paragraph(grows, walls), paragraph(grows, vague), grows)

    def _only_move(self, step: Inference) -> str:
        moves = series(self._labelled_moves(step), "or")
        if step.need >= 0:
            return msg(
                "Only move {move} can fill {cells}: at any other move that is left, no card fits there "
                "and touches the lines which that move clears.",
                move=moves,
                cells=self._group(step.fragment),
            )
        move, count = self._labelled_moves(step)[0], step.fragment.bit_count()
        cells = union(1 << self.cover.fillings[filling].cell for filling in bits(step.fragment))
        lines = series(self.names.line(n) for n in self.cover.lines[move - 1] if self.deal.lines[n] & cells)
        if move == 1:
            return nmsg(
                "Move 1 clears {lines}, so it must fill the gap there. Write 1 in it.",
                "Move 1 clears {lines}, so it must fill all {n} gaps there. Write 1 in each.",
                count,
                lines=lines,
            )
        return nmsg(
            "Move {before} empties a cell of {lines}, which must be full again at move {move}. Write {move} in it.",
            "Move {before} empties {n} cells of {lines}, which must be full again at move {move}. Write {move} in each.",
            count,
            before=move - 1,
            move=move,
            lines=lines,
        )

    def _one_way(self, step: Inference) -> str:
        play = self.cover.plays[lowest(step.placed)]
        card, fillings = self._card(play.card, step.before.chosen), union(1 << n for n in play.fillings)
        cell = self._place(self._first(fillings))
        if fillings == step.fragment:
            return msg(
                "Card {card} has just the shape of {cells}, and no larger card fits.",
                card=card,
                cells=self._group(fillings),
            )
        if fillings == step.before.open:
            return msg("Card {card} is the last, and fills the gaps that are left.", card=card)
        if step.fragment:
            return msg(
                "Only card {card} fits on {cells}, and in just one way.",
                card=card,
                cells=self._group(step.fragment),
            )
        if self._stock(step.need).cards:
            return msg("Card {card} has only one place left, which covers {cell}.", card=card, cell=cell)
        move = self._stock(step.need).moves.bit_length()
        return msg(
            "Move {move} can only play card {card}, in the one way that covers {cell}.",
            move=move,
            card=card,
            cell=cell,
        )

    def _timing(self, play: int, chosen: int) -> str:
        moves = _numbers(self.cover.moves_left(self.cover.plays[play].moves, chosen))
        return (
            short_enough(msg("It is move {move}.", move=series(moves, "or")), "") if len(moves) < 10 else ""
        )

    def _listing(self, step: Inference) -> str:
        count, chosen = step.cases, step.before.chosen
        if not step.fragment and (cards := self._stock(step.need).cards):
            return msg("Card {card} has {count} places left.", card=self._card(cards[0], chosen), count=count)
        cards = sorted({self._card(self.cover.plays[play].card, chosen) for play in bits(step.ways)})
        if step.fragment:
            return msg(
                "There are {count} ways to fill {cells}, with card {cards}.",
                count=count,
                cells=self._group(step.fragment),
                cards=series(cards, "or"),
            )
        move = self._stock(step.need).moves.bit_length()
        return msg(
            "There are {count} ways to make move {move}, with card {cards}.",
            count=count,
            move=move,
            cards=series(cards, "or"),
        )

    def _agreement(self, step: Inference) -> str:
        shared = step.before.open
        for play in bits(step.ways):
            shared &= self.cover.incidence.effect(play).cells
        if not (more := shared & ~step.fragment):
            if any(self.cover.stocks[supply].cards for _, supply in step.labels):
                return msg("So that card goes here, whichever way it lies.")
            return msg("All of them are move {move}.", move=series(self._labelled_moves(step), "or"))
        if more.bit_count() > _MOST_NAMED:
            cell = self._place(self._first(more))
            return msg(
                "All of them cover {cell} and {count} more cells, so one card does.",
                cell=cell,
                count=more.bit_count() - 1,
            )
        return msg(
            "All of them cover {cells}, so mark that.",
            cells=series(map(self._place, sorted(bits(more), key=self._cell))),
        )

    def _crossing(self, step: Inference, failures: dict[int, Refutation]) -> str:
        listing, chosen = self._listing(step), step.before.chosen
        each = series(self._failure(step, play, failure) for play, failure in failures.items())
        if step.technique == levels.WHAT_IF:
            vague = nmsg(
                "{n} of them forces other cards into a dead end",
                "{n} of them force other cards into a dead end",
                len(failures),
            )
        else:
            vague = nmsg(
                "{n} of them leaves a gap or a card that nothing fits",
                "{n} of them leave a gap or a card that nothing fits",
                len(failures),
            )

        def outcome(causes: str) -> str:
            if step.placed:
                way = self._described(step, lowest(step.placed), chosen)
                return paragraph(listing, msg("{failures}, so it is {way}.", failures=causes, way=way))
            crossed = nmsg(
                "{failures}, so cross that out.",
                "{failures}, so cross those out.",
                len(failures),
                failures=causes,
            )
            return paragraph(listing, crossed)

        return short_enough(outcome(each), outcome(vague))

    def _described(self, step: Inference, play: int, chosen: int) -> str:
        """A way, by its card and, if need be, a cell that tells it from that card's other ways."""
        plays, effect = self.cover.plays, self.cover.incidence.effect
        card = self._card(plays[play].card, chosen)
        rivals = [other for other in bits(step.ways ^ 1 << play) if plays[other].card == plays[play].card]
        if not rivals:
            return msg("card {card}", card=card)
        telltales = []
        while rivals:
            mine = effect(play).cells
            fewest = min(sum(effect(other).cells >> n & 1 for other in rivals) for n in bits(mine))
            rarest = union(
                1 << n for n in bits(mine) if sum(effect(o).cells >> n & 1 for o in rivals) == fewest
            )
            telltales.append(self._first(rarest))
            rivals = [other for other in rivals if effect(other).cells >> telltales[-1] & 1]
        return msg("card {card} over {cells}", card=card, cells=series(map(self._place, telltales)))

    def _failure(self, step: Inference, play: int, failure: Refutation) -> str:
        chosen = step.before.chosen
        way, end = self._described(step, play, chosen), self._dead_end(failure, chosen)
        if not failure.forced:
            return msg("{way} would leave {dead_end}", way=way, dead_end=end)
        cards = [self._card(self.cover.plays[forced].card, chosen) for forced in failure.forced]
        return nmsg(
            "{way} would force card {cards} and then leave {dead_end}",
            "{way} would force cards {cards} and then leave {dead_end}",
            len(cards),
            way=way,
            cards=series(cards),
            dead_end=end,
        )

    def _dead_end(self, failure: Refutation, chosen: int) -> str:
        if failure.pocket:
            return nmsg(
                "{cell} cut off, with no card of that size",
                "{n} gaps at {cell} that no cards add up to",
                failure.pocket.bit_count(),
                cell=self._place(self._first(failure.pocket)),
            )
        if failure.need < len(self.cover.fillings):
            return msg("no card for {cell}", cell=self._place(failure.need))
        if cards := self._stock(failure.need).cards:
            return msg("no place for card {card}", card=self._card(cards[0], chosen))
        return msg("no card for move {move}", move=self._stock(failure.need).moves.bit_length())


def _numbers(moves: int) -> list[int]:
    """The moves as the page numbers them."""
    return [move + 1 for move in bits(moves)]
