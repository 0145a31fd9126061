"""Whose hand each page may see and play in a dealt game, and the seats that change hands."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from companion.errors import CompanionError
from companion.games.dealing import TakeOver
from companion.games.position import Played
from companion.games.rules import Json, Leave
from companion.language.english import listed
from companion.language.identity import identity
from companion.live.session import Session
from companion.referee.automatic import dealer, people
from companion.referee.record.log import Log
from companion.referee.referee import Referee
from companion.referee.ruling import Ruling
from companion.web.hub import Page, Viewer
from companion.web.phones import Phones

GONE_AFTER = 60.0
"""Seconds without a page, after which a phone's seat is offered to a bot."""


class Seats:
    """A seat goes by its player's name, so it outlives a rematch and a change of places."""

    def __init__(
        self, session: Session, phones: Phones, pages: Callable[[], Iterable[Page]]
    ) -> None:
        self._session = session
        self._phones = phones
        self._pages = pages
        self._started = time.monotonic()
        self._last_seen: dict[str, float] = {}
        self._left: set[str] = set()
        """The players who have given their seats up."""
        self._wanted: dict[str, str] = {}
        """The phone that asks for each player's seat, which another phone has."""
        self._sent_home: Played[Any] | None = None
        session.phones = self.with_phones

    def viewer_of(self, page: Page) -> Viewer:
        if not page.phone:
            return Viewer(phone=False, follower=page.follower)
        player = self._phones.player_of(page.device)
        wanted = (name for name, device in list(self._wanted.items()) if device == page.device)
        return Viewer(True, None if player in self._left else player, wants=next(wanted, None))

    def with_phones(self, log: Log) -> set[int]:
        """Their hands stay hidden from the laptop, even while the phone is away."""
        return {seat for seat in people(log) if self._phones.device_of(_player(log, seat))}

    def hands_of(self, viewer: Viewer, log: Log) -> set[int]:
        """The laptop's main page plays for all who have no phone."""
        if viewer.phone:
            return {seat for seat in people(log) if _player(log, seat) == viewer.player}
        return set() if viewer.follower else people(log) - self.with_phones(log)

    def shown_to(self, viewer: Viewer, log: Log) -> int | None:
        """The laptop lays a hand open only for somebody who is alone among bots."""
        is_open = viewer.phone or log.setup.bots.count(None) == 1
        return min(self.hands_of(viewer, log), default=None) if is_open else None

    def may_act(self, viewer: Viewer, log: Log) -> bool:
        return not (viewer.phone and log.setup.dealt) or bool(self.hands_of(viewer, log))

    def require_seat(self, page: Page) -> None:
        session, viewer = self._session, self.viewer_of(page)
        if session.has_game and not session.read(lambda each: self.may_act(viewer, each.log)):
            raise CompanionError("You are watching. Take a seat to play.")

    def report(self, viewer: Viewer, log: Log) -> Json:
        """The session's view for this viewer, with what the seats add."""
        shown = self._session.view(self.shown_to(viewer, log))
        game, may_act = shown["game"], self.may_act(viewer, log)
        wanted = [viewer.wants] if viewer.phone else self._wanted
        game |= {
            "may_act": may_act,
            "phones": sorted(self.with_phones(log)),
            "vacant": [{"seat": seat, "why": why} for seat, why in self.vacant(log).items()],
            "seat_requests": [seat for seat in people(log) if _player(log, seat) in wanted],
        }
        if log.setup.dealt:
            is_due = dealer(log).due(log.latest) in self.hands_of(viewer, log)
            game["scene"]["claim"] = (is_due and dealer(log).written_claim(log.line)) or None
        if not may_act:
            game["can_undo"] = game["can_redo"] = game["scene"]["may_foul"] = False
            game["question"] = game["question"] and game["question"] | {"choices": ()}
            game["consent"] = game["consent"] and game["consent"] | {"mine": False}
        return shown

    def vacant(self, log: Log) -> dict[int, str]:
        """The seats that could go to a bot, and why."""
        last = log.line[-1] if log.setup.dealt and log.line else None
        leave = last.move if last and last != self._sent_home else None
        if isinstance(leave, Leave) and leave.goes_home:
            return {leave.seat: "left"}
        seats = sorted(self.with_phones(log)) if log.latest.turn is not None else []
        return {seat: why for seat in seats if (why := self._why_away(_player(log, seat)))}

    def peek(self, page: Page, seat: int) -> Json:
        def scene(referee: Referee) -> Json:
            if seat not in self.hands_of(self.viewer_of(page), referee.log):
                raise CompanionError("That hand is not for this screen.")
            seen: Json = self._session.view(seat)["game"]["scene"]
            return seen

        return self._session.read(scene)

    def take(self, page: Page, seat: int) -> str | None:
        """Returns "asked" if another phone has the seat, so that the laptop must agree."""

        def seat_the_phone(log: Log) -> str:
            if not (page.phone and page.device):
                raise CompanionError("Only a phone can take a seat. Scan the code with one.")
            if self.hands_of(self.viewer_of(page), log):
                raise CompanionError("This phone has a seat. Only the laptop can free it.")
            if seat not in people(log):
                raise CompanionError("That seat is not for a phone.")
            player, name = _player(log, seat), log.roster.names[seat]
            self._wanted = {other: by for other, by in self._wanted.items() if by != page.device}
            if seat in self.with_phones(log) and self._phones.device_of(player) != page.device:
                self._wanted[player] = page.device
                return f"Another phone asks for {name}'s seat. Allow it on the laptop."
            self._give(player, page.device)
            return f"A phone now holds {name}'s hand."

        self._session.say(seat_the_phone)
        return "asked" if page.device in self._wanted.values() else None

    def give(self, seat: int, yes: bool) -> None:
        def answer(log: Log) -> str:
            device = self._wanted.pop(_player(log, seat), None) if seat in people(log) else None
            if device is None:
                raise CompanionError("No phone is asking for that seat.")
            if yes:
                self._give(_player(log, seat), device)
            return f"{log.roster.names[seat]}'s hand {'is on a new phone' if yes else 'stays put'}."

        self._session.say(answer)

    def free(self, seat: int) -> None:
        def unseat_the_phone(log: Log) -> str:
            if seat not in self.with_phones(log):
                raise CompanionError("No phone has that seat.")
            self._give(_player(log, seat), None)
            return f"{log.roster.names[seat]}'s seat is free for a phone."

        self._session.say(unseat_the_phone)

    def leave(self, page: Page) -> None:
        def give_up_the_seat(log: Log) -> str:
            seat = self.shown_to(self.viewer_of(page), log) if page.phone else None
            if seat is None:
                raise CompanionError("This screen has no seat to leave.")
            self._left.add(_player(log, seat))
            return f"{log.roster.names[seat]} is leaving. A bot can take the seat."

        self._session.say(give_up_the_seat)

    def fill(self, seat: int, with_bot: bool) -> None:
        """Give a vacant seat to a bot, or else send its player home."""

        def play_on(referee: Referee) -> Ruling:
            log = referee.log
            if seat not in self.vacant(log):
                raise CompanionError("That seat is not vacant.")
            if seat not in people(log):
                referee.series.undo()  # They went home, which put their hand aside.
            ruling = referee.play(
                TakeOver(seat, dealer(log).default_level) if with_bot else Leave(seat)
            )
            self._sent_home = log.line[-1]
            self._give(_player(log, seat), None)
            return ruling

        self._session.act(play_on)

    def note_parting(self, page: Page) -> None:
        if self._phones.player_of(page.device):
            self._last_seen[page.device] = time.monotonic()

    def note_shut_out(self) -> None:
        def warning(log: Log) -> str:
            names = [log.roster.names[seat] for seat in self.vacant(log)]
            return f"No phone holds the hand of {listed(names, 'or')} now. Who plays on for them?"

        if self._session.has_game and self._session.read(lambda each: self.vacant(each.log)):
            self._session.say(warning)

    def free_absent(self) -> None:
        """A new table deals no hand to a phone that is not there."""
        here = {page.device for page in self._pages() if page.phone}
        for device, player in self._phones.seats.items():
            if device not in here or player in self._left:
                self._give(player, None)

    def _give(self, player: str, device: str | None) -> None:
        self._left.discard(player)
        self._phones.give_seat(player, device)

    def _why_away(self, player: str) -> str | None:
        device = self._phones.device_of(player) or ""
        if player in self._left:
            return "left"
        if not self._phones.let_in:
            return "shut-out"
        if any(page.phone and page.device == device for page in self._pages()):
            return None
        away = time.monotonic() - self._last_seen.get(device, self._started)
        return "gone" if away >= GONE_AFTER else None


def _player(log: Log, seat: int) -> str:
    return identity(log.roster.names[seat])
