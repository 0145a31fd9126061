"""The one owner of the game. Ears, keyboards, pages and bots go through it, one at a time."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from companion.errors import CompanionError
from companion.games.rules import Json, Leave
from companion.language.english import sentences
from companion.language.intents import Order
from companion.live import evening
from companion.live.archive import Archive
from companion.live.clips import Clips
from companion.live.hearing_events import HearingEvent, Level, Problem
from companion.live.pacer import Pacer, Wait
from companion.live.recorder import Recorder
from companion.live.speaking import Speaking
from companion.referee import automatic
from companion.referee.dialogue.costs import Strictness, Verdict
from companion.referee.fair_play import Action, FairPlay
from companion.referee.record.codec import move_from_json
from companion.referee.record.log import Log
from companion.referee.record.match import reseated
from companion.referee.record.setup import Setup
from companion.referee.referee import Referee
from companion.referee.report import recap
from companion.referee.ruling import YES_OR_NO, Ruling
from companion.referee.screen import moves_made, screen
from companion.speech.engine import Audio
from companion.storage.games import DamagedError, PlayerRecord
from companion.utterance import Utterance
from companion.vocabulary import Vocabulary

if TYPE_CHECKING:
    from speech_recognition import AudioData

Result = TypeVar("Result")

NOTHING_DUE = Vocabulary((), ("yes", "no"), {}, {})

BEAT = 1.2
"""Seconds of quiet before the dealer or a bot moves: enough for "no, I mean lager"."""
TIME_TO_ANSWER = 8.0
TIME_TO_AGREE = 20.0
"""Longer, as somebody must find their phone."""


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
        self.speaking = Speaking()
        self.strictness = Strictness.NORMAL
        self.notices: dict[str, str] = {}
        self.version = 0
        """Goes up whenever the game changes."""
        self.pacer = Pacer(self._wait, self._move_if_still)
        """Until it is started, the dealer and the bots move at once."""
        self.recording = False
        self._recorder = Recorder(self.archive.recordings, self._recording_failed)
        self.phones: Callable[[Log], set[int]] = lambda _: set()
        """The seats of a dealt game that have a screen of their own."""
        self.has_one_screen = False
        """Whether a dealt game can show only one person's hand, as in the terminal."""
        self._referee: Referee | None = None
        self._fair_play: FairPlay | None = None
        self._clips = Clips()
        self._watchers: list[Callable[[News], None]] = []
        self._lock = threading.RLock()

    @property
    def has_game(self) -> bool:
        return self._referee is not None

    def watch(self, watcher: Callable[[News], None]) -> None:
        """Watchers are called on whichever thread made the news, and must be quick."""
        self._watchers.append(watcher)

    def start(self, setup: Setup) -> None:
        self.carry_on(Log(setup))

    def resume(self, game: int | None = None) -> None:
        """Carry on a saved game, by default the unfinished one that was played last."""
        self.carry_on(self.archive.open(self.archive.last_unfinished() if game is None else game))

    def put_away(self) -> None:
        """Leave the game. It stays saved."""
        self.carry_on(None)

    def next_game(self, wanted: Setup) -> None:
        """Between games, start the next with other players or seats. The match goes on."""
        with self._lock:
            last = self._game.log
            if last.entries and last.latest.turn is not None:
                raise CompanionError("This game isn't over. Change the seats between games.")
            following = Log(reseated(last, wanted))
            self._recorder.follow(None)
            with self._saving():
                self.archive.hand_over(last, following)
                self.archive.keep(following, follows=last)
            self.carry_on(following)

    def carry_on(self, log: Log | None) -> None:
        with self._lock:
            self._referee = self._fair_play = None
            if log:
                self._referee = Referee(log, self.strictness, self.archive.counts_of(log))
                self._fair_play = FairPlay(self._referee, self.phones) if log.setup.dealt else None
            self._clips = Clips()
            self._save()
            self.version += 1
            ruling = Ruling(Verdict.ACCEPT, automatic.opening(log) if log else "", changed=True)
            self._tell(Ruled(ruling))
            if log and log.setup.dealt:
                self.speaking.announce(ruling, automatic.mumble(log), has_floor=True)
                self._catch_up()

    def delete(self, game: int) -> bool:
        """Delete a saved game. Returns whether it was the one in play, which is put away."""
        with self._lock:
            in_play = self._saved_as() == game
            if in_play:
                self.put_away()
            self.archive.delete(game)
            return in_play

    def read(self, look: Callable[[Referee], Result]) -> Result:
        """Look at the game while nothing changes it."""
        with self._lock:
            return look(self._game)

    def act(self, action: Action, version: int | None = None, seat: int | None = None) -> Ruling:
        """Change the game, save it, and only then announce it.

        Given the version that a page was showing, two clicks on the same move make one move.
        `seat` is that of the phone which acts in a dealt game.
        """
        with self._lock:
            if version is not None and version != self.version:
                raise StaleError("Someone else was quicker. Have another look at the table.")
            ruling = self._carry_out(action, seat)
            self._catch_up()
            return ruling

    def type(self, text: str) -> Ruling:
        return self.act(lambda referee: referee.type(text))

    def play(self, move: object, seat: int | None = None, version: int | None = None) -> Ruling:
        """A clicked move, as JSON. In a dealt game it must be this seat's to make."""

        def press(referee: Referee) -> Ruling:
            pressed = move_from_json(move, referee.log.setup.definition.rules)
            if self._fair_play:
                self._fair_play.check_press(pressed, seat)
            return referee.play(pressed)

        return self.act(press, version, seat)

    def answer(self, choice: str, seat: int | None = None, version: int | None = None) -> Ruling:
        def choose(referee: Referee) -> Ruling:
            if self._fair_play and self._fair_play.proposal and choice in YES_OR_NO:
                return Ruling(Verdict.ACCEPT, agreed=choice == YES_OR_NO[0])
            return referee.answer(choice)

        return self.act(choose, version, seat)

    def call_foul(self, seat: int | None = None, version: int | None = None) -> Ruling:
        def call(_: Referee) -> Ruling:
            if self._fair_play is None:
                raise CompanionError("There is no foul to call now.")
            return self._fair_play.call_foul()

        return self.act(call, version, seat)

    def say(self, line: Callable[[Log], str]) -> Ruling:
        """Do something that is no move, such as to change the bench, and tell the table."""
        silence = Ruling(Verdict.ACCEPT)
        return self.act(lambda referee: referee.reword(silence, line(referee.log)))

    def welcome(self, name: str) -> str:
        """Put a latecomer on the bench. Returns what to say, which may be why not."""
        log = self._game.log
        if log.setup.dealt and self.has_one_screen:
            return "The terminal shows only one hand. For more people, run companion with phones."
        try:
            return evening.arrive(log, name)
        except CompanionError as error:
            return str(error)

    def score_line(self) -> str:
        return evening.score_line(self.tonight())

    def tonight(self) -> list[PlayerRecord]:
        """Each person's wins this evening, best first."""
        try:
            return self.archive.store.standings(tonight=True)
        except DamagedError as error:
            self.notice("damage", str(error))
        except CompanionError:  # The next save will say what is wrong.
            pass
        return []

    def mumble_again(self) -> None:
        """Repeat the claim of a bot, if that was the last move."""
        with self._lock:
            if line := automatic.mumble(self._game.log):
                self.speaking.announce(Ruling(Verdict.ACCEPT), line)

    def set_strictness(self, strictness: Strictness) -> None:
        with self._lock:
            self.strictness = strictness
            if self._referee:
                self._referee.strictness = strictness

    def record(self, on: bool) -> None:
        """Keep the room's sound while a saved game is in play, and not paused."""
        with self._lock:
            self.recording = on
            self._save()
            if on:
                self.notice("recording", None)
            self._tell(Ruled(Ruling(Verdict.ACCEPT)))

    def on_sound(self, frame: Audio) -> None:
        """For `Listener.on_sound`."""
        self._recorder.write(frame)

    def vocabulary(self) -> Vocabulary:
        with self._lock:
            return self._referee.vocabulary() if self._referee else NOTHING_DUE

    def on_hearing(self, event: HearingEvent) -> None:
        """The listener's callback."""
        match event:
            case Utterance():
                self._hear(event)
            case Problem(message):
                self.notice("microphone", message)
            case Level():
                self.pacer.someone_speaks = event.hearing
                self.speaking.on_level(event)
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
            return self._replayable().get(utterance)

    def view(self, seat: int | None = None) -> Json:
        """What this seat, or with None the shared screen, may be shown."""
        with self._lock:
            game = screen(self._referee, seat, self._fair_play) if self._referee else None
            replayable = self._replayable()
            for line in game["history"] if game else ():
                line["replayable"] = line["utterance"] in replayable
            is_dealt = game and game["dealt"]
            return {
                "version": self.version,
                "game": game,
                "saved_as": self._saved_as(),
                "notices": dict(self.notices),
                "recording": self.recording,
                "mumbles_aloud": bool(is_dealt and self.speaking.can_mumble),
            }

    @property
    def _game(self) -> Referee:
        if self._referee is None:
            raise CompanionError("No game is being played. Start one first.")
        return self._referee

    def _saved_as(self) -> int | None:
        return self.archive.id_of(self._referee.log) if self._referee else None

    def _replayable(self) -> dict[int, "AudioData"]:
        return self._clips.replayable(self._referee.log) if self._referee else {}

    def _hear(self, heard: Utterance) -> None:
        def hear(referee: Referee) -> Ruling:
            ruling = referee.hear(heard)
            if heard.clip and not referee.paused:
                self._clips.add(heard.clip, ruling, referee.log)
            return ruling

        with self._lock:
            if self._referee:
                self.act(hear)

    def _carry_out(self, action: Action | None, seat: int | None = None) -> Ruling:
        """With no action, make the dealer's or a bot's move."""
        referee, fair_play, is_automatic = self._game, self._fair_play, action is None
        log, events, roster = referee.log, len(referee.log.events), referee.log.roster
        was_over, games = log.state.turn is None, len(referee.series.logs)
        if fair_play:
            ruling = fair_play.act(action, seat) if action else fair_play.move_automatically()
        else:
            assert action is not None
            ruling = action(referee)
        ruling = self._as_host(ruling, log, was_over, games)
        if referee.log is not log or log.roster is not roster:
            self._recorder.follow(None)
        self._save(left=log)
        if not ruling.repeats:
            self.version += ruling.changed or ruling.took_back
            again = automatic.mumble(log) if ruling.order is Order.REPEAT else None
            line = automatic.bot_line(log) if is_automatic else again
            self.speaking.announce(ruling, line, referee.question, is_automatic)
            self._tell(Ruled(ruling, moves_made(log, events, ruling)))
        return ruling

    def _as_host(self, ruling: Ruling, log: Log, was_over: bool, games: int) -> Ruling:
        """Add the evening's news. Before the ruling, `log` was the last of this many `games`."""
        referee = self._game
        if ruling.order is Order.ARRIVE:
            return referee.reword(ruling, self.welcome(ruling.guest))
        if ruling.order is Order.TONIGHT:
            return referee.reword(ruling, self.score_line())
        if len(referee.series.logs) > games:
            changeover = evening.changeover_line(log.setup, referee.log.setup)
            return referee.reword(ruling, sentences(changeover, ruling.statement))
        has_just_ended = referee.log is log and log.state.turn is None and not was_over
        if has_just_ended and not referee.question:
            return referee.reword(ruling, sentences(ruling.say, *recap(log)[:1]))
        return ruling

    def _is_automatic(self) -> bool:
        referee = self._referee
        return bool(referee and not referee.paused and automatic.is_due(referee.log))

    def _catch_up(self) -> None:
        """With no pacer, make every move that is due. A question waits for one utterance."""
        while not self.pacer.running and self._is_automatic():
            if self._carry_out(None).verdict is Verdict.ASK:
                return

    def _wait(self) -> Wait | None:
        with self._lock:
            if not self._is_automatic() or self.speaking.busy:
                return None
            line = self._game.log.line
            may_be_replaced = line and isinstance(line[-1].move, Leave)
            if may_be_replaced or (self._fair_play and self._fair_play.proposal):
                return Wait(TIME_TO_AGREE, self.version)
            return Wait(TIME_TO_ANSWER if self._game.question else BEAT, self.version)

    def _move_if_still(self, version: int) -> None:
        with self._lock:
            if version == self.version and self._is_automatic():
                self._carry_out(None)

    def _save(self, left: Log | None = None) -> None:
        """Save the games on the table, one of which may just have been `left`."""
        if self._referee is None:
            self._recorder.follow(None)
            return
        *earlier, log = self._referee.series.logs
        with self._saving():
            for other in filter(None, (left, *earlier)):
                if other is not log:
                    self.archive.hand_over(other, log)
            is_saved = self._saved_as() is not None
            if log.events or is_saved or earlier or log.setup.dealt or self.recording:
                follows = next((each for each in reversed(earlier) if each.events), None)
                self.archive.keep(log, self._referee.counts, follows)
        in_play = log.state.turn is not None and not self._referee.paused
        self._recorder.follow(
            self._saved_as() if self.recording and in_play else None, len(log.events)
        )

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

    def _recording_failed(self, message: str) -> None:
        self.record(False)
        self.notice("recording", message)

    def _tell(self, news: News) -> None:
        for watcher in self._watchers:
            watcher(news)
