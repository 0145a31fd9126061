"""The one owner of the game. Ears, keyboards and pages all go through it, one at a time."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol, TypeVar

from companion.errors import CompanionError
from companion.games.rules import Json
from companion.live.archive import Archive
from companion.live.hearing_events import Event, Heard, Level, Problem
from companion.referee.log import Log
from companion.referee.match import leavers, match_report, reseated
from companion.referee.referee import Referee
from companion.referee.report import history, screen
from companion.referee.ruling import Ruling
from companion.referee.setup import Setup
from companion.referee.thresholds import Strictness, Verdict
from companion.referee.view import view
from companion.storage.games import DamagedError
from companion.vocabulary import Vocabulary

if TYPE_CHECKING:
    from speech_recognition import AudioData

Result = TypeVar("Result")

NOTHING_DUE = Vocabulary((), ("yes", "no"), {}, {}, lambda text: ())
CLIPS_KEPT = 200
"""Clips for replay stay in memory only. This many is a few games' worth, and some 15 MB."""


class Speaker(Protocol):
    def say(self, text: str) -> None: ...

    def chime(self) -> None: ...

    def hush(self) -> None: ...


@dataclass(frozen=True)
class Ruled:
    """An utterance or a click has been ruled on, and saved."""

    ruling: Ruling
    moves: tuple[str, ...] = ()
    """The moves that it made, in plain words."""


@dataclass(frozen=True)
class Notice:
    """Something is wrong, and play goes on. With no message, it is well again."""

    about: str
    message: str | None


News = Ruled | Notice | Level


class StaleError(CompanionError):
    """A click was meant for a position that has since changed."""


