"""What each intent can do at each step of Bear Beer Deer Ear Tear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from companion.games.bear.cards import Card
from companion.games.bear.counting import chances
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.bear.phrasings import PHRASINGS, SPELLINGS
from companion.games.bear.repairs import repair
from companion.games.bear.state import BearState, Step
from companion.games.bear.terms import CARD, BearIntent, terms
from companion.games.interface import Interpreter, shown
from companion.games.position import Option, Position, Repair
from companion.games.rules import Move
from companion.language.classifier import classifier
from companion.language.gazetteer import NAME, PHRASE
from companion.language.intents import Intent
from companion.language.reader import LearnedReader
from companion.language.reading import ANY_TIME, Segment
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

BearPosition = Position[BearState]

# A reveal outside the claim is a foul, which is rarer than a misheard rhyme but does happen.
REVEAL_IN_CLAIM = 1.5
REVEAL_OUTSIDE_CLAIM = 0.05
GUESS_OUTSIDE_CLAIM = 0.4
# The count rests on earlier hearing, so a card that "cannot exist" is only unlikely.
IMPOSSIBLE_CARD = 0.05

MISSED = 0.02
MISSED_AFTER_HINT = 0.3
UNNAMED_TARGET = 0.2
ATTACK_SAID_AGAIN = 0.05
WRONG_SPEAKER = 0.02
GUESS_SAID_AGAIN = 0.06
"""The least share of a right guess's reveal, by its phrase, that may be only the guess again."""


@dataclass(frozen=True, slots=True)
class _Aimed:
    target: int


