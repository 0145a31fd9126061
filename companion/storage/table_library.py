"""Making, changing and deleting the players' own phrase tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count

from filelock import FileLock

from companion.errors import CompanionError
from companion.language.tables.draft import LONGEST_NAME, TableDraft, quoted
from companion.language.tables.rules import errors
from companion.language.tables.toml_writer import write_toml
from companion.language.words import squashed, words
from companion.storage.tables import StoredTable, list_tables, own_folder, read_file, spellings
from companion.storage.text_files import write_atomically

_LOCK_SECONDS = 5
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
        has_comments = like and like.is_toml and like.draft.legible
        return _write(draft, None, like.text if like and has_comments else None)


def update(key: str, revision: str, draft: TableDraft) -> StoredTable:
    """Change or rename a table, unless its file has changed since that revision."""
    with _locked():
        old = _unchanged(key, revision)
        if not old.draft.legible:
            raise CompanionError(f"Not saved. {old.path}: {old.draft.reading_errors[0].message}")
        saved = _write(draft, old, old.text)
        # Where file names ignore case, "Pub.toml" and "pub.toml" are one file.
        if not saved.path.samefile(old.path):
            old.path.unlink()
        return saved


def delete(key: str, revision: str) -> None:
    with _locked():
        _unchanged(key, revision).path.unlink()


def free_name(wanted: str) -> str:
    """That name, or that name and a number if a table already has it."""
    taken = {spelling for table in list_tables() for spelling in spellings(table)}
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
    stored = next((table for table in list_tables() if table.key == key), None)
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


def _write(draft: TableDraft, old: StoredTable | None, old_text: str | None) -> StoredTable:
    if found := errors(draft):
        raise CompanionError(f"Not saved. {found[0].message}")
    _check_name(draft.name, old)
    renamed = old is None or old.draft.name != draft.name
    path = old.path if old and not renamed else own_folder() / f"{_key_for(draft.name)}.toml"
    write_atomically(path, write_toml(draft, old_text).encode())
    return read_file(path)


def _check_name(name: str, old: StoredTable | None) -> None:
    if old and old.draft.name == name:
        return
    if not squashed(name) or len(name) > LONGEST_NAME:
        raise CompanionError(f"Give the table a name of 1 to {LONGEST_NAME} letters.")
    others = (table for table in list_tables() if old is None or table.key != old.key)
    wanted = {squashed(name), squashed(_key_for(name))}
    if any(wanted & spellings(table) for table in others):
        raise CompanionError(f"There is already a table called {quoted(name)}. Pick another name.")


def _key_for(name: str) -> str:
    key = "-".join(words(name))[:LONGEST_NAME]
    return f"{key}-table" if key in _DEVICES else key
