from functools import cache

import pytest

import trisolve
from printing.proofs import Proof, corners, puzzle
from trisolve.api.solving import answer
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import Text, paper_size
from trisolve.draw.svg import plain_svg
from trisolve.printing.cards.sheets import Challenge, card_sheets, check_card_room

A4 = paper_size("a4")
LETTERS = Lettering.on(A4[0], "colour")


@cache
def deck(count, name="tiling-small"):
    one = trisolve.load(puzzle(name))
    return [Challenge(100 + number, one, "easy", answer(one)) for number in range(count)]


def numbers(sheet):
    return {i.text: (i.x, i.y) for i in sheet.items if isinstance(i, Text) and len(i.text) == 3}


@pytest.mark.parametrize(("paper", "per_page"), [("a4", 6), ("letter", 4), ("a5", 2), ("297x210mm", 6)])
def test_each_answer_is_exactly_behind_its_card(paper, per_page):
    size = paper_size(paper)
    sheets = card_sheets(deck(per_page + 1), size, LETTERS, per_page)
    assert [len(numbers(sheet)) for sheet in sheets] == [per_page, per_page, 1, 1]
    for front, back in (sheets[:2], sheets[2:]):
        cuts = sorted({x for x, _ in corners(front.items[-1].data)[: 4 * 2 : 4]})
        width, inset = cuts[1] - cuts[0], min(x for x, _ in numbers(front).values()) - cuts[0]
        for number, (x, y) in numbers(front).items():
            assert numbers(back)[number] == pytest.approx(
                (size[0] - (x - inset + width) + inset, y), abs=0.02
            )
        Proof(plain_svg(front)).assert_tidy(margin=4)


def test_a_card_is_nearly_wordless():
    for sheet in card_sheets(deck(2) + deck(1, "hex-one-hexagon"), A4, LETTERS):
        assert not [
            word for word in Proof(plain_svg(sheet)).words.split() if word.isalpha() and len(word) > 1
        ]


def test_large_puzzles_get_larger_cards_or_are_refused():
    assert len(card_sheets(deck(4), A4, LETTERS, backs=False)) == 1
    large = trisolve.loads('format = 1\nkind = "hex"\nboard = "hexagon:3"')
    assert len(card_sheets([*deck(3), Challenge(4, large, None, ())], A4, LETTERS, backs=False)) > 1
    with pytest.raises(trisolve.BadInput, match="smaller --per-page"):
        check_card_room(large, A4, LETTERS, 6)
