"""Working out which game a record is of, when it names none."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product

from trisolve.base.errors import BadInput
from trisolve.loader.registry import plugins
from trisolve.model.games import Game
from trisolve.play.records import Record, other_values
from trisolve.play.referee import Illegal, resumed

_SETUPS = 64  # tried for each game


def recognised(read_as: Callable[[Game, Mapping[str, object]], Record]) -> Record:
    """The record, read as the first game and options whose rules it follows."""
    closest, reach = "", 1
    for game in plugins().games.values():
        for options in islice(_setups(game), _SETUPS):
            try:
                resumed(record := read_as(game, options))
            except BadInput:
                continue
            except Illegal as fault:
                if (event := fault.event or len(record.events) + 1) > reach:
                    closest, reach = f". It is most like {game.name}, where {fault}", event
            else:
                return record
    # An option that was not tried may make it legal, so this is no proof of a fault.
    raise BadInput(f"it follows the usual rules of no game; add the keys 'game' and 'options'{closest}")


def _setups(game: Game) -> Iterator[Mapping[str, object]]:
    """The defaults come first."""
    for values in product(*((option.default, *other_values(option)) for option in game.options)):
        yield {option.name: value for option, value in zip(game.options, values, strict=True)}
