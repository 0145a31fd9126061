"""What words can do in a dealt game: only a person's push, claim, guess and call of foul."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from companion.games.bear.dealt.fouls import foul_call
from companion.games.bear.dealt.moves import Push
from companion.games.bear.dealt.state import DealtState
from companion.games.bear.interpreter import BearInterpreter, BearPosition
from companion.games.bear.moves import Attack, Guess
from companion.games.bear.state import Step
from companion.games.bear.terms import CARD, BearIntent
from companion.games.position import Option, Repair
from companion.games.rules import Move
from companion.language.gazetteer import PHRASE
from companion.language.reading import Segment
from companion.vocabulary import Vocabulary

PUSHING = ("push {card}", "I push {card}", "I'll push the {card}")


class DealtInterpreter(BearInterpreter):
    """Like the plain one it reads only the counts, so no hand sways how it hears."""

    def vocabulary(self, step: str) -> Vocabulary:
        plain = super().vocabulary(step)
        return replace(plain, due=(*plain.due, *PUSHING)) if step == Step.ATTACK else plain

    def options(self, position: BearPosition, intent: str, said: Segment) -> Iterator[Option]:
        state = cast(DealtState, position.state)
        if intent == BearIntent.PUSH:
            yield from _push(state, said)
        elif intent == BearIntent.FOUL:
            if call := foul_call(position.moves):
                yield Option(1, call.reveal, call.place)
        else:
            options = super().options(position, intent, said)
            yield from (option for option in options if _is_a_persons(option.move, state))

    def repair(
        self, position: BearPosition, intent: str, said: Segment, seat: int | None
    ) -> Repair | None:
        return None

    def unheard(self, position: BearPosition) -> Iterator[tuple[Move, float]]:
        state = cast(DealtState, position.state)
        if state.step is Step.ATTACK and state.has_pushed and not state.bots[state.attacker]:
            yield from super().unheard(position)


def _push(state: DealtState, said: Segment) -> Iterator[Option]:
    """Only for one who plays alone. Anybody else could learn a hand from what gets refused."""
    is_alone = state.bots.count(None) == 1
    if is_alone and state.step is Step.ATTACK and not state.bots[state.attacker]:
        for card, chance in said.named(CARD, PHRASE).items():
            yield Option(chance, Push(card))


def _is_a_persons(move: Move | None, state: DealtState) -> bool:
    match move:
        case Attack():
            return not state.bots[state.attacker]
        case Guess():
            return not state.bots[state.defender]
        case None:
            return state.due is not None and not state.bots[state.due]
    return False
