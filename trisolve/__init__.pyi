from .batch import Written, generate_files, generate_many
from .errors import BadInput, GaveUp, PluginError, TrisolveError, Unsolvable
from .generating import generate
from .play.playing import play_game, play_puzzle, resume
from .play.records import Record, load_records
from .play.replaying import Replay, render_position, replay
from .play.simulating import Standing, simulate, standings
from .printing.book import Chapter, Printed
from .printing.booklet import booklet
from .printing.kit import kit
from .problems import Move
from .puzzle import Puzzle, load, loads
from .registry import load_plugin, plugins
from .rendering import contact_sheet, render
from .results import LEVELS, Count, Grade, Hint, Solution, Verdict
from .scaffold import new_plugin
from .solving import check, count, explain, fingerprint, grade, hint, load_moves, solutions, solve
from .watch import Progress

__version__: str

__all__ = [
    "LEVELS",
    "BadInput",
    "Chapter",
    "Count",
    "GaveUp",
    "Grade",
    "Hint",
    "Move",
    "PluginError",
    "Printed",
    "Progress",
    "Puzzle",
    "Record",
    "Replay",
    "Solution",
    "Standing",
    "TrisolveError",
    "Unsolvable",
    "Verdict",
    "Written",
    "__version__",
    "booklet",
    "check",
    "contact_sheet",
    "count",
    "explain",
    "fingerprint",
    "generate",
    "generate_files",
    "generate_many",
    "grade",
    "hint",
    "kit",
    "load",
    "load_moves",
    "load_plugin",
    "load_records",
    "loads",
    "new_plugin",
    "play_game",
    "play_puzzle",
    "plugins",
    "render",
    "render_position",
    "replay",
    "resume",
    "simulate",
    "solutions",
    "solve",
    "standings",
]
