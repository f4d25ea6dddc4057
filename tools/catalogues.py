"""Bring the template and the bundled catalogues up to date with the messages in the source."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "trisolve" / "data" / "locale"
# One word for each thing: English, German, Spanish, French.
GLOSSARY = (
    ("puzzle", "Rätsel", "puzle", "casse-tête"),
    ("board", "Brett", "tablero", "plateau"),
    ("cell", "Feld", "casilla", "case"),
    ("edge, side", "Kante", "lado", "côté"),
    ("corner", "Ecke", "esquina", "coin"),
    ("row", "Reihe", "fila", "rangée"),
    ("line", "Linie", "línea", "ligne"),
    ("piece", "Teil", "pieza", "pièce"),
    ("tile (Tri-Ominos)", "Stein", "ficha", "tuile"),
    ("tile (Tri Puzzle)", "Plättchen", "ficha", "tuile"),
    ("stone", "Fels", "piedra", "pierre"),
    ("card", "Karte", "carta", "carte"),
    ("tray", "Vorrat", "bandeja", "réserve"),
    ("pool", "Pool", "pozo", "pioche"),
    ("stand", "Auslage", "expositor", "présentoir"),
    ("focus token", "Fokus-Chip", "disco de foco", "jeton focus"),
    ("coin", "Münze", "moneda", "écu"),
    ("move", "Zug", "jugada", "coup"),
    ("step", "Schritt", "paso", "étape"),
    ("way", "Möglichkeit", "opción", "possibilité, façon"),
    ("to clear", "abräumen", "eliminar", "effacer"),
    ("to turn", "drehen", "girar", "tourner"),
    ("to flip", "wenden", "voltear", "retourner"),
    ("to rub out", "radieren", "borrar", "gommer"),
    ("gap", "Lücke", "hueco", "vide"),
    ("hole", "Loch", "agujero", "trou"),
    ("wall", "Wand", "muro", "mur"),
    ("bond", "Verbindung", "enlace", "lien"),
    ("group", "Gruppe", "grupo", "groupe"),
    ("circle", "Kreis", "círculo", "cercle"),
    ("loop", "Schleife", "bucle", "boucle"),
    ("clue", "Hinweis", "pista", "indice"),
    ("hint", "Tipp", "ayuda", "aide"),
    ("dead end", "Sackgasse", "callejón sin salida", "impasse"),
    ("trial and error", "Probieren", "tanteo", "tâtonnement"),
)


def header(language: str, column: int, *style: str) -> list[str]:
    terms = (f"  {row[0]}: {row[column]}" for row in GLOSSARY)
    return [f"Trisolve in {language}. The translations are model-made and unreviewed.", *style, *terms]


HEADERS = {
    "template.pot": ["Trisolve's messages. Fill in the header's language and plural forms, and each msgstr."],
    "de.po": header(
        "German",
        1,
        'The reader is "du". Cells, lines, pieces and cards have no article, so they fit any case.',
        "Groups, corners, sides, clues and tiles have one: use them only as nominative or accusative.",
        "The {outcome} of a dead end starts with its verb; all other clauses are in the order of a main one.",
    ),
    "es.po": header(
        "Spanish",
        2,
        'The reader is "tú". Phrases bring their article. Cells and lines are feminine;',
        'put no "a" or "de" before any other phrase, and make no adjective agree with it.',
    ),
    "fr.po": header(
        "French",
        3,
        'The reader is "vous". A no-break space goes before : ; ! ? and inside guillemets.',
        'Phrases bring their article, so "à" and "de" go only before one cell or line, which is feminine.',
    ),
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
    comments = (f"# {line}" for line in HEADERS[name])
    lines = [*comments, 'msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields), "", ""]
    with path.open("wb") as file:
        file.write("\n".join(lines).encode())
        write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)


if __name__ == "__main__":
    for name in HEADERS:
        update(name)
