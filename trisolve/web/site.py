"""The files of a static site: an index, and each puzzle's page, thumbnail and sheet to print."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from functools import partial
from hashlib import sha256
from pathlib import Path

from trisolve.api.rendering import page_of, solution_page_of
from trisolve.api.workers import in_order
from trisolve.base.deadline import Deadline, OnProgress, Progress
from trisolve.base.messages import Catalogue, current_catalogue, msg, speaking, translate
from trisolve.base.text import plural
from trisolve.base.values import days_from
from trisolve.draw.svg import plain_svg
from trisolve.files.reading import FilePath
from trisolve.files.writing import check_vacant, check_writable
from trisolve.loader.validate import screen_of
from trisolve.web.addresses import name_of
from trisolve.web.answers import work_out
from trisolve.web.art import picture
from trisolve.web.document import text
from trisolve.web.index import index_page
from trisolve.web.listings import INDEX, Address, Listing, Section
from trisolve.web.page import Surround, page_html

_FEWEST_PER_JOB = 16  # puzzles


def check_site(folder: FilePath, force: bool) -> None:
    """Refuse a folder that cannot take a site now, rather than after the long work."""
    check_writable(Path(folder), folder=True)
    _check_replaceable(Path(folder) / INDEX, force)


def jobs_for(puzzles: int, jobs: int) -> int:
    """How many of the `jobs` are worth starting."""
    return max(1, min(jobs, puzzles // _FEWEST_PER_JOB))


def site_files(
    sections: Sequence[Section],
    folder: FilePath,
    *,
    title: str,
    daily: date | str | None = None,
    jobs: int = 1,
    time_limit: float | None = None,
    force: bool = False,
    progress: OnProgress | None = None,
) -> dict[Path, str]:
    """A site in the current language, for `save_files` to write with `force`.

    A file in the way is refused here, unless an earlier build wrote it and nobody has edited it since.
    """
    listings = [listing for section in sections for listing in section.listings]
    days = [None] * len(listings) if daily is None else days_from(daily, len(listings))
    addresses = [Address(name_of(listing.puzzle), day) for listing, day in zip(listings, days, strict=True)]
    names = [
        name
        for address in addresses
        for name in (address.page, address.thumbnail, address.printable, address.answer)
    ]
    for name in (INDEX, *names):
        _check_replaceable(Path(folder) / name, force)
    files = {INDEX: index_page(title, sections, addresses)}
    deadline, made = Deadline(progress=progress), 0

    def report(_: Progress | None = None) -> None:
        deadline.tick(f"Made {made:,} of {plural(len(listings), 'page')}", made / len(listings))

    jobs = jobs_for(len(listings), jobs)
    work = partial(_files_of, current_catalogue(), time_limit, report if jobs == 1 else None)
    tasks = (
        partial(work, listing, _surround(listing, before, address, after), address)
        for listing, before, address, after in zip(
            listings, [None, *addresses], addresses, [*addresses[1:], None], strict=False
        )
    )
    with closing(in_order(tasks, jobs, waiting=report)) as results:
        for own in results:
            files |= own
            made += 1
            report()
    return {Path(folder) / name: content + _seal(content.encode()) for name, content in files.items()}


def _surround(listing: Listing, before: Address | None, own: Address, after: Address | None) -> Surround:
    # Translators: these are links to other pages of a site.
    previous = _link(msg("Previous"), before.page, ' rel="prev"') if before else ""
    following = _link(msg("Next"), after.page, f' rel="next"{after.dated}') if after else ""
    onward = _link(msg("Play another"), after.page, after.dated) if after else ""
    index = _link(msg("All puzzles"), INDEX)
    # A new tab prints at the right size, even when the page is in an iframe.
    sheet = _link(msg("Print"), own.printable, ' target="_blank"')
    return Surround(listing.name, listing.level, f"<nav>{previous}{index}{sheet}{following}</nav>", onward)


def _link(label: str, to: str, attributes: str = "") -> str:
    return f'<a{attributes} href="{to}">{text(label)}</a>'


def _files_of(
    catalogue: Catalogue,
    time_limit: float | None,
    progress: OnProgress | None,
    listing: Listing,
    surround: Surround,
    address: Address,
) -> dict[str, str]:
    """A worker's task."""
    with speaking(catalogue):
        # Being a copy, it also takes its cached problem with it when it goes.
        puzzle = replace(listing.puzzle, title=translate(listing.name))
        worked = work_out(puzzle, listing.moves, time_limit, progress)
        files = {
            address.page: page_html(puzzle, worked, surround),
            address.thumbnail: picture(screen_of(puzzle.kind, puzzle.data, ()).board.marks),
            address.printable: plain_svg(page_of(puzzle, "a4", "colour")),
        }
        if address.day:
            files[address.answer] = plain_svg(solution_page_of(puzzle, worked.answer, "a5", "colour"))
    return files


def _seal(content: bytes) -> str:
    """A last line by which a later build knows its own file, unedited. It suits both HTML and SVG."""
    return f"<!-- Trisolve {sha256(content).hexdigest()[:16]} -->\n"


def _check_replaceable(path: Path, force: bool) -> None:
    if force:
        return
    with suppress(OSError):
        content, length = path.read_bytes() if path.is_file() else b"", len(_seal(b""))
        if content[-length:] == _seal(content[:-length]).encode():
            return
    check_vacant(path)
