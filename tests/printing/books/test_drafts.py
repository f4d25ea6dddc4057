from pathlib import Path

import pytest

from trisolve.api.generating import Order

BOOK = "booklet", "--generate", "tiling:kids:5", "--no-front-matter"


@pytest.fixture
def made(monkeypatch):
    """The seeds that are generated from. Ctrl-C comes in place of the fourth."""
    seeds, make = [], Order.make

    def counted(order, seed, progress=None):
        seeds.append(seed)
        if len(seeds) == 4:
            raise KeyboardInterrupt
        return make(order, seed, progress)

    monkeypatch.setattr(Order, "make", counted)
    return seeds


def test_a_stopped_book_carries_on(cli, made):
    command = *BOOK, "--save", "kept", "--json", "-o", "a.pdf"
    stopped = cli(*command)
    drafts = [file.name for file in Path("kept").glob("*.toml")]
    ran = cli(*command)
    assert stopped.code == 130 and f"from seed {ran.json['seed']}" in stopped.err and "again" in stopped.err
    assert drafts and not any(f"-{seed}.toml" in name for seed in made[4:] for name in drafts)
    names = sorted(file.name for file in Path("kept").iterdir())
    assert names == [*(f"000{number}-tiling.toml" for number in range(1, 6)), "book.toml"]
    assert cli(*BOOK, "--seed", ran.json["seed"], "-o", "b.pdf").code == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_a_stopped_book_that_is_not_saved_shows_its_seed(cli, made):
    assert "The seed was" in cli(*BOOK, "-o", "a.pdf").err
    assert not list(Path().iterdir())
