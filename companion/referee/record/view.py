"""The game as one seat may know it. Nothing else decides what is secret."""

from dataclasses import dataclass, replace
from typing import Any

from companion.games.interface import Announcer, Game
from companion.games.position import Moves, Played, Source, replayed
from companion.games.rules import Move, State
from companion.language.roster import Roster
from companion.language.words import words
from companion.referee.record.log import Entry, Log


@dataclass(frozen=True)
class View:
    game: Game
    roster: Roster
    state: State
    moves: Moves
    """Every move from the view's start on, those that wait behind a gap too."""
    entries: tuple[Entry, ...]
    shown: Moves
    """The moves up to the first open gap."""
    rosters: tuple[Roster, ...]
    sealed: frozenset[int]
    """The places of the moves whose words are secret."""
    hushed: bool
    """Whether words heard now could give a secret away."""
    exportable: bool
    """Whether the whole log, with its undone moves, would spoil nothing in play."""

    @property
    def announcer(self) -> Announcer[Any]:
        return self.game.announcer(self.roster)

    @property
    def gap(self) -> Played[Any] | None:
        return self.moves[len(self.shown)] if len(self.shown) < len(self.moves) else None

    @property
    def in_secret(self) -> bool:
        """Whether the exchange that is under way is sealed."""
        return len(self.moves) - 1 in self.sealed

    @property
    def outline(self) -> tuple[list[Move], int]:
        """What players could notice changing: the moves less their secrets, and how many show."""
        return [played.move.public() for played in self.moves], len(self.shown)

    def announcer_at(self, place: int) -> Announcer[Any]:
        """With the phrases that were in play at that move."""
        return self.game.announcer(self.rosters[place])

    def hides(self, place: int) -> bool:
        """Whether part of this move is left out."""
        return place in self.sealed and self.moves[place].move.has_secret

    def may_replay(self, utterance: int) -> bool:
        """Whether it belongs to an exchange that is open."""
        later = [place for place, played in enumerate(self.moves) if played.utterance > utterance]
        places = self._made_by(utterance) or later[:1]
        return bool(places) and self.sealed.isdisjoint(places)

    def may_quote(self, utterance: int, text: str, harmless: bool) -> bool:
        """Whether the latest words may be shown. A command or an answer is `harmless`."""
        places = self._made_by(utterance)
        if self.may_replay(utterance) or not (self.hushed or self.in_secret):
            return True
        if any(map(self.hides, places)) or not (places or harmless):
            return False
        return set(self.game.cards).isdisjoint(words(text))

    def _made_by(self, utterance: int) -> list[int]:
        return [place for place, played in enumerate(self.moves) if played.utterance == utterance]


def view(log: Log, seat: int | None = None, since: int = 0) -> View:
    """With no seat, this is what the shared screen shows and the voice may say.

    To save time it can start at a later turn, and places then count from there.
    """
    game, shown = log.setup.definition, max(0, len(log.shown) - since)
    line, logged = log.line[since:], log.entries[since:]
    confidences = [entry.confidence * (place < shown) for place, entry in enumerate(logged)]
    sealed = game.sealed(line, confidences)
    line = line if shown not in sealed else _with_a_blank_gap(line, shown)
    entries = tuple(
        _concealed(entry, played) if place in sealed else entry
        for place, (entry, played) in enumerate(zip(logged, line, strict=False))
    )
    moves = tuple(_seen(played, entry, seat) for played, entry in zip(line, entries, strict=True))
    at_stake = len(moves) - 1 in sealed or (log.latest.hushed and log.can_redo)
    return View(
        game,
        log.roster,
        log.state.seen_by(seat),
        moves,
        entries,
        moves[:shown],
        tuple(log.roster_at(played.utterance) for played in moves),
        frozenset(sealed),
        log.latest.hushed,
        exportable=log.latest.turn is None or not (at_stake or log.setup.dealt),
    )


def _with_a_blank_gap(line: Moves, gap: int) -> Moves:
    """The referee's stand-in for a missed move may rest on the secret, so any other serves."""
    missed = line[gap]
    if missed.move.has_secret:
        return line
    move = missed.before.legal_moves()[0]
    blank = replace(missed, move=move, after=missed.before.apply(move))
    return replayed((*line[:gap], blank), line[gap + 1 :])


def _concealed(entry: Entry, played: Played[Any]) -> Entry:
    if played.source is Source.GAP:
        return Entry(played.move.public(), entry.source, entry.utterance, confidence=0.0)
    others = () if entry.move.has_secret else entry.others
    return replace(entry, move=played.move.public(), others=others)


def _seen(played: Played[Any], entry: Entry, seat: int | None) -> Played[Any]:
    before, after = played.before.seen_by(seat), played.after.seen_by(seat)
    return Played(before, entry.move, after, played.source, played.utterance)
