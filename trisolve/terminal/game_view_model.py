"""A game at one keyboard: whose hand is shown, the pauses between people, and their clocks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from time import monotonic
from typing import Any

from trisolve.base.messages import translate
from trisolve.base.rng import Rng
from trisolve.base.text import listed
from trisolve.loader.registry import blame
from trisolve.model.games import Action, Dealer, Event
from trisolve.model.scene import MUTED, Figure
from trisolve.play.describe import describe_points, reasons, result
from trisolve.play.names import same_piece
from trisolve.play.pictures import piece_figure, plain_marks
from trisolve.play.records import PERSON
from trisolve.play.session import TIME_UP, Session
from trisolve.terminal.poses import HandItem, Pose
from trisolve.terminal.view_model import PanelLine, ViewModel

_HISTORY = 120  # the latest events, which are all that the screen keeps


class GameViewModel(ViewModel):
    def __init__(self, session: Session, clock: Callable[[], float] = monotonic) -> None:
        self.session, self.state, self.game = session, session.state, session.game
        self.title, self.rules = self.game.title, translate(self.game.rules) + _variations(session)
        self.people = [seat for seat, name in enumerate(session.players) if name == PERSON]
        self.names = _names(session.players)
        self._clock, self._ticked = clock, clock()
        self._seated: int | None = None  # the person who last said that they were ready
        self._last_table: Figure | None = None  # of a round that has ended, until it has been looked at
        self._plan: Action | None = None  # what the bot to move has chosen, and not yet done

    @property
    def bot_to_move(self) -> bool:
        return not (self.state.over or self._last_table or self.state.player in self.people)

    @property
    def _handing_over(self) -> bool:
        secret = len(self.people) > 1 and not self.game.open_hands
        newcomer = self.state.player in self.people and self.state.player != self._seated
        return newcomer and not self.state.over and bool(secret or self.game.seconds)

    def waiting(self) -> str | None:
        name = self.names[self.state.player]
        if self.state.over:
            winners = [self.names[seat] for seat in self.session.record().winners]
            ending = "you win" if winners == ["You"] else result(winners)
            return f"Game over. {ending[0].upper()}{ending[1:]}! Press q to leave."
        if self._last_table:
            return "The round is over. Press Enter for the next."
        if self._plan and self._plan.cells:
            return f"{name} will {self._preview(self._plan, self._plan.piece or 'this')}."
        if self.bot_to_move:
            return f"{name} is thinking…"
        if self._handing_over:
            hand_over = f"Pass the keyboard to {name}. " if len(self.people) > 1 else ""
            return f"{hand_over}Press Enter to {'start the clock' if self.game.seconds else 'see the hand'}."
        return None

    def carry_on(self) -> None:
        """End a pause, or let a bot move."""
        if self._last_table:
            self._last_table = None
        elif self.bot_to_move:
            self.act(self._plan or self.session.choice())
        elif self._handing_over:
            self._seated, self._ticked = self.state.player, self._clock()

    def announce(self) -> tuple[HandItem, Pose] | None:
        """Let the bot choose. The first time, give the piece where it will go, before any line clears."""
        if self._plan:
            return None
        self._plan = self.session.choice()
        items = self._items(self.state.player, [self._plan])
        return next(((item, pose) for item in items for pose in item.legal), None)

    def tick(self) -> bool:
        """Charge the time to the person who is playing, and say whether theirs has just run out."""
        now, player, allowed = self._clock(), self.state.player, self.game.seconds
        used, self._ticked = now - self._ticked, now
        if not allowed or self.waiting():
            return False
        self.session.clocks[player] = min(allowed, self.session.clocks[player] + used)
        if self.session.clocks[player] < allowed:
            return False
        self.act(TIME_UP)
        return True

    def act(self, action: Action) -> None:
        table, player, self._plan = None, self.state.player, None

        def on_event(event: Event) -> None:
            nonlocal table
            if event.do == "deal":
                self._last_table = table if self.people else None
                self._seated = None  # everyone gathers to see the round's result
            else:
                table = self.session.board(player)

        self.session.act(action, on_event)

    def board(self) -> Figure:
        return self._last_table or self.session.board(self.state.player)

    def items(self) -> Sequence[HandItem]:
        if (viewer := self._viewer()) is None:
            return []
        return self._items(viewer, () if self.waiting() else self.session.actions())

    def _items(self, viewer: int, actions: Iterable[Action]) -> list[HandItem]:
        legal: dict[tuple[str, str], dict[Pose, object]] = {}
        for action in actions:
            if action.cells:
                key = (same_piece(action.piece), "") if action.piece else ("", action.do)
                legal.setdefault(key, {})[Pose.of(action.piece, action.cells)] = action
        with blame(self.game):
            hand = Counter(self.state.hand(viewer))
        items = [
            HandItem(piece, piece_figure(self.session, piece), legal.pop((same_piece(piece), ""), {}), copies)
            for piece, copies in hand.items()
        ]
        for (piece, do), poses in legal.items():  # what is legal, though it is in no hand
            plain = Figure(plain_marks(piece or "×", next(iter(poses)).cells, MUTED), piece or do)
            items.append(HandItem(piece, plain, poses, do=do or "place"))
        return items

    def _viewer(self) -> int | None:
        if self._last_table or self._handing_over:
            return None
        if self.game.open_hands or not self.people:
            return self.state.player
        if len(self.people) == 1:
            return self.people[0]
        return None if self.waiting() else self.state.player

    def buttons(self) -> Sequence[Action]:
        """The legal actions that need no cell."""
        return [] if self.waiting() else [action for action in self.session.actions() if not action.cells]

    def preview(self, item: HandItem, pose: Pose) -> str:
        if not isinstance(action := item.legal.get(pose), Action):
            return self.session.objection(Action(item.do, item.move(pose).piece, pose.cells))
        return self._preview(action, "it")

    def _preview(self, action: Action, what: str) -> str:
        """Its points, and any cost beside the piece itself. It is tried on a view, which tells no secret."""
        player, rng = self.state.player, Rng("preview")
        with blame(self.game):
            after = self.state.view(player, rng)
            event = next(iter(after.apply(action, Dealer(rng))), Event(action.do))
            note, same_hand = after.note(player), after.hands[player] == self.state.hands[player]
            cost = f", leaving {note}" if same_hand and note and note != self.state.note(player) else ""
        return f"{action.do} {what} here{describe_points(event.score)}{cost}"

    def put(self, item: HandItem, pose: Pose) -> None:
        if not self.tick() and isinstance(action := item.legal[pose], Action):
            self.act(action)

    def summary(self) -> Sequence[PanelLine]:
        entries = []
        for seat, name in enumerate(self.names):
            moving = seat == self.state.player and not self.state.over
            note = self.session.note(seat)
            if self.game.seconds and seat in self.people:
                left = ceil(self.game.seconds - self.session.clocks[seat])
                note = f"{left // 60}:{left % 60:02} {note}"
            text = f"{'▶' if moving else ' '} {name:9} {note}"
            entries.append(PanelLine(text, f"{self.state.scores[seat]:,}", "loud" if moving else "plain"))
        return entries

    def history(self) -> Sequence[PanelLine]:
        """A run of equal lines, such as a player's hidden draws, is told once."""
        entries = (entry for event in self.session.events[-_HISTORY:] for entry in self._entries(event))
        runs = ((entry, len(list(run))) for entry, run in groupby(entries))
        return [
            entry
            if n == 1
            else PanelLine(f"{entry.text} ×{n}", entry.right and f"{entry.right} each", entry.tone)
            for entry, n in runs
        ]

    def _entries(self, event: Event) -> Iterator[PanelLine]:
        if event.player is None:
            yield PanelLine(f"── {event.do} {event.piece}", tone="quiet")
            return
        known = event.cells or self.game.open_hands or self.people in ([], [event.player])
        deed = "out of time" if event.do == "pass" and self.game.seconds else event.do
        why = reasons(event.score) if event.do in ("place", "settle") else []
        if event.do == "settle":
            deed = next(name for name, points in event.score.items() if points) if len(why) == 1 else "settle"
            why = why if len(why) > 1 else []
        elif event.do == "place":
            deed = event.piece
        elif known:
            deed = f"{deed} {event.piece}"
        yield PanelLine(f"{self.names[event.player]}: {deed}", f"{event.points:+,}" if event.points else "")
        yield from (PanelLine(f"    {part}", tone="quiet") for part in why)

    def saved(self) -> Mapping[str, Any]:
        return self.session.record().to_json()


def _variations(session: Session) -> str:
    """The options that are not at their defaults, which the game's own rules say nothing of."""
    settings = session.header.options
    changed = [
        f"{option.name}={str(settings[option.name]).lower()}"
        for option in session.game.options
        if settings[option.name] != option.default
    ]
    return f" This game is played with {listed(changed)}." if changed else ""


def _names(players: Sequence[str]) -> list[str]:
    alone = {PERSON: "You"}
    return [
        alone.get(name, name.title())
        if players.count(name) == 1
        else f"{'Player' if name == PERSON else name.title()} {seat}"
        for seat, name in enumerate(players, 1)
    ]
