import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

import trisolve
from paths import ROOT
from printing.proofs import Proof, fonts, page_size, page_texts, proofs, puzzle, with_line
from trisolve import Chapter
from trisolve.api import batch
from trisolve.api.vouching import Vouched
from trisolve.printing.books import collect, entries
from trisolve.printing.books.binding import imposed
from trisolve.printing.books.book import Book
from trisolve.printing.books.design import Design

ZEN = [puzzle(f"zen-{name}") for name in ("four-cards", "stones", "crossing-lines")]
HEX = [puzzle(f"hex-{name}") for name in ("one-hexagon", "decoys", "junior-two-hexagons")]
LIBRARY = ROOT / "puzzles"
BARE = {"front_matter": False, "answers": "none"}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    out = tmp_path_factory.mktemp("book") / "book.pdf"
    chapters = [Chapter("Gems", ZEN), Chapter(puzzles=HEX, per_page=2)]
    words = {"title": "Зимние #треугольники", "author": "The <Maths> Club", "copyright": "© 2026\nAll ours"}
    return trisolve.booklet(chapters, out, hints=True, **words)


def test_a_book_has_all_its_parts(book):
    pages = page_texts(book.file)
    assert (book.pages, book.puzzles, book.seed) == (len(pages), 6, None)
    assert "Зимние #треугольники" in pages[0] and "The <Maths> Club" in pages[0]
    assert pages[1] == "© 2026 All ours"
    assert len(with_line(pages, "A worked example")) == 2
    assert all(str(number) in text.split()[-8:] for number, text in enumerate(pages[2:], 3))
    assert page_size(book.file) == (210, 297)
    assert fonts(book.file) == {"Inter-Bold": True, "Inter-Regular": True}


def test_every_page_reference_is_right(book):
    pages = page_texts(book.file)
    listed = re.findall(r"(How to play \D+|Gems|Hex Completion|Hints|Answers) (\d+)", pages[2])
    assert len(listed) == 6
    for title, page in listed:
        assert title in pages[int(page) - 1][:40]
    pattern = r"Puzzle (\d+) (\w+) .*?Hint on page (\d+) Answer on page (\d+)"
    found = [(page, *match) for page, text in enumerate(pages, 1) for match in re.findall(pattern, text)]
    assert [number for _, number, *_ in found] == list("123456")
    for (page, number, level, hint, answer), file in zip(found, ZEN + HEX, strict=True):
        assert level.lower() == trisolve.grade(file).difficulty
        assert f"Puzzle {number} page {page} " in pages[int(answer) - 1]
        assert f"Puzzle {number} Step on page" in pages[int(hint) - 1]


def test_a_screen_book_has_bookmarks_and_links(book):
    reader, pages = PdfReader(book.file), page_texts(book.file)
    marks = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline}
    assert reader.metadata.title == "Зимние #треугольники"
    assert {"Contents", "How to play Zen Mosaic", "Gems", "Hints", "Answers"} <= set(marks)
    assert all(title in pages[page][:40] for title, page in marks.items())
    links = [link.get_object()["/Dest"][0] for link in reader.pages[marks["Gems"]]["/Annots"]]
    assert [reader.get_page_number(link.get_object()) for link in links] == [marks["Hints"], marks["Answers"]]


@pytest.mark.parametrize("paper", ["a4", "a5", "letter", "6x9"])
def test_nothing_overlaps_or_is_cut_off(tmp_path, paper):
    long = replace(trisolve.load(ZEN[0]), title="A puzzle with a long name " * 3)
    chapters = [Chapter("A long chapter heading " * 5, [long, *HEX]), Chapter("", ZEN[1:], per_page=4)]
    words = {
        "title": "Long " * 60,
        "subtitle": "Longer " * 42,
        "author": "W" * 300,
        "copyright": "© us " * 400,
    }
    trisolve.booklet(chapters, tmp_path, paper=paper, hints=True, **words)
    for proof in proofs(tmp_path):
        proof.assert_tidy()


def test_a_page_takes_fewer_puzzles_rather_than_print_them_too_small(tmp_path):
    files = [LIBRARY / "hex" / f"hard-{number}.toml" for number in range(1, 6)]
    printed = trisolve.booklet(files, tmp_path / "a.pdf", per_page=6, **BARE)
    assert printed.pages > 1 and "their pages have fewer" in printed.warnings[-1]
    assert re.findall(r"Puzzle (\d)", " ".join(page_texts(printed.file))) == list("12345")


