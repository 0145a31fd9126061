"""What pages can ask for. A message's `type` names a method of `PageRequests`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

import segno
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import ArgsKwargs

from companion.errors import CompanionError
from companion.games.rules import Json, Leave, Move
from companion.language.intents import Order
from companion.live import evening
from companion.live.archive import in_words
from companion.live.session import Session, StaleError
from companion.referee.automatic import dealer
from companion.referee.record.codec import move_from_json
from companion.referee.referee import Referee
from companion.referee.ruling import Ruling
from companion.referee.screen import inspect_line
from companion.storage.settings import Lineup, Player, Preferences
from companion.storage.tables import library_table, load_table
from companion.web import lobby
from companion.web.audio_input import microphone_names
from companion.web.host import Host
from companion.web.hub import Page

LARGEST_MESSAGE = 16_384
FROM_WATCHERS = {"ping", "take-seat", "talk"}
_OF_PLAY = {"play", "correct", "answer", "command", "foul"}
FROM_PLAYERS = _OF_PLAY | {"mumble-again", "leave", "fill-seat"}
"""What phones may send. In a dealt game, a phone with no seat only watches."""
FROM_MAIN_PAGE = {"speaking", "no-voice"}

Text = Annotated[str, Field(max_length=500)]
Number = Annotated[int, Field(ge=0, lt=2**53)]
Command = Literal["undo", "redo", "pause", "resume", "rematch"]
_MESSAGE = TypeAdapter(Json)
_GARBLED = "Companion did not understand the page. Reload it."
_LAPTOP_ONLY = "Only the laptop can do that."


def reply(host: Host, page: Page, text: str | bytes) -> Json:
    """This may block. Whose move or hand it is, the seats and the dealer decide."""
    requests = PageRequests(host, host.session, page)
    try:
        content = _MESSAGE.validate_json(text)
        if (kind := str(content.pop("type", ""))) not in KINDS:
            raise CompanionError(_GARBLED)
        if page.follower and kind in FROM_MAIN_PAGE:
            raise CompanionError("Only the laptop's main page speaks.")
        if page.phone and kind not in FROM_WATCHERS | FROM_PLAYERS:
            raise CompanionError(_LAPTOP_ONLY)
        if kind in FROM_PLAYERS:
            host.seats.require_seat(page)
        return {"result": _caller(kind).validate_python(ArgsKwargs((requests,), content))}
    except ValidationError:
        return {"error": _GARBLED, "stale": False}
    except CompanionError as error:
        return {"error": str(error), "stale": isinstance(error, StaleError)}


@cache
def _caller(kind: str) -> TypeAdapter[Any]:
    """It checks the arguments against the method's annotations, and calls it."""
    return TypeAdapter(KINDS[kind], config=ConfigDict(strict=True))


