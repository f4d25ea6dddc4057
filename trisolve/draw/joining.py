"""Joining the parts of a long PDF. Made in one go, it would take about 0.5 MB of memory for each page."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, IndirectObject, NameObject, TextStringObject

from trisolve.draw.sheet import Bookmark

PAGE_LINK = "page:"  # the address of a link to a page that may be in another part, before its number


def joined(parts: Iterable[bytes], bookmarks: Iterable[Sequence[Bookmark]], plain: bool) -> bytes:
    """The first part gives the metadata and the language. There is a list of `bookmarks` for each page."""
    writer = PdfWriter()
    writer.metadata = None
    for part in parts:
        reader = PdfReader(BytesIO(part))
        if not writer.pages:
            writer.pdf_header = reader.pdf_header
            writer.root_object[NameObject("/Lang")] = TextStringObject(reader.root_object["/Lang"])
            if not plain:
                writer.metadata = reader.metadata
                writer.xmp_metadata = reader.xmp_metadata and reader.xmp_metadata.stream.get_data()
        for page in reader.pages:
            writer.add_page(page)
        writer.reset_translation(reader)
        reader.close()  # its objects form cycles, which would be freed much later
    _mend_links(writer)
    _add_outline(writer, bookmarks)
    saved = BytesIO()
    writer.write(saved)
    return saved.getvalue()


def _mend_links(writer: PdfWriter) -> None:
    pages = list(writer.pages)
    for page in pages:
        for reference in page.annotations or ():
            link = reference.get_object()
            if (address := link["/A"]["/URI"]).startswith(PAGE_LINK):
                target = pages[int(address.removeprefix(PAGE_LINK)) - 1].indirect_reference
                link[NameObject("/Dest")] = ArrayObject([target, NameObject("/Fit")])
                del link["/A"]


def _add_outline(writer: PdfWriter, bookmarks: Iterable[Sequence[Bookmark]]) -> None:
    above: list[IndirectObject] = []
    for page, marks in enumerate(bookmarks):
        for title, depth in marks:
            del above[depth - 1 :]
            parent = above[-1] if above else None
            above.append(writer.add_outline_item(title=title, page_number=page, parent=parent))
