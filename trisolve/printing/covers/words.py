"""The lettering of a cover. Sizes are in mm on a book six inches wide, and grow with the book."""

from collections.abc import Iterator

from trisolve.base.messages import translate
from trisolve.draw.blocks import Block, stack
from trisolve.draw.fonts import fit_text, text_width, wrap
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import INCH, Box, Item, Path, Text, rounded
from trisolve.draw.themes import WHITE
from trisolve.model.scene import Paint

FOLD_MARGIN = 0.0625 * INCH
_LEADING = 1.1  # of a title
_SPINE_TEXT = 8.0  # the largest
# Sizes of a blurb from the largest, each with the share of its room that it may take.
_BLURB_SIZES = (5.4, 0.55), (4.8, 0.6), (4.2, 1), (3.7, 1), (3.2, 1)


def large_title(title: str, room: Box, most: float, colour: str, letters: Lettering) -> Block:
    """As large as fits, centred in lines of even length, with no word broken unless it is very long."""
    font, least = letters.font, letters.theme.min_text
    longest = max((text_width(word, 1, True, font) for word in translate(title).split()), default=1)
    size = max(min(letters.size(most), 0.999 * room.width / longest), letters.size(most / 3))
    while size > least and len(wrap(title, room.width, size, True, font)) * _LEADING * size > room.height:
        size = max(least, 0.96 * size)
    lines, _ = fit_text(title, room.width, size, size, max(1, int(room.height / _LEADING / size)), True, font)
    for width in (share * room.width for share in (0.9, 0.8, 0.7, 0.6)):
        if width > longest * size and len(evened := wrap(title, width, size, True, font)) == len(lines):
            lines = evened
    model = Text(0, 0, "", size, colour, "middle", True, family=font.family if font else "")

    def fill(box: Box) -> Iterator[Item]:
        for number, line in enumerate(lines):
            yield model._replace(x=box.middle, y=box.y + size * (0.9 + _LEADING * number), text=line)

    return Block(0, size * (_LEADING * len(lines) + 0.1), fill)


def plate(text: str, width: float, size: float, ink: str, ground: str, letters: Lettering) -> Block:
    """A line or two, centred on a rounded patch of colour."""
    pad = 0.9 * letters.size(size)
    words = letters.title(text, width - 2 * pad, (size, 0.7 * size), 2, Paint(ink), "middle")
    if not words.height:
        return words

    def fill(box: Box) -> Iterator[Item]:
        lines = [line for line in words.fill(box.inset(top=0.33 * pad)) if isinstance(line, Text)]
        wide = max(text_width(line.text, line.size, True, letters.font) for line in lines) + 2 * pad
        patch = box._replace(x=box.middle - wide / 2, width=wide)
        yield Path(rounded(patch, min(box.height / 2, 1.1 * pad)), ground)
        yield from lines

    return Block(0, words.height + 0.7 * pad, fill)


def blurb_block(text: str, room: Box, letters: Lettering) -> Block:
    """Each line of the text is a paragraph. If even the smallest size is too large, the block won't fit."""
    letters = letters._replace(scale=max(1, room.width / 126) ** 0.7)
    paragraphs = [line for line in translate(text).splitlines() if line.strip()]
    for size, share in _BLURB_SIZES:
        blocks = [letters.paragraph(line, room.width, size, Paint(WHITE)) for line in paragraphs]
        words = stack(*(part for block in blocks for part in (letters.space(0.7 * size), block)))
        if words.height <= share * room.height:
            break
    return words


def spine_text(title: str, author: str, spine: Box, highlight: str, letters: Lettering) -> list[Text]:
    """The title and the author read downwards. What cannot fit between the folds is left out."""
    font = letters.font
    for name in (author, ""):
        ems = sum(text_width(words, 1, True, font) for words in (title, name)) + (2 if name else 0.1)
        size = min(spine.width - 2 * FOLD_MARGIN, spine.height / ems, _SPINE_TEXT)
        if size >= letters.theme.min_text:
            # Letters reach about 0.76 of their size above the baseline, and 0.22 below it.
            x, family = spine.middle - 0.27 * size, font.family if font else ""
            first = Text(x, spine.y, title, size, WHITE, bold=True, angle=90, family=family)
            last = first._replace(y=spine.bottom, text=name, anchor="end", colour=highlight)
            return [first, last] if name else [first]
    return []
