import pickle

from trisolve.base.messages import Catalogue, msg, nmsg, paragraph, sentences_of, series, speaking, translate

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
