"""One evening behind the page: the session, its ears and voice, and the settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.games.rules import Json
from companion.language.phrase_table import PhraseTable
from companion.live.archive import Archive
from companion.live.hearing_events import Level
from companion.live.session import News, Ruled, Session
from companion.referee.referee import Referee
from companion.referee.thresholds import Strictness
from companion.speech.engine import Audio, Engine
from companion.speech.engines import DEFAULT_ENGINE, ENGINE_NAMES
from companion.storage.settings import Lineup, Settings, save_settings
from companion.web.ears import Ears
from companion.web.engine_loader import EngineLoader
from companion.web.hub import Hub, Page
from companion.web.lobby import setup_from
from companion.web.mouth import Mouth
from companion.web.sound_check import PageSoundCheck


class Host:
    """Its last five methods are what the phrase editor needs."""

    def __init__(self, settings: Settings, model: Path | None = None) -> None:
        known_engine = settings.engine if settings.engine in ENGINE_NAMES else DEFAULT_ENGINE
        self.settings = settings.model_copy(update={"engine": known_engine})
        self.archive = Archive()
        self.session = Session(self.archive)
        self.hub = Hub(self.snapshot)
        self.loader = EngineLoader(self.hub.changed)
        self.ears = Ears(self.loader, self.session, self.hub.changed)
        self.mouth = Mouth(self.hub, self.ears.listener.referee_says, self.session)
        self.sound_check = PageSoundCheck(self.ears, self.hub.changed)
        self.invitations: list[str] = []
        """The addresses at which phones can join."""
        self._models = {known_engine: model}
        self._last_ruling: Json = {"number": 0, "say": "", "moves": []}
        self.session.watch(self._on_news)
        self._apply_settings()

    def wake(self) -> None:
        """Turn on the engine, the microphone and the voice."""
        self.session.speaker = self.mouth
        self.load_engine()
        self.ears.use(self.settings.microphone)

    def close(self) -> None:
        self.mouth.close()
        self.ears.listener.stop()
        self.loader.close()

    @property
    def is_being_edited(self) -> bool:
        return any(page.editing for page in self.hub.pages)

    def snapshot(self) -> Json:
        return self._view() | {
            "ruling": self._last_ruling,
            "practice": not self.archive.saving,
            "settings": self.settings.model_dump(),
            "engine": self.loader.report(),
            "microphone": {"browser": self.ears.in_browser, "on": self.ears.has_source},
            "held": self._reason_to_hold(),
            "speaking": self.mouth.speaking,
            "sound_check": self.sound_check.report(),
            "lan": bool(self.invitations),
        }

    def start(self, lineup: Lineup, practice: bool = False) -> None:
        setup = setup_from(lineup)
        self.put_away()
        self.archive.saving = not practice
        self.configure({"last_lineup": lineup.model_dump()})
        self.session.start(setup)

    def resume(self, game: int) -> None:
        if not self.archive.saving:
            self.put_away()
        self.session.resume(game)

    def put_away(self) -> None:
        if self.session.has_game:
            self.session.put_away()
        self.archive.saving = True

    def configure(self, changes: dict[str, Any]) -> None:
        if changes.get("engine", DEFAULT_ENGINE) not in ENGINE_NAMES:
            raise CompanionError(f"There is no such engine. Choose {' or '.join(ENGINE_NAMES)}.")
        before = self.settings
        self.settings = Settings.model_validate(before.model_dump() | changes)
        self._apply_settings()
        if self.settings.engine != before.engine:
            self.load_engine()
        if self.settings.microphone != before.microphone:
            self.ears.use(self.settings.microphone)
        try:
            save_settings(changes)
        except CompanionError as error:
            self.session.notice("settings", str(error))
        else:
            self.session.notice("settings", None)

    def load_engine(self) -> None:
        name = self.settings.engine or DEFAULT_ENGINE
        self.loader.load(name, self._models.get(name))

    def part_with(self, page: Page) -> None:
        """Let go of all that a closed page was holding."""
        if page is self.hub.sound_page:
            self.mouth.browser_speaks(None)
        self.sound_check.stop(page)
        self.hub.leave(page)
        self.update_hold()

    def update_hold(self) -> None:
        self.ears.hold(self.is_being_edited or self._waits_for_talk_button())
        self.hub.changed()

    def _view(self) -> Json:
        def with_nicknames(referee: Referee) -> Json:
            view = self.session.view()
            view["game"]["nicknames"] = referee.log.roster.nicknames
            return view

        try:
            return self.session.read(with_nicknames)
        except CompanionError:  # There is no game.
            return self.session.view() | {"game": None}

    def _reason_to_hold(self) -> str | None:
        if self.is_being_edited:
            return "editing"
        if self.ears.borrowed:
            return "testing"
        return "push-to-talk" if self._waits_for_talk_button() else None

    def _waits_for_talk_button(self) -> bool:
        return self.settings.push_to_talk and not any(page.talking for page in self.hub.pages)

    def _apply_settings(self) -> None:
        self.session.set_strictness(Strictness(self.settings.strictness))
        self.mouth.mute(self.settings.muted)
        self.update_hold()

    def _on_news(self, news: News) -> None:
        if isinstance(news, Level):
            self.hub.tell_all("level", {"loudness": news.loudness, "hearing": news.hearing})
            return
        if isinstance(news, Ruled) and (news.ruling.say or news.ruling.changed):
            number = self._last_ruling["number"] + 1
            self._last_ruling = {"number": number, "say": news.ruling.say, "moves": news.moves}
        self.hub.changed()

    def engine(self) -> Engine:
        if not self.loader.ready:
            problem = self.loader.report()["problem"]
            raise CompanionError(problem or "The speech model is still loading. Try again soon.")
        return self.loader

    def players(self) -> Sequence[str]:
        if self.session.has_game:
            return self.session.read(lambda referee: referee.log.roster.nicknames)
        lineup = self.settings.last_lineup
        return [player.nickname or player.name for player in lineup.players] if lineup else ()

    def table_in_play(self) -> PhraseTable | None:
        def phrases(referee: Referee) -> PhraseTable | None:
            return referee.log.roster.table if referee.series.game.uses_phrases else None

        return self.session.read(phrases) if self.session.has_game else None

    def use_table(self, table: PhraseTable) -> None:
        self.session.act(lambda referee: referee.change_phrases(table))

    def overhear(self, seconds: float) -> Audio | None:
        return self.ears.overhear(seconds)
