"""The turn loop: one game in progress, with its events so far."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from trisolve.base.errors import GaveUp
from trisolve.base.rng import Rng
from trisolve.base.text import listed
from trisolve.loader.registry import blame, fault_of
from trisolve.loader.validate import validated
from trisolve.model.games import Action, Dealer, Event, State, scored
from trisolve.model.scene import Figure
from trisolve.play.bots import BOTS
from trisolve.play.records import Record

TIME_UP = Action("pass")
MAX_EVENTS = 200_000


class Session:
    """Chance depends only on the seed and the number of events, so quitting changes no luck."""

    def __init__(self, header: Record) -> None:
        self.header, self.game, self.players = header, header.game, header.players
        self.events: list[Event] = []
        self.clocks = list(header.clocks or [0.0] * len(header.players))
        with blame(self.game):
            self.state = self.game.start(header.setup)
        if not isinstance(self.state, State):
            raise fault_of(self.game, "start() must return a State")

    def begin(self) -> "Session":
        with blame(self.game):
            self.events += scored(self.state, self.state.begin(Dealer(self._rng("deal"))))
        return self

    def actions(self) -> Sequence[Action]:
        with blame(self.game):
            actions = validated(self.game, "actions()", self.state.actions(), Sequence[Action], depth=1)
        if not actions:
            raise fault_of(self.game, "actions() is empty, but the game is not over; offer a pass")
        return actions

    def board(self, player: int) -> Figure:
        with blame(self.game):
            return validated(self.game, "board()", self.state.board(player), Figure)

    def note(self, player: int) -> str:
        with blame(self.game):
            return validated(self.game, "note()", self.state.note(player), str)

    def act(self, action: Action, on_event: Callable[[Event], None] | None = None) -> None:
        """Carry out a legal action. `on_event` is called while the state is as each event leaves it."""
        events, scores, over = [], list(self.state.scores), self.state.over
        try:
            with blame(self.game):
                for event in scored(self.state, self.state.apply(action, Dealer(self._rng("deal")))):
                    events.append(event)
                    if on_event:
                        on_event(event)
            if not events:
                raise fault_of(self.game, f"apply() must yield an event for the action {action.do}")
        except BaseException:
            # The record is still saved, and with half a move in its result it could not be resumed.
            self.state.scores, self.state.over = scores, over
            raise
        self.events += events

    def choice(self) -> Action:
        """What the bot whose turn it is chooses."""
        actions = self.actions()
        if len(actions) == 1:
            return actions[0]
        player, rng = self.state.player, self._rng("bot")
        with blame(self.game):
            action = BOTS[self.players[player]](self.state.view(player, rng), actions, rng)
        if action not in actions:
            raise fault_of(self.game, f"advise() chose {action}, which is not among the actions")
        return action

    def finish(self) -> Record:
        """Let the bots play to the end."""
        while not self.state.over:
            if len(self.events) > MAX_EVENTS:
                raise GaveUp(f"a game of {self.game.name} had not ended after {MAX_EVENTS:,} events")
            self.act(self.choice())
        return self.record()

    def objection(self, action: Action) -> str:
        """Why an illegal action is illegal."""
        words = list(dict.fromkeys(legal.do for legal in self.actions()))
        with blame(self.game):
            reason = validated(self.game, "objection()", self.state.objection(action), str | None)
        general = (
            "the rules don't allow it there" if action.do in words else f"only {listed(words)} can be done"
        )
        return reason or general

    def record(self) -> Record:
        with blame(self.game):
            winners = tuple(sorted(self.state.winners())) if self.state.over else ()
        clocks = tuple(self.clocks) if any(self.clocks) else ()
        scores = tuple(self.state.scores)
        return replace(self.header, events=tuple(self.events), scores=scores, winners=winners, clocks=clocks)

    def _rng(self, purpose: str) -> Rng:
        return Rng(self.header.seed, purpose, len(self.events))
