"""Games in and out of storage."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from companion.errors import CompanionError
from companion.games.rules import Json
from companion.referee.record.codec import MISREAD, event_to_json, log_from_json, setup_to_json
from companion.referee.record.log import Log
from companion.referee.record.match import match_report
from companion.referee.record.setup import Setup
from companion.referee.record.view import view
from companion.referee.referee import Counts
from companion.referee.report import history, recap, standing
from companion.storage.games import FORMAT, Bookmark, DamagedError, DamagedGameError, GameStore
from companion.storage.recordings import RecordingStore


@dataclass(frozen=True)
class _Saved:
    bookmark: Bookmark
    setup: Setup
    counts: Counts


class Archive:
    def __init__(self, store: GameStore | None = None, saving: bool = True) -> None:
        self.store = store or GameStore()
        self.recordings = RecordingStore(self.store.path.parent)
        self.saving = saving
        """Off for the demo and for practice, which have no place in the standings."""
        self._saved: WeakKeyDictionary[Log, _Saved] = WeakKeyDictionary()

    def id_of(self, log: Log) -> int | None:
        return self._saved[log].bookmark.id if log in self._saved else None

    def counts_of(self, log: Log) -> Counts | None:
        return self._saved[log].counts if log in self._saved else None

    def keep(self, log: Log, counts: Counts | None = None, follows: Log | None = None) -> None:
        """Commit whatever is new. After a failure, the next call catches up."""
        saved = self._saved.get(log)
        counts = counts or self.counts_of(log) or Counts(len(log.entries), 0)
        was = saved and (saved.bookmark.events, saved.setup, saved.counts)
        if not self.saving or was == (len(log.events), log.setup, counts):
            return
        try:
            self._save(log, saved.bookmark if saved else None, counts, follows)
        except DamagedError:
            self._save(log, None, counts, None)
            raise

    def hand_over(self, log: Log, following: Log) -> None:
        """Leave a game for another. One that never began is not kept, and passes its number on."""
        if log.events:
            self.keep(log)
        elif saved := self._saved.pop(log, None):
            if following in self._saved:
                self.store.discard(saved.bookmark)
            else:
                self._saved[following] = saved
            self.recordings.delete(saved.bookmark.id)

    def last_unfinished(self) -> int:
        unfinished = self.store.recent(1, unfinished=True)
        if not unfinished:
            damaged = (f" {DamagedGameError(game)}" for game in self.store.damaged()[-1:])
            raise CompanionError(
                f"There is no unfinished game to resume. Start a new one.{''.join(damaged)}"
            )
        return unfinished[0].id

    def open(self, game: int) -> Log:
        setup, events = self.store.load(game)
        try:
            log = log_from_json(setup, events)
        except MISREAD as error:
            raise DamagedGameError(game) from error
        summary = self.store.find(game).standing
        counts = Counts(summary.get("moves", len(log.entries)), summary.get("questions", 0))
        self._saved[log] = _Saved(Bookmark(game, len(events)), log.setup, counts)
        return log

    def delete(self, game: int) -> None:
        """`store.restore` brings the game back, but its sound is gone for good."""
        self.store.delete(game)
        self.recordings.delete(game)

    def export(self, game: int) -> Json:
        """A whole game, both to read and as its events."""
        saved, log = self.store.find(game), self.open(game)
        return {
            "format": FORMAT,
            "started": saved.started.isoformat(),
            "updated": saved.updated.isoformat(),
            "state": standing(log),
            **in_words(log),
            "setup": setup_to_json(log.setup),
            "events": _events_to_json(log),
        }

    def _save(
        self, log: Log, bookmark: Bookmark | None, counts: Counts, follows: Log | None
    ) -> None:
        summary = standing(log) | counts._asdict() | {"match": match_report(log)}
        if log.setup.second_chances:
            summary["second_chances"] = log.setup.second_chances
        added = _events_to_json(log, since=bookmark.events if bookmark else 0)
        setup, earlier = setup_to_json(log.setup), self.id_of(follows) if follows else None
        saved = self.store.save(bookmark, setup, added, summary, len(log.entries), earlier)
        if saved is None and bookmark and not added:
            saved = bookmark  # It was deleted or carried on elsewhere, and has not moved on here.
        if saved is None:
            self._save(log, None, counts, follows)
        else:
            self._saved[log] = _Saved(saved, log.setup, counts)


def in_words(log: Log) -> Json:
    return {"recap": recap(log), "history": [line["text"] for line in history(view(log))]}


def _events_to_json(log: Log, since: int = 0) -> Sequence[Json]:
    rules = log.setup.definition.rules
    return [event_to_json(event, rules) for event in log.events[since:]]
