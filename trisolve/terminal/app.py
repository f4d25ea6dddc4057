"""The two applications: one for a game, and one for a puzzle."""

import signal
from asyncio import get_running_loop
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread, current_thread, main_thread
from time import monotonic
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.timer import Timer

from trisolve.api.solving import hint
from trisolve.base.errors import GaveUp, TrisolveError
from trisolve.base.messages import translate
from trisolve.base.text import printable
from trisolve.geometry.grid import centre
from trisolve.model.games import Action
from trisolve.model.moves import Moves
from trisolve.model.results import Hint
from trisolve.play.names import same_piece
from trisolve.terminal.canvas import INK
from trisolve.terminal.game_view_model import GameViewModel
from trisolve.terminal.puzzle_view_model import PuzzleViewModel
from trisolve.terminal.table import TableApp, guarded
from trisolve.terminal.view_model import ViewModel

PACE = 0.8  # seconds for which a bot's piece is shown in place, so that people can follow its moves
HINT_SECONDS = 60
_GRACE = 0.25  # an Enter this soon after a bot has moved was meant to hurry it, and must not play a piece
_FREE_KEYS = "acdegijklmopstvwxyz"


class GameApp(TableApp):
    model: GameViewModel

    def __init__(self, model: GameViewModel, pace: float = PACE) -> None:
        super().__init__(model)
        self._pace = pace
        self._next_move: Timer | None = None
        self._ignore_enter_until = 0.0

    def on_mount(self) -> None:
        if self.model.game.seconds:
            self.set_interval(0.2, self.tick)

    @guarded
    def tick(self) -> None:
        if self.model.tick():
            self.redraw()
        else:
            self.show_summary()

    def redraw(self) -> None:
        super().redraw()
        self._await_bot(self._pace / 2)
        if not self.held and (
            laid := [event.cells for event in self.model.session.events[-1:] if event.cells]
        ):
            self.board.look_at(centre(laid[0][0]))

    def _await_bot(self, seconds: float) -> None:
        if self._next_move:
            self._next_move.stop()
        if self.model.bot_to_move:
            last = self.model.session.events[-1:]
            again = last and last[0].player == self.model.state.player
            self._next_move = self.set_timer(seconds / (3 if again else 1), self.nudge_bot)

    @guarded
    def nudge_bot(self) -> None:
        """Show the bot's piece in place, or else play it."""
        if not self.model.bot_to_move:  # Enter got in ahead of a timer that had already fired
            return
        if shown := self.model.announce():
            self.board.hold(shown)
            self.show_status()
            self._await_bot(self._pace)
            return
        self.model.carry_on()
        self.redraw()
        if not self.model.bot_to_move:
            self._ignore_enter_until = monotonic() + _GRACE

    @guarded
    def action_place(self) -> None:
        """Enter also ends a pause, hurries a bot, and does the only thing that can be done."""
        if monotonic() < self._ignore_enter_until:
            return
        buttons = self.model.buttons()
        if self.model.waiting():
            self.model.carry_on()
            self.redraw()
        elif len(buttons) == 1 and not any(item.legal for item in self.hand.items):
            self._press(buttons[0])
        else:
            super().action_place()

    def _buttons(self) -> dict[str, Action]:
        """Each under a letter of its own word, if one is free. Those with a piece go with that piece."""
        piece = same_piece(self.held[0].piece) if self.held else ""
        keyed: dict[str, Action] = {}
        for action in self.model.buttons():
            free = [key for key in action.do + _FREE_KEYS if key in _FREE_KEYS and key not in keyed]
            known = any(same_piece(item.piece) == same_piece(action.piece) for item in self.hand.items)
            if free and (not known or not action.piece or same_piece(action.piece) == piece):
                keyed[free[0]] = action
        return keyed

    def status(self) -> Text:
        text = Text()
        for key, action in self._buttons().items():
            look = Style(color=INK, bgcolor="#ffd166", bold=True, meta={"@click": f"app.button('{key}')"})
            text.append(printable(f" {key}: {action.do} {action.piece}").rstrip() + " ", look).append(" ")
        if text and not any(item.legal for item in self.hand.items):
            return text.append(
                "Nothing fits. Press Enter." if len(self.model.buttons()) == 1 else "Nothing fits."
            )
        return text + super().status()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) == 1 and event.key in _FREE_KEYS:
            self.action_button(event.key)

    @guarded
    def action_button(self, key: str) -> None:
        if action := self._buttons().get(key):
            self._press(action)

    def _press(self, action: Action) -> None:
        if not self.model.tick():
            self.model.act(action)
        self.redraw()


