"""A card that was not claimed. The dealer knows the card, but only the table knows the claim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.games.bear.moves import Attack, Bonus, Reveal
from companion.games.position import Moves
from companion.games.rules import Move

CLEARLY_HEARD = 0.9
"""A foul is an accusation, so it must hold for this much of all that the claim may have been."""


class FoulCall(NamedTuple):
    place: int
    reveal: Reveal


def foul_call(moves: Moves) -> FoulCall | None:
    """A foul can be called on a person who took their own card back, until the next push."""
    place = len(moves) - 1
    if moves and isinstance(moves[place].move, Bonus):
        place -= 1
    if not moves or not isinstance(reveal := moves[place].move, Reveal):
        return None
    state = moves[place].before
    if reveal.foul or reveal.card == state.guess or state.bots[state.attacker]:
        return None
    return FoulCall(place, replace(reveal, foul=True))


def is_clear_foul(moves: Moves, readings: Sequence[Mapping[Move, float]]) -> bool:
    call = foul_call(moves)
    if call is None or call.place != len(moves) - 1:
        return False
    attack = max(place for place, played in enumerate(moves) if isinstance(played.move, Attack))
    without_the_card = sum(
        chance
        for move, chance in readings[attack].items()
        if isinstance(move, Attack) and move.claim and call.reveal.card not in move.claim
    )
    return without_the_card >= CLEARLY_HEARD