def test_kdp_follows_the_printers_rules(tmp_path):
    trisolve.booklet(ZEN + HEX, tmp_path / "book.pdf", profile="kdp", paper="6x9", author="Us")
    reader = PdfReader(tmp_path / "book.pdf", strict=True)
    assert len(reader.pages) == 24
    assert not (reader.outline or reader.metadata or reader.xmp_metadata)
    assert not re.search(rb"(?i)typst|xmpmeta|/Creator", (tmp_path / "book.pdf").read_bytes())
    assert not any("/Annots" in page or "/ExtGState" in page["/Resources"] for page in reader.pages)
    trisolve.booklet(ZEN + HEX, tmp_path / "pages", profile="kdp", paper="6x9")
    for number, proof in enumerate(proofs(tmp_path / "pages")[2:], 3):
        left, _, right, _ = proof.extent()
        inner, outer = (left, proof.width - right)[:: 1 if number % 2 else -1]
        assert inner > outer + 2 and inner > 0.375 * 25.4 and outer > 0.25 * 25.4
        assert min(float(text.get("font-size")) for text in proof.texts) >= 7 * 25.4 / 72
        assert min(float(path.get("stroke-width", 1)) for path in proof.paths) >= 0.75 * 25.4 / 72
        assert all(fill[1:3] == fill[5:7] for e in proof.paths if (fill := e.get("fill", "none")) != "none")


def test_the_gutter_grows_with_the_pages():
    def gutter(pages):
        return round((Design.of(Book(profile="kdp")).for_pages(pages).inner - 6) / 25.4, 3)

    assert list(map(gutter, (24, 150, 151, 300, 301, 501, 701))) == [
        0.375,
        0.375,
        0.5,
        0.5,
        0.625,
        0.75,
        0.875,
    ]


def test_a_thick_kdp_book_is_even_and_has_the_wider_gutter(tmp_path, monkeypatch):
    monkeypatch.setattr(collect, "known_fingerprint", id)  # so that one puzzle can fill it
    copies = [trisolve.load(puzzle("tiling-small")) for _ in range(151)]
    assert trisolve.booklet(copies, tmp_path, profile="kdp", paper="a5", **BARE).pages == 152
    assert Proof(tmp_path / "page-003.svg").extent()[0] == pytest.approx(0.5 * 25.4 + 6, abs=0.05)


def test_folded_pages_come_out_in_order(tmp_path):
    assert imposed(8) == [(8, 1), (2, 7), (6, 3), (4, 5)]
    printed = trisolve.booklet(ZEN, tmp_path / "pages", profile="fold", front_matter=False, hints=True)
    assert printed.pages == 4
    for proof, numbers in zip(proofs(printed.file), imposed(8), strict=True):
        proof.assert_tidy()
        feet = sorted((box[0], text) for text, box in proof.boxes if box[1] > 193 and text.isdigit())
        assert tuple(int(text) for _, text in feet) == numbers
        assert not any(142 < x < 155 for x, _ in proof.points)


@pytest.mark.parametrize(
    ("paper", "sheet"), [("a4", (297, 210)), ("a5", (297, 210)), ("letter", (279.4, 215.9))]
)
def test_a_folded_book_is_on_home_paper(tmp_path, paper, sheet):
    assert (
        page_size(trisolve.booklet(ZEN[1], tmp_path / "a.pdf", profile="fold", paper=paper, **BARE).file)
        == sheet
    )


def test_pitfall_answers_print_apart_from_the_puzzles(cli):
    for answers in ("none", "only"):
        assert (
            cli(
                "booklet",
                "--generate",
                "zen:kids:3",
                "--seed",
                4,
                "--answers",
                answers,
                "--save",
                answers,
                "-o",
                f"{answers}.pdf",
            ).code
            == 0
        )
    puzzles, key = (" ".join(page_texts(f"{name}.pdf")) for name in ("none", "only"))
    assert "Answer" not in puzzles and "Puzzle 3" in puzzles
    assert re.findall(r"Puzzle (\d)", key) == list("123") and "Move 1 Card" in key and "Stand" not in key
    assert Path("none/0003-zen.toml").read_bytes() == Path("only/0003-zen.toml").read_bytes()


def test_a_worksheet_stands_alone(tmp_path):
    trisolve.booklet(ZEN, tmp_path / "a.pdf", worksheet=True, per_page=2, **BARE)
    pages = page_texts(tmp_path / "a.pdf")
    assert len(pages) == 2
    assert all(
        page.startswith("Name Date") and "Clear every tile" in page and "vanish" in page for page in pages
    )


