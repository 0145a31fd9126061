"""Saved games in SQLite: a set-up and its events as JSON, with one transaction for each move."""

import errno
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.folders import home
from companion.language.identity import identity
from companion.renaming import rename

Json = dict[str, Any]

FORMAT = 1
FILE_NAME = "games.sqlite3"
WAIT_FOR_OTHER_COPY = 2.0
RESTORABLE_FOR = timedelta(days=1)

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
_DELETED_SCHEMA = """CREATE TABLE IF NOT EXISTS deleted (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, game TEXT NOT NULL, events TEXT NOT NULL
)"""

_LISTED = "id, started, updated, standing, moves"
_STANDING_IS_WHOLE = """json_type(standing, '$.game') = 'text'
    AND json_type(standing, '$.over') IN ('true', 'false')
    AND json_type(standing, '$.next') IN ('text', 'null')
    AND json_type(standing, '$.winners') = 'array'
    AND json_type(standing, '$.players') = 'array'
    AND NOT EXISTS (SELECT 1 FROM json_each(standing, '$.players')
        WHERE json_type(standing, fullkey || '.name') IS NOT 'text')"""
_SUMMARY_IS_WHOLE = f"""(julianday(started) AND julianday(updated)
    AND CASE WHEN json_valid(standing) THEN {_STANDING_IS_WHOLE} END) IS 1"""
_IS_WHOLE = f"""({_SUMMARY_IS_WHOLE} AND json_valid(setup) AND NOT EXISTS
    (SELECT 1 FROM events WHERE game = games.id AND NOT json_valid(event)))"""
# A game whose moves were all undone is not listed, unless it holds hands or a match's tally.
_IS_WORTH_LISTING = """(moves > 0 OR NOT EXISTS (SELECT 1 FROM events WHERE game = games.id)
    OR CASE WHEN json_valid(setup)
    THEN json_array_length(setup, '$.trophies') OR json_type(setup, '$.dealt') IS NOT NULL END)"""
_GOES_ON = """(NOT over OR CASE WHEN json_valid(standing)
    THEN json_extract(standing, '$.awaits_rematch') END)"""


class DamagedError(CompanionError):
    """The database could not be read. It has been kept aside, and the next use starts a new one."""


