"""What players can put right by voice in Bear Beer Deer Ear Tear."""

from dataclasses import replace
from itertools import pairwise

from companion.games.bear.cards import Card
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal, SetTable
from companion.games.bear.state import BearState
from companion.games.bear.terms import CARD, BearIntent
from companion.games.position import Amendment, Fact, Played, Position, Repair
from companion.games.rules import with_seat
from companion.language.gazetteer import NAME, PHRASE
from companion.language.intents import Intent
from companion.language.reading import Segment


def repair(
    position: Position[BearState], intent: str, said: Segment, seat: int | None
) -> Repair | None:
    card = said.best(CARD, PHRASE)
    if said.denies and intent != BearIntent.FIX_LACKS and not said.says_none:
        return None
    match intent:
        case BearIntent.FIX_BONUS if card:
            place = position.latest(Bonus, lambda played: seat in (None, played.before.taker))
            return None if place is None else Amendment(Bonus(card), place)
        case BearIntent.FIX_GUESS if card:
            place = position.latest(Guess, lambda played: seat in (None, played.before.defender))
            return None if place is None else Amendment(Guess(card), place)
        case BearIntent.FIX_REVEAL if card:
            return _other_reveal(position, card, set(said.values(NAME)))
        case Intent.FIX_TARGET if seat is not None:
            return _other_target(position, seat, set(said.values(NAME)) - {seat})
        case BearIntent.FIX_TABLEAU | BearIntent.CARDS if seat is not None:
            told = _told(said, position.state.players[seat].tableau)
            return None if told is None else _tableau(seat, told)
        case BearIntent.FIX_LACKS if seat is not None and card:
            return _tableau(seat, position.state.players[seat].tableau - {card})
        case Intent.FIX_TURN if seat is not None:
            return Fact(
                lambda state: state.turn == seat,
                lambda state: replace(_as_it_is(state), attacker=seat),
            )
    return None


def _other_reveal(position: Position[BearState], card: Card, named: set[int]) -> Amendment | None:
    place = position.latest(
        Reveal, lambda played: named <= {played.before.attacker, played.before.defender}
    )
    if place is None or not isinstance(old := position.moves[place].move, Reveal):
        return None
    return Amendment(old if old.card is card else Reveal(card), place)


def _other_target(position: Position[BearState], target: int, others: set[int]) -> Amendment | None:
    """The other names of "Ann attacked Chloe, not Ben" tell which attack is meant."""

    def suits(played: Played[BearState]) -> bool:
        attacker = played.before.attacker
        return attacker != target and others <= {attacker, played.after.defender}

    place = position.latest(Attack, suits)
    return None if place is None else Amendment(Attack(target), place)


def _told(said: Segment, tableau: frozenset[Card]) -> frozenset[Card] | None:
    """The tableau that the words describe, unless they list no cards, or several players'."""
    cards = frozenset(card for card, chance in said.values(CARD, PHRASE).items() if chance > 0.5)
    lists = sum(one.kind == NAME != two.kind for one, two in pairwise(said.mentions))
    if lists > 1 or not (cards or said.says_none):
        return None
    return tableau | cards if said.has("also", "too", "as well") else cards


def _tableau(seat: int, told: frozenset[Card]) -> Fact:
    def holds(state: BearState) -> bool:
        return state.players[seat].tableau == told

    def override(state: BearState) -> SetTable:
        """Cards move between the tableau and the hand, so the deck stays whole."""
        table, old = _as_it_is(state), state.players[seat].tableau
        hand = max(1, table.hands[seat] + len(old) - len(told)) if table.hands[seat] else 0
        tableaus = with_seat(table.tableaus, seat, tuple(sorted(told)))
        return replace(table, tableaus=tableaus, hands=with_seat(table.hands, seat, hand))

    return Fact(holds, override, seat)


def _as_it_is(state: BearState) -> SetTable:
    """The table at the start of a turn, with any pushed card back in its hand."""
    tableaus = tuple(tuple(sorted(player.tableau)) for player in state.players)
    hands = tuple(player.hand for player in state.players)
    hands = with_seat(hands, state.attacker, hands[state.attacker] + state.pushed)
    return SetTable(tableaus, hands, state.middle, state.attacker)
