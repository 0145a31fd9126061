"""Phrase tables for tests."""

import io
from pathlib import Path

from companion.games.bear.cards import Card
from companion.language.tables.draft import TableDraft
from companion.language.tables.validation import errors
from companion.storage.tables import read_bytes

PHRASES = {
    Card.BEAR: ("panda",),
    Card.BEER: ("pilsner",),
    Card.DEER: ("rudolph",),
    Card.EAR: ("cotton bud",),
    Card.TEAR: ("onion",),
}
ROWS = "".join(f"{card},{phrase}\n" for card, (phrase,) in PHRASES.items())
TOML = "[cards]\n" + "".join(f'{card} = "{phrase}"\n' for card, (phrase,) in PHRASES.items())


def phrases(**changes):
    """The usual phrases, with a phrase or a list of them for some cards."""
    changed = {
        Card(card): (given,) if isinstance(given, str) else tuple(given)
        for card, given in changes.items()
    }
    return PHRASES | changed


def draft(name="Ours", **changes):
    return TableDraft(name, tuple(Card), phrases(**changes))


def read(text, filename):
    return read_bytes(text if isinstance(text, bytes) else text.encode(), Path(filename)).draft


def error_messages(table):
    return [finding.message for finding in errors(table)]


def xlsx(hidden=(), **sheets):
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()
