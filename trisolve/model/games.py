"""What a plugin implements to add a game.

action  what a player chooses to do
event   what then happens, as a record shows it; one action may cause several
pool    the pieces still to be dealt, which have no order: chance comes only from the dealer
view    a copy of a state that holds nothing which one player cannot know
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from trisolve.base.rng import Rng
from trisolve.geometry.grid import Cell
from trisolve.model.kinds import RuleSet
from trisolve.model.kits import Kit
from trisolve.model.options import Settings
from trisolve.model.scene import Figure


class Action(NamedTuple):
    """A word such as `place` or `draw`, with a piece and its sorted cells where they apply."""

    do: str
    piece: str = ""
    cells: tuple[Cell, ...] = ()


@dataclass(slots=True)
class Event:
    """One entry of a record. `score` breaks the player's points down: `{"corners": 7, "bridge": 40}`."""

    do: str
    player: int | None = None
    piece: str = ""
    cells: tuple[Cell, ...] = ()
    score: Mapping[str, int] = field(default_factory=dict)
    hands: Sequence[Sequence[str]] = ()
    pieces: Sequence[str] = ()

    def __post_init__(self) -> None:
        # The state goes on changing the lists that it passed in.
        self.hands, self.pieces = tuple(map(tuple, self.hands)), tuple(self.pieces)

    @property
    def points(self) -> int:
        return sum(self.score.values())


class Setup(NamedTuple):
    """How many play, who starts where the rules leave that open, and each option's value."""

    players: int
    first: int
    options: Settings


class Dealer:
    """The only source of chance. When a record is replayed, the dealer reads from the record instead."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng

    def take(self, pool: list[str], count: int = 1) -> list[str]:
        """Take up to `count` pieces out of the pool. The next event must show them, in this order."""
        return [pool.pop(self.rng.below(len(pool))) for _ in range(min(count, len(pool)))]


class State(ABC):
    """A game in progress. The host adds each event's points to `scores` as the event is yielded."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.player = setup.first
        self.over = False
        self.scores = [0] * setup.players
        self.hands: list[list[str]] = [[] for _ in range(setup.players)]
        self.pool: list[str] = []

    @abstractmethod
    def begin(self, dealer: Dealer) -> Iterable[Event]:
        """Deal, and do whatever else comes before the first action."""

    @abstractmethod
    def actions(self) -> Sequence[Action]:
        """What `player` may do: at least one thing, always in the same order."""

    @abstractmethod
    def apply(self, action: Action, dealer: Dealer) -> Iterable[Event]:
        """Carry out a legal action. Yield its own event first, and then set `player` or `over`."""

    @abstractmethod
    def board(self, player: int) -> Figure:
        """The board that this player plays on."""

    def winners(self) -> list[int]:
        """Who won, once the game is over."""
        return leaders(self.scores)

    def hand(self, player: int) -> Sequence[str]:
        """The pieces that this player chooses from."""
        return self.hands[player]

    def picture(self, piece: str) -> Figure | None:
        """How a piece looks in a hand. With None, the host draws it plainly."""
        return None

    def note(self, player: int) -> str:
        """A few words to show beside the player's score, such as `2 tokens`."""
        return ""

    def objection(self, action: Action) -> str | None:
        """Why an illegal action is illegal."""
        return None

    def gain(self, action: Action) -> float:
        """The points that a legal action earns at once. Override it only to make the bots faster."""
        after = self.copy()
        return next(iter(after.apply(action, Dealer(Rng("gain"))))).points

    def advise(self, rng: Rng) -> Action | None:
        """The choice of the bot `strong`, called on a view. With None, the host's own search chooses."""
        return None

    def view(self, player: int, rng: Rng) -> Self:
        """A copy in which the pool and the other hands are mixed and dealt afresh."""
        view = self.copy()
        others = [hand for seat, hand in enumerate(view.hands) if seat != player]
        view.pool = sorted(view.pool + [piece for hand in others for piece in hand])
        dealer = Dealer(rng)
        for hand in others:
            hand[:] = dealer.take(view.pool, len(hand))
        return view

    def copy(self) -> Self:
        """A state that can change without changing this one. Tuples and frozen sets are shared."""
        twin = copy(self)
        twin.__dict__ = _copied(self.__dict__)
        return twin


class Game(RuleSet, ABC):
    """The rules of a game."""

    players: range = range(2, 5)
    rules: str = ""
    """How to play, in a few lines for the help screen."""
    words: Sequence[str] = ()
    """Each `do` that its events use, so that a misspelt record can be told from an illegal one."""
    open_hands: bool = False
    """Whether players may see each other's hands."""
    seconds: float | None = None
    """The time that each person has in all. When it is up, the host applies the action `pass`."""

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """A new game, before the deal. Raise `BadInput` if the setup cannot be played."""

    def kit(self, options: Settings) -> Kit | None:
        """What to print and cut out to play on a table, if there is such a thing."""
        return None


def leaders(results: Sequence[Any]) -> list[int]:
    """The players with the highest result. Tuples give tie-breaks."""
    best = max(results)
    return [player for player, result in enumerate(results) if result == best]


def scored(state: State, events: Iterable[Event]) -> Iterator[Event]:
    """Pass the events on, adding each one's points to the scores before the state carries on."""
    for event in events:
        if event.player is not None:
            state.scores[event.player] += event.points
        yield event


_SHARED = (str, int, tuple, frozenset, float, type(None), Game)
_PLAIN = frozenset(_SHARED) | {bool, Setup}


def _copied(value: Any) -> Any:
    """Like `deepcopy`, which is too slow for bots on the plain lists and dicts that most states are."""
    if type(value) is list:
        return [item if type(item) in _PLAIN else _copied(item) for item in value]
    if type(value) is dict:
        return {key: item if type(item) in _PLAIN else _copied(item) for key, item in value.items()}
    if type(value) is set:
        return set(value)
    return value if isinstance(value, _SHARED) else deepcopy(value)
