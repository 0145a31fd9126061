"""Everything that is settled before a game starts."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.dealing import Dealer, ShuffledDeal, new_seed
from companion.games.interface import Game
from companion.games.rules import Deal
from companion.language.english import listed
from companion.language.identity import is_blank
from companion.language.phrase_table import PhraseTable
from companion.language.roster import Roster, split_nicknames
from companion.language.words import squashed

LONGEST_NAME = 40


@dataclass(frozen=True)
class Guest:
    name: str
    nickname: str
    """As in `Roster.nicknames`."""
    bot: str | None = None
    """A bot's level."""

    @property
    def given_nickname(self) -> str:
        return "" if self.nickname == self.name else self.nickname


@dataclass(frozen=True)
class Bench:
    """Those who wait for a seat, and what decides who gets up for them."""

    waiting: tuple[Guest, ...] = ()
    """Whoever has waited longest is first."""
    seats: int | None = None
    """How many play at a time, if fewer than the game allows."""
    stints: Mapping[str, int] = field(default_factory=dict)
    """How many games in a row each player had before this one."""


@dataclass(frozen=True)
class Setup:
    game: str
    roster: Roster
    deal: Deal
    absent: Mapping[str, int] = field(default_factory=dict)
    """The trophies of those who have left the match, in case they come back."""
    bench: Bench = field(default_factory=Bench)
    second_chances: int = 0
    """How often somebody among bots has taken a move back after seeing what came of it."""

    @property
    def dealt(self) -> bool:
        """Whether the program holds the cards."""
        return isinstance(self.deal, ShuffledDeal)

    @property
    def definition(self) -> Game:
        game = GAMES[self.game]
        return game.part("dealt.game").GAME if self.dealt else game

    @property
    def bots(self) -> tuple[str | None, ...]:
        """Each seat's level, or None for a person."""
        deal = self.deal
        return deal.bots if isinstance(deal, ShuffledDeal) else (None,) * deal.players

    @property
    def guests(self) -> tuple[Guest, ...]:
        """Those who are seated."""
        return tuple(map(Guest, self.roster.names, self.roster.nicknames, self.bots))

    @property
    def seats(self) -> int:
        return self.bench.seats or self.definition.rules.player_counts[-1]


def dealer_of(game: str) -> Dealer[Any] | None:
    """None for a game that is played only with real cards."""
    return GAMES[game].part("dealt.dealer").DEALER if GAMES[game].has("dealt") else None


def new_setup(
    game: str,
    players: Sequence[str],
    table: PhraseTable,
    first: str | None = None,
    variants: Iterable[str] = (),
    *,
    dealt: bool = False,
    bots: Mapping[str, str | None] | None = None,
    seed: int | None = None,
    seats: int | None = None,
) -> Setup:
    """Check what the players asked for. A player is a name, or `Name=nickname/nickname`.

    `bots` gives some of those names a level, or None for the usual one, and implies `dealt`.
    The players beyond the `seats`, or beyond the game's most, wait on the bench.
    """
    if game not in GAMES:
        raise CompanionError(f"There is no game called {game!r}. Choose {_either(GAMES)}.")
    rules = GAMES[game].rules
    guests = new_guests([player for player in players if player.strip()])
    _check_numbers(game, len(guests), seats)
    most = seats or rules.player_counts[-1]
    seated, bench = guests[:most], Bench(tuple(guests[most:]), seats)
    names, nicknames = (each.name for each in seated), (each.nickname for each in seated)
    roster = Roster(tuple(names), tuple(nicknames), table)
    chosen = frozenset(variant.strip().lower() for variant in variants)
    for variant in sorted(chosen - set(rules.variants)):
        raise CompanionError(
            f"{rules.title} has no rule called {variant!r}. Choose {_either(rules.variants)}."
        )
    seat = _seat_of(first, roster, "start") if first else 0
    if not (dealt or bots):
        if seed is not None:
            raise CompanionError("A seed shuffles the cards of a dealt game. Add --deal.")
        return Setup(game, roster, Deal(len(roster.names), seat, chosen), bench=bench)
    dealer = dealer_of(game)
    if dealer is None:
        raise CompanionError(f"{rules.title} needs its own cards. It cannot be dealt or have bots.")
    deal = ShuffledDeal(
        len(roster.names),
        seat,
        chosen,
        seed=new_seed() if seed is None else str(seed),
        repeatable=seed is not None,
        bots=_levels(bots or {}, roster, dealer),
    )
    return Setup(game, roster, deal if first else dealer.with_starter(deal), bench=bench)


def _check_numbers(game: str, players: int, seats: int | None) -> None:
    title, counts = GAMES[game].rules.title, GAMES[game].rules.player_counts
    if seats is not None and seats not in counts:
        raise CompanionError(f"{title} has {counts[0]} to {counts[-1]} seats, not {seats}.")
    if players < counts[0]:
        advice = "List their names in seating order."
        if players and dealer_of(game):
            advice = (
                "Bots can fill the seats, in the dealt game on the page that `companion` opens."
            )
        raise CompanionError(f"{title} takes at least {counts[0]} players, not {players}. {advice}")


def _levels(
    bots: Mapping[str, str | None], roster: Roster, dealer: Dealer[Any]
) -> tuple[str | None, ...]:
    levels: list[str | None] = [None] * len(roster.names)
    for name, asked in bots.items():
        level = (asked or dealer.default_level).strip().lower()
        if level not in dealer.levels:
            raise CompanionError(f"There is no {asked!r} bot. Choose {_either(dealer.levels)}.")
        levels[_seat_of(name, roster, "be a bot")] = level
    return tuple(levels)


def new_guests(players: Sequence[str], beside: Sequence[Guest] = ()) -> list[Guest]:
    """Each is a name, or `Name=nickname/nickname`, and must differ from all the others."""
    guests = list(beside)
    for player in players:
        name, _, nickname = (" ".join(part.split()) for part in player.partition("="))
        nickname = "" if is_blank(nickname) else nickname
        if is_blank(name):
            raise CompanionError("A player has no name. Type one.")
        if max(len(name), len(nickname)) > LONGEST_NAME:
            raise CompanionError(f"A name can have {LONGEST_NAME} letters. Shorten {name[:20]}...")
        if any(_is_control(letter) for letter in name + nickname):
            raise CompanionError(f"The name {name!a} holds an unprintable character. Retype it.")
        taken = {_key(called) for other in guests for called in _all_names(other)}
        guests.append(Guest(name, nickname or name))
        for called in _all_names(guests[-1]):
            if _key(called) in taken:
                raise CompanionError(f"Two players are called {called}. Give one another name.")
    return guests[len(beside) :]


def _all_names(guest: Guest) -> list[str]:
    return [guest.name, *split_nicknames(guest.given_nickname)]


def _seat_of(name: str, roster: Roster, role: str) -> int:
    nicknames = [(seat, each) for seat in range(len(roster.names)) for each in roster.called(seat)]
    for seat, called in [*enumerate(roster.names), *nicknames]:
        if _key(called) == _key(name.partition("=")[0]):
            return seat
    raise CompanionError(f"{name} has no seat, so cannot {role}. Choose {_either(roster.names)}.")


def _key(name: str) -> str:
    return squashed(name) or name.strip()


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs")


def _either(choices: Iterable[str]) -> str:
    return listed(list(choices), "or")
