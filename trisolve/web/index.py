"""A site's first page."""

from collections.abc import Iterator, Sequence
from datetime import date

from trisolve.base.messages import current_catalogue, msg
from trisolve.model.results import LEVELS
from trisolve.web.document import document, level_badge, text
from trisolve.web.listings import Address, Listing, Section


def index_page(title: str, sections: Sequence[Section], addresses: Sequence[Address]) -> str:
    """`addresses` has one for each of the sections' listings in turn."""
    each = iter(addresses)
    chapters = [_chapter(s.title, [(listing, next(each)) for listing in s.listings]) for s in sections]
    daily = _daily(addresses[0].day) if addresses[0].day else ""
    body = f'<main>\n<h1 dir="auto">{text(title)}</h1>\n{daily}{"".join(chapters)}</main>\n'
    credit = msg("Made with Trisolve")
    return document(title, f"{body}<footer>{text(credit)}</footer>\n", ("site.css",), "site.js")


def long_date(day: date) -> str:
    from babel.dates import format_date

    return format_date(day, "long", locale=current_catalogue().locale)


def _daily(first: date) -> str:
    """The script shows what suits the reader's date, so that a series is published only once."""
    early = msg("The first puzzle comes on {date}.", date=long_date(first))
    late = msg("This series has ended. All its puzzles are below.")
    today, yesterday = msg("Today's puzzle"), msg("Yesterday's answer")
    return (
        f'<p id="early" hidden>{text(early)}</p>\n<p id="late" hidden>{text(late)}</p>\n<div id="daily">\n'
        f'<section id="today" hidden><h2>{text(today)}</h2></section>\n'
        f'<section id="yesterday" hidden><h2>{text(yesterday)}</h2></section>\n</div>\n'
    )


def _chapter(title: str, entries: Sequence[tuple[Listing, Address]]) -> str:
    heading = f'<h2 dir="auto">{text(title)}</h2>\n' if title else ""
    return f"<section{entries[0][1].dated}>\n{heading}{''.join(_levels(entries))}</section>\n"


def _levels(entries: Sequence[tuple[Listing, Address]]) -> Iterator[str]:
    for level in (*LEVELS, None):
        if own := [(listing, address) for listing, address in entries if listing.level == level]:
            heading = level_badge(level) if level else text(msg("No level"))
            items = "".join(_item(*entry) for entry in own)
            yield f"<div{own[0][1].dated}>\n<h3>{heading}</h3>\n<ul>\n{items}</ul>\n</div>\n"


def _item(listing: Listing, address: Address) -> str:
    answer = f' data-picture="{address.thumbnail}" data-answer="{address.answer}"' if address.day else ""
    day = f"<small>{text(long_date(address.day))}</small>" if address.day else ""
    solved = msg("Solved!")
    tick = f'<span class="tick" role="img" aria-label="{text(solved)}">✓</span>'
    return (
        f'<li{address.dated}{answer}><a href="{address.page}" data-name="{address.name}">'
        f'<img src="{address.thumbnail}" alt="" loading="lazy">'
        f"<bdi>{text(listing.name)}</bdi>{day}{tick}</a></li>\n"
    )
