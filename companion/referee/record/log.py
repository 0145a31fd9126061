"""A game as an append-only list of events. Everything else is worked out from it.

Events hold decisions and not sounds, so a saved game never depends on how a later release hears.
"""

import copy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from companion.games.position import Moves, Played, Source, play
from companion.games.rules import Move, State
from companion.language.phrase_table import PhraseTable
from companion.language.roster import Roster
from companion.referee.record.setup import Setup

RECENT = 9
"""Moves that are open to second thoughts, or that may wait behind a gap.

More would mend older mishearings, and leave a board stale for longer.
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """One move of the game, and how sure the referee was of it."""

    move: Move
    source: Source
    utterance: int
    confidence: float = 1.0
    others: tuple[tuple[Move, float], ...] = ()
    """The other readings, and the probability of each."""

    @property
    def readings(self) -> dict[Move, float]:
        """The confidence also covers the readings that differ only in a secret."""
        alike = sum(chance for move, chance in self.others if move.public() == self.move.public())
        return {self.move: max(0.0, self.confidence - alike), **dict(self.others)}


@dataclass(frozen=True, slots=True)
class Edit:
    """Keep the first moves and put these after them: a move, a correction or a rewind."""

    keep: int
    entries: tuple[Entry, ...]
    by_hand: bool = False
    """What a player corrects or rewinds is undone as a whole. Other moves are undone one by one."""


@dataclass(frozen=True, slots=True)
class Undo:
    pass


@dataclass(frozen=True, slots=True)
class Redo:
    pass


@dataclass(frozen=True, slots=True)
class ChangePhrases:
    table: PhraseTable


@dataclass(frozen=True, slots=True)
class Retract:
    """The utterance went on and was heard anew, so the events from this place on are void."""

    since: int


Event = Edit | Undo | Redo | ChangePhrases | Retract


@dataclass(frozen=True, slots=True, eq=False)
class _Link:
    """A game's last move. Games share their earlier links, so keeping one costs next to nothing."""

    entry: Entry
    played: Played[Any]
    earlier: "_Link | None"
    length: int
    shown: int


class _Stack(NamedTuple):
    top: _Link | None
    rest: "_Stack | None" = None


class _Fold(NamedTuple):
    """What the events come to."""

    roster: Roster
    past: _Stack = _Stack(None)
    future: _Stack | None = None
    last_utterance: int = 0
    earlier_rosters: tuple[tuple[int, Roster], ...] = ()


