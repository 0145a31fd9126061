"""What players can put right by voice in Bad Beets."""

from dataclasses import replace

from companion.games.beets.moves import (
    Action,
    Call,
    Copycat,
    Eat,
    Feed,
    NoCalls,
    SetTable,
    Share,
    Show,
    Tattletale,
)
from companion.games.beets.state import BeetsState
from companion.games.beets.terms import NUMBER, ROLE, BeetsIntent
from companion.games.position import Amendment, Fact, Played, Position, Repair
from companion.games.rules import Move, with_seat
from companion.language.gazetteer import NAME
from companion.language.intents import Intent
from companion.language.reading import Segment

BeetsPosition = Position[BeetsState]


TATTLING = ("named", "guessed", "tattled", "accused")
"""Words that tell a Tattletale's role from the card that was shown."""


def repair(position: BeetsPosition, intent: str, said: Segment, seat: int | None) -> Repair | None:
    role, named = said.best(ROLE), set(said.values(NAME))
    if said.denies and not said.says_none:
        return None
    match intent:
        case BeetsIntent.FIX_COUNT | BeetsIntent.COUNT if seat is not None:
            beets = _count(said, position.state.beets[seat])
            return None if beets is None else _pile(seat, beets)
        case BeetsIntent.FIX_SHOW if role and said.has(*TATTLING):
            place = position.latest(Tattletale, lambda _: True)
            if place is not None and isinstance(old := position.moves[place].move, Tattletale):
                return Amendment(replace(old, role=role), place)
        case BeetsIntent.FIX_SHOW if role:
            place = position.latest(Show, lambda played: named <= {played.before.showing})
            return None if place is None else Amendment(Show(role), place)
        case BeetsIntent.FIX_EAT | BeetsIntent.FIX_FEED:
            place = position.latest(Action, lambda played: seat in (None, played.before.actor))
            action = Eat() if intent == BeetsIntent.FIX_EAT else Feed()
            return None if place is None else Amendment(action, place)
        case Intent.FIX_TARGET if seat is not None and said.has("shared") and named - {seat}:
            place = position.latest(Action, lambda played: _suits_share(played, named - {seat}))
            return None if place is None else Amendment(Share(seat), place)
        case Intent.FIX_TARGET if seat is not None:
            place = position.latest(Share | Tattletale, lambda played: played.before.actor != seat)
            return _with_player(position, place, seat)
        case BeetsIntent.FIX_CALLER if seat is not None:
            kinds = Copycat if ROLE in {mention.kind for mention in said.mentions} else Call
            return _with_player(position, position.latest(kinds, lambda _: True), seat)
        case Intent.FIX_TURN if seat is not None:
            return Fact(lambda state: state.turn == seat, lambda state: _turn_to(state, seat))
    return None


def _with_player(position: BeetsPosition, place: int | None, seat: int) -> Amendment | None:
    match None if place is None else position.moves[place].move:
        case Share() | Tattletale() as action:
            return Amendment(replace(action, target=seat), place)
        case Call() | Copycat() as reaction:
            return Amendment(replace(reaction, seat=seat), place)
    return None


def _suits_share(played: Played[BeetsState], others: set[int]) -> bool:
    """The other names of "Ann shared with Chloe, not Ben" are its actor's and its old target's."""
    return others <= {played.before.actor, getattr(played.move, "target", None)}


def _count(said: Segment, pile: int) -> int | None:
    number: int | None = said.best(NUMBER)
    if number is None:
        return 0 if said.says_none else None
    if said.has("more", "extra"):
        return pile + number
    if said.has("fewer", "less"):
        return max(0, pile - number)
    return None if said.has("too many", "too few") else number


def _pile(seat: int, beets: int) -> Fact:
    return Fact(
        lambda state: state.beets[seat] == beets,
        lambda state: SetTable(with_seat(state.beets, seat, beets), state.actor),
        seat,
    )


def _turn_to(state: BeetsState, seat: int) -> Move:
    if state.implied(Eat()) and state.next_to_act == seat:
        return NoCalls()
    return SetTable(state.beets, seat)
