import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from xml.etree import ElementTree

import pytest

import trisolve
from paths import ROOT
from trisolve.web.addresses import address_of
from web.player import Player, serious_findings
from web.samples import load_example, sample, typed

FILES = [ROOT / f"puzzles/{name}.toml" for name in ("hex/easy-1", "tiling/kids-1", "hex/kids-1")]
EASY_HEX, TILING, KIDS_HEX = (address_of(trisolve.load(file)) for file in FILES)


def read(name):
    return Path("site", name).read_text(encoding="utf-8")


def contents():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


def test_a_site_is_ordered_by_chapter_and_level_and_its_links_lead_somewhere(cli):
    assert cli("site", *FILES, "--title", "<b>A & B", "-o", "site", "--json").json["puzzles"] == 3
    index = read("index.html")
    assert re.findall(r'<a href="(\w+\.html)"', index) == [KIDS_HEX, EASY_HEX, TILING]
    assert re.findall(r'<h[12] dir="auto">(.*?)</h', index) == [
        "&lt;b&gt;A &amp; B",
        "Hex Completion",
        "Polyiamond Tiling",
    ]
    assert f'rel="prev" href="{KIDS_HEX}"' in read(EASY_HEX) and f'rel="next" href="{TILING}"' in read(
        EASY_HEX
    )
    for page in Path("site").glob("*.html"):
        assert all(
            Path("site", to).exists() for to in re.findall(r'(?:src|href)="([\w/.]+)"', read(page.name))
        )
    pictures = list(Path("site").rglob("*.svg"))
    assert len(pictures) == 6 and all(
        ElementTree.parse(path).getroot().tag.endswith("svg") for path in pictures
    )


def test_building_again_keeps_old_pages_and_the_users_files(cli):
    cli("site", *FILES, "-o", "site")
    first = contents()
    assert cli("site", *FILES, "-o", "site").code == 0 and contents() == first
    assert cli("site", *FILES[:0:-1], "--title", "New", "-o", "site").code == 0
    assert "New" in read("index.html") and EASY_HEX not in read("index.html") and read(EASY_HEX)

    for name in ("index.html", TILING):
        Path("site", name).write_text(read(name).replace("<body", "<body id=mine"), encoding="utf-8")
        before, refused = contents(), cli("site", *FILES, "-o", "site")
        assert refused.code == 2 and name in refused.err and "--force" in refused.err and contents() == before
        assert cli("site", *FILES, "-o", "site", "--force").code == 0 and contents() == first


def test_new_puzzles_follow_the_seed_and_a_typed_one_is_graded(cli):
    replace(trisolve.load(FILES[1]), generated={}).save("typed.toml")
    arguments = "site", "typed.toml", "--generate", "hex:kids:2", "--jobs", 1, "--json", "-o"
    seed = cli(*arguments, "other").json["seed"]
    assert cli(*arguments, "site", "--seed", seed).json["puzzles"] == 3
    assert read("index.html") == Path("other/index.html").read_text(encoding="utf-8")
    assert read("index.html").count(">Kids<") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((), "no puzzles"), ((FILES[0], "--daily", "soon"), "YYYY-MM-DD"), (("missing.toml",), "missing.toml")],
)
def test_bad_input_writes_nothing(cli, arguments, cause):
    ran = cli("site", *arguments, "-o", "site")
    assert ran.code == 2 and cause in ran.err and not Path("site").exists()


def test_a_puzzle_with_no_solution_is_named(cli):
    typed('kind = "tiling"\npieces = ["D2", "D2"]\nboard = "triangle:2"').save("stuck.toml")
    ran = cli("site", FILES[1], "stuck.toml", "-o", "site")
    assert ran.code == 1 and "stuck.toml" in ran.err and not Path("site").exists()


def test_a_stopped_site_tells_its_seed(cli, monkeypatch):
    def stop(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("trisolve.printing.site.site_files", stop)
    assert re.search(
        r"The seed was \d+", cli("site", "--generate", "hex:kids:1", "--jobs", 1, "-o", "site").err
    )


def test_the_jobs_change_no_byte_even_with_a_plugin(cli, monkeypatch):
    load_example("shading")
    sample("shading easy").save("shading.toml")
    files = *FILES, "shading.toml"
    monkeypatch.setattr("trisolve.web.site._FEWEST_PER_JOB", 1)
    cli("site", *files, "--jobs", 1, "-o", "site")
    alone = contents()
    assert cli("site", *files, "--jobs", 2, "-o", "site").code == 0 and contents() == alone


def test_the_index_ticks_what_is_solved_and_a_page_plays_in_an_iframe(tab, tmp_path):
    trisolve.site(FILES, tmp_path)
    page = tab
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="Puzzle 1").click()
    Player(page).hints()
    page.get_by_role("link", name="All puzzles").click()
    page.wait_for_selector("a.solved")
    assert [link.get_attribute("href") for link in page.locator("a.solved").all()] == [KIDS_HEX]
    assert serious_findings(page) == []

    (tmp_path / "blog.html").write_text(f'<iframe src="{TILING}" width="340" height="720"></iframe>')
    page.goto((tmp_path / "blog.html").as_uri())
    frame = page.frames[1]
    assert frame.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [340, 720]
    Player(frame).hints()
    assert frame.get_attribute("body", "data-state") == "solved"


def test_a_daily_index_shows_todays_puzzle_and_yesterdays_answer(own_tab, tmp_path):
    trisolve.site(FILES, tmp_path, daily="2027-02-28")
    page = own_tab

    def on(time):
        page.clock.set_fixed_time(datetime.fromisoformat(time))
        page.goto((tmp_path / "index.html").as_uri())
        return [link.get_attribute("href") for link in page.locator("li a:visible").all()]

    assert on("2027-02-27T12:00+13:00") == [] and "February 28, 2027" in page.inner_text("#early")
    assert on("2027-02-28T12:00+13:00") == [EASY_HEX] and not page.is_visible("#early")
    assert set(on("2027-03-01T00:30+13:00")) == {EASY_HEX, TILING}
    assert page.get_attribute("#today a", "href") == TILING
    answer = page.get_attribute("#yesterday img", "src")
    assert EASY_HEX.removesuffix(".html") in answer and "Solution" in (tmp_path / answer).read_text("utf-8")
    assert not page.is_visible("#early") and not page.is_visible("#late")
    page.click("#today a")
    assert page.is_visible("[rel=prev]") and not page.is_visible("[rel=next]")
    assert (
        len(on("2027-03-09T12:00+13:00")) == 3 and page.is_visible("#late") and not page.is_visible("#today")
    )
