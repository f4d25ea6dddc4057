"""Someone at the page, with a mouse, a finger or a keyboard."""

import gzip
import json
import re
from base64 import b64decode

import pytest

from paths import ROOT
from trisolve.geometry.grid import centre, middle_of
from trisolve.model.scene import Figure, Ground, bounds
from trisolve.web.art import UNIT

_ON_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.querySelector("#stage svg").getScreenCTM());
    return [at.x, at.y];
}"""
_HINTS = """most => {
    const said = [];
    while (document.body.dataset.state === "playing" && said.length < most) {
        document.getElementById("hint").click();
        said.push(document.querySelector("[role=status]").textContent);
    }
    return said;
}"""
_STORE = """items => {
    localStorage.clear();
    Object.assign(localStorage, items);
    Storage.prototype.setItem = () => {};
}"""


def leave_in_storage(page, items):
    """The next page finds only these, since this one can no longer store its game as it closes."""
    page.evaluate(_STORE, items)


def data_in(html):
    return _unpacked(re.search(r'type="application/json">(.*?)</script>', html)[1])


def _unpacked(text):
    data = json.loads(text)
    return json.loads(gzip.decompress(b64decode(data))) if isinstance(data, str) else data


def serious_findings(page):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        pytest.skip("axe-core is not installed; run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=axe)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
    return [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]


class Player:
    def __init__(self, page):
        self.page = page
        page.wait_for_selector("#game:not([inert])")
        self.data = _unpacked(page.text_content("#data"))
        self._poses = [piece["start"] for piece in self.data["pieces"]]

    @property
    def state(self):
        return self.page.get_attribute("body", "data-state")

    @property
    def status(self):
        return self.page.get_by_role("status").text_content()

    def press(self, name):
        """Click a button, and read what the page says."""
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.status

    def saved(self, **game):
        """A game as the page would store it."""
        return json.dumps({"format": 1, "stamps": self.data["stamps"]} | game)

    def reload_with(self, saved):
        leave_in_storage(self.page, {f"trisolve:{self.data['name']}": saved})
        self.page.reload()

    def hints(self, most=2_000):
        return self.page.evaluate(_HINTS, most)

    def layer(self, name):
        return self.page.inner_html(f"#{name}")

    def on_screen(self, xy):
        return self.page.evaluate(_ON_SCREEN, [UNIT * length for length in xy])

    def click(self, xy, **how):
        self.page.mouse.click(*self.on_screen(xy), **how)

    def slot(self, piece):
        return self.page.locator(f'[data-piece="{piece}"]')

    def orient(self, move):
        """Flip and turn the piece in hand until it lies as in the move."""
        piece, wanted, *_ = move
        poses, now = self.data["pieces"][piece]["poses"], self._poses[piece]
        if poses[now]["mirror"] != poses[wanted]["mirror"]:
            self.page.keyboard.press("f")
            now = poses[now]["flipped"]
        for _ in range((wanted - now) % sum(pose["mirror"] == poses[now]["mirror"] for pose in poses)):
            self.page.keyboard.press("r")
        self._poses[piece] = wanted

    def cells(self, move):
        piece, pose, rows, cols = move
        return [(row + rows, col + cols) for row, col in self.data["pieces"][piece]["poses"][pose]["cells"]]

    def drag(self, move):
        box, mouse = self.slot(move[0]).bounding_box(), self.page.mouse
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 12, y + 12)
        self.orient(move)
        mouse.move(*self.on_screen(middle_of(self.cells(move))))
        mouse.up()

    def tap(self, move):
        self.slot(move[0]).tap()
        self.orient(move)
        x, y = middle_of(self.cells(move))
        # The middle of a bent piece may lie off its cells.
        cx, cy = min(map(centre, self.cells(move)), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
        self.page.touchscreen.tap(*self.on_screen((cx + (x - cx) / 4, cy + (y - cy) / 4)))

    def ghost(self):
        """The top left of the outline that shows where the piece in hand would land, in cell edges."""
        path = self.page.get_attribute("#hand .ghost + .ring", "d")
        numbers = [float(number) / UNIT for number in re.findall(r"-?[\d.]+", path)]
        return min(numbers[::2]), min(numbers[1::2])

    def key_in(self, move):
        self.slot(move[0]).focus()
        self.page.keyboard.press("Enter")
        self.orient(move)
        left, top, *_ = bounds(Figure([Ground(self.cells(move))]))
        for _ in range(30):
            x, y = self.ghost()
            if abs(y - top) > 0.1:
                self.page.keyboard.press("ArrowDown" if y < top else "ArrowUp")
            elif abs(x - left) > 0.1:
                self.page.keyboard.press("ArrowRight" if x < left else "ArrowLeft")
            else:
                break
        self.page.keyboard.press("Enter")
