"""Saved games in SQLite: a set-up and its events as JSON, with one transaction for each move."""

import errno
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.folders import home

Json = dict[str, Any]

FORMAT = 1
FILE_NAME = "games.sqlite3"
WAIT_FOR_OTHER_COPY = 2.0

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        updated TEXT NOT NULL,
        setup TEXT NOT NULL,
        standing TEXT NOT NULL,
        over INTEGER NOT NULL,
        moves INTEGER NOT NULL
    )""",
    """CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (game, place)
    ) WITHOUT ROWID""",
    "CREATE INDEX games_by_update ON games (updated)",
)


class DamagedError(CompanionError):
    """The database could not be read. It has been kept aside, and the next use starts a new one."""


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: datetime
    updated: datetime
    standing: Json
    """Where the game stood when it was last saved, so that lists need not replay it."""
    moves: int


@dataclass(frozen=True)
class Bookmark:
    """How much of a game is in the database."""

    id: int
    events: int


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    played: int
    won: int


class GameStore:
    """Each call opens the file afresh, so any thread or any copy of the program may use it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / FILE_NAME

    def save(
        self,
        saved: Bookmark | None,
        setup: Json,
        events: Sequence[Json],
        standing: Json,
        moves: int,
    ) -> Bookmark:
        """Add the events after the bookmark.

        A game that another copy of the program has deleted or carried on is saved as a new one.
        """
        now = datetime.now(UTC).isoformat()
        summary = (now, json.dumps(standing), standing["over"], moves)
        with self._transaction(write=True) as database:
            if saved is not None and _count_events(database, saved.id) == saved.events:
                update = (
                    "UPDATE games SET updated = ?, standing = ?, over = ?, moves = ? WHERE id = ?"
                )
                database.execute(update, (*summary, saved.id))
            else:
                cursor = database.execute(
                    "INSERT INTO games (updated, standing, over, moves, started, setup)"
                    " VALUES (?, ?, ?, ?, ?, ?)",
                    (*summary, now, json.dumps(setup)),
                )
                saved = Bookmark(cursor.lastrowid or 0, 0)
            places = range(saved.events, len(events))
            rows = [(saved.id, place, json.dumps(events[place])) for place in places]
            database.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
        return Bookmark(saved.id, len(events))

    def load(self, game: int) -> tuple[Json, list[Json]]:
        """A game's set-up and events."""
        with self._transaction() as database:
            (setup,) = _row_of(database, "setup", game)
            query = "SELECT event FROM events WHERE game = ? ORDER BY place"
            events = [json.loads(event) for (event,) in database.execute(query, (game,))]
            return json.loads(setup), events

    def find(self, game: int) -> SavedGame:
        with self._transaction() as database:
            return _saved_game(_row_of(database, _LISTED, game))

    def recent(self, limit: int = 20, unfinished: bool = False) -> list[SavedGame]:
        """The games played last, newest first."""
        query = f"""SELECT {_LISTED} FROM games WHERE moves > 0 AND NOT (over AND ?)
            ORDER BY updated DESC, id DESC LIMIT ?"""
        with self._transaction() as database:
            return [_saved_game(row) for row in database.execute(query, (unfinished, limit))]

    def delete(self, game: int) -> None:
        with self._transaction(write=True) as database:
            _row_of(database, "id", game)
            database.execute("DELETE FROM games WHERE id = ?", (game,))

    def standings(self) -> list[PlayerRecord]:
        """Everyone's finished games and wins, best first. Names match whatever their case."""
        records: dict[str, PlayerRecord] = {}
        with self._transaction() as database:
            for (text,) in database.execute("SELECT standing FROM games WHERE over ORDER BY id"):
                standing = json.loads(text)
                for name in (player["name"] for player in standing["players"]):
                    old = records.get(name.casefold(), PlayerRecord(name, 0, 0))
                    won = old.won + (name in standing["winners"])
                    records[name.casefold()] = PlayerRecord(name, old.played + 1, won)
        return sorted(records.values(), key=lambda each: (-each.won, each.played, each.name))

    @contextmanager
    def _transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            # Looking at saved games must not need a writable folder.
            place = self.path if write or self.path.exists() else ":memory:"
            opened = sqlite3.connect(place, WAIT_FOR_OTHER_COPY, isolation_level=None)
            with closing(opened) as database:
                database.execute("PRAGMA foreign_keys = ON")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._prepare(database)
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError, ValueError) as error:
            raise self._explained(error) from error

    def _prepare(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise CompanionError(
                f"{self.path} was saved by a newer Companion, and is left as it is. "
                "Update Companion, or set COMPANION_HOME to another folder."
            )
        if version == 0:
            for statement in _SCHEMA:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {FORMAT}")

    def _explained(self, error: Exception) -> CompanionError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        unreadable = isinstance(error, ValueError)
        if unreadable or code in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
            sqlite3.SQLITE_ERROR,
        ):
            return self._kept_aside()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return CompanionError(f"Another program has locked {self.path}. Close that program.")
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or _is_disk_full(error):
            return CompanionError(
                f"The disk that holds {self.path} is full or failing. Free some space."
            )
        return CompanionError(
            f"{self.path} cannot be written. Allow writing to it and to its folder, "
            "or set COMPANION_HOME to another folder."
        )

    def _kept_aside(self) -> CompanionError:
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
        aside = self.path.with_name(f"games-damaged-{stamp}.sqlite3")
        try:
            self.path.rename(aside)
        except OSError:
            return CompanionError(f"{self.path} is damaged. Move it to another folder.")
        return DamagedError(
            f"The saved games were damaged, so they are kept aside as {aside}. "
            "New games are saved afresh. Put back a backup if you have one."
        )


_LISTED = "id, started, updated, standing, moves"


def _is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno == errno.ENOSPC


def _count_events(database: sqlite3.Connection, game: int) -> int:
    (count,) = database.execute("SELECT count(*) FROM events WHERE game = ?", (game,)).fetchone()
    return int(count)


def _row_of(database: sqlite3.Connection, columns: str, game: int) -> tuple[Any, ...]:
    # Compared as text, a number too large for SQLite is simply not found.
    query = f"SELECT {columns} FROM games WHERE id = ?"
    row: tuple[Any, ...] | None = database.execute(query, (str(game),)).fetchone()
    if row is None:
        raise CompanionError(f"There is no saved game {game}. `companion games list` shows them.")
    return row


def _saved_game(row: tuple[Any, ...]) -> SavedGame:
    game, started, updated, standing, moves = row
    times = datetime.fromisoformat(started), datetime.fromisoformat(updated)
    return SavedGame(game, *times, json.loads(standing), moves)
