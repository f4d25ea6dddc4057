"""Writing the package of a new plugin."""

import re
from pathlib import Path
from string import Template

from trisolve.base.errors import BadInput, quoted
from trisolve.base.version import RELEASE
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_files
from trisolve.loader.registry import plugins

_TEMPLATES = Path(__file__).parent / "templates"


def new_plugin(name: str, out: FilePath = ".", *, game: bool = False, force: bool = False) -> Path:
    """Write the installable package `out/trisolve-NAME`, with a small working kind or game called `name`."""
    name = name.strip().lower()
    if not re.fullmatch("[a-z][a-z0-9]*([_-][a-z0-9]+)*", name) or len(name) > 40:
        raise BadInput(
            f"{quoted(name)} cannot be a name; use up to 40 letters, digits and hyphens, as in my-rules"
        )
    folder, module = Path(out) / f"trisolve-{name}", f"trisolve_{name.replace('-', '_')}"
    owners = plugins().owners
    if (name in owners or name in owners.values()) and not folder.is_dir():
        raise BadInput(f"the name {name!r} is taken by the plugin {owners.get(name, name)}; choose another")
    words, sort = re.split("[_-]", name), "game" if game else "kind"
    fields = {
        "name": name,
        "title": " ".join(words).title(),
        # The ending keeps it clear of Python's and the template's own names.
        "class_name": "".join(word.title() for word in words) + sort.title(),
        "module": module,
        "sort": sort,
        "release": RELEASE,
        "commands": "\n".join(first_commands(name, game)),
    }
    layout = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{module}.py": f"{sort}.py",
        f"tests/test_{module}.py": "test.py",
    }
    templates = {
        path: (_TEMPLATES / f"{source}.txt").read_text(encoding="utf-8") for path, source in layout.items()
    }
    save_files({folder / path: Template(text).substitute(fields) for path, text in templates.items()}, force)
    return folder


def first_commands(name: str, game: bool) -> list[str]:
    """What to try once the plugin is installed."""
    if game:
        return [f"trisolve simulate {name} --bots greedy,random", f"trisolve play {name}"]
    return [f"trisolve generate {name}", f"trisolve booklet --generate {name}:easy:6 -o {name}.pdf"]
