"""One evening behind the page: the session, its ears and voice, and the settings."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.games.rules import Json
from companion.language.phrase_table import PhraseTable
from companion.live.archive import Archive
from companion.live.hearing_events import Level
from companion.live.nicknames import nickname_from
from companion.live.session import News, Ruled, Session
from companion.referee.dialogue.costs import Strictness, Verdict
from companion.referee.record.log import Log
from companion.referee.referee import Referee
from companion.referee.ruling import Ruling
from companion.speech.engine import Engine
from companion.speech.engines import DEFAULT_ENGINE, ENGINE_NAMES
from companion.storage.settings import Lineup, Settings, save_settings
from companion.storage.tables import load_table
from companion.web.audio_input import AudioInput
from companion.web.engine_loader import EngineLoader
from companion.web.hub import Hub, Page, Viewer
from companion.web.lobby import first_game, lineup_of, setup_from
from companion.web.phones import Phones
from companion.web.presses import Presses
from companion.web.seats import Seats
from companion.web.soundcheck import PageSoundCheck
from companion.web.speech_output import SpeechOutput

TIME_TO_SAY_A_NAME = 6.0


class Host:
    def __init__(self, settings: Settings, model: Path | None = None) -> None:
        known_engine = settings.engine if settings.engine in ENGINE_NAMES else DEFAULT_ENGINE
        self.settings = settings.model_copy(update={"engine": known_engine})
        self.archive = Archive()
        self.session = Session(self.archive)
        self.phones = Phones(self._save)
        self.seats = Seats(self.session, self.phones, lambda: self.hub.pages)
        self.presses = Presses(self.session)
        self.hub: Hub = Hub(self.snapshot, self.seats.viewer_of)
        self.loader = EngineLoader(self.hub.changed)
        self.audio_input = AudioInput(self.loader, self.session, self.hub.changed)
        self.speech_output = SpeechOutput(
            self.hub, self.audio_input.listener.referee_says, self.session
        )
        self.sound_check = PageSoundCheck(self.audio_input, self.hub.changed)
        self._tables_news: Json = {"number": 0, "made": None}
        self._teaching = False
        self._tonight = self.session.tonight()
        self._scored: object = None
        """How the game in play stood when `_tonight` was read."""
        self._vacant: dict[int, str] = {}
        self._models = {known_engine: model}
        self._last_ruling: Json = {"number": 0, "say": "", "moves": []}
        self.audio_input.listener.on_sound = self.session.on_sound
        self.session.watch(self._on_news)
        self._apply_settings()

    def wake(self) -> None:
        """Turn on the engine, the microphone and the voice."""
        self.session.speaking.speaker = self.speech_output
        self.session.pacer.start()
        self.load_engine()
        self.audio_input.use(self.settings.microphone)

    def close(self) -> None:
        self.session.pacer.stop()
        self.session.record(False)
        self.speech_output.close()
        self.audio_input.listener.stop()
        self.loader.close()

    @property
    def open_dialog(self) -> str | None:
        """The title of a dialog that holds play."""
        return next((page.editing for page in self.hub.pages if page.editing), None)

    def snapshot(self, viewer: Viewer) -> Json:
        return self._view(viewer) | {
            "ruling": self._last_ruling,
            "teaching": self._teaching,
            "practice": not self.archive.saving,
            "settings": self.settings.model_dump(),
            "engine": self.loader.report(),
            "microphone": {
                "browser": self.audio_input.in_browser,
                "on": self.audio_input.has_source,
            },
            "held": self._reason_to_hold(),
            "speaking": self.speech_output.speaking,
            "sound_check": self.sound_check.report(),
            "phones": {"let_in": self.phones.let_in, "moved": self.phones.moved},
            "has_main": self.hub.sound_page is not None,
            "tonight": [asdict(record) for record in self._tonight],
            "tables": self._tables_news,
        }

    def start(self, lineup: Lineup, practice: bool = False) -> None:
        setup = setup_from(lineup)
        self.put_away()
        self.seats.free_absent()
        self.archive.saving = not practice
        self.configure({"last_lineup": lineup.model_dump()})
        self.session.start(setup)

    def play_now(self, name: str | None) -> None:
        setup = first_game(name)
        self.put_away()
        self.seats.free_absent()
        self._teaching = True
        self.session.start(setup)

    def hear_name(self, name: str, others: Sequence[str]) -> Json:
        engine, audio = self.engine(), self.audio_input.overhear(TIME_TO_SAY_A_NAME)
        if audio is None:
            raise CompanionError("I heard nothing. Try again, and say the name at once.")
        table = self.table_in_play() or load_table(None)
        heard, nickname = nickname_from(audio, engine, name, others, table)
        return {"heard": heard, "nickname": nickname}

    def keep_time(self) -> None:
        """Notice what only the clock changes: a phone that stays away, and the evening's end."""
        if self.phones.close_if_over():
            self.hub.dismiss_phones()
        if self._tonight:
            self.read_score()
        if self.session.has_game:
            vacant = self.session.read(lambda referee: self.seats.vacant(referee.log))
            if vacant != self._vacant:
                self._vacant = vacant
                self.hub.changed()

    def read_score(self) -> None:
        tonight = self.session.tonight()
        if tonight != self._tonight:
            self._tonight = tonight
            self.hub.changed()

    def resume(self, game: int) -> None:
        self.archive.store.find(game)  # Nothing is put away for a game that is not there.
        if not self.archive.saving:
            self.put_away()
        self._teaching = False
        self.session.resume(game)

    def put_away(self) -> None:
        if self.session.has_game:
            self.session.put_away()
        self.archive.saving = True
        self._teaching = False

    def configure(self, changes: dict[str, Any]) -> None:
        if changes.get("engine", DEFAULT_ENGINE) not in ENGINE_NAMES:
            raise CompanionError(f"There is no such engine. Choose {' or '.join(ENGINE_NAMES)}.")
        before = self.settings
        self.settings = Settings.model_validate(before.model_dump() | changes)
        self._apply_settings()
        if self.settings.engine != before.engine:
            self.load_engine()
        if self.settings.microphone != before.microphone:
            self.audio_input.use(self.settings.microphone)
        self._save(changes)

    def tables_changed(self, made: str | None = None) -> None:
        """Have open lobbies fetch the phrase tables anew, and choose one that was just `made`."""
        self._tables_news = {"number": self._tables_news["number"] + 1, "made": made}
        self.hub.changed()

    def load_engine(self) -> None:
        name = self.settings.engine or DEFAULT_ENGINE
        self.loader.load(name, self._models.get(name))

    def part_with(self, page: Page) -> None:
        """Let go of all that a closed page was holding."""
        if page is self.hub.sound_page:
            self.speech_output.browser_speaks(None)
        self.sound_check.stop(page)
        self.hub.leave(page)
        if page.phone:
            self.seats.note_parting(page)
            self.phones.check_address()
        self.update_hold()

    def update_hold(self) -> None:
        self.session.pacer.held = bool(self.open_dialog)
        self.audio_input.hold(bool(self.open_dialog) or self._waits_for_talk_button())
        self.hub.changed()

    def engine(self) -> Engine:
        if not self.loader.ready:
            problem = self.loader.report()["problem"]
            raise CompanionError(problem or "The speech model is still loading. Try again soon.")
        return self.loader

    def players(self) -> Sequence[str]:
        """The spoken names of the running game, or else of the last one."""
        if self.session.has_game:
            return self.session.read(lambda referee: referee.log.roster.nicknames)
        lineup = self.settings.last_lineup
        return [player.nickname or player.name for player in lineup.players] if lineup else ()

    def table_in_play(self) -> PhraseTable | None:
        def phrases(referee: Referee) -> PhraseTable | None:
            return referee.log.roster.table if referee.series.game.cards else None

        return self.session.read(phrases) if self.session.has_game else None

    def _save(self, changes: dict[str, Any]) -> None:
        try:
            save_settings(changes)
        except CompanionError as error:
            self.session.notice("settings", str(error))
        else:
            self.session.notice("settings", None)
        self.hub.changed()

    def _view(self, viewer: Viewer) -> Json:
        try:
            return self.session.read(lambda referee: self.seats.report(viewer, referee.log))
        except CompanionError:  # There is no game.
            return self.session.view() | {"game": None}

    def _follow(self, log: Log) -> None:
        """Keep the evening's score, and what the lobby offers, in step with the game in play."""
        result = (self.archive.id_of(log), log.state.turn is None, log.state.winners)
        if result != self._scored:
            self._scored = result
            self.read_score()
        now, last = lineup_of(log), self.settings.last_lineup
        if last and not (now.table and log.setup.definition.cards):
            now.table = last.table
        if last and now.players == last.players:
            now.first = last.first
        if now != last and not self._teaching:
            self.configure({"last_lineup": now.model_dump()})

    def _reason_to_hold(self) -> str | None:
        if self.open_dialog:
            return "editing"
        if self.audio_input.borrowed:
            return "testing"
        return "push-to-talk" if self._waits_for_talk_button() else None

    def _waits_for_talk_button(self) -> bool:
        return self.settings.push_to_talk and not any(page.talking for page in self.hub.pages)

    def _apply_settings(self) -> None:
        self.session.set_strictness(Strictness(self.settings.strictness))
        self.session.speaking.brief = self.settings.brief
        self.speech_output.mute(self.settings.muted)
        self.update_hold()

    def _on_news(self, news: News) -> None:
        if isinstance(news, Level):
            self.hub.tell_all("level", {"loudness": news.loudness, "hearing": news.hearing})
            return
        if isinstance(news, Ruled) and _is_answered(ruling := news.ruling):
            self._last_ruling = {
                "number": self._last_ruling["number"] + 1,
                "say": ruling.say,
                "moves": news.moves,
                "changed": ruling.changed,
                "asks": ruling.verdict is Verdict.ASK,
            }
        if isinstance(news, Ruled) and self.session.has_game:
            self.session.read(lambda referee: self._follow(referee.log))
            if news.ruling.changed:
                self.phones.note_move()
        self.hub.changed()


def _is_answered(ruling: Ruling) -> bool:
    """Table talk leaves the last ruling on show. Even a silent "no" to a question replaces it."""
    return bool(ruling.say) or ruling.changed or ruling.verdict is not Verdict.IGNORE