class Log:
    def __init__(self, setup: Setup, events: tuple[Event, ...] = ()) -> None:
        self.setup = setup
        self.start = setup.definition.rules.start(setup.deal)
        self.events = list(events)
        self.entries: tuple[Entry, ...] = ()
        self.line: Moves = ()
        """The moves that stand, with the state before and after each."""
        self._folds = [_Fold(setup.roster)]
        for event in events:
            self._folds.append(self._after(event))
        self._catch_up()

    @property
    def roster(self) -> Roster:
        return self._folds[-1].roster

    @property
    def last_utterance(self) -> int:
        return self._folds[-1].last_utterance

    @property
    def shown(self) -> Moves:
        """The moves up to the first open gap. The rest wait for it to be filled."""
        return self.line[: self._shown]

    @property
    def gap(self) -> Played[Any] | None:
        return self.line[self._shown] if self._shown < len(self.line) else None

    @property
    def state(self) -> State:
        """The position that the table is shown."""
        return self.state_at(self._shown)

    @property
    def latest(self) -> State:
        """The position that the table has probably reached, beyond any gap."""
        return self.state_at(len(self.line))

    @property
    def recent(self) -> int:
        """The place at which the last few turns begin, those that wait behind a gap included."""
        return self.start_of_turn(max(0, min(len(self.line) - RECENT, self._shown)))

    @property
    def can_undo(self) -> bool:
        return self._folds[-1].past.rest is not None

    @property
    def can_redo(self) -> bool:
        return self._folds[-1].future is not None

    def state_at(self, place: int) -> State:
        return self.line[place - 1].after if place else self.start

    def start_of_turn(self, place: int) -> int:
        """Of the turn that is under way at this place."""
        state = self.state_at(place)
        while place and state.turn is not None and self.state_at(place).step != self.start.step:
            if self.line[place - 1].before.turn_number != state.turn_number:
                break
            place -= 1
        return place

    def roster_at(self, utterance: int) -> Roster:
        """With the phrases that were in play then."""
        rosters = self._folds[-1].earlier_rosters
        return next((roster for until, roster in rosters if utterance <= until), self.roster)

    def add(self, event: Event) -> None:
        self._folds.append(self._after(event))
        self.events.append(event)
        self._catch_up()

    def draft(self) -> "Log":
        """A copy to try changes on."""
        draft = copy.copy(self)
        draft.events, draft._folds = list(self.events), list(self._folds)
        return draft

    def _after(self, event: Event) -> _Fold:
        fold = self._folds[-1]
        past, future = fold.past, fold.future
        match event:
            case Edit():
                last = max([fold.last_utterance, *(entry.utterance for entry in event.entries)])
                return fold._replace(
                    past=self._edited(past, event), future=None, last_utterance=last
                )
            case Undo() if past.rest:
                return fold._replace(past=past.rest, future=_Stack(past.top, future))
            case Redo() if future:
                return fold._replace(past=_Stack(future.top, past), future=future.rest)
            case ChangePhrases(table):
                earlier = (*fold.earlier_rosters, (fold.last_utterance, fold.roster))
                return fold._replace(
                    roster=replace(fold.roster, table=table), earlier_rosters=earlier
                )
            case Retract(since):
                return self._folds[since]
        return fold

    def _edited(self, past: _Stack, edit: Edit) -> _Stack:
        link = past.top
        while link and link.length > edit.keep:
            link = link.earlier
        for entry in edit.entries:
            link = self._linked(link, entry)
        if not edit.by_hand:
            past = _retraced(past, edit.keep, link)
        return past if _are_alike(past.top, link) else _Stack(link, past)

    def _linked(self, earlier: _Link | None, entry: Entry) -> _Link:
        before = earlier.played.after if earlier else self.start
        played = play(before, entry.move, entry.source, entry.utterance)
        length, shown = (earlier.length, earlier.shown) if earlier else (0, 0)
        is_shown = shown == length and entry.source is not Source.GAP
        return _Link(entry, played, earlier, length + 1, shown + is_shown)

    def _catch_up(self) -> None:
        link, new = self._folds[-1].past.top, []
        self._shown = link.shown if link else 0
        while link and not (
            link.length <= len(self.line) and self.line[link.length - 1] is link.played
        ):
            new.append(link)
            link = link.earlier
        keep = _length(link)
        self.line = self.line[:keep] + tuple(each.played for each in reversed(new))
        self.entries = self.entries[:keep] + tuple(each.entry for each in reversed(new))


def _retraced(past: _Stack, keep: int, last: _Link | None) -> _Stack:
    """Make the past look as if the referee had heard the moves before the last, one at a time."""
    while past.rest and _length(past.top) > keep:
        past = past.rest
    steps = []
    while last and last.earlier and last.earlier.length > _length(past.top):
        earlier, following = last.earlier.entry, last.entry
        stands_in = earlier.source in (Source.GAP, Source.INFERRED)
        if not (stands_in and earlier.utterance == following.utterance):
            steps.append(last.earlier)
        last = last.earlier
    for link in reversed(steps):
        past = _Stack(link, past)
    return past


def _are_alike(one: _Link | None, other: _Link | None) -> bool:
    while one and other and one is not other:
        if one.length != other.length or one.entry != other.entry:
            return False
        one, other = one.earlier, other.earlier
    return one is other


def _length(link: _Link | None) -> int:
    return link.length if link else 0
