"""How strong the bots are, how long `strong` thinks, and how fast games are played."""

import argparse
from time import process_time

from measure import TRISOLVE, process

import trisolve
from trisolve.model.options import settle
from trisolve.play.session import Session

SEED = 1
MATCHES = (  # the game, its options, the number of games, and the share that `strong` should win
    ("triominos", {}, 1000, "62%"),
    ("prism-duel", {}, 200, "78%"),
    ("grid-sprint", {}, 40, ""),
    ("my-first-triominos", {"level": 2}, 200, ""),
)


def strength(name: str, options: dict[str, object], games: int, jobs: int) -> str:
    """Half of the games are played from each seat, and who starts goes round within each half."""
    records = []
    for seat, bots in enumerate((["strong", "greedy"], ["greedy", "strong"])):
        for record in trisolve.simulate(name, bots, games // 2, seed=SEED + seat, options=options, jobs=jobs):
            winners = tuple(winner ^ seat for winner in record.winners)
            scores = record.scores[::-1] if seat else record.scores
            records.append(
                trisolve.Record(record.game, {}, ("strong", "greedy"), scores=scores, winners=winners)
            )
    strong, greedy = trisolve.standings(records)
    scores = f"{strong.mean_score:,.0f} to {greedy.mean_score:,.0f}"
    return f"{strong.share:.1%} | {strong.low:.1%} to {strong.high:.1%} | {scores}"


def thinking(name: str, options: dict[str, object], games: int) -> str:
    game, times = trisolve.plugins().game(name), []
    for seed in range(games):
        header = trisolve.Record(game, settle(name, game.options, options), ("strong",) * 2, seed=seed)
        session = Session(header).begin()
        while not session.state.over:
            start = process_time()
            action = session.choice()
            times += [process_time() - start] if len(session.actions()) > 1 else []
            session.act(action)
    return f"{1000 * sum(times) / len(times):.0f} | {1000 * max(times):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="play a twentieth of the games")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    share = 20 if arguments.quick else 1

    games = 1000 // share
    cost = process(TRISOLVE, "simulate", "triominos", "--bots", "greedy,greedy", "--games", games, "--json")
    print("| Tri-Ominos, greedy against greedy, with records | games a CPU second | peak MB |\n|---|---|---|")
    print(f"| {games:,} games, start-up included | {games / cost.cpu:.0f} | {cost.megabytes:.0f} |\n")

    print("| game | games | target | strong wins | 95% interval | mean scores | ms a move | slowest ms |")
    print("|---|---|---|---|---|---|---|---|")
    for name, options, count, target in MATCHES:
        games = max(2, count // share)
        won = strength(name, options, games, arguments.jobs)
        thought = thinking(name, options, 1 if arguments.quick else 3)
        print(f"| {name} | {games:,} | {target} | {won} | {thought} |", flush=True)


if __name__ == "__main__":
    main()
