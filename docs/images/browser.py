"""Takes the picture of the playable page. It needs Playwright, and `chromium` on PATH."""

import json
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

import trisolve
from trisolve.draw.fonts import bundled_file
from trisolve.geometry.grid import middle_of
from trisolve.web.art import UNIT

HERE = Path(__file__).parent
WIDTH, HEIGHT, GAP, SCALE = 375, 760, 20, 1.5
FONTS = "".join(
    f"@font-face{{font-family:Inter;font-weight:{weight};src:url({bundled_file(bold).as_uri()})}}"
    for weight, bold in (("400", False), ("600 700", True))
)


def opened(browser: Browser, folder: Path, name: str, theme: str) -> Page:
    path = folder / f"{name.replace('/', '-')}.html"
    trisolve.render(HERE.parents[1] / "puzzles" / f"{name}.toml", path)
    size = {"width": WIDTH, "height": HEIGHT}
    page = browser.new_page(
        viewport=size, device_scale_factor=SCALE, color_scheme=theme, reduced_motion="reduce"
    )
    page.goto(path.as_uri())
    page.add_style_tag(content=FONTS)
    return page


def aim_a_card(page: Page) -> None:
    """Hold the answer's first card over its place."""
    data = json.loads(page.text_content("#data"))
    card, wanted, rows, cols = data["answer"][0]
    poses, now = data["pieces"][card]["poses"], 0
    page.click(f'[data-piece="{card}"]')
    if poses[wanted]["mirror"]:
        page.click("#flip")
        now = poses[0]["flipped"]
    for _ in range((wanted - now) % sum(pose["mirror"] == poses[now]["mirror"] for pose in poses)):
        page.click("#turn")
    x, y = middle_of([(row + rows, col + cols) for row, col in poses[wanted]["cells"]])
    a, e, f = page.eval_on_selector("#stage svg", "svg => [...'aef'].map(key => svg.getScreenCTM()[key])")
    page.mouse.move(a * x * UNIT + e, a * y * UNIT + f)


def hint_until(page: Page, condition: str) -> None:
    page.evaluate(f"() => {{ for (let n = 0; n < 500 && !({condition}); n++) hint.click(); }}")


def main() -> None:
    with TemporaryDirectory() as name, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        scenes = (("zen/medium-1", "light"), ("tiling/medium-1", "light"), ("hex/medium-1", "dark"))
        zen, tiling, hexagons = pages = [opened(browser, Path(name), *scene) for scene in scenes]
        aim_a_card(zen)
        hint_until(tiling, "moves.children.length > 1 && ways.children.length > 1")
        hint_until(hexagons, "moves.children.length > 3 && marks.children.length > 3 && ways.children.length")
        shots = [Image.open(BytesIO(page.screenshot())) for page in pages]
    (width, height), gap = shots[0].size, round(GAP * SCALE)
    picture, mask = (
        Image.new("RGBA", (len(shots) * (width + gap) - gap, height)),
        Image.new("L", (width, height)),
    )
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), gap, fill=255)
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (width + gap), 0), mask)
    picture.save(HERE / "browser.png", optimize=True)


if __name__ == "__main__":
    main()
