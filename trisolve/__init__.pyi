from .api.batch import Written, generate_files, generate_many
from .api.generating import generate
from .api.puzzle import Puzzle, load, loads
from .api.solving import (
    check,
    count,
    deductions,
    explain,
    fingerprint,
    grade,
    hint,
    load_moves,
    solutions,
    solve,
)
from .base.deadline import Progress
from .base.errors import BadInput, GaveUp, PluginError, TrisolveError, Unsolvable
from .devkit.scaffold import new_plugin
from .loader.registry import load_plugin, plugins
from .model.deductions import Deduction
from .model.moves import Move
from .model.results import LEVELS, Count, Grade, Hint, Solution, Verdict
from .play.reading import load_records
from .play.records import Record
from .play.replaying import Replay, render_position, replay
from .play.simulating import Standing, simulate, standings
from .printing.books.book import Chapter, Printed
from .printing.books.booklet import booklet
from .printing.kits.kit import kit
from .printing.rendering import contact_sheet, render, render_step
from .printing.site import Published, site
from .terminal.playing import play_game, play_puzzle, resume

__version__: str

__all__ = [
    "LEVELS",
    "BadInput",
    "Chapter",
    "Count",
    "Deduction",
    "GaveUp",
    "Grade",
    "Hint",
    "Move",
    "PluginError",
    "Printed",
    "Progress",
    "Published",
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
    "deductions",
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
    "render_step",
    "replay",
    "resume",
    "simulate",
    "site",
    "solutions",
    "solve",
    "standings",
]
