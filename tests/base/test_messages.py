import pickle

from trisolve.base.messages import (
    Catalogue,
    first_that_fits,
    msg,
    nmsg,
    paragraph,
    sentences_of,
    series,
    speaking,
    translate,
)

FRENCH = Catalogue(
    "fr",
    {
        "{what} clear.": ["{what} : effacées."],
        "{n} line": ["{n} ligne", "{n} lignes"],
        "the top": ["le haut"],
    },
    "n > 1",
)


def lines(count):
    return nmsg("{n} line", "{n} lines", count)


def test_a_message_is_english_until_it_is_shown():
    message = paragraph(
        msg("{what} clear.", what=series([msg("the top"), lines(0), lines(1200)])), "Mine {x}."
    )
    assert message == "The top, 0 lines and 1,200 lines clear. Mine {x}."
    with speaking(FRENCH):
        assert translate(pickle.loads(pickle.dumps(message))) == (
            "Le haut, 0 ligne et 1\u202f200 lignes : effacées. Mine {x}."
        )
        assert translate("the top") == "the top"  # a user's own words
    assert type(translate(message)) is str


def test_a_paragraph_keeps_its_messages_apart():
    first = msg("One. Two.")
    assert sentences_of(paragraph(paragraph(first, ""), "Three. Four!")) == [first, "Three.", "Four!"]


def test_each_language_takes_the_first_wording_that_fits():
    message = first_that_fits(11, msg("{what} clear.", what="Rows"), lines(2), "A last resort, however long")
    assert message == "Rows clear."
    with speaking(FRENCH):
        assert translate(message) == "2 lignes"
        assert translate(first_that_fits(3, lines(2), lines(10))) == "10 lignes"


def test_a_fraction_is_written_as_the_language_does():
    message = msg("{short} or {long}", short=12.5, long=30.0)
    assert message == "12.5 or 30"
    with speaking(FRENCH):
        assert translate(message) == "12,5 or 30"
