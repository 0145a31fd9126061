"""What each thing that players say can do at each step of Bear Beer Deer Ear Tear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.games.bear.cards import Card
from companion.games.bear.counting import chances
from companion.games.bear.grammar import CardList, CardSaid, Claim, Cue, Foul, bear_grammar
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal, SetTable
from companion.games.bear.phrasings import PHRASINGS, SPELLINGS
from companion.games.bear.state import BearState, Step
from companion.games.interface import Interpreter
from companion.games.position import Option, Position
from companion.games.rules import Move, with_seat
from companion.language.meanings import Answer, Meaning, Name
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

BearPosition = Position[BearState]


class Uses(NamedTuple):
    """How well a cue suits each use of a card."""

    guess: float
    new_guess: float
    reveal: float
    bonus: float
    correction: float


USES = {
    Cue.BARE: Uses(guess=1, new_guess=0.01, reveal=1, bonus=1, correction=0.003),
    Cue.HUNCH: Uses(guess=1, new_guess=0.1, reveal=0.6, bonus=0.4, correction=0),
    Cue.GUESS: Uses(guess=1, new_guess=0.5, reveal=0.1, bonus=0.02, correction=0),
    Cue.ITS: Uses(guess=0.4, new_guess=0.003, reveal=1, bonus=0.3, correction=0.005),
    Cue.RIGHT: Uses(guess=0.2, new_guess=0, reveal=1, bonus=0.2, correction=0),
    Cue.WRONG: Uses(guess=0.015, new_guess=0.02, reveal=1, bonus=0.02, correction=0.6),
    Cue.MEAN: Uses(guess=0.3, new_guess=1, reveal=0.02, bonus=0.02, correction=1),
    Cue.ACTUALLY_ITS: Uses(guess=0.2, new_guess=0.4, reveal=0.6, bonus=0.05, correction=1),
    Cue.GOT: Uses(guess=0.02, new_guess=0, reveal=0.1, bonus=1, correction=0),
    Cue.BONUS: Uses(guess=0, new_guess=0, reveal=0, bonus=1, correction=0),
    Cue.BONUS_AGAIN: Uses(guess=0, new_guess=0, reveal=0, bonus=1, correction=1),
}
UNMARKED = (Cue.BARE, Cue.HUNCH, Cue.GUESS, Cue.GOT)
"""The cues that make no reveal or bonus when the referee is strict."""

# A reveal outside the claim is a foul, which is rarer than a misheard rhyme but does happen.
REVEAL_IN_CLAIM = 2.3
REVEAL_OUTSIDE_CLAIM = 0.08
GUESS_IN_CLAIM = 1.3
GUESS_OUTSIDE_CLAIM = 0.8
# The count rests on earlier hearing, so a card that "cannot exist" is only unlikely.
IMPOSSIBLE_CARD = 0.05

MISSED = 0.02
MISSED_AFTER_HINT = 0.3
NAME_LASTS = 4
"""For how many utterances a target's name waits for its claim."""


@dataclass(frozen=True, slots=True)
class _StartedAttack(Meaning):
    target: int | None = None
    card: Card | None = None


