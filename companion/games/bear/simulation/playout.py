"""One dealt game between bots, in which every claim is heard right."""

from collections.abc import Iterator
from random import Random

from companion.games.bear.dealt.dealer import DEALER
from companion.games.bear.dealt.state import DealtState, start
from companion.games.dealing import ShuffledDeal


def turns(deal: ShuffledDeal) -> Iterator[DealtState]:
    """The position before each turn, and the last one."""
    state = start(deal)
    yield state
    while not state.ending:
        turn = state.turn_number
        while state.turn_number == turn:
            if state.due is None:
                move = DEALER.turn_up(state, foul=False)
            else:
                random = Random(f"{deal.seed}/bot/{turn}/{state.step}")
                move = DEALER.bot_move(state.seen_by(state.due), random)
            state = state.apply(move)
        yield state
