"""Everything that is settled before a game starts."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.rules import Deal
from companion.language.phrase_table import PhraseTable
from companion.language.roster import Roster, split_nicknames
from companion.language.wording import listed
from companion.language.words import squashed

LONGEST_NAME = 40


@dataclass(frozen=True)
class Setup:
    game: str
    roster: Roster
    deal: Deal


def new_setup(
    game: str,
    players: Sequence[str],
    table: PhraseTable,
    first: str | None = None,
    variants: Iterable[str] = (),
) -> Setup:
    """Check what the players asked for. A player is a name, or `Name=nickname/nickname`."""
    if game not in GAMES:
        raise CompanionError(f"There is no game called {game!r}. Choose {_either(GAMES)}.")
    rules = GAMES[game].rules
    roster = _roster([player for player in players if player.strip()], table)
    counts = rules.player_counts
    if len(roster.names) not in counts:
        raise CompanionError(
            f"{rules.title} takes {counts[0]} to {counts[-1]} players, not {len(roster.names)}. "
            "List their names in seating order."
        )
    chosen = frozenset(variant.strip().lower() for variant in variants)
    for variant in sorted(chosen - set(rules.variants)):
        raise CompanionError(
            f"{rules.title} has no rule called {variant!r}. Choose {_either(rules.variants)}."
        )
    seat = _seat_of(first, roster) if first else 0
    return Setup(game, roster, Deal(len(roster.names), seat, chosen))


def _roster(players: Sequence[str], table: PhraseTable) -> Roster:
    names: list[str] = []
    nicknames: list[str] = []
    for player in players:
        name, _, nickname = (" ".join(part.split()) for part in player.partition("="))
        if not name:
            raise CompanionError(f"{player!r} has no name. Write it as Name=nickname.")
        if max(len(name), len(nickname)) > LONGEST_NAME:
            raise CompanionError(f"A name can have {LONGEST_NAME} letters. Shorten {name[:20]}...")
        if any(_is_control(letter) for letter in name + nickname):
            raise CompanionError(f"The name {name!a} holds an unprintable character. Retype it.")
        taken = {_key(other) for other in names + split_nicknames("/".join(nicknames))}
        for called in (name, *split_nicknames(nickname)):
            if _key(called) in taken:
                raise CompanionError(f"Two players are called {called}. Give one another name.")
        names.append(name)
        nicknames.append(nickname or name)
    return Roster(tuple(names), tuple(nicknames), table)


def _seat_of(name: str, roster: Roster) -> int:
    nicknames = [(seat, each) for seat in range(len(roster.names)) for each in roster.called(seat)]
    for seat, called in [*enumerate(roster.names), *nicknames]:
        if _key(called) == _key(name.partition("=")[0]):
            return seat
    raise CompanionError(f"{name} is not playing, so cannot start. Choose {_either(roster.names)}.")


def _key(name: str) -> str:
    return squashed(name) or name.strip()


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs")


def _either(choices: Iterable[str]) -> str:
    return listed(list(choices), "or")