def test_rules_that_differ_reach_the_reader(tmp_path):
    plain = list(trisolve.generate_many("zen", "kids", count=4, seed=1))
    text = puzzle("zen-three-lines").read_text(encoding="utf-8")
    special = trisolve.loads(f'flip = false\ngoal = "score"\ntarget = 1010\n{text}')
    printed = trisolve.booklet([*plain, special], tmp_path / "a.pdf", answers="none")
    *others, last = page_texts(printed.file)
    assert "Score 1,010 points" in last and "never flipped" in last
    assert not with_line(others, "never flipped") and all("flipped" in page for page in others[-4:])
    assert not printed.warnings


def test_an_unsolvable_puzzle_stops_the_book(cli):
    ran = cli("booklet", ZEN[1], puzzle("zen-unsolvable"), "--json", "-o", "book.pdf")
    assert (ran.code, ran.json["status"]) == (1, "unsolvable") and "zen-unsolvable.toml" in ran.err
    assert not list(Path().iterdir())


def test_several_solutions_get_a_warning(cli):
    ran = cli("booklet", ZEN[1], puzzle("zen-two-solutions"), "--no-front-matter", "-o", "book.pdf")
    assert ran.code == 0 and ran.err.count("Warning") == 1
    assert "zen-two-solutions.toml: it has several solutions" in ran.err


def test_pitfall_a_time_out_is_not_called_unsolvable(cli, monkeypatch):
    ran = cli("booklet", ZEN[0], "--time-limit", 0, "--json", "-o", "book.pdf")
    assert (ran.code, ran.json["status"]) == (3, "unknown") and "--time-limit" in ran.err
    monkeypatch.setattr(entries, "grade", lambda puzzle, **_: trisolve.grade(puzzle, time_limit=0))
    printed = trisolve.booklet(ZEN[0], "book.pdf", **BARE)
    assert "without a level" in printed.warnings[0] and "proved to be the only one" in printed.warnings[1]
    assert not re.search("Kids|Easy|Medium|Hard|Expert", page_texts("book.pdf")[0])


def test_a_level_is_never_taken_from_an_edited_file(tmp_path):
    easy, kids = (trisolve.generate("zen", level, seed=1) for level in ("easy", "kids"))
    boastful = replace(kids, generated={**kids.generated, "level": "expert"})
    swapped = replace(trisolve.load(ZEN[0]), generated=kids.generated)
    trisolve.booklet([easy, boastful, swapped], tmp_path / "a.pdf", **BARE)
    levels = re.findall(r"Puzzle \d (\w+)", " ".join(page_texts(tmp_path / "a.pdf")))
    assert levels == ["Easy", "Kids", trisolve.grade(ZEN[0]).difficulty.capitalize()]


def test_sources_keep_their_order_and_folders_rise(cli):
    Path("winter").mkdir()
    for name, file in zip("abc", ZEN, strict=True):
        shutil.copy(file, f"winter/{name}.toml")
    ran = cli(
        "booklet",
        "--title",
        "winter",
        HEX[0],
        "--generate",
        "zen:kids:1",
        "winter",
        HEX[1],
        "--no-front-matter",
        "--save",
        "kept",
        "--json",
        "-o",
        "a.pdf",
    )
    assert (
        ran.json["puzzles"] == 6 and ran.json["pages"] == len(page_texts("a.pdf")) and ran.json["seed"] >= 0
    )
    kept = [trisolve.load(file) for file in sorted(Path("kept").glob("0*"))]
    assert [p.data for p in (kept[0], kept[5])] == [trisolve.load(file).data for file in HEX[:2]]
    assert kept[1].level == "kids"
    ratings = [trisolve.grade(p).rating for p in kept[2:5]]
    assert ratings == sorted(ratings) and ratings[0] < ratings[-1]


def test_pitfall_no_book_repeats_a_puzzle(tmp_path):
    def made(sources, name, **more):
        printed = trisolve.booklet(
            sources, tmp_path / f"{name}.pdf", seed=1, save=tmp_path / name, **BARE, **more
        )
        return printed, [trisolve.fingerprint(file) for file in sorted((tmp_path / name).glob("0*"))]

    batch = Chapter(generate="zen:kids:2")
    _, first = made([batch], "first")
    recoloured = trisolve.loads(ZEN[1].read_text(encoding="utf-8").replace("ruby", "topaz"), "twin")
    printed, second = made([batch, batch, tmp_path / "first", ZEN[1], recoloured], "second")
    assert len(set(second)) == len(second) == 7 and second[4:6] == first
    assert printed.warnings[1:] == [f"twin: left out, because it repeats {ZEN[1]}"]
    assert "book.toml: passed over" in printed.warnings[0]
    assert not set(made([batch], "third", exclude=tmp_path / "second")[1]) & set(second)


