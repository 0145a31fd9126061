"""What words can do in a dealt game: only a person's push, claim, guess and call of foul."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from companion.games.bear.dealt.dealer import DEALER
from companion.games.bear.dealt.moves import DealtRule, Push
from companion.games.bear.dealt.state import DealtState
from companion.games.bear.interpreter import BearInterpreter, BearPosition
from companion.games.bear.moves import Attack, Guess
from companion.games.bear.state import BearState, Step
from companion.games.bear.terms import CARD, BearIntent
from companion.games.position import Candidate, Played, Repair
from companion.games.rules import IllegalMoveError, Move
from companion.language.gazetteer import PHRASE
from companion.language.parse import Clause
from companion.vocabulary import Vocabulary

PUSHING = ("push {card}", "I push {card}", "I'll push the {card}")


class DealtInterpreter(BearInterpreter):
    """Like the plain one it reads only the counts, so no hand sways how it hears."""

    table_finds_starter = False

    def vocabulary(self, step: str) -> Vocabulary:
        plain = super().vocabulary(step)
        return replace(plain, due=(*plain.due, *PUSHING)) if step == Step.ATTACK else plain

    def candidates(self, position: BearPosition, intent: str, said: Clause) -> Iterator[Candidate]:
        state = cast(DealtState, position.state)
        if intent == BearIntent.PUSH:
            yield from _push(state, said)
        elif intent == BearIntent.FOUL:
            if call := DEALER.foul(position.moves):
                place, reveal = call
                yield Candidate(1, reveal, replaces=place)
        else:
            every = super().candidates(position, intent, said)
            yield from (each for each in every if _is_a_persons(each.move, state))

    def without_card(self, played: Played[BearState]) -> Move | None:
        return None

    def repair(
        self, position: BearPosition, intent: str, said: Clause, seat: int | None
    ) -> Repair | None:
        raise IllegalMoveError(DealtRule.DEALERS_CARDS)

    def unheard(self, position: BearPosition) -> Iterator[Candidate]:
        state = cast(DealtState, position.state)
        if state.step is Step.ATTACK and state.has_pushed and not state.bots[state.attacker]:
            yield from super().unheard(position)


def _push(state: DealtState, said: Clause) -> Iterator[Candidate]:
    """Only for one who plays alone. Anybody else could learn a hand from what gets refused."""
    is_alone = state.bots.count(None) == 1
    if is_alone and state.step is Step.ATTACK and not state.bots[state.attacker]:
        for card, chance in said.named(CARD, PHRASE).items():
            yield Candidate(chance, Push(card))


def _is_a_persons(move: Move | None, state: DealtState) -> bool:
    match move:
        case Attack():
            return not state.bots[state.attacker]
        case Guess():
            return not state.bots[state.defender]
        case None:
            return state.due is not None and not state.bots[state.due]
    return False
