"""Bring the template and the bundled catalogues up to date with the messages in the source."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "trisolve" / "data" / "locale"
HEADERS = {
    "template.pot": "# Trisolve's messages. Fill in the header's language and plural forms, and each msgstr.",
    "de.po": "# Trisolve in German. The translations are model-made and unreviewed.",
    "es.po": "# Trisolve in Spanish. The translations are model-made and unreviewed.",
    "fr.po": "# Trisolve in French. The translations are model-made and unreviewed.",
}


def sources() -> list[Path]:
    return sorted([*ROOT.glob("trisolve/**/*.py"), *ROOT.glob("plugins/trisolve_*/**/*.py")])


def extracted() -> Catalog:
    """Every `msg` and `nmsg`, with the notes for translators above them."""
    template = Catalog()
    for path in sources():
        found = extract_from_file("python", path, {"msg": None, "nmsg": (1, 2)}, ["Translators:"])
        for _, key, comments, _ in found:
            template.add(key, locations=[(path.relative_to(ROOT).as_posix(), None)], auto_comments=comments)
    return template


def update(name: str) -> None:
    path, catalogue = FOLDER / name, extracted()
    language = path.stem if path.suffix == ".po" else ""
    if language:
        with path.open("rb") as file:
            old = read_po(file)
        for message in catalogue:
            if message.id and message.id in old and old[message.id].id == message.id:
                message.string = old[message.id].string
    # Babel's own header has dates and addresses, which would change at each run or stay blank.
    fields = (
        f"Language: {language}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: nplurals=2; plural=({'n > 1' if language == 'fr' else 'n != 1'});",
    )
    header = [HEADERS[name], 'msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields), "", ""]
    with path.open("wb") as file:
        file.write("\n".join(header).encode())
        write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)


if __name__ == "__main__":
    for name in HEADERS:
        update(name)
