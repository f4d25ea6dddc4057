"""A puzzle, and the file that holds it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from trisolve.base.errors import BadInput
from trisolve.base.messages import msg
from trisolve.base.text import digest
from trisolve.base.version import FORMAT
from trisolve.draw.page import Heading, puzzle_page
from trisolve.draw.svg import to_svg
from trisolve.draw.text import scene_text
from trisolve.files.reading import FilePath, decode, read_text
from trisolve.files.table import Table, read_table, repaired
from trisolve.files.writing import save_file, to_toml
from trisolve.loader.registry import blame, plugins
from trisolve.loader.validate import problem_of, rules_of, scene_of, storyboard_of
from trisolve.model.kinds import Kind
from trisolve.model.moves import Moves
from trisolve.model.problems import Problem
from trisolve.model.results import LEVELS
from trisolve.model.scene import Figure, Scene


@dataclass(frozen=True, repr=False)
class Puzzle:
    """One puzzle of any kind. `data` is the kind's own, and `generated` is the file's `[generated]` table."""

    kind: Kind[Any]
    data: Any
    title: str = ""
    generated: Mapping[str, Any] = field(default_factory=dict)
    source: str = field(default="puzzle", compare=False)
    _repairs: Sequence[tuple["Puzzle", BadInput]] = field(default=(), compare=False)
    """What the file says without the slips in its drawing, and the error that names them."""

    @cached_property
    def problem(self) -> Problem:
        return problem_of(self.kind, self.data)

    @property
    def level(self) -> str | None:
        """The level that the file says it was generated at. `grade` works the level out."""
        level = str(self.generated.get("level", "")).lower()
        return level if level in LEVELS else None

    @cached_property
    def rules(self) -> str:
        return rules_of(self.kind, self.data)

    def scene(self, moves: Moves = ()) -> Scene:
        return scene_of(self.kind, self.data, moves) if moves else self._printed

    @cached_property
    def _printed(self) -> Scene:
        return scene_of(self.kind, self.data, ())

    def storyboard(self, moves: Moves) -> Sequence[Figure]:
        return storyboard_of(self.kind, self.data, moves)

    def heading(self) -> Heading:
        """The words on its page."""
        seed = self.generated.get("seed")
        footer = self.kind.title
        if isinstance(seed, int) and 0 <= seed < 10**30:
            # One seed gives other puzzles on other boards, so the code tells them apart.
            code = digest(Puzzle(self.kind, self.data).to_toml())[:5]
            footer = msg("{kind} · seed {seed} · {code}", kind=footer, seed=str(seed), code=code)
        return Heading(self.title.strip() or self.kind.title, self.level, self.rules, footer)

    def to_toml(self) -> str:
        """The text of its file."""
        with blame(self.kind):
            head = {"format": FORMAT, "kind": self.kind.name, "title": self.title or None}
            body = to_toml({**head, **self.kind.write(self.data)})
        return body + to_toml({"generated": self.generated})

    def save(self, path: FilePath, *, force: bool = False) -> Path:
        return save_file(path, self.to_toml(), force)

    def __repr__(self) -> str:
        return (
            f"<{' '.join(filter(None, (self.level, self.kind.name)))} puzzle {self.title or self.source!r}>"
        )

    def __str__(self) -> str:
        return scene_text(self.scene())

    def __reduce__(self) -> tuple[Any, ...]:
        return loads, (self.to_toml(), self.source)

    def _repr_svg_(self) -> str:
        return to_svg(puzzle_page(self.heading(), self.scene(), "a5")).partition("\n")[2]


def load(path: FilePath) -> Puzzle:
    """Read a puzzle file. Raises `BadInput`, with the file and the cause, if anything is wrong with it."""
    return _read(read_table(path))


def loads(text: str, source: str = "puzzle") -> Puzzle:
    """Read a puzzle from the text of a file. Errors call it `source`."""
    return _read(Table.parse(decode(text.encode(errors="replace"), source), source))


def puzzle_files(folder: FilePath, *, deep: bool = False) -> list[Path]:
    """A folder's puzzle files, by name. TOML files with no `kind`, such as a book's, are passed over."""
    if not Path(folder).is_dir():
        raise BadInput(f"{folder}: there is no such folder")
    paths = sorted(Path(folder).glob("**/*" if deep else "*"))
    return [
        path
        for path in paths
        if path.suffix.lower() == ".toml" and not path.name.startswith(".") and _holds_puzzle(path)
    ]


def check_format(table: Table, newest: int) -> int:
    """A stored file's `format`, if this release can read it."""
    version = table.whole("format", low=1)
    if version > newest:
        raise table.error("format", f"format {version} is newer than this release reads; upgrade Trisolve")
    return version


def _holds_puzzle(path: Path) -> bool:
    """Most files start as `generate` writes them, and need not be parsed to tell."""
    text = read_text(path)
    return text.startswith(f"format = {FORMAT}\nkind = ") or _is_puzzle(Table.parse(text, str(path)))


def _is_puzzle(table: Table) -> bool:
    return table.has("kind") or table.has("board")


def _read(table: Table) -> Puzzle:
    if "chapter" in map(str.lower, table.names()) and not _is_puzzle(table):
        raise table.error("", "this describes a book, not a puzzle; give it to `trisolve booklet`")
    check_format(table, FORMAT)
    with table.about("kind"):
        kind = plugins().kind(table.text("kind"))
    title, generated = table.text("title", ""), table.value("generated", {})
    if not isinstance(generated, Mapping):
        raise table.error("generated", "generated must be a table")
    try:
        with table.about(""), blame(kind):
            data = kind.read(table)
    except BadInput as fault:
        raise next((slip for _, slip in _repairs(kind, table)), fault) from None
    table.finish()
    record = {key.lower(): value for key, value in generated.items()}
    for key in table.left_out():
        if key in record:  # it was added at the end of the file
            raise table.error(key, f"{key} has no effect inside [generated]; move it above that line")
    return Puzzle(kind, data, title, record, table.source, _repairs(kind, table))


def _repairs(kind: Kind[Any], table: Table) -> list[tuple[Puzzle, BadInput]]:
    found = []
    for other, slip in repaired(table):
        with suppress(BadInput), blame(kind):
            found.append((Puzzle(kind, kind.read(other)), slip))
    return found
