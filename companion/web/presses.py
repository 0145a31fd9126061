"""Presses that cross on their way to the referee: which count, and which are one move."""

import time
from collections.abc import Callable
from contextlib import suppress

from companion.games.position import Moves
from companion.games.rules import IllegalMoveError, Move
from companion.live.session import News, Ruled, Session, StaleError
from companion.referee.record.log import Log
from companion.referee.referee import Referee
from companion.referee.ruling import Ruling
from companion.web.hub import Page

REACTION_TIME = 0.5
"""Whoever presses a button within this many seconds of someone else has not seen their move."""

_VERSIONS_KEPT = 8


class Presses:
    def __init__(self, session: Session, clock: Callable[[], float] = time.monotonic) -> None:
        self._session = session
        self._clock = clock
        self._last: tuple[Page | None, str, float] = (None, "", 0.0)
        self._shown: dict[int, tuple[Log, Moves]] = {}
        session.watch(self._remember)

    def press(self, page: Page, button: str, act: Callable[[Referee], Ruling]) -> Ruling:
        """Two people who press the same button together mean one move."""

        def unless_repeated(referee: Referee) -> Ruling:
            presser, pressed, when = self._last
            is_repeat = presser is not page and button and button == pressed
            if is_repeat and self._clock() - when < REACTION_TIME:
                raise StaleError("Someone else has just pressed that.")
            ruling = act(referee)
            self._last = (page, button, self._clock())
            return ruling

        return self._session.read(unless_repeated)

    def still_counts(self, move: Move, version: int, log: Log) -> bool:
        """Whether a move that was pressed at an earlier version means the same now."""
        then_log, then = self._shown.get(version, (None, ()))
        if then_log is not log or log.line[: len(then)] != then:
            return False
        if any(played.move == move for played in log.line[len(then) :]):
            return False
        before, now = then[-1].after if then else log.start, log.latest
        with suppress(IllegalMoveError):
            # The second case is a move that takes those since for granted, such as "no calls".
            same_moment = (before.turn_number, before.step) == (now.turn_number, now.step)
            return now.apply(move) == before.apply(move) or same_moment
        return False

    def _remember(self, news: News) -> None:
        if isinstance(news, Ruled) and self._session.has_game:
            version = self._session.version
            self._shown[version] = self._session.read(lambda each: (each.log, each.log.line))
            if len(self._shown) > _VERSIONS_KEPT:
                del self._shown[min(self._shown)]