@dataclass(frozen=True)
class PageRequests:
    host: Host
    session: Session
    page: Page

    # Changes to the game. `version` is the one that the page showed, and `button` what was pressed.

    def play(self, move: Json, version: Number, button: Text = "") -> str:
        def make(referee: Referee) -> Ruling:
            log, pressed, seat = referee.log, _move(move, referee), self._seat()
            if not log.setup.dealt:  # Trying a move out on hidden cards could tell of them.
                counts = self.host.presses.still_counts(pressed, version, log)
                return self.session.play(move, seat, None if counts else version)
            due = None if isinstance(pressed, Leave) else dealer(log).due(log.latest)
            return self.session.play(move, due if due in self._hands() else seat, version)

        return self._press(button, make)

    def correct(self, index: Number, move: Json, version: Number, button: Text = "") -> str:
        def mend(referee: Referee) -> Ruling:
            if referee.log.setup.dealt:
                raise CompanionError("A dealt game's past cannot be edited. Undo or rewind.")
            return referee.correct(index, _move(move, referee))

        return self._press(button, lambda _: self.session.act(mend, version))

    def rewind(self, keep: Number, version: Number, button: Text = "") -> str:
        return self._press(button, lambda _: self.session.act(lambda r: r.rewind(keep), version))

    def answer(self, choice: Text, version: Number, button: Text = "") -> str:
        return self._press(button, lambda _: self.session.answer(choice, self._seat(), version))

    def command(self, order: Command, version: Number, button: Text = "") -> str:
        def obey(referee: Referee) -> Ruling:
            shown = None if order in (Order.PAUSE, Order.RESUME) else version
            return self.session.act(lambda _: referee.order(Order(order)), shown, self._seat())

        return self._press(button, obey)

    def foul(self, version: Number, button: Text = "") -> str:
        return self._press(button, lambda _: self.session.call_foul(self._seat(), version))

    def say(self, text: Text, version: Number, button: Text = "") -> str:
        return self._press(button, lambda _: self.session.type(text))

    def inspect(self, index: Number) -> Json:
        return self.session.read(lambda referee: inspect_line(referee.log, index))

    def edit(self, dialog: Text | None) -> None:
        self.page.editing = dialog
        self.host.update_hold()

    # Seats and the bench.

    def take_seat(self, seat: Number) -> str | None:
        return self.host.seats.take(self.page, seat)

    def give_seat(self, seat: Number, yes: bool) -> None:
        self.host.seats.give(seat, yes)

    def free_seat(self, seat: Number) -> None:
        self.host.seats.free(seat)

    def fill_seat(self, seat: Number, by: Literal["bot", "nobody", "laptop"]) -> None:
        if by != "laptop":
            self.host.seats.fill(seat, with_bot=by == "bot")
        elif self.page.phone:
            raise CompanionError(_LAPTOP_ONLY)
        else:
            self.host.seats.free(seat)

    def peek(self, seat: Number) -> Json:
        return self.host.seats.peek(self.page, seat)

    def leave(self) -> None:
        self.host.seats.leave(self.page)

    def arrive(self, name: Text) -> None:
        self.session.say(lambda log: evening.arrive(log, name))

    def depart(self, name: Text) -> None:
        self.session.say(lambda log: evening.depart(log, name))

    # The lobby and the saved games.

    def choices(self) -> Json:
        return lobby.choices() | {"microphones": microphone_names()}

    def check(self, lineup: Lineup) -> list[str]:
        return lobby.warnings_about(lineup, self.host.loader.can_hear)

    def start(self, lineup: Lineup, practice: bool = False) -> None:
        self.host.start(lineup, practice)

    def play_now(self, name: Text | None = None) -> None:
        self.host.play_now(name)

    def next_game(
        self, players: list[Player], first: Number | None, seats: Number | None = None
    ) -> None:
        """The same game, rules and phrases, among these players."""
        log = self.session.read(lambda referee: referee.log)
        changes = {"players": players, "first": first, "seats": seats}
        lineup = lobby.lineup_of(log).model_copy(update=changes)
        self.session.next_game(lobby.setup_from(lineup, log.roster.table))

    def put_away(self) -> None:
        self.host.put_away()

    def saved_games(self) -> Json:
        return lobby.saved_games(self.host.archive)

    def review(self, game: Number) -> Json:
        return in_words(self.host.archive.open(game))

    def resume(self, game: Number) -> None:
        self.host.resume(game)

    def delete(self, game: Number) -> bool:
        was_in_play = self.session.delete(game)
        self.host.read_score()
        return was_in_play

    def restore(self, game: Number) -> None:
        self.host.archive.store.restore(game)
        self.host.read_score()

    # Sound.

    def talk(self, down: bool) -> None:
        if down:
            self.host.seats.require_seat(self.page)
        self.page.talking = down
        self.host.update_hold()

    def speaking(self, text: Text | None) -> None:
        self.host.speech_output.browser_speaks(text)

    def no_voice(self) -> None:
        self.host.speech_output.browser_has_no_voice()

    def mumble_again(self) -> None:
        self.session.mumble_again()

    def record(self, on: bool) -> None:
        self.session.record(on)

    def say_name(self, name: Text, others: list[Text] | None = None) -> Json:
        return self.host.hear_name(name, others or [])

    def sound_check(
        self, action: Literal["start", "skip", "stop"], table: Text | None = None
    ) -> None:
        host = self.host
        if action == "stop":
            host.sound_check.stop(self.page)
        elif action == "skip":
            host.sound_check.skip()
        else:
            chosen = library_table(table).table() if table else host.table_in_play()
            say = None if host.settings.muted else host.speech_output.say
            host.sound_check.start(self.page, host.engine(), chosen or load_table(None), say)

    def retry(self) -> None:
        self.host.load_engine()

    def rescan(self) -> None:
        self.host.audio_input.rescan(self.host.settings.microphone)

    # Pages, phones and settings.

    def ping(self) -> None:
        """The reply is all that is wanted."""

    def lead(self) -> None:
        self.host.speech_output.browser_speaks(None)
        self.host.hub.lead(self.page)

    def configure(self, **changes: Text | bool | None) -> None:
        Preferences.model_validate(changes)
        self.host.configure(changes)

    def phones(self, action: Literal["show", "let-in", "shut-out", "revoke"]) -> list[Json]:
        phones = self.host.phones
        if action == "let-in":
            phones.open()
        elif action == "shut-out":
            phones.close()
            self.host.hub.dismiss_phones()
            self.host.seats.note_shut_out()
        elif action == "revoke":
            phones.revoke()
            self.host.hub.dismiss_phones()
        if phones.let_in:
            phones.note_shown()
        return [_invitation(url) for url in phones.links()]

    def _press(self, button: str, act: Callable[[Referee], Ruling]) -> str:
        if (dialog := self.host.open_dialog) and not self.page.editing:
            raise CompanionError(f"{dialog} is open on the laptop. Close it to play on.")
        return self.host.presses.press(self.page, button, act).say

    def _hands(self) -> set[int]:
        viewer = self.host.seats.viewer_of(self.page)
        return self.session.read(lambda referee: self.host.seats.hands_of(viewer, referee.log))

    def _seat(self) -> int | None:
        return min(self._hands(), default=None) if self.page.phone else None


KINDS = {
    name.replace("_", "-"): method
    for name, method in vars(PageRequests).items()
    if not name.startswith("_")
}


def _move(move: Json, referee: Referee) -> Move:
    return move_from_json(move, referee.log.setup.definition.rules)


def _invitation(url: str) -> Json:
    return {"url": url, "code": segno.make(url).svg_data_uri(omitsize=True, light="#fff")}
