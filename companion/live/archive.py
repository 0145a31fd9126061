"""Games in and out of storage."""

from weakref import WeakKeyDictionary

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.rules import IllegalMoveError, Json
from companion.referee.codec import event_to_json, log_from_json, setup_to_json
from companion.referee.log import Log
from companion.referee.report import history, recap, standing
from companion.referee.view import view
from companion.storage.games import FORMAT, Bookmark, DamagedError, GameStore


class Archive:
    def __init__(self, store: GameStore | None = None, saving: bool = True) -> None:
        self.store = store or GameStore()
        self.saving = saving
        """Off for the demo and for practice, which have no place in the standings."""
        self._bookmarks: WeakKeyDictionary[Log, Bookmark] = WeakKeyDictionary()

    def id_of(self, log: Log) -> int | None:
        bookmark = self._bookmarks.get(log)
        return bookmark.id if bookmark else None

    def keep(self, log: Log) -> None:
        """Commit whatever is new in the log. After a failure, the next call catches up."""
        bookmark = self._bookmarks.get(log)
        if not self.saving or len(log.events) == (bookmark.events if bookmark else 0):
            return
        try:
            self._save(log, bookmark)
        except DamagedError:
            self._save(log, None)
            raise

    def open(self, game: int) -> Log:
        setup, events = self.store.load(game)
        try:
            log = log_from_json(setup, events)
        except (LookupError, TypeError, ValueError, IllegalMoveError, CompanionError) as error:
            raise CompanionError(
                f"Saved game {game} is damaged, or needs a newer Companion. It is left as it is."
            ) from error
        self._bookmarks[log] = Bookmark(game, len(events))
        return log

    def export(self, game: int) -> Json:
        """A whole game, both to read and as its events."""
        saved, log = self.store.find(game), self.open(game)
        return {
            "format": FORMAT,
            "started": saved.started.isoformat(),
            "updated": saved.updated.isoformat(),
            "state": standing(log),
            "recap": recap(log),
            "history": [line["text"] for line in history(view(log))],
            "setup": setup_to_json(log.setup),
            "events": _events_to_json(log),
        }

    def _save(self, log: Log, bookmark: Bookmark | None) -> None:
        self._bookmarks[log] = self.store.save(
            bookmark,
            setup_to_json(log.setup),
            _events_to_json(log),
            standing(log),
            len(log.entries),
        )


def _events_to_json(log: Log) -> list[Json]:
    rules = GAMES[log.setup.game].rules
    return [event_to_json(event, rules) for event in log.events]
