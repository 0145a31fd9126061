"""Finding and reading phrase tables: the shipped ones, the players' own, and any file."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from companion import folders
from companion.errors import CompanionError
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.games.interface import Game
from companion.language.phrase_table import PhraseTable
from companion.language.tables import workbook
from companion.language.tables.csv_format import read_csv
from companion.language.tables.draft import TableDraft, illegible, one_line, quoted
from companion.language.tables.sheet import read_sheets
from companion.language.tables.toml_format import looks_like_toml, read_toml
from companion.language.tables.validation import errors, finished
from companion.language.words import squashed, words
from companion.storage.text_files import plain_text

DEFAULT_TABLE = "classic"
LARGEST_FILE = 1_000_000

# A table that is copied out of a chat brings these along.
_CODE_FENCE = re.compile(r"^```\w*$", re.M)
_EXPORT = "Save or export the spreadsheet as .xlsx, .ods or CSV, and use that file."
_OTHER_FORMATS = {
    b"%PDF": f"a PDF. {_EXPORT}",
    b"{\\rtf": "rich text. Save it as plain text (in TextEdit: Format, Make Plain Text).",
    b"<!doctype html": f"a web page. {_EXPORT}",
    b"<html": f"a web page. {_EXPORT}",
    b"<?xml": f"XML. {_EXPORT}",
}


@dataclass(frozen=True)
class StoredTable:
    path: Path
    text: str
    draft: TableDraft
    game: Game
    """The game whose cards it names."""

    @property
    def key(self) -> str:
        """Its identity, which settings and saved games keep. A new name leaves it as it is."""
        return self.path.stem

    @property
    def shipped(self) -> bool:
        return self.path.resolve().parent in map(Path.resolve, _shipped_folders())

    @property
    def text_to_keep(self) -> str | None:
        """The TOML whose comments and layout a save or a copy keeps."""
        is_toml = _is_toml(self.path, self.text, self.game)
        return self.text if is_toml and self.draft.legible else None

    @property
    def playable(self) -> bool:
        return not errors(self.draft)

    @property
    def confusing(self) -> bool:
        """Whether it is meant to be misheard, and its phrases still live up to that."""
        if not self.draft.confusing:
            return False
        from companion.language.sounds.check import any_sound_alike

        return any_sound_alike(self.draft.by_card)

    @property
    def revision(self) -> str:
        """Differs whenever the file's text does."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    def table(self) -> PhraseTable:
        in_library = self.shipped or self.path.resolve().parent == own_folder().resolve()
        return finished(self.draft, self.path.name, self.key if in_library else "")


def load_table(name_or_path: str | None, game: Game | None = None) -> PhraseTable:
    """The table to play with. None is the game's default one."""
    if name_or_path is None:
        return _default_table(game).table()
    stored = find_table(name_or_path)
    if game and game.cards and game.cards != stored.game.cards:
        raise CompanionError(
            f"{quoted(stored.draft.name)} has no phrases for {game.rules.title}, "
            f"whose cards are {', '.join(game.cards)}."
        )
    return stored.table()


def _default_table(game: Game | None) -> StoredTable:
    default = read_file(folders.shipped("phrases") / f"{DEFAULT_TABLE}.toml")
    if not game or game.cards in ((), default.game.cards):
        return default
    for stored in list_tables():
        if stored.game.cards == game.cards and stored.playable:
            return stored
    raise CompanionError(f"{game.rules.title} needs a phrase table. Give one with --phrases.")


def find_table(name_or_path: str) -> StoredTable:
    """A file if there is one at that path, and otherwise the library's table of that name."""
    try:
        path = Path(name_or_path).expanduser()
        # A Numbers document can be a folder. Any other folder only shares a table's name.
        if path.exists() and (path.suffix or not path.is_dir()):
            return read_file(path)
    except (OSError, RuntimeError, ValueError):
        pass  # Too long or too odd to be a path, so at best it is a name.
    return table_named(name_or_path)


