"""Runs what the manual shows, page by page, in a folder that holds only a copy of puzzles/."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import trisolve
from trisolve.cli import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if re.search("```(sh|python)", read(p))], ids=lambda p: p.name
)
def test_the_examples_run(page, cli):
    shutil.copytree(ROOT / "puzzles", "puzzles")
    names = {"__name__": "manual"}
    try:
        for language, body in BLOCK.findall(read(page)):
            if file := re.match(r"# (\S+\.(?:toml|py))(, continued)?\n", body):
                with Path(file[1]).open("a" if file[2] else "w", encoding="utf-8") as saved:
                    saved.write(body)
            elif language == "python":
                exec(compile(body, page.name, "exec"), names)
            elif language == "sh":
                for line in body.replace("\\\n", " ").splitlines():
                    program, *arguments = shlex.split(line, comments=True)
                    target = arguments[-1] if ">" in arguments else None
                    ran = cli(*arguments[: -2 if target else None])
                    assert (program, ran.code) == ("trisolve", 0), f"{line}\n{ran.err}"
                    if target:
                        Path(target).write_text(ran.out, encoding="utf-8")
    finally:
        trisolve.plugins.cache_clear()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", read(page))):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", read(path))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_tutorial_builds_the_example():
    blocks = [body for _, body in BLOCK.findall(read(ROOT / "docs/plugin-tutorial.md"))]
    built = "".join(body.partition("\n")[2] for body in blocks if body.startswith("# trisolve_sums.py"))
    assert built.split() == read(ROOT / "plugins/examples/trisolve-sums/trisolve_sums.py").split()


@pytest.mark.parametrize("module", ["trisolve", "trisolve.plugin", "trisolve.testing"])
def test_every_public_name_is_in_the_manual(module):
    code = " ".join(re.findall("`([^`\n]+)`", " ".join(map(read, PAGES))))
    assert set(pytest.importorskip(module).__all__) - set(re.findall(r"\w+", code)) == set()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_commands_help_has_an_example(cli, name):
    assert re.search(rf"Examples?:\n\s+trisolve {name}", cli(name, "--help").out)
