"""Making, changing and deleting the players' own phrase tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from filelock import FileLock

from companion.errors import CompanionError
from companion.language.sounds.check import any_sound_alike
from companion.language.tables.draft import LONGEST_NAME, TableDraft, quoted
from companion.language.tables.toml_writer import write_toml
from companion.language.tables.validation import errors
from companion.language.words import squashed
from companion.storage.tables import (
    StoredTable,
    list_tables,
    own_folder,
    read_file,
    slug,
    table_with_key,
)
from companion.storage.text_files import write_atomically

_LOCK_SECONDS = 5
_LONGEST_KEY = 40
# Windows keeps these file names for its devices.
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


def create(draft: TableDraft, like: StoredTable | None = None) -> StoredTable:
    """Add a table under a name that is free. A copy keeps the comments of its original."""
    with _locked():
        _check(draft, None)
        path = own_folder() / f"{_free_key(draft.name)}.toml"
        return _write(path, draft, like)


def update(key: str, revision: str, draft: TableDraft) -> StoredTable:
    """Change or rename a table, unless its file has changed since that revision."""
    with _locked():
        old = _unchanged(key, revision)
        if old.draft.read_only:
            raise CompanionError(f"Not saved. {old.draft.reading_errors[0].message}")
        _check(draft, old)
        if not old.draft.legible:
            # Its comments, and whatever else could not be read, are not in the new file.
            write_atomically(backup_path(old), old.path.read_bytes())
        return _write(old.path, draft, old)


def backup_path(table: StoredTable) -> Path:
    """Where a file with bad syntax is kept when a mended table replaces it."""
    return table.path.with_name(f"{table.key}.{table.revision[:6]}.bak")


def delete(key: str, revision: str) -> None:
    with _locked():
        _unchanged(key, revision).path.unlink()


def free_name(wanted: str) -> str:
    """That name, or that name and a number if a table already has it."""
    taken = {squashed(table.draft.name) for table in list_tables()}
    name = wanted[:LONGEST_NAME] if squashed(wanted) else "Our table"
    start = re.sub(r" \d\d?$", "", name)[: LONGEST_NAME - 4].strip()
    choices = chain([name], (f"{start} {number}" for number in count(2)))
    return next(choice for choice in choices if squashed(choice) not in taken)


@contextmanager
def _locked() -> Iterator[None]:
    """Keeps a second Companion from saving between our look at a file and our write."""
    try:
        own_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(own_folder() / ".lock", timeout=_LOCK_SECONDS):
            yield
    except TimeoutError as error:
        raise CompanionError("Another Companion is saving a table. Try again.") from error
    except OSError as error:
        raise CompanionError(
            f"Cannot change {own_folder()}: {error.strerror}. Check that you may write there."
        ) from error


def _unchanged(key: str, revision: str) -> StoredTable:
    stored = table_with_key(key)
    if stored and stored.shipped:
        raise CompanionError(
            f"{quoted(stored.draft.name)} comes with Companion and stays as it is. "
            f'Make your own copy: companion phrases new "Our table" --from {key}'
        )
    if stored is None or stored.revision != revision:
        raise CompanionError(
            "This table was changed or deleted somewhere else after you opened it. "
            "Save yours as a copy, or open it again."
        )
    return stored


def _check(draft: TableDraft, old: StoredTable | None) -> None:
    if found := errors(draft):
        raise CompanionError(f"Not saved. {found[0].message}")
    name = draft.name
    if old and old.draft.name == name:
        return
    if not squashed(name) or len(name) > LONGEST_NAME:
        raise CompanionError(f"Give the table a name of 1 to {LONGEST_NAME} letters.")
    others = (table for table in list_tables() if old is None or table.key != old.key)
    if any(squashed(table.draft.name) == squashed(name) for table in others):
        raise CompanionError(f"There is already a table called {quoted(name)}. Pick another name.")


def _write(path: Path, draft: TableDraft, like: StoredTable | None) -> StoredTable:
    if draft.confusing and not any_sound_alike(draft.by_card):
        draft = replace(draft, confusing=False)
    write_atomically(path, write_toml(draft, like.text_to_keep if like else None).encode())
    return read_file(path)


def _free_key(name: str) -> str:
    # On Windows and macOS, "Pub.toml" and "pub.toml" are one file.
    taken = {table.key.casefold() for table in list_tables()} | _DEVICES
    start = slug(name)[:_LONGEST_KEY]
    choices = chain([start], (f"{start}-{number}" for number in count(2)))
    return next(key for key in choices if key not in taken)