def table_with_key(key: str | None) -> StoredTable | None:
    return next((table for table in list_tables() if table.key == key), None)


def library_table(key: str) -> StoredTable:
    stored = table_with_key(key)
    if stored is None:
        raise CompanionError("That phrase table has been deleted. Choose another.")
    return stored


def table_named(name: str) -> StoredTable:
    """The library's table of that name, or else of that key."""
    tables = list_tables()

    def closeness(table: StoredTable) -> tuple[bool, bool, bool]:
        has_name = squashed(table.draft.name) == squashed(name) != ""
        return has_name, table.key == name, squashed(table.key) == squashed(name) != ""

    closest = max(tables, key=closeness)
    if any(closeness(closest)):
        return closest
    raise CompanionError(
        f'There is no phrase table or file called "{one_line(name)}". '
        f"Check the path, or pick one of: {', '.join(handles(tables))}."
    )


def handles(tables: list[StoredTable]) -> list[str]:
    """What to type for each table: its name as one word, or its key if others share the name."""
    names = Counter(squashed(table.draft.name) for table in tables)
    has_own_name = (names[squashed(table.draft.name)] == 1 for table in tables)
    return [
        (own and slug(table.draft.name)) or table.key
        for table, own in zip(tables, has_own_name, strict=True)
    ]


def slug(name: str) -> str:
    return "-".join(words(name))


def own_folder() -> Path:
    return folders.home() / "phrases"


def _shipped_folders() -> list[Path]:
    return [folders.shipped("phrases"), *(game.folder / "phrases" for game in GAMES.values())]


def list_tables() -> list[StoredTable]:
    """The default table, the other shipped ones, then the players' own, broken ones too."""
    shipped = [path for folder in _shipped_folders() for path in sorted(folder.glob("*.toml"))]
    shipped.sort(key=lambda path: path.stem != DEFAULT_TABLE)
    # A table that ships in a later version must not hide the players' own of that name.
    paths = {path.stem: path for path in (*shipped, *sorted(own_folder().glob("[!.]*.toml")))}
    return [_read_or_mark(path) for path in paths.values()]


def _read_or_mark(path: Path) -> StoredTable:
    try:
        return read_file(path)
    except CompanionError as error:
        game = GAMES[DEFAULT_GAME]
        draft = illegible(path.stem, game.cards, str(error))
        is_locked = isinstance(error.__cause__, OSError)
        return StoredTable(path, "", replace(draft, read_only=is_locked), game)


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


def read_bytes(data: bytes, path: Path, picked: Collection[int] = ()) -> StoredTable:
    """A table from a file's contents. Only the name of the path is used.

    `picked` says which of the `columns` of an unclear sheet hold the phrases.
    """
    for start, description in _OTHER_FORMATS.items():
        if data[: len(start)].lower() == start.lower():
            raise CompanionError(f"{quoted(path.name)} is {description}")
    if len(data) > LARGEST_FILE:
        raise CompanionError(
            f"{quoted(path.name)} is over 1 MB. A phrase table needs only a row for each card."
        )
    is_workbook = data.startswith(workbook.SIGNATURES)
    sheets = workbook.workbook_sheets(data, quoted(path.name)) if is_workbook else {}
    text = "" if is_workbook else _CODE_FENCE.sub("", plain_text(data, quoted(path.name)))

    def read_for(game: Game) -> TableDraft:
        if is_workbook:
            return read_sheets(sheets, one_line(path.stem), game.cards, picked)
        if _is_toml(path, text, game):
            return read_toml(text, one_line(path.stem), game.cards)
        return read_csv(text, one_line(path.stem), game.cards, picked)

    readings = [
        StoredTable(path, text, read_for(game), game) for game in GAMES.values() if game.cards
    ]
    return max(readings, key=lambda stored: (len(stored.draft.phrases), stored.draft.columns != ()))


def _is_toml(path: Path, text: str, game: Game) -> bool:
    # Notepad adds ".txt" to any name, so the text has a say too.
    return path.suffix.lower() == ".toml" or looks_like_toml(text, game.cards)