def test_the_same_seed_gives_the_same_bytes_whatever_the_jobs(cli):
    command = "booklet", "--generate", "tiling:kids:16", "--per-page", 6, "--seed", 9, "--no-front-matter"
    assert cli(*command, "-o", "one.pdf").code == cli(*command, "--jobs", 2, "-o", "two.pdf").code == 0
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()


def test_options_go_to_the_kinds_that_have_them(cli):
    orders = "--generate", "zen:kids:1", "--generate", "hex:kids:1", "--no-front-matter"
    assert cli("booklet", *orders, "--set", "flip=false", "--seed", 1, "-o", "a.pdf").code == 0
    assert "never flipped" in page_texts("a.pdf")[0]
    assert "did you mean 'flip'" in cli("booklet", *orders, "--set", "flipp=false", "-o", "b.pdf").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "book.docx"], "must end in .pdf"),
        (["-o", "taken.pdf"], "--force"),
        (["-o", "taken.pdf/book.pdf"], "part of the path is a file"),
        (["--save", "taken.pdf"], "it is a file"),
        (["--per-page", 3], "1, 2, 4 or 6"),
        (["--title", "雪"], "--font"),
        (["--generate", "zen:easy"], "KIND:LEVEL:COUNT"),
        (["--generate", "zen:esy:2"], "did you mean 'easy'"),
        (["--generate", "zen:easy:0"], "at least 1"),
        (["--generate", "zen:easy:5000"], "limit is 5,000"),
        (["--generate", "hex:kids:830", "--profile", "kdp"], "at most 780"),
        (["--generate", "hex:kids:580", "--profile", "kdp", "--paper", "letter"], "at most 590"),
        (["--paper", "60x90"], "inches unless"),
        (["--language", "xx"], "unknown language"),
        (["--accent", "reddish"], "not a colour"),
        (["--logo", "taken.pdf"], "picture"),
        (["--cover", "taken.pdf"], "--force"),
        (["--cover", "book.pdf"], "two of the outputs"),
        (["--cover", "cover.png"], "must end in .pdf"),
        (["--cover", "cover.pdf", "--profile", "fold"], "spine"),
        (["--cover", "cover.pdf", "--cover-image", "missing.png"], "missing.png"),
        (["--blurb", "Fun"], "--cover"),
        (["--url", "https://example.org"], "--site"),
        (["--site", "site", "--url", "ftp://example.org"], "http or https"),
        (["--site", "taken.pdf", "--url", "https://example.org"], "it is a file"),
        (["missing.toml"], "missing.toml"),
        (["empty"], "no puzzle files"),
        ([puzzle("hex-six-hexagons"), "--paper", "4x4"], "too small"),
    ],
)
def test_bad_input_is_refused_before_anything_is_generated(cli, monkeypatch, arguments, cause):
    monkeypatch.delattr(collect, "generate_many")
    Path("taken.pdf").write_bytes(b"mine")
    Path("empty").mkdir()
    ran = cli("booklet", "--generate", "zen:easy:2", "-o", "book.pdf", *arguments)
    assert ran.code == 2 and cause in ran.err
    assert Path("taken.pdf").read_bytes() == b"mine" and not Path("book.pdf").exists()


def test_puzzles_that_differ_only_in_colours_that_score_are_both_printed(tmp_path):
    text = (
        'format = 1\nkind = "zen"\ngoal = "score"\ntarget = 10\ndeck = ["T1 {}"]\nboard = """\n...\n.S.\n"""'
    )
    twins = [trisolve.loads(text.format(colour)) for colour in ("sapphire", "ruby")]
    assert trisolve.booklet(twins, tmp_path / "a.pdf", **BARE).puzzles == 2


def test_an_outline_with_no_empty_cell_is_not_printed(cli):
    Path("a.toml").write_text('format = 1\nkind = "tiling"\npieces = ["T4"]\nboard = """\n #\n###\n"""')
    assert cli("booklet", "a.toml", "-o", "a.pdf").code == 2