class BearInterpreter(Interpreter[BearState]):
    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self.reader = LearnedReader(classifier("bear"), terms(roster))

    def vocabulary(self, step: str) -> Vocabulary:
        phrases = tuple(each for card in Card for each in self.roster.table.spoken(card))
        slots = {"card": tuple(card.value for card in Card), "phrase": phrases}
        return self._vocabulary(PHRASINGS, step, slots, SPELLINGS)

    def due(self, position: BearPosition) -> dict[str, float]:
        step = position.state.step
        if step is Step.GUESS:
            return {step: 1.0, Step.ATTACK: ATTACK_SAID_AGAIN}
        return {Step.ATTACK if step is Step.OVER else step: 1.0}

    def options(self, position: BearPosition, intent: str, said: Segment) -> Iterator[Option]:
        match position.state.step, intent:
            case Step.ATTACK, BearIntent.ATTACK:
                yield from _attack(position, said)
            case Step.ATTACK, BearIntent.TARGET | Intent.NAME:
                yield from _target(position, said)
            case Step.GUESS, BearIntent.ATTACK | BearIntent.AGAIN:
                yield from _attack_again(position, said)
            case Step.GUESS, BearIntent.GUESS | BearIntent.FIX_GUESS:
                yield from self._guess(position, said)
            case Step.REVEAL, Intent.RIGHT | Intent.WRONG if _is_marked(position, intent, said):
                yield from _reveal(position, said, intent == Intent.RIGHT)
            case Step.REVEAL, BearIntent.FIX_REVEAL:
                yield from (Option(chance, Reveal(card)) for card, chance in _cards(said))
            case Step.BONUS, BearIntent.BONUS if _is_marked(position, intent, said):
                yield from _bonus(position, said)
            case Step.BONUS, BearIntent.FIX_BONUS if said.best(NAME) in (
                None,
                position.state.taker,
            ):
                yield from _bonus(position, said)
            case _, Intent.CHANGE:
                yield from _change(position, said)
            case _, BearIntent.FOUL if isinstance(position.last, Reveal):
                yield Option(1, replace(position.last, foul=True), len(position.moves) - 1)

    def answers(self, position: BearPosition, gap: int, said: Segment) -> Iterator[Option]:
        yield from super().answers(position, gap, said)
        missed, *later = (played.move for played in position.moves[gap:])
        if isinstance(missed, Guess) and later and isinstance(later[0], Reveal):
            # The question was "Did Ben guess right?".
            card, any_time = later[0].card, said.at(ANY_TIME)
            another = next(other for other in Card if other is not card)
            yield Option(any_time.get(Intent.YES, 0.0), Guess(card), gap)
            yield Option(any_time.get(Intent.NO, 0.0), Guess(another), gap)

    def with_player(self, move: Move, seat: int) -> Move | None:
        return replace(move, target=seat) if isinstance(move, Attack) else None

    def repair(
        self, position: BearPosition, intent: str, said: Segment, seat: int | None
    ) -> Repair | None:
        return repair(position, intent, said, seat)

    def unheard(self, position: BearPosition) -> Iterator[tuple[Move, float]]:
        state, hint = position.state, position.hint
        moves: list[Move] = []
        chance = MISSED
        match state.step:
            case Step.ATTACK if isinstance(hint, _Aimed) and hint.target in state.targets():
                moves, chance = [Attack(hint.target)], MISSED_AFTER_HINT
            case Step.ATTACK:
                moves = [Attack(target) for target in state.targets()]
            case Step.REVEAL if hint is Intent.WRONG:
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
            case Reveal(foul=True):
                return REVEAL_OUTSIDE_CLAIM
            case Reveal(card):
                # An attacker chooses their card, so the count only rules cards out.
                return 1.0 if chances(state)[card] else IMPOSSIBLE_CARD
            case Bonus(card):
                return max(IMPOSSIBLE_CARD, (len(Card) * chances(state)[card]) ** 0.5)
        return 1.0

    def secret_plausibility(self, state: BearState, move: Move) -> float:
        """The guess is weighed only with its reveal, so that the claim never sways what shows."""
        if not (isinstance(move, Reveal) and state.claim) or move.foul:
            return 1.0
        guess = 1.0 if state.guess in state.claim else GUESS_OUTSIDE_CLAIM
        return guess * (REVEAL_IN_CLAIM if move.card in state.claim else REVEAL_OUTSIDE_CLAIM)

    def _guess(self, position: BearPosition, said: Segment) -> Iterator[Option]:
        state = position.state
        # With no target named, "Ben says grizzly" tells who it was.
        strangers = set(said.values(NAME)) - {state.attacker, state.defender}
        suits = WRONG_SPEAKER if strangers and position.gap(Attack) is not None else 1.0
        for card, chance in _cards(said):
            if card in said.values(PHRASE):
                yield Option(chance * suits, Guess(card))
            else:
                defender = self.roster.names[state.defender]
                yield Option(chance, remark=f"{defender}, use the code phrase.")


def _cards(said: Segment) -> list[tuple[Card, float]]:
    return list(said.named(CARD, PHRASE).items())


def _is_marked(position: BearPosition, intent: str, said: Segment) -> bool:
    """A strict referee takes no reveal or bonus from words that suit a guess better."""
    if not position.strict:
        return True
    own = said.at(position.state.step)
    shares = (Intent.RIGHT, Intent.WRONG) if position.state.step is Step.REVEAL else (intent,)
    return sum(own.get(each, 0) for each in shares) > said.at(Step.GUESS).get(BearIntent.GUESS, 0)


def _claims(position: BearPosition, said: Segment) -> dict[tuple[Card, ...], float]:
    """A claim that was slurred past hearing has no cards, and is an attack all the same."""
    cards = said.named(CARD, PHRASE)
    chances_alone = said.values(CARD, PHRASE)
    if len(chances_alone) < 2:
        twice = sum(mention.kind == CARD for mention in said.mentions) == 2
        return {(*cards, *cards) if twice and not position.spoken else (): 1.0}
    odds = {card: chance / (1.001 - chance) for card, chance in chances_alone.items()}
    pairs = {pair: odds[pair[0]] * odds[pair[1]] for pair in combinations(sorted(odds), 2)}
    total = sum(pairs.values()) or 1.0
    return {pair: weight / total for pair, weight in pairs.items()}