class BearInterpreter(Interpreter[BearState]):
    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self.grammar = bear_grammar(roster)

    def vocabulary(self, step: str) -> Vocabulary:
        phrases = tuple(each for listed in self.roster.table.phrases.values() for each in listed)
        slots = {"card": tuple(card.value for card in Card), "phrase": phrases}
        return self._vocabulary(PHRASINGS, step, slots, SPELLINGS)

    def options(self, position: BearPosition, meaning: Meaning) -> Iterator[Option]:
        if position.looking_at is not None:
            yield from _tableau_told(position, position.looking_at, meaning)
        match meaning:
            case Claim():
                yield from _claim(position, meaning)
            case Name():
                yield from _name(position, meaning)
            case CardSaid():
                yield from self._card(position, meaning)
                yield from _card_for_gap(position, meaning)
            case Answer():
                yield from _right_or_wrong(position, meaning)
            case Foul() if isinstance(position.last, Reveal):
                yield Option(1, replace(position.last, foul=True), len(position.line) - 1)

    def stray(self, meaning: Meaning) -> float:
        match meaning:
            case Claim():
                return 0.003
            case CardSaid(cue=cue) if cue is not Cue.BARE:
                return 0.012
        return 0.03

    def unheard(self, position: BearPosition) -> Iterator[tuple[Move, float]]:
        state = position.state
        moves: list[Move] = []
        chance = MISSED
        match state.step:
            case Step.ATTACK:
                moves = [Attack(target) for target in state.targets()]
                target = _started(position).target
                if target is not None and Attack(target) in moves:
                    moves, chance = [Attack(target)], MISSED_AFTER_HINT
            case Step.REVEAL if position.hint is not None:
                moves = [Reveal(card) for card in Card if card is not state.guess]
                chance = MISSED_AFTER_HINT
            case Step.REVEAL:
                moves = [Reveal(card) for card in Card]
            case Step.GUESS:
                # A turned-up card often goes unsaid, but nobody turns it up before a guess.
                moves, chance = state.legal_moves(), MISSED / 2
            case Step.BONUS:
                moves = state.legal_moves()
        weights = [self.plausibility(state, move) for move in moves]
        for move, weight in zip(moves, weights, strict=True):
            yield move, chance * weight / sum(weights)

    def plausibility(self, state: BearState, move: Move) -> float:
        match move:
            case Guess(card) if state.claim:
                return GUESS_IN_CLAIM if card in state.claim else GUESS_OUTSIDE_CLAIM
            case Reveal(card, foul):
                # An attacker chooses their card, so the count only rules cards out.
                possible = 1.0 if chances(state)[card] else IMPOSSIBLE_CARD
                if foul or not state.claim:
                    return possible
                return possible * (REVEAL_IN_CLAIM if card in state.claim else REVEAL_OUTSIDE_CLAIM)
            case Bonus(card):
                return max(IMPOSSIBLE_CARD, (len(Card) * chances(state)[card]) ** 0.5)
        return 1.0

    def _card(self, position: BearPosition, said: CardSaid) -> Iterator[Option]:
        state, uses, last = position.state, USES[said.cue], len(position.line) - 1
        unmarked = position.strict and said.cue in UNMARKED
        match state.step:
            case Step.ATTACK if not said.by_phrase and said.cue in (Cue.BARE, Cue.ITS):
                yield from _half_a_claim(position, said)
            case Step.GUESS if said.by_phrase:
                yield Option(uses.guess * _suits_speaker(position, said.seat), Guess(said.card))
            case Step.GUESS:
                defender = self.roster.names[state.defender]
                yield Option(0.1 * uses.guess, remark=f"{defender}, use the code phrase.")
            case Step.REVEAL:
                denies = isinstance(position.asked, Guess) and said.cue is Cue.WRONG
                if said.by_phrase and isinstance(position.last, Guess):
                    yield Option(1.2 if denies else uses.new_guess, Guess(said.card), last)
                if not unmarked:
                    yield Option(uses.reveal * _suits_guess(state, said), Reveal(said.card))
            case Step.BONUS if not unmarked and not (position.strict and said.cue is Cue.ITS):
                yield Option(uses.bonus, Bonus(said.card))
        match position.last:
            case Bonus():
                yield Option(uses.correction, Bonus(said.card), last)
            case Reveal() as reveal if said.cue is not Cue.BONUS_AGAIN:
                foul = reveal.foul and said.card not in position.line[last].before.claim
                yield Option(uses.correction, Reveal(said.card, foul), last)


def _started(position: BearPosition) -> _StartedAttack:
    if isinstance(position.hint, _StartedAttack) and position.hint_age <= NAME_LASTS:
        return position.hint if position.hint_age <= 1 else replace(position.hint, card=None)
    return _StartedAttack()


def _claim(position: BearPosition, claim: Claim) -> Iterator[Option]:
    state = position.state
    others = [seat for seat in claim.names if seat != state.attacker] or claim.names
    named = others[-1] if others else None
    if state.step is Step.ATTACK:
        yield from _attack(position, claim.cards, named)
    elif state.step is Step.GUESS and isinstance(position.last, Attack):
        # People say it again when asked "what?".
        last = len(position.line) - 1
        target = state.defender if named is None else named
        weight = 1.0 if claim.corrects else 0.2 if target == state.defender else 0.03
        still_unnamed = named is None and position.gap(Attack) == last
        again = Attack(target, claim.cards, position.last.allowed)
        yield Option(weight, again, last, leaves_gap=still_unnamed)


def _attack(position: BearPosition, cards: tuple[Card, ...], named: int | None) -> Iterator[Option]:
    earlier = _started(position).target
    targets = position.state.targets()
    if named is not None:
        yield Option(1 if earlier in (None, named) else 0.3, Attack(named, cards))
    elif earlier is not None:
        yield Option(1, Attack(earlier, cards))
    elif len(targets) == 1:
        yield Option(1, Attack(targets[0], cards))
    else:
        for target in targets:
            yield Option(0.2 / len(targets), Attack(target, cards), leaves_gap=True)


def _half_a_claim(position: BearPosition, said: CardSaid) -> Iterator[Option]:
    started = _started(position)
    if started.card is not None and started.card is not said.card:
        yield from _attack(position, tuple(sorted((started.card, said.card))), said.seat)
    else:
        target = started.target if said.seat is None else said.seat
        yield Option(0.05, hint=_StartedAttack(target, said.card))


