"""Reading pages back, as a printer's proof reader would."""

import re
from collections import UserDict
from functools import cache
from io import BytesIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

from pypdf import PdfReader

from trisolve.draw.fonts import text_width

PUZZLES = Path(__file__).parent / "puzzles"
SVG = "{http://www.w3.org/2000/svg}"
MM = 25.4 / 72


def puzzle(name):
    return PUZZLES / f"{name}.toml"


def page_texts(pdf):
    return list(_texts(Path(pdf).read_bytes()))


@cache
def _texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def page_size(pdf):
    [size] = {
        (round(p.mediabox.width * MM, 1), round(p.mediabox.height * MM, 1)) for p in PdfReader(pdf).pages
    }
    return size


def fonts(pdf):
    """Each font's name, and whether it is embedded."""
    found = {}
    for page in PdfReader(pdf).pages:
        for font in page["/Resources"].get("/Font", {}).values():
            descriptor = font.get_object()["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            found[descriptor["/FontName"].partition("+")[2]] = any("FontFile" in key for key in descriptor)
    return found


class Proof:
    """An SVG page: its words with their boxes, and the corners of its paths, in mm."""

    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg.read_bytes() if isinstance(svg, Path) else svg.encode())
        self.width, self.height = map(float, self.root.get("viewBox").split()[2:])
        self.texts = list(self.root.iter(f"{SVG}text"))
        self.paths = list(self.root.iter(f"{SVG}path"))
        self.words = " ".join(text.text or "" for text in self.texts)
        self.boxes = [
            (text.text, _box(text)) for text in self.texts if text.text and not text.get("transform")
        ]
        self.points = [point for path in self.paths for point in corners(path.get("d"))]

    def extent(self):
        xs, ys = zip(*self.points, *(c for _, box in self.boxes for c in (box[:2], box[2:])), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def assert_tidy(self, margin=6.3):
        if not self.points and not self.boxes:
            return
        left, top, right, bottom = self.extent()
        assert min(left, top, self.width - right, self.height - bottom) >= margin, self.words[:80]
        for (one, a), (other, b) in combinations(self.boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


def corners(data):
    return [(float(x), float(y)) for x, y in re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", data)]


def _box(text):
    x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
    width = text_width(text.text, size, text.get("font-weight") == "bold")
    x -= width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
    return x, y - 0.73 * size, x + width, y


def proofs(folder):
    return [Proof(page) for page in sorted(Path(folder).glob("*.svg"))]


def with_line(pages, pattern):
    """The numbers of the pages that have it."""
    return [number for number, text in enumerate(pages, 1) if re.search(pattern, text)]


class Shouted(UserDict):
    """The entries of a catalogue for any message at all: in capitals, and about 30% wider."""

    def get(self, key, default=None):
        def louder(match):
            return match[0] if match[0].startswith("{") else match[0].upper() + "Ë" * (len(match[0]) // 7)

        return [re.sub(r"\{\w+\}|[a-zA-Z]+", louder, key)]

    def __bool__(self):
        return True