class PuzzleApp(TableApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "hint"),
        Binding("u,backspace", "undo", "undo"),
    ]
    model: PuzzleViewModel

    class Hinted(Message):
        def __init__(self, moves: Moves, answer: Hint | Exception) -> None:
            super().__init__()
            self.moves, self.answer = moves, answer

    class Listed(Message):
        def __init__(self, failure: Exception | None) -> None:
            super().__init__()
            self.failure = failure

    _asked: Moves | None = None  # the position that a hint is being sought for
    _listing = False  # a thread is reading the position, so it must not change

    def redraw(self) -> None:
        """A large board is shown at once, and its pieces when a thread has found where they fit."""
        if not self.model.slow:
            super().redraw()
            return
        self._listing = True
        self.show_position(())
        Thread(target=self._list, daemon=True).start()

    def status(self) -> Text:
        return Text("Finding where the pieces fit…", "bold") if self._listing else super().status()

    def _list(self) -> None:
        failure = None
        try:
            self.model.items()
        except Exception as error:
            failure = error
        self.post_message(self.Listed(failure))

    @guarded
    def on_puzzle_app_listed(self, message: Listed) -> None:
        if message.failure:
            raise message.failure
        self._listing = False
        super().redraw()

    @guarded
    def action_undo(self) -> None:
        if not self._listing:
            self.model.undo()
            self.redraw()

    def action_hint(self) -> None:
        if self._listing:
            return
        if self._asked is not self.model.moves:
            self._asked = self.model.moves
            # A daemon, since quitting must not wait for a long search.
            Thread(target=self._seek, args=(self.model.moves,), daemon=True).start()
        self.model.advice = "Looking for a hint…"
        self.show_history()

    def _seek(self, moves: Moves) -> None:
        def stop_if_stale(_: object) -> None:
            if self.model.moves is not moves or not self.is_running:
                raise GaveUp("the position changed")

        answer: Hint | Exception
        try:
            answer = hint(self.model.puzzle, moves, time_limit=HINT_SECONDS, progress=stop_if_stale)
        except Exception as error:
            answer = error
        self.post_message(self.Hinted(moves, answer))

    @guarded
    def on_puzzle_app_hinted(self, message: Hinted) -> None:
        answer = message.answer
        if message.moves is self._asked:
            self._asked = None
        if message.moves is not self.model.moves:
            return
        if isinstance(answer, TrisolveError):
            self.model.advice = f"No hint: {answer}."
        elif isinstance(answer, Exception):
            raise answer
        elif answer.mistake:
            self.model.advice = f"Move {answer.mistake} was a mistake. {translate(answer.reason)}"
        else:
            self.model.advice = f"Hint: {translate(answer.reason)}"
            for number, item in enumerate(self.hand.items):
                for pose in (pose for pose, move in item.legal.items() if move == answer.move):
                    self.take(number, pose)
        self.show_history()


def show(model: ViewModel) -> None:
    """Run the screen until the people leave it."""
    assert isinstance(model, GameViewModel | PuzzleViewModel)
    app = GameApp(model) if isinstance(model, GameViewModel) else PuzzleApp(model)
    with _leaving_on_signals(app):
        if failure := app.run():
            raise failure


@contextmanager
def _leaving_on_signals(app: TableApp) -> Iterator[None]:
    """A closed window quits like the key, so that the game is saved."""

    def leave(*_: object) -> None:
        # An idle event loop sleeps until it is woken, which only this call does from a signal handler.
        with suppress(RuntimeError):
            get_running_loop().call_soon_threadsafe(app.exit)

    names = ("SIGTERM", "SIGHUP") if current_thread() is main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = [signal.signal(number, leave) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