class DamagedGameError(CompanionError):
    def __init__(self, game: int) -> None:
        super().__init__(
            f"Saved game {game} is damaged, or needs a newer Companion. It is left as it is."
        )


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: datetime
    updated: datetime
    standing: Json
    """Where the game stood when it was last saved, so that lists need not replay it."""
    moves: int

    @property
    def resumable(self) -> bool:
        """Whether the game is unfinished, or the last so far of an unfinished match."""
        return not self.standing["over"] or self.standing.get("awaits_rematch", False)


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
        self, saved: Bookmark | None, setup: Json, added: Sequence[Json], standing: Json, moves: int
    ) -> Bookmark | None:
        """Add the events that follow the bookmark, or without one start a game.

        Returns None, and saves nothing, if another copy of the program has deleted the game or
        carried it on.
        """
        now = datetime.now(UTC).isoformat()
        summary = (now, json.dumps(setup), json.dumps(standing), standing["over"], moves)
        with self._transaction(write=True) as database:
            if saved is None:
                cursor = database.execute(
                    "INSERT INTO games (updated, setup, standing, over, moves, started)"
                    " VALUES (?, ?, ?, ?, ?, ?)",
                    (*summary, now),
                )
                saved = Bookmark(cursor.lastrowid or 0, 0)
            elif _ends_at(database, saved):
                database.execute(
                    "UPDATE games SET updated = ?, setup = ?, standing = ?, over = ?, moves = ?"
                    " WHERE id = ?",
                    (*summary, saved.id),
                )
            else:
                return None
            places = enumerate(added, saved.events)
            rows = [(saved.id, place, json.dumps(event)) for place, event in places]
            database.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
        return Bookmark(saved.id, saved.events + len(added))

    def load(self, game: int) -> tuple[Json, list[Json]]:
        """A game's set-up and events."""
        with self._transaction() as database:
            (setup,) = _row_of(database, "setup", game)
            events = _events_of(database, game)
        try:
            return json.loads(setup), [json.loads(event) for _, event in events]
        except (TypeError, ValueError) as error:
            raise DamagedGameError(game) from error

    def find(self, game: int) -> SavedGame:
        with self._transaction() as database:
            *row, is_whole = _row_of(database, f"{_LISTED}, {_IS_WHOLE}", game)
        if not is_whole:
            raise DamagedGameError(game)
        return _saved_game(row)

    def recent(self, limit: int = 20, unfinished: bool = False) -> list[SavedGame]:
        """The games played last, newest first, without the damaged ones."""
        query = f"""SELECT {_LISTED} FROM games WHERE (NOT ? OR {_GOES_ON})
            AND {_IS_WORTH_LISTING} AND {_IS_WHOLE}
            ORDER BY updated DESC, id DESC LIMIT ?"""
        with self._transaction() as database:
            return [_saved_game(row) for row in database.execute(query, (unfinished, limit))]

    def without_match(self) -> list[int]:
        """Games with variants, whose standing does not say whether they are part of a match."""
        query = """SELECT id FROM games WHERE CASE WHEN json_valid(setup) AND json_valid(standing)
            THEN json_array_length(setup, '$.variants') AND json_type(standing, '$.match') IS NULL
            END ORDER BY id"""
        with self._transaction() as database:
            return [game for (game,) in database.execute(query)]

    def set_standings(self, standings: Mapping[int, Json]) -> None:
        rows = [(json.dumps(standing), game) for game, standing in standings.items()]
        with self._transaction(write=True) as database:
            database.executemany("UPDATE games SET standing = ? WHERE id = ?", rows)

    def damaged(self) -> list[int]:
        """The games that cannot be read. They stay until they are deleted."""
        with self._transaction() as database:
            rows = database.execute(f"SELECT id FROM games WHERE NOT {_IS_WHOLE} ORDER BY id")
            return [game for (game,) in rows]

    def delete(self, game: int) -> None:
        """It can be restored for `RESTORABLE_FOR`."""
        with self._transaction(write=True) as database:
            row, events = _row_of(database, "*", game), _events_of(database, game)
            kept = [json.dumps(each, default=_text) for each in (row, events)]
            now = datetime.now(UTC).isoformat()
            database.execute("INSERT INTO deleted VALUES (?, ?, ?, ?)", (game, now, *kept))
            database.execute("DELETE FROM games WHERE id = ?", (game,))

    def restore(self, game: int) -> None:
        """Undo a deletion. The game gets its old number, as no number is ever used twice."""
        with self._transaction(write=True) as database:
            query = "SELECT game, events FROM deleted WHERE id = ?"
            found = database.execute(query, (str(game),)).fetchone()
            if found is None:
                raise CompanionError(f"No game {game} was deleted within the last day.")
            row, events = map(json.loads, found)
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            rows = [(game, place, event) for place, event in events]
            database.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
            database.execute("DELETE FROM deleted WHERE id = ?", (game,))

    def discard(self, saved: Bookmark) -> None:
        """Drop a game that never began, unless another copy of the program has carried it on."""
        with self._transaction(write=True) as database:
            if _ends_at(database, saved):
                database.execute("DELETE FROM games WHERE id = ?", (saved.id,))

    def standings(self, bots: bool = False) -> list[PlayerRecord]:
        """The finished games and wins of the people, or else of the bots, best first."""
        records: dict[str, PlayerRecord] = {}
        query = f"SELECT standing FROM games WHERE over AND {_SUMMARY_IS_WHOLE} ORDER BY id"
        with self._transaction() as database:
            standings = [json.loads(text) for (text,) in database.execute(query)]
        for standing in standings:
            names = [each["name"] for each in standing["players"] if bool(each.get("bot")) == bots]
            for name in names:
                old = records.get(identity(name), PlayerRecord(name, 0, 0))
                won = old.won + (name in standing["winners"])
                records[identity(name)] = PlayerRecord(name, old.played + 1, won)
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
                database.text_factory = _text
                database.execute("PRAGMA foreign_keys = ON")
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._prepare(database)
                if write:
                    _forget_old_deletions(database)
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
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
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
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
            rename(self.path, aside)
        except OSError:
            return CompanionError(f"{self.path} is damaged. Move it to another folder.")
        return DamagedError(
            f"The saved games were damaged, so they are kept aside as {aside}. "
            "New games are saved afresh. Put back a backup if you have one."
        )


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _forget_old_deletions(database: sqlite3.Connection) -> None:
    database.execute(_DELETED_SCHEMA)
    oldest = (datetime.now(UTC) - RESTORABLE_FOR).isoformat()
    database.execute("DELETE FROM deleted WHERE at < ?", (oldest,))


def _is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno == errno.ENOSPC


def _ends_at(database: sqlite3.Connection, saved: Bookmark) -> bool:
    query = "SELECT (SELECT count(*) FROM events WHERE game = games.id) FROM games WHERE id = ?"
    return bool(database.execute(query, (saved.id,)).fetchone() == (saved.events,))


def _events_of(database: sqlite3.Connection, game: int) -> list[tuple[int, str]]:
    query = "SELECT place, event FROM events WHERE game = ? ORDER BY place"
    return database.execute(query, (game,)).fetchall()


def _row_of(database: sqlite3.Connection, columns: str, game: int) -> tuple[Any, ...]:
    # Compared as text, a number too large for SQLite is simply not found.
    query = f"SELECT {columns} FROM games WHERE id = ?"
    row: tuple[Any, ...] | None = database.execute(query, (str(game),)).fetchone()
    if row is None:
        raise CompanionError(f"There is no saved game {game}. `companion games list` shows them.")
    return row


def _saved_game(row: Sequence[Any]) -> SavedGame:
    game, started, updated, standing, moves = row
    times = datetime.fromisoformat(started), datetime.fromisoformat(updated)
    return SavedGame(game, *times, json.loads(standing), moves)
