"""Generate, solve, grade and print puzzles on the triangular grid.

The public names are those listed here, in `trisolve.plugin` and in `trisolve.testing`.
"""

from trisolve.batch import Written, generate_files, generate_many
from trisolve.errors import BadInput, GaveUp, PluginError, TrisolveError, Unsolvable
from trisolve.generating import generate
from trisolve.play.playing import play_game, play_puzzle, resume
from trisolve.play.records import Record, load_records
from trisolve.play.replaying import Replay, render_position, replay
from trisolve.play.simulating import Standing, simulate, standings
from trisolve.printing.book import Chapter, Printed
from trisolve.printing.booklet import booklet
from trisolve.printing.kit import kit
from trisolve.problems import Move
from trisolve.puzzle import Puzzle, load, loads
from trisolve.registry import load_plugin, plugins
from trisolve.release import RELEASE as __version__  # noqa: N811
from trisolve.rendering import contact_sheet, render
from trisolve.results import LEVELS, Count, Grade, Hint, Solution, Verdict
from trisolve.scaffold import new_plugin
from trisolve.solving import check, count, explain, fingerprint, grade, hint, load_moves, solutions, solve
from trisolve.watch import Progress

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
