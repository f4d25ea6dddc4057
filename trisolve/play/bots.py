"""The bots that play any game. Each is given only a view, never the game itself."""

from collections.abc import Callable, Sequence

from trisolve.base.rng import Rng
from trisolve.model.games import Action, Dealer, State, scored

Bot = Callable[[State, Sequence[Action], Rng], Action]

# The budget of the search, in units of one action weighed; playing an action out counts as several.
WORK = 4_000
_STEP = 8
_CANDIDATES = 8
_HORIZON = 60  # actions in one playout
_WIN = 2  # what a win is worth, in the largest lead that any playout gave


def random(view: State, actions: Sequence[Action], rng: Rng) -> Action:
    return rng.choice(actions)


def greedy(view: State, actions: Sequence[Action], rng: Rng) -> Action:
    """The most points now, with ties broken at random."""
    gains = [view.gain(action) for action in actions]
    most = max(gains)
    return rng.choice([action for action, gain in zip(actions, gains, strict=True) if gain == most])


def strong(view: State, actions: Sequence[Action], rng: Rng) -> Action:
    """The game's own advice or, without any, the action that does best when greedy bots play on from it."""
    return view.advise(rng) or _search(view, actions, rng)


BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "strong": strong}


def _search(view: State, actions: Sequence[Action], rng: Rng) -> Action:
    candidates = sorted(rng.shuffled(actions), key=view.gain, reverse=True)[:_CANDIDATES]
    # Shorten the playouts of a game with many actions, so that each candidate gets at least a few.
    horizon = max(1, min(_HORIZON, WORK // (3 * len(candidates) * (len(actions) + _STEP))))
    leads, wins = [0.0] * len(candidates), [0.0] * len(candidates)
    work, largest = len(actions), 1.0
    while work < WORK:
        world, luck = view.view(view.player, rng), rng.below(10**9)
        for number, action in enumerate(candidates):
            end, cost = _playout(world.copy(), action, horizon, Rng(luck))
            others = [score for seat, score in enumerate(end.scores) if seat != view.player]
            lead = end.scores[view.player] - max(others, default=0)
            winners = end.winners() if end.over else ()
            wins[number] += 1 / len(winners) if view.player in winners else 0
            leads[number] += lead
            work, largest = work + cost, max(largest, abs(lead))
    return candidates[max(range(len(candidates)), key=lambda n: leads[n] / largest + _WIN * wins[n])]


def _playout(state: State, action: Action, horizon: int, rng: Rng) -> tuple[State, int]:
    dealer, cost = Dealer(rng), _STEP
    list(scored(state, state.apply(action, dealer)))
    for _ in range(horizon):
        if state.over:
            break
        actions = state.actions()
        list(scored(state, state.apply(greedy(state, actions, rng), dealer)))
        cost += _STEP + len(actions)
    return state, cost
