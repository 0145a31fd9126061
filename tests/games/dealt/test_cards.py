"""Where the cards are, and who may know."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from companion.games.bear.cards import COPIES, Card
from companion.games.bear.dealt.dealer import DEALER
from companion.games.bear.dealt.moves import Push
from companion.games.bear.dealt.mumbling import smudged
from companion.games.bear.dealt.state import start
from companion.games.bear.game import RULES
from companion.games.bear.moves import Bonus, Reveal, SetTable
from companion.games.bear.state import Step
from companion.games.dealing import ShuffledDeal
from companion.games.rules import IllegalMoveError, Leave


def deal(players=3, seed="0", variants=()):
    return ShuffledDeal(players, 0, frozenset(variants), seed=seed, bots=(None,) * players)


def any_move(state, random):
    if random.random() < 0.02:
        return Leave(random.choice(state.still_in))
    if state.step is Step.ATTACK and state.hands[state.attacker] and random.random() < 0.2:
        return Push(random.choice(state.hands[state.attacker]))
    move = random.choice(state.legal_moves())
    return replace(move, foul=random.random() < 0.1) if isinstance(move, Reveal) else move


def random_game(start_from, random):
    state = start(start_from)
    while state.turn is not None:
        yield state
        state = state.apply(any_move(state, random))
    yield state


@pytest.mark.parametrize("variants", [(), *((name,) for name in RULES.variants)])
@pytest.mark.parametrize("players", RULES.player_counts)
def test_all_25_cards_are_accounted_for_at_every_step(players, variants):
    for seed in range(40):
        for state in random_game(deal(players, str(seed), variants), Random(seed)):
            cards = Counter([*state.middle_cards, *state.aside_cards])
            cards.update([state.pushed_card] if state.has_pushed else [])
            for hand, shown in zip(state.hands, state.summary()["players"], strict=True):
                assert len(hand) == shown["hand"]
                cards.update([*hand, *shown["tableau"]])
            assert cards == dict.fromkeys(Card, COPIES)
            assert (len(state.middle_cards), len(state.aside_cards)) == (state.middle, state.aside)


def test_a_view_is_the_same_whatever_the_other_cards_and_the_seed_are():
    for seed in range(10):
        for state in random_game(deal(4, str(seed)), Random(seed)):
            for seat in (None, *range(4)):
                hands = [own if at == seat else (Card.EAR,) for at, own in enumerate(state.hands)]
                other = replace(state, hands=tuple(hands), seed="?", claim=(Card.EAR, Card.TEAR))
                other = replace(other, middle_cards=(Card.EAR,), aside_cards=(Card.EAR,))
                if seat != state.attacker:
                    other = replace(other, pushed_card=Card.EAR)
                assert other.seen_by(seat) == state.seen_by(seat)


def test_no_move_can_turn_up_another_card_or_set_the_table():
    for state in random_game(deal(5), Random(0)):
        true = state.legal_moves() if state.due is None else []
        table = SetTable(((),) * 5, (5,) * 5, 0, 0)
        for move in (table, *(kind(card) for kind in (Reveal, Bonus) for card in Card)):
            if move not in true:
                with pytest.raises(IllegalMoveError):
                    state.apply(move)


def test_a_seed_deals_the_same_in_every_release():
    assert start(deal(seed="7")).hands[0] == ("beer", "deer", "ear", "tear", "tear")


def test_drawing_for_the_bear_favours_no_seat():
    starters = Counter(DEALER.with_starter(deal(4, str(seed))).first for seed in range(2000))
    assert all(440 < starters[seat] < 560 for seat in range(4))


def test_only_a_chosen_seed_settles_the_rematch():
    chosen, state = replace(deal(), repeatable=True), start(deal())
    assert state.rematch(chosen) == state.rematch(chosen) != chosen
    assert state.rematch(deal()).seed != state.rematch(deal()).seed


@pytest.mark.parametrize(("level", "lost"), [("easy", 2), ("normal", 3), ("hard", 4)])
def test_a_smudged_claim_loses_more_letters_at_each_level_and_never_lies(level, lost):
    for seed, claim in enumerate(permutations(Card, 2)):
        shown = smudged(claim, level, Random(seed))
        assert shown.count("·") == lost
        assert re.fullmatch(shown.replace("·", ".?"), " or ".join(claim))
