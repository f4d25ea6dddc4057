"""Pieces of HTML that a puzzle's page and a site's index share."""

from html import escape

from trisolve.base.messages import current_catalogue, translate
from trisolve.base.text import printable
from trisolve.model.results import LEVEL_NAMES, LEVELS
from trisolve.web.bundle import asset, script

_ICON = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M8 1l8 14H0z' fill='%23c2410c'/%3E%3C/svg%3E"  # noqa: E501


def text(words: str) -> str:
    """A message in the current language, or a user's own words, as text in HTML or in an attribute."""
    return escape(printable(translate(words)))


def document(title: str, body: str, styles: tuple[str, ...], entry: str, state: str = "") -> str:
    """A whole page round the markup `body`, with its style sheets and script inside it."""
    language = escape(current_catalogue().locale.replace("_", "-"))
    attributes = f' data-state="{state}"' if state else ""
    return (
        f'<!doctype html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{text(title)}</title>\n<link rel="icon" href="{_ICON}">\n'
        f"<style>\n{''.join(map(asset, ('common.css', *styles)))}</style>\n</head>\n"
        f'<body{attributes}>\n{body}<script type="module">\n{script(entry)}</script>\n</body>\n</html>\n'
    )


def level_badge(level: str) -> str:
    """The level's name and five triangles, filled up to it, as on the printed page."""
    marks = "".join(
        f'<path class="{"reached" if rank <= LEVELS.index(level) else ""}" d="M{12 * rank + 1} 9l5-8 5 8z"/>'
        for rank in range(len(LEVELS))
    )
    picture = f'<svg viewBox="0 0 60 10" aria-hidden="true">{marks}</svg>'
    return f'<span class="level">{text(LEVEL_NAMES[level])}{picture}</span>'
