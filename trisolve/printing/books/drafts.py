"""The new puzzles of an unfinished book, kept in its folder so that the same call can carry on."""

from contextlib import suppress
from pathlib import Path

from trisolve.api.generating import checked_seed
from trisolve.api.puzzle import Puzzle, load
from trisolve.base.errors import BadInput, PluginError
from trisolve.base.rng import fresh_seed
from trisolve.files.writing import save_file

DRAFT = "unfinished-*.toml"
_SEED_FILE = ".trisolve-book-seed"


class Drafts:
    """Without a `seed`, it takes that of the folder's unfinished book, or else draws one."""

    def __init__(self, folder: Path, seed: int | None) -> None:
        self.folder, self.files = folder, list[Path]()
        if seed is None:
            with suppress(OSError, ValueError):
                seed = checked_seed(int((folder / _SEED_FILE).read_text(encoding="utf-8")))
        self.seed = fresh_seed() if seed is None else seed

    def puzzles(self) -> list[Puzzle]:
        found = []
        for path in sorted(self.folder.glob(DRAFT)):
            with suppress(BadInput, PluginError):  # a damaged one is made again
                found.append(load(path))
        return found

    def keep(self, puzzle: Puzzle) -> None:
        if not self.files:
            save_file(self.folder / _SEED_FILE, str(self.seed), force=True)
        name = DRAFT.replace("*", f"{puzzle.kind.name}-{puzzle.level}-{puzzle.generated['seed']}")
        self.files.append(puzzle.save(self.folder / name, force=True))

    def remove(self) -> None:
        """For when the book is finished, and has its puzzles under their numbers."""
        for path in [self.folder / _SEED_FILE, *self.files]:
            with suppress(OSError):
                path.unlink()