def _name(position: BearPosition, name: Name) -> Iterator[Option]:
    state, gap = position.state, position.gap(Attack)
    if state.step is Step.ATTACK and name.seat != state.attacker:
        answers = gap is not None and not name.aimed
        weight = 0.2 if answers else 1.0
        hint = _StartedAttack(name.seat)
        if name.aimed:
            yield Option(weight, Attack(name.seat), hint=hint)
        else:
            yield Option(weight * (1 if name.seat in state.targets() else 0.1), hint=hint)
    index = gap
    if index is None and state.step is Step.GUESS and (name.corrects or name.aimed):
        index = len(position.line) - 1
    if index is not None and isinstance(attack := position.line[index].move, Attack):
        aims_anew = name.aimed and state.step is Step.ATTACK
        yield Option(0.1 if aims_anew else 1, replace(attack, target=name.seat), index)


def _suits_speaker(position: BearPosition, seat: int | None) -> float:
    """The name in "Ben says grizzly" is the defender's, unless it addresses the attacker."""
    if seat in (None, position.state.defender, position.state.attacker):
        return 1.0
    return 0.005 if position.gap(Attack) is not None else 0.1


def _suits_guess(state: BearState, said: CardSaid) -> float:
    """Whether the "right" or "wrong" before a card agrees with the guess."""
    if said.cue not in (Cue.RIGHT, Cue.WRONG):
        return 1.0
    return 1.0 if (said.cue is Cue.RIGHT) == (said.card is state.guess) else 0.05


def _card_for_gap(position: BearPosition, said: CardSaid) -> Iterator[Option]:
    """The card as the answer to "What was it?"."""
    answers = (
        (Guess(said.card), (Cue.GUESS, Cue.MEAN)),
        (Reveal(said.card), (Cue.ITS, Cue.RIGHT, Cue.WRONG)),
        (Bonus(said.card), (Cue.BONUS, Cue.BONUS_AGAIN, Cue.GOT)),
    )
    for move, cues in answers:
        index = position.gap(type(move))
        if index is None:
            continue
        just_asked = index == len(position.line) - 2 and not isinstance(move, Guess)
        taker = position.line[index].before.taker
        if isinstance(move, Bonus) and said.seat == taker and said.cue in cues:
            yield Option(1.1, move, index)
        elif just_asked and said.cue in (Cue.BARE, Cue.ITS, *cues):
            yield Option(1.1 if said.cue is Cue.BARE or said.cue in cues else 0.5, move, index)
        elif said.cue in (Cue.BARE, *cues):
            yield Option(0.05 if said.cue is Cue.BARE else 0.2, move, index)


def _right_or_wrong(position: BearPosition, answer: Answer) -> Iterator[Option]:
    state, line = position.state, position.line
    # A bare "yes" or "no" is everywhere in table talk, and answers the referee's questions.
    weight = 1.0 if answer.verdict else 0.02 if position.strict or position.asked else 0.3
    if state.step is Step.REVEAL and state.guess is not None:
        if answer.yes:
            yield Option(weight, Reveal(state.guess))
        else:
            yield Option(weight, hint=answer, question="What was the card?")
    index = position.gap(Guess)
    if index is not None and index + 1 < len(line):
        reveal = line[index + 1].move
        if isinstance(reveal, Reveal):
            another = next(card for card in Card if card is not reveal.card)
            yield Option(0.8, Guess(reveal.card if answer.yes else another), index)
    index = position.gap(Reveal)
    if index is not None and answer.yes and (guess := line[index].before.guess):
        yield Option(0.8 * weight, Reveal(guess), index)


def _tableau_told(position: BearPosition, seat: int, meaning: Meaning) -> Iterator[Option]:
    match meaning:
        case CardList(cards):
            told = cards
        case Claim(pair):
            told = frozenset(pair)
        case CardSaid(card, cue=Cue.BARE | Cue.GOT | Cue.ITS):
            told = frozenset([card])
        case _:
            return
    state = position.state
    player = state.players[seat]
    if player.tableau == told:
        # The answer fits only one way of filling the gap, which must outweigh all the others.
        yield Option(30, closes_gaps=True)
    elif state.step is Step.ATTACK:
        tableaus = tuple(tuple(sorted(each.tableau)) for each in state.players)
        hands = tuple(each.hand for each in state.players)
        hand = player.hand + len(player.tableau) - len(told)
        tableaus = with_seat(tableaus, seat, tuple(sorted(told)))
        table = SetTable(tableaus, with_seat(hands, seat, hand), state.middle, state.attacker)
        yield Option(0.1, table, closes_gaps=True)
