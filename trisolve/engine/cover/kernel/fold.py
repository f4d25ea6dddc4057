"""Breaking symmetry, and counting each family of solutions once.

While the chosen options are symmetric, a choice that has been tried rules out its images for those
after it. That never rules out the member of a family that comes first in the tree, which stands for all.
"""

from trisolve.engine.cover.kernel.bits import compiled, inlined, lowest, past
from trisolve.engine.cover.kernel.frames import Frame
from trisolve.engine.cover.kernel.tables import Tables, Words


@inlined
def image_of(t: Tables, symmetry: int, option: int) -> int:
    return t.images[symmetry * t.options + option]


@inlined
def keeping(t: Tables, symmetries: int, option: int) -> int:
    """Those of a bitset of symmetries that leave the option where it is."""
    kept = 0
    while symmetries:
        if image_of(t, lowest(symmetries), option) == option:
            kept |= symmetries & -symmetries
        symmetries &= symmetries - 1
    return kept


@inlined
def _flag_images(t: Tables, symmetries: int, option: int, flag: int) -> None:
    t.flags[option] = flag
    while symmetries:
        t.flags[image_of(t, lowest(symmetries), option)] = flag
        symmetries &= symmetries - 1


@compiled
def drop_images(t: Tables, symmetries: int, choices: Words, count: int) -> int:
    """Drop the choices that are images of earlier ones, and say how many are left."""
    kept = 0
    for at in range(count):
        if not t.flags[choices[at]]:
            choices[kept] = choices[at]
            _flag_images(t, symmetries, choices[kept], 1)
            kept += 1
    for at in range(kept):
        _flag_images(t, symmetries, choices[at], 0)
    return kept


@compiled
def strike_images(t: Tables, frame: Frame, live: Words, symmetries: int, option: int) -> None:
    _flag_images(t, symmetries, option, 1)
    for word in range(frame.width):
        bits = live[word]
        while bits:
            if t.flags[frame.options[64 * word + lowest(bits)]]:
                live[word] &= ~(bits & -bits)
            bits &= bits - 1
    _flag_images(t, symmetries, option, 0)


@inlined
def weight(t: Tables, moves: int) -> int:
    """How many solutions the chosen one stands for: none, unless it comes before all its images."""
    images, same = 1, 1
    for symmetry in range(t.symmetries):
        image = past(t.images, symmetry * t.options)
        if symmetry < t.exact or _in_stock(t, image, moves):
            order = _compare(t, image, moves)
            if order < 0:
                return 0
            images += 1
            same += order == 0
    return images // same


@inlined
def _compare(t: Tables, image: Words, moves: int) -> int:
    """Negative if the image comes first in the tree: where the two part, it takes an earlier choice."""
    for depth in range(moves):
        for move in range(moves):
            option = image[t.chosen[move]]
            if _has(t, option, t.item[depth]):
                if option != t.chosen[depth]:
                    first_cells = t.entries[t.row[option]] - t.entries[t.row[t.chosen[depth]]]
                    return first_cells or option - t.chosen[depth]
                break
    return 0


@inlined
def _has(t: Tables, option: int, item: int) -> bool:
    found = False
    for entry in range(t.row[option], t.row[option + 1]):
        found |= t.entries[entry] == item
    return found


@inlined
def _in_stock(t: Tables, image: Words, moves: int) -> bool:
    for piece in range(t.pieces):
        t.spent[piece] = 0
    for move in range(moves):
        option = image[t.chosen[move]]
        if option < 0:
            return False
        piece = t.piece[option]
        if piece >= 0:
            t.spent[piece] += 1
            if t.spent[piece] > t.stock[piece]:
                return False
    enough = True
    for piece in range(t.pieces):
        enough &= t.spent[piece] + t.spare[piece] >= t.stock[piece]
    return enough
