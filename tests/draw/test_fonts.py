from trisolve.base.messages import Catalogue, msg, speaking
from trisolve.draw.fonts import text_width, wrap


def test_wrapping_loses_nothing_and_fits():
    text = "Short words and " + "x" * 90 + " then more"
    lines = wrap(text, 40, 3)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 3) for line in lines) <= 40


def test_a_line_never_breaks_at_a_hard_space():
    assert wrap("le coup\u00a0: un", text_width("le coup ", 3), 3)[:2] == ["le", "coup\u00a0:"]


def test_a_message_is_measured_in_the_current_language():
    hint = msg("Hint")
    with speaking(Catalogue("de", {"Hint": ["Ein Hinweis"]})):
        assert text_width(hint, 3) == text_width("Ein Hinweis", 3)
        assert wrap(hint, 14, 3) == ["Ein", "Hinweis"]
    assert text_width(hint, 3) < text_width("Ein Hinweis", 3)