def _attack(position: BearPosition, said: Segment) -> Iterator[Option]:
    targets = position.state.targets()
    earlier = position.hint.target if isinstance(position.hint, _Aimed) else None
    for claim, share in _claims(position, said).items():
        for named, chance in said.choices(NAME).items():
            weight = share * chance
            if named == position.state.attacker:
                yield Option(weight * WRONG_SPEAKER, Attack(named, claim))
            elif named is not None:
                yield Option(
                    weight * (1 if earlier in (None, named) else 0.3), Attack(named, claim)
                )
            elif earlier is not None or len(targets) == 1:
                yield Option(weight, Attack(targets[0] if earlier is None else earlier, claim))
            else:
                weight *= UNNAMED_TARGET / len(targets)
                yield from (
                    Option(weight, Attack(seat, claim), leaves_gap=True) for seat in targets
                )


def _target(position: BearPosition, said: Segment) -> Iterator[Option]:
    state = position.state
    aiming = said.at(Step.ATTACK).get(BearIntent.TARGET, 0.0)
    only_a_name = said.at(ANY_TIME).get(Intent.NAME, 0.0) > aiming / 10
    for seat, chance in said.named(NAME).items():
        if seat == state.attacker:
            continue
        if only_a_name:
            # People call names for many reasons, so a forbidden one is refused only with its claim.
            yield Option(chance, hint=_Aimed(seat))
        else:
            yield Option(chance, Attack(seat), hint=_Aimed(seat))


def _attack_again(position: BearPosition, said: Segment) -> Iterator[Option]:
    """People say it again when asked "what?"."""
    last, attack = len(position.moves) - 1, position.last
    if not isinstance(attack, Attack):
        return
    unnamed = position.gap(Attack) == last
    for claim, share in _claims(position, said).items():
        for named, chance in said.choices(NAME).items():
            target = attack.target if named is None else named
            weight = share * chance * (1 if target == attack.target else 0.1)
            again = Attack(target, claim if len(set(claim)) == 2 else attack.claim, attack.allowed)
            yield Option(weight, again, last, leaves_gap=unnamed and named is None)


def _reveal(position: BearPosition, said: Segment, right: bool) -> Iterator[Option]:
    guess, last = position.state.guess, len(position.moves) - 1
    for card, chance in shown(said, right, guess, CARD, PHRASE):
        if card is None:
            yield Option(chance, hint=Intent.WRONG, question="What was the card?")
            continue
        denied = card is guess and position.hint is Intent.WRONG
        yield Option(chance * (0.1 if denied else 1), Reveal(card))
        if card in said.values(PHRASE) and card is guess:
            yield Option(chance * GUESS_SAID_AGAIN)
        elif card in said.values(PHRASE) and isinstance(position.asked, Guess):
            # "No, lager" answers "Was that grizzly?". A bare "lager" is play going on.
            denial = said.at(Step.REVEAL).get(Intent.WRONG, 0)
            bare = said.at(Step.GUESS).get(BearIntent.GUESS, 0) >= denial
            yield Option(chance * (0.1 if bare else 4), Guess(card), last)


def _bonus(position: BearPosition, said: Segment) -> Iterator[Option]:
    for card, chance in said.choices(CARD, PHRASE).items():
        if card is not None:
            yield Option(chance, Bonus(card))
        elif isinstance(position.last, Reveal):
            # As in "same again".
            yield Option(chance * 0.3, Bonus(position.last.card))


def _change(position: BearPosition, said: Segment) -> Iterator[Option]:
    place, last = len(position.moves) - 1, position.last
    if isinstance(last, Attack):
        for seat, chance in said.named(NAME).items():
            yield Option(chance, replace(last, target=seat), place)
    elif isinstance(last, Guess | Reveal | Bonus):
        for card, chance in _cards(said):
            changed = replace(last, card=card)
            if isinstance(changed, Reveal) and card in position.moves[place].before.claim:
                changed = replace(changed, foul=False)
            if card is not last.card and (card in said.values(PHRASE) or type(last) is not Guess):
                yield Option(chance, changed, place)
