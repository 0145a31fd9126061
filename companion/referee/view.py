"""The game as one seat may know it. Nothing else decides what is secret."""

from dataclasses import dataclass, replace
from typing import Any

from companion.games.catalogue import GAMES
from companion.games.interface import Announcer, Game
from companion.games.position import Moves, Played
from companion.games.rules import State
from companion.language.roster import Roster
from companion.language.words import words
from companion.referee.log import Entry, Log
from companion.referee.thresholds import THRESHOLDS, Strictness


@dataclass(frozen=True)
class View:
    game: Game
    roster: Roster
    state: State
    moves: Moves
    """Every move, those that wait behind a gap too."""
    entries: tuple[Entry, ...]
    shown: Moves
    """The moves up to the first open gap."""
    sealed: frozenset[int]
    """The places of the moves whose words are secret."""
    hushed: bool
    """Whether words heard now could give a secret away."""
    exportable: bool
    """Whether the whole log, with its undone moves, would spoil nothing in play."""

    @property
    def announcer(self) -> Announcer[Any]:
        return self.game.announcer(self.roster)

    def hides(self, place: int) -> bool:
        """Whether part of this move is left out."""
        return place in self.sealed and self.moves[place].move.has_secret

    def may_replay(self, utterance: int, quoted: bool = False) -> bool:
        """Whether its words were `quoted` already, or it belongs to an exchange that is open."""
        later = [place for place, played in enumerate(self.moves) if played.utterance > utterance]
        places = self._made_by(utterance) or later[:1]
        return quoted or (bool(places) and self.sealed.isdisjoint(places))

    def may_quote(self, utterance: int, text: str, harmless: bool) -> bool:
        """Whether the latest words may be shown. A command or an answer is `harmless`."""
        places = self._made_by(utterance)
        in_play = len(self.moves) - 1 in self.sealed
        if self.may_replay(utterance) or not (self.hushed or in_play):
            return True
        if any(map(self.hides, places)) or not (places or harmless):
            return False
        return set(self.game.cards).isdisjoint(words(text))

    def _made_by(self, utterance: int) -> list[int]:
        return [place for place, played in enumerate(self.moves) if played.utterance == utterance]


def view(log: Log, seat: int | None = None) -> View:
    """With no seat, this is what the shared screen shows and the voice may say."""
    game, shown = GAMES[log.setup.game], len(log.shown)
    certain = [place < shown and is_sure(entry) for place, entry in enumerate(log.entries)]
    sealed = game.sealed(log.line, certain)
    entries = tuple(
        _concealed(entry) if place in sealed else entry for place, entry in enumerate(log.entries)
    )
    moves = tuple(
        _seen(played, entry, seat) for played, entry in zip(log.line, entries, strict=True)
    )
    at_stake = len(moves) - 1 in sealed or (log.latest.hushed and log.can_redo)
    return View(
        game,
        log.roster,
        log.state.seen_by(seat),
        moves,
        entries,
        moves[:shown],
        frozenset(sealed),
        log.latest.hushed,
        exportable=log.latest.turn is None or not at_stake,
    )


def is_sure(entry: Entry) -> bool:
    return entry.confidence >= THRESHOLDS[Strictness.NORMAL].accept


def _concealed(entry: Entry) -> Entry:
    others = () if entry.move.has_secret else entry.others
    return replace(entry, move=entry.move.public(), others=others)


def _seen(played: Played[Any], entry: Entry, seat: int | None) -> Played[Any]:
    before, after = played.before.seen_by(seat), played.after.seen_by(seat)
    return Played(before, entry.move, after, played.source, played.utterance)
