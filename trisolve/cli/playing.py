"""The commands for games."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.api.languages import in_language
from trisolve.base.errors import BadInput, about
from trisolve.base.rng import fresh_seed
from trisolve.base.text import plural
from trisolve.base.values import as_whole
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, say, say_json, show, typed, warn, write_json
from trisolve.files.reading import read_text
from trisolve.files.writing import check_vacant, check_writable, save_file
from trisolve.play.describe import describe_event, result
from trisolve.play.pictures import position_scene
from trisolve.play.reading import MAX_RECORD_BYTES
from trisolve.play.replaying import session_after


@click.command(
    epilog=flags.examples(
        "play triominos",
        "play prism-duel --players human,human,strong --first 2",
        "play puzzle.toml",
        "play puzzle.toml --browser",
        "play triominos-saved.json",
    )
)
@click.argument("what", metavar="GAME|FILE")
@click.option(
    "--players", metavar="A,B…", help="Each seat: human, random, greedy or strong. By default human,strong."
)
@click.option(
    "--first", type=click.IntRange(1), metavar="N", help="The seat that starts, if the rules allow a choice."
)
@flags.seed
@flags.options
@click.option(
    "--save", type=flags.PATH, metavar="FILE.json", help="Where quitting saves. By default NAME-saved.json."
)
@click.option("--browser", is_flag=True, help="Play a puzzle in your web browser.")
@flags.language
def play(what: str, save: Path | None, browser: bool, language: str | None, **setup: Any) -> None:
    """Play a game or a puzzle in the terminal, where quitting saves it, or a puzzle in a browser.

    GAME is one of those that `trisolve plugins` lists. FILE is a puzzle, or a saved game to resume.
    """
    given = {name: value for name, value in setup.items() if value not in (None, {})}
    path, registry = Path(what), trisolve.plugins()
    if what.lower() in registry.kinds and not os.path.isfile(what):  # noqa: PTH113
        raise BadInput(
            f"{what} is a kind of puzzle; make one with `trisolve generate {what}`, and play its file"
        )
    if browser:
        if given or save or what.lower() in registry.games or path.suffix.lower() == ".json":
            raise click.UsageError("--browser takes a puzzle file, and no option but --language.")
        say(f"The page is {trisolve.play_puzzle(path, browser=True, language=language)}")
        return
    click.get_current_context().with_resource(in_language(language))
    if what.lower() in registry.games or not (path.suffix or len(path.parts) > 1 or os.path.exists(what)):  # noqa: PTH110
        if "first" in given:
            seats = len(given.get("players", ",").split(","))
            given["first"] = as_whole("--first", given["first"], 1, seats) - 1
        saved = trisolve.play_game(what, save=save, **given)
    elif given:
        raise click.UsageError(
            "--players, --first, --seed and --set start a new game, so they go with no file."
        )
    elif read_text(path, MAX_RECORD_BYTES).lstrip().startswith("{") or path.suffix.lower() == ".json":
        saved = trisolve.resume(path, save=save)
    else:
        saved = trisolve.play_puzzle(path, save=save)
    if saved:
        say(f"Saved as {saved}. To open it again: trisolve play {typed(saved)}")


@click.command(
    epilog=flags.examples(
        "simulate triominos --bots strong,greedy --games 100",
        "simulate prism-duel --bots greedy,greedy,random --set streak=true --json",
    )
)
@click.argument("game")
@click.option(
    "--bots", required=True, metavar="A,B…", help="A bot for each player: random, greedy or strong."
)
@click.option("--games", type=int, default=1, metavar="N", help="Play this many games.")
@flags.seed
@flags.options
@flags.jobs
@click.option("--out", "-o", type=flags.PATH, metavar="FILE.json", help="Also save the records, for replay.")
@flags.force
@flags.as_json
def simulate(seed: int | None, out: Path | None, force: bool, as_json: bool, **match: Any) -> None:
    """Play bots against each other, and print their shares of the wins, or the records.

    GAME is one of those that `trisolve plugins` lists.
    """
    if out:
        check_writable(out, folder=False)
        if seed is None and not force:  # new games cannot match what is there
            check_vacant(out)
    seed = fresh_seed() if seed is None else seed
    kept: list[str] = []

    def write(text: str) -> None:
        if as_json:
            write_json(text)
        if out:
            kept.append(text)

    def listed(records: Iterable[trisolve.Record]) -> Iterator[trisolve.Record]:
        """Records are printed as they come, so that memory stays flat."""
        for number, record in enumerate(records):
            if as_json or out:
                opening = ", " if number else f'{{"seed": {seed}, "records": ['
                write(opening + json.dumps(record.to_json()))
            yield record

    with ProgressBar() as bar:
        table = trisolve.standings(listed(trisolve.simulate(seed=seed, progress=bar, **match)))
    write(f'], "standings": {json.dumps([row.to_json() for row in table])}}}\n')
    if not as_json:
        say(
            f"{plural(match['games'], 'game')} of {trisolve.plugins().game(match['game']).title}, seed {seed}"
        )
        say("player  bot          wins   share   95% interval   mean score")
        for seat, row in enumerate(table):
            interval = f"{row.low:.1%} to {row.high:.1%}"
            wins = f"{row.wins:,.1f}".removesuffix(".0")
            say(f"{seat:6}  {row.bot:8}{wins:>9}{row.share:8.1%}{interval:>17}{row.mean_score:11,.1f}")
    if out:
        save_file(out, "".join(kept), force)
        warn(f"Wrote {out}")


@click.command(
    epilog=flags.examples("replay games.json", "replay games.json --game 3 --after 40 -o position.svg")
)
@click.argument("file", type=flags.PATH, metavar="RECORD")
@click.option("--game", "number", type=click.IntRange(1), metavar="N", help="Only the Nth game in the file.")
@click.option("--after", type=click.IntRange(0), metavar="N", help="Show the position after the Nth event.")
@click.option("--events", is_flag=True, help="List the events, with each score broken down.")
@click.option(
    "-o", "--out", type=flags.PATH, metavar="OUT.svg", help="Draw the position; by default the last."
)
@flags.theme
@flags.paper
@flags.force
@flags.as_json
def replay(
    file: Path,
    number: int | None,
    after: int | None,
    events: bool,
    out: Path | None,
    as_json: bool,
    **look: Any,
) -> int:
    """Check games against the rules, and draw any position.

    RECORD holds one record, a saved game, or what `simulate --json` prints.
    """
    if as_json and after is not None and not out:
        raise click.UsageError("With --json, --after needs -o OUT.svg to draw the position in.")
    records = _chosen(file, number, only_one=bool(out or events or after is not None))
    with about(str(file)):
        number, verdict = _first_illegal(records)
    record = records[number]
    answer: dict[str, Any] = verdict.to_json() if len(records) == 1 or not verdict.legal else {"legal": True}
    answer |= {"games": len(records)} if verdict.legal else {"game": number}
    reached = len(verdict.events)  # an illegal record is drawn as far as it is legal
    drawn = reached if after is None else after if verdict.legal else min(after, reached)
    if out:
        trisolve.render_position(record, out, after=drawn, **look)
        answer["file"] = str(out)
    if as_json:
        say_json(answer | ({"events": list(map(describe_event, verdict.events))} if events else {}))
        return 0 if verdict.legal else 1
    for place, event in enumerate(verdict.events if events else (), 1):
        say(f"{place:4}. {describe_event(event)}")
    if out:
        say(f"Wrote {out}, the position after event {drawn:,}")
    elif after is not None:
        show(position_scene(session_after(record, drawn)))
    if not verdict.legal:
        say(f"{file}, game {number}: {verdict.reason}.")
    elif len(records) > 1:
        say(f"All {len(records):,} games follow the rules.")
    else:
        ending = result([f"player {seat}" for seat in verdict.winners]) if verdict.over else "it is not over"
        scores = ", ".join(map(str, verdict.scores))
        say(f"All {plural(reached, 'event')} follow the rules. The scores are {scores}, and {ending}.")
    return 0 if verdict.legal else 1


def _chosen(file: Path, number: int | None, only_one: bool) -> dict[int, trisolve.Record]:
    """The records to replay, by their place in the file."""
    records = dict(enumerate(trisolve.load_records(file), 1))
    if number:
        if number not in records:
            raise BadInput(f"{file}: there is no game {number:,}; it holds {plural(len(records), 'game')}")
        return {number: records[number]}
    if only_one and len(records) > 1:
        raise BadInput(f"{file}: it holds {len(records):,} games; choose one with --game N")
    return records


def _first_illegal(records: Mapping[int, trisolve.Record]) -> tuple[int, trisolve.Replay]:
    """The first game that breaks the rules, or else the last."""
    with ProgressBar() as bar:
        for done, (number, record) in enumerate(records.items()):
            bar(trisolve.Progress("Replaying", done / len(records)))
            with about(f"game {number}"):
                verdict = trisolve.replay(record)
            if not verdict.legal:
                return number, verdict
    return number, verdict
