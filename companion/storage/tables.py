"""Finding and reading phrase tables: the shipped ones, the players' own, and any file."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from companion import folders
from companion.errors import CompanionError
from companion.language.phrase_table import PhraseTable
from companion.language.tables.csv_format import read_csv
from companion.language.tables.draft import Draft, illegible, one_line, quoted
from companion.language.tables.rules import errors, finished
from companion.language.tables.toml_format import looks_like_toml, read_toml
from companion.language.words import squashed
from companion.storage.text_files import decode

DEFAULT_TABLE = "classic"
LARGEST_FILE = 1_000_000

_EXPORT = "Save or export it as CSV, and use that file."
_OTHER_FORMATS = {
    b"PK\x03\x04": f"an Excel, Numbers or other office file (.xlsx, .numbers, .ods). {_EXPORT}",
    b"\xd0\xcf\x11\xe0": f"an older Excel or Word file (.xls, .doc). {_EXPORT}",
    b"%PDF": "a PDF. Export the spreadsheet as CSV instead.",
    b"{\\rtf": "rich text. Save it as plain text (in TextEdit: Format, Make Plain Text).",
    b"<!doctype html": "a web page. Download the spreadsheet as CSV instead.",
    b"<html": "a web page. Download the spreadsheet as CSV instead.",
    b"<?xml": f"XML. {_EXPORT}",
}


@dataclass(frozen=True)
class StoredTable:
    path: Path
    text: str
    draft: Draft

    @property
    def key(self) -> str:
        return self.path.stem

    @property
    def shipped(self) -> bool:
        return self.path.resolve().parent == folders.shipped("phrases").resolve()

    @property
    def is_toml(self) -> bool:
        return _is_toml(self.path, self.text)

    @property
    def playable(self) -> bool:
        return not errors(self.draft)

    @property
    def revision(self) -> str:
        """Differs whenever the file's text does."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    def table(self) -> PhraseTable:
        return finished(self.draft, self.path.name)


def load_table(name_or_path: str | None) -> PhraseTable:
    """The table to play with. None is the default one."""
    if name_or_path is None:
        return read_file(folders.shipped("phrases") / f"{DEFAULT_TABLE}.toml").table()
    return find_table(name_or_path).table()


def find_table(name_or_path: str) -> StoredTable:
    """A file if there is one at that path, and otherwise the library's table of that name."""
    try:
        path = Path(name_or_path).expanduser()
        # A Numbers document can be a folder. Any other folder only shares a table's name.
        if path.exists() and (path.suffix or not path.is_dir()):
            return read_file(path)
    except (OSError, RuntimeError, ValueError):
        pass  # Too long or too odd to be a path, so at best it is a name.
    return library_table(name_or_path)


def library_table(name: str) -> StoredTable:
    tables = list_tables()
    matches = [table for table in tables if table.key == name]
    matches += [table for table in tables if squashed(name) in spellings(table)]
    if matches:
        return matches[0]
    raise CompanionError(
        f'There is no phrase table or file called "{one_line(name)}". '
        f"Check the path, or pick one of: {', '.join(table.key for table in tables)}."
    )


def spellings(table: StoredTable) -> set[str]:
    """The squashed names that find a table."""
    return {squashed(table.key), squashed(table.draft.name)} - {""}


def own_folder() -> Path:
    return folders.home() / "phrases"


def list_tables() -> list[StoredTable]:
    """The default table, the other shipped ones, then the players' own, broken ones too."""
    shipped = sorted(folders.shipped("phrases").glob("*.toml"))
    shipped.sort(key=lambda path: path.stem != DEFAULT_TABLE)
    # A table that ships in a later version must not hide the players' own of that name.
    paths = {path.stem: path for path in (*shipped, *sorted(own_folder().glob("[!.]*.toml")))}
    return [_read_or_mark(path) for path in paths.values()]


def _read_or_mark(path: Path) -> StoredTable:
    try:
        return read_file(path)
    except CompanionError as error:
        return StoredTable(path, "", illegible(path.stem, str(error)))


def read_file(path: Path) -> StoredTable:
    if path.is_dir():
        raise CompanionError(f"{path} is a folder or a Numbers document. {_EXPORT}")
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CompanionError(
            f"Cannot read {path}: {error.strerror}. Close any program that has it open, "
            "and check that you may read it."
        ) from error
    return read_bytes(data, path)


def read_bytes(data: bytes, path: Path) -> StoredTable:
    """A table from a file's contents. Only the name of the path is used."""
    for start, description in _OTHER_FORMATS.items():
        if data[: len(start)].lower() == start.lower():
            raise CompanionError(f"{quoted(path.name)} is {description}")
    if len(data) > LARGEST_FILE:
        raise CompanionError(
            f"{quoted(path.name)} is over 1 MB. A phrase table needs only a row for each card."
        )
    text = decode(data)
    if "\x00" in text:
        raise CompanionError(f"{quoted(path.name)} is not text. A phrase table is TOML or CSV.")

    read = read_toml if _is_toml(path, text) else read_csv
    return StoredTable(path, text, read(text, one_line(path.stem)))


def _is_toml(path: Path, text: str) -> bool:
    # Notepad adds ".txt" to any name, so the text has a say too.
    return path.suffix.lower() == ".toml" or looks_like_toml(text)