class Session:
    def __init__(self, archive: Archive | None = None) -> None:
        self.archive = archive or Archive()
        self.speaker: Speaker | None = None
        self.strictness = Strictness.NORMAL
        self.notices: dict[str, str] = {}
        self.version = 0
        """Goes up whenever the game changes."""
        self._referee: Referee | None = None
        self._clips: dict[int, AudioData] = {}
        self._quoted: set[int] = set()
        self._watchers: list[Callable[[News], None]] = []
        self._lock = threading.RLock()

    @property
    def has_game(self) -> bool:
        return self._referee is not None

    def watch(self, watcher: Callable[[News], None]) -> None:
        """Watchers are called on whichever thread made the news, and must be quick."""
        self._watchers.append(watcher)

    def start(self, setup: Setup) -> None:
        self._begin(Log(setup))

    def next_game(self, wanted: Setup) -> None:
        """Between games, start the next with other players or seats. The match goes on."""
        with self._lock:
            last = self.read(lambda referee: referee.log)
            if last.entries and last.latest.turn is not None:
                raise CompanionError("This game isn't over. Change the seats between games.")
            following = Log(reseated(last, wanted))
            with self._saving():
                self.archive.hand_over(last, following)
            self._begin(following, follows=True)

    def delete(self, game: int) -> bool:
        """Delete a saved game. Returns whether it was the one in play, which is put away."""
        with self._lock:
            in_play = self._referee is not None and self.archive.id_of(self._referee.log) == game
            if in_play:
                self.put_away()
            self.archive.delete(game)
            return in_play

    def resume(self, game: int | None = None) -> None:
        """Carry on a saved game, by default the unfinished one that was played last."""
        if game is None:
            unfinished = self.archive.store.recent(1, unfinished=True)
            if not unfinished:
                raise CompanionError("There is no unfinished game to resume. Start a new one.")
            game = unfinished[0].id
        self._begin(self.archive.open(game))

    def put_away(self) -> None:
        """Leave the game. It stays saved."""
        self._begin(None)

    def read(self, look: Callable[[Referee], Result]) -> Result:
        """Look at the game while nothing changes it."""
        with self._lock:
            if self._referee is None:
                raise CompanionError("No game is being played. Start one first.")
            return look(self._referee)

    def act(self, action: Callable[[Referee], Ruling], version: int | None = None) -> Ruling:
        """Change the game, save it, and only then announce it.

        Given the version that a page was showing, two clicks on the same move make one move.
        """
        with self._lock:
            if version is not None and version != self.version:
                raise StaleError("Someone else was quicker. Have another look at the table.")
            logs = self.read(lambda referee: referee.series.logs)
            ruling = self.read(action)
            self.read(lambda referee: self._save(referee, logs))
            if not ruling.repeats:
                self.version += ruling.changed or ruling.took_back
                self._speak(ruling)
                self._tell(Ruled(ruling, self.read(lambda referee: _moves_made(referee, ruling))))
            return ruling

    def type(self, text: str) -> Ruling:
        return self.act(lambda referee: referee.type(text))

    def set_strictness(self, strictness: Strictness) -> None:
        with self._lock:
            self.strictness = strictness
            if self._referee:
                self._referee.strictness = strictness

    def vocabulary(self) -> Vocabulary:
        with self._lock:
            return self._referee.vocabulary() if self._referee else NOTHING_DUE

    def on_hearing(self, event: Event) -> None:
        """The listener's callback."""
        match event:
            case Heard():
                with self._lock:
                    if self._referee:
                        self.act(lambda referee: self._hear(referee, event))
            case Problem(message):
                self.notice("microphone", message)
            case Level():
                self._tell(event)

    def notice(self, about: str, message: str | None) -> None:
        """Report a problem once, or that it is over."""
        with self._lock:
            if self.notices.get(about) == message:
                return
            self.notices = {key: text for key, text in self.notices.items() if key != about}
            if message:
                self.notices[about] = message
            self._tell(Notice(about, message))

    def clip(self, utterance: int) -> "AudioData | None":
        """The sound of an utterance, unless it is gone or could give a claim away."""
        with self._lock:
            return self._clips[utterance] if utterance in self._replayable() else None

    def view(self, seat: int | None = None) -> Json:
        """What this seat, or with None the shared screen, may be shown."""
        with self._lock:
            game = _game_report(self._referee, seat) if self._referee else None
            replayable = self._replayable()
            for line in game["history"] if game else ():
                line["replayable"] = line["utterance"] in replayable
            saved_as = self.archive.id_of(self._referee.log) if self._referee else None
            notices = dict(self.notices)
            return {"version": self.version, "game": game, "saved_as": saved_as, "notices": notices}

    def _replayable(self) -> set[int]:
        if self._referee is None:
            return set()
        seen = view(self._referee.log)
        return {number for number in self._clips if seen.may_replay(number, number in self._quoted)}

    def _begin(self, log: Log | None, follows: bool = False) -> None:
        with self._lock:
            self._referee = Referee(log, self.strictness) if log else None
            self._clips.clear()
            self._quoted.clear()
            if log and (follows or log.setup.dealt):
                with self._saving():
                    self.archive.keep(log, unplayed_too=True)
            self.version += 1
            self._tell(Ruled(Ruling(Verdict.ACCEPT, changed=True)))

    def _hear(self, referee: Referee, heard: Heard) -> Ruling:
        ruling = referee.hear(heard.texts, heard.revises)
        if not referee.belief.paused:
            self._clips[ruling.utterance] = heard.clip
        self._quoted.discard(ruling.utterance)
        if ruling.heard:
            self._quoted.add(ruling.utterance)
        if len(self._clips) > CLIPS_KEPT:
            moves = {played.utterance for played in referee.log.line}
            del self._clips[min(self._clips, key=lambda number: (number in moves, number))]
        return ruling

    def _save(self, referee: Referee, earlier: tuple[Log, ...]) -> None:
        logs = referee.series.logs
        with self._saving():
            if earlier[-1] not in logs:
                self.archive.hand_over(earlier[-1], None if logs[-1] in earlier else logs[-1])
            for log, following in pairwise(logs):
                self.archive.hand_over(log, following)
            self.archive.keep(logs[-1], unplayed_too=len(logs) > 1)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except DamagedError as error:
            self.notice("damage", str(error))
        except CompanionError as error:
            self.notice("saving", f"This game goes on, but is not being saved. {error}")
        else:
            self.notice("saving", None)

    def _speak(self, ruling: Ruling) -> None:
        if self.speaker is None:
            return
        if ruling.took_back:
            self.speaker.hush()
        if ruling.say:
            self.speaker.say(ruling.say)
        elif ruling.verdict is Verdict.ACCEPT:
            self.speaker.chime()

    def _tell(self, news: News) -> None:
        for watcher in self._watchers:
            watcher(news)


def _game_report(referee: Referee, seat: int | None) -> Json:
    log = referee.log
    between_games = {"match": match_report(log), "leavers": leavers(log)}
    return screen(referee, seat) | between_games | {"dealt": log.setup.dealt, "seat": seat}


def _moves_made(referee: Referee, ruling: Ruling) -> tuple[str, ...]:
    lines = history(view(referee.log)) if ruling.changed else []
    made = [line for line in lines if line["utterance"] == ruling.utterance]
    return tuple(line["text"] for line in made if not line["waiting"])