def test_a_recorded_answer_that_does_not_win_is_not_printed(monkeypatch):
    made = trisolve.generate("tiling", "kids", seed=1)
    monkeypatch.setattr(Vouched, "moves", ())
    assert trisolve.check(made, entries.examine(made, False, False, 30).moves).won


def test_a_shorter_book_leaves_no_old_pages_behind(tmp_path):
    trisolve.booklet(ZEN, tmp_path, **BARE)
    (tmp_path / "cover.svg").write_bytes(b"mine")
    with pytest.raises(trisolve.BadInput, match="--force"):
        trisolve.booklet(ZEN[:2], tmp_path, **BARE)
    trisolve.booklet(ZEN[:2], tmp_path, force=True, **BARE)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cover.svg", "page-001.svg", "page-002.svg"]


def test_how_to_play_has_the_whole_rules_and_nothing_of_one_puzzle(tmp_path):
    printed = trisolve.booklet([puzzle("hex-decoys"), puzzle("zen-crossing-lines")], tmp_path / "a.pdf")
    pages = page_texts(printed.file)
    hex_rules, zen_rules = (
        page.partition("A worked example")[0] for page in pages if "A worked example" in page
    )
    assert "left over" not in hex_rules
    assert all(words in zen_rules for words in ("Clear every tile", "vanish"))


def test_a_key_has_the_hints_that_were_asked_for_and_fills_its_page(tmp_path):
    chapter = Chapter(generate="zen:kids:4")
    trisolve.booklet(chapter, tmp_path, seed=5, answers="only", hints=True)
    *hints, answers = proofs(tmp_path)
    assert "Hints" in hints[0].words and len(hints[0].paths) > 40
    assert max(y for _, y in answers.points) > 0.75 * answers.height


@pytest.mark.parametrize("seed", [0, 1])
def test_finding_a_worked_example_does_not_make_the_books_puzzles_again(tmp_path, monkeypatch, seed):
    puzzles = list(trisolve.generate_many("hex", "kids", count=3, seed=seed))
    monkeypatch.setattr(type(puzzles[0].kind), "examples", None)
    made, make = [], batch._make
    monkeypatch.setattr(batch, "_make", lambda *task, **named: made.append(task) or make(*task, **named))
    trisolve.booklet(puzzles, tmp_path)
    assert len(made) == 1


def test_a_thick_book_that_builds_its_pictures_again_has_the_same_pages(tmp_path, monkeypatch):
    trisolve.booklet([ZEN[1], HEX[0]], tmp_path, front_matter=False)
    for module in ("job", "answers"):
        monkeypatch.setattr(f"trisolve.printing.books.{module}.MOST_KEPT", 1)
    assert trisolve.booklet([ZEN[1], HEX[0]], tmp_path, front_matter=False).pages == 3  # or it would clash


@pytest.mark.parametrize(
    ("files", "look"),
    [
        ("zen/easy-*", {"per_page": 6, "paper": "letter"}),
        ("hex/medium-*", {"per_page": 4, "paper": "letter"}),
        ("hex/hard-*", {"per_page": 2, "paper": "6x9", "profile": "kdp"}),
        ("hex/kids-*", {"per_page": 2, "paper": "6x9", "profile": "kdp"}),
    ],
)
def test_crowded_layouts_are_tidy(tmp_path, files, look):
    trisolve.booklet(sorted(LIBRARY.glob(f"{files}.toml")), tmp_path, **look)
    for proof in proofs(tmp_path):
        proof.assert_tidy()


def test_answers_grow_but_never_onto_another_page(tmp_path, monkeypatch):
    files = [LIBRARY / "tiling" / f"easy-{number}.toml" for number in (1, 2, 3)]
    trisolve.booklet(files, tmp_path / "grown", answers="only")
    monkeypatch.setattr("trisolve.printing.books.answers._ZOOMS", ())
    trisolve.booklet(files, tmp_path / "least", answers="only")
    [grown], [least] = proofs(tmp_path / "grown"), proofs(tmp_path / "least")
    assert max(y for _, y in grown.points) > 1.5 * max(y for _, y in least.points)


def test_without_a_title_page_the_first_page_has_the_title_and_author(tmp_path):
    printed = trisolve.booklet(ZEN[1], tmp_path / "a.pdf", title="Year 5", author="Ms Ng", **BARE)
    assert page_texts(printed.file)[0].startswith("Year 5 · Ms Ng")
