"""What each intent can do at each step of Bear Beer Deer Ear Tear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations
from math import log

from companion.games.bear.cards import Card
from companion.games.bear.counting import chances
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal, Rule
from companion.games.bear.phrasings import PHRASINGS, SPELLINGS
from companion.games.bear.repairs import repair
from companion.games.bear.state import BearState, Step
from companion.games.bear.terms import CARD, BearIntent, terms
from companion.games.features import Feature, Features
from companion.games.interface import Interpreter, shown
from companion.games.position import Candidate, Played, Position, Repair, Source
from companion.games.rules import Move
from companion.language.classifier import classifier
from companion.language.gazetteer import NAME, PHRASE
from companion.language.intents import Intent
from companion.language.parse import ANY_TIME, Clause
from companion.language.reader import LearnedReader
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

BearPosition = Position[BearState]


class BearFeature(StrEnum):
    SLURRED_CLAIM = "slurred claim"
    SLURRED_TYPED = "slurred claim, typed"
    OTHER_TARGET = "another target than before"
    WRONG_SPEAKER = "wrong speaker"
    ATTACK_SAID_AGAIN = "attack said again"
    GUESS_SAID_AGAIN = "guess said again"
    GUESS_DENIED = "guess denied"
    REVEAL_NAMED_AFTER = "reveal named after wrong"
    LATE_BONUS = "late bonus"
    UNNAMED_BONUS = "unnamed bonus"
    MISSED_GUESS = "missed guess"
    LOG_COUNT = "log count"
    IMPOSSIBLE_CARD = "impossible card"
    """The count rests on earlier hearing, so such a card is only unlikely."""
    FOUL = "foul"
    REVEAL_OUTSIDE_CLAIM = "reveal outside the claim"
    GUESS_OUTSIDE_CLAIM = "guess outside the claim"


@dataclass(frozen=True, slots=True)
class _Aimed:
    target: int


class BearInterpreter(Interpreter[BearState]):
    own_features = tuple(BearFeature)
    holdings = frozenset(
        {BearIntent.CARDS, BearIntent.FIX_TABLEAU, BearIntent.FIX_CARDS, BearIntent.FIVE}
    )
    questions = Interpreter.questions | {BearIntent.WORD_FOR, BearIntent.MIDDLE}
    table_finds_starter = True

    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self.reader = LearnedReader(classifier("bear"), terms(roster))

    def vocabulary(self, step: str) -> Vocabulary:
        phrases = tuple(each for card in Card for each in self.roster.table.spoken(card))
        slots = {"card": tuple(card.value for card in Card), "phrase": phrases}
        return self._vocabulary(PHRASINGS, step, slots, SPELLINGS)

    def due(self, position: BearPosition) -> dict[str, tuple[str, ...]]:
        step = position.state.step
        due: dict[str, tuple[str, ...]] = {step if step in PHRASINGS else Step.ATTACK: ()}
        if step is Step.GUESS:
            due[Step.ATTACK] = (BearFeature.ATTACK_SAID_AGAIN,)
        if position.hint is Intent.WRONG and isinstance(position.last, Reveal):
            was_asked = isinstance(position.asked, Reveal)
            due[Step.REVEAL] = (Feature.ANSWER if was_asked else BearFeature.REVEAL_NAMED_AFTER,)
        if _unnamed_bonus(position) is not None:
            due[Step.BONUS] = (BearFeature.LATE_BONUS,) if step is Step.GUESS else ()
        return due

    def candidates(self, position: BearPosition, intent: str, said: Clause) -> Iterator[Candidate]:
        state, last = position.state, len(position.moves) - 1
        match state.step, intent:
            case Step.ATTACK, BearIntent.ATTACK:
                yield from _attack(position, said)
            case Step.ATTACK, BearIntent.TARGET | Intent.NAME:
                yield from _target(state, intent, said)
            case Step.GUESS, BearIntent.ATTACK | BearIntent.AGAIN:
                yield from _attack_again(position, said)
            case Step.GUESS, BearIntent.GUESS | BearIntent.FIX_GUESS:
                yield from _guess(position, said)
            case Step.REVEAL, Intent.RIGHT | Intent.WRONG:
                yield from _reveal(position, said, intent == Intent.RIGHT)
            case Step.REVEAL, BearIntent.TAKES:
                yield from _taken(state, said)
            case Step.REVEAL, BearIntent.FIX_REVEAL:
                yield from (Candidate(chance, Reveal(card)) for card, chance in _cards(said))
            case Step.BONUS, BearIntent.BONUS:
                yield from (Candidate(chance, Bonus(card)) for card, chance in _cards(said))
            case Step.BONUS, BearIntent.FIX_BONUS | BearIntent.FIX_CARDS:
                yield from _bonus_told(state, intent, said)
            case Step.BONUS, BearIntent.SAME if isinstance(position.last, Reveal):
                yield Candidate(1, Bonus(position.last.card))
            case _, BearIntent.FIVE:
                yield from _fifth_kind(state, said)
            case _, BearIntent.BONUS if (place := _unnamed_bonus(position)) is not None:
                for card, chance in _cards(said):
                    yield Candidate(chance, Bonus(card), replaces=place)
            case _, Intent.RIGHT | Intent.WRONG if isinstance(position.last, Reveal):
                for card, chance in _cards(said):
                    if position.last.card is None:
                        yield Candidate(chance, Reveal(card), replaces=last)
                    elif position.last.card is card:
                        yield Candidate(chance)
            case _, Intent.CHANGE:
                yield from _change(position, said)
            case _, BearIntent.FOUL if isinstance(position.last, Reveal):
                yield Candidate(1, replace(position.last, foul=True), replaces=last)

    def answers(self, position: BearPosition, gap: int, said: Clause) -> Iterator[Candidate]:
        yield from super().answers(position, gap, said)
        missed, *later = (played.move for played in position.moves[gap:])
        if isinstance(missed, Guess) and later and isinstance(later[0], Reveal):
            # The question was "Did Ben guess right?".
            card, any_time = later[0].card, said.at(ANY_TIME)
            another = next(other for other in Card if other is not card)
            yield Candidate(any_time.get(Intent.NO, 0.0), Guess(another), replaces=gap)
            if card:
                yield Candidate(any_time.get(Intent.YES, 0.0), Guess(card), replaces=gap)

    def with_player(self, move: Move, seat: int) -> Move | None:
        return replace(move, target=seat) if isinstance(move, Attack) else None

    def speaker(self, played: Played[BearState]) -> int | None:
        if isinstance(played.move, Attack):
            return played.before.attacker
        return played.before.defender if isinstance(played.move, Guess) else None

    def without_card(self, played: Played[BearState]) -> Move | None:
        match played.move:
            case Bonus():
                return Bonus(None)
            case Reveal(card, foul) if card != played.before.guess:
                return Reveal(None, foul)
            case Reveal() if played.source is Source.INFERRED:
                return Reveal(None)
        return None

    def witness(self, gap: Played[BearState]) -> int:
        return gap.move.target if isinstance(gap.move, Attack) else gap.before.defender

    def deciding(self, played: Played[BearState]) -> int | None:
        before, after = played.before, played.after
        if after.ending:
            return None
        if isinstance(played.move, Reveal | Bonus):
            for seat in (before.attacker, before.defender):
                player = after.players[seat]
                has_grown = player.may_show > before.players[seat].may_show or (
                    player.tableau != before.players[seat].tableau
                )
                if has_grown and player.may_show == len(Card):
                    return seat
        return after.in_doubt

    def repair(
        self, position: BearPosition, intent: str, said: Clause, seat: int | None
    ) -> Repair | None:
        return repair(position, intent, said, seat)

    def unheard(self, position: BearPosition) -> Iterator[Candidate]:
        state, hint = position.state, position.hint
        moves: list[Move] = []
        features: tuple[str, ...] = (Feature.MISSED,)
        match state.step:
            case Step.ATTACK if isinstance(hint, _Aimed) and hint.target in state.targets():
                moves, features = [Attack(hint.target)], (Feature.MISSED_ONCE_BEGUN,)
            case Step.ATTACK:
                moves = [Attack(target) for target in state.targets()]
            case Step.GUESS:
                moves, features = state.legal_moves(), (Feature.MISSED, BearFeature.MISSED_GUESS)
            case Step.REVEAL:
                moves = [Reveal(None), Reveal(state.guess)]
                features = (Feature.MISSED, Feature.MISSED_CARD)
            case Step.BONUS:
                yield Candidate(1, Bonus(None), (BearFeature.UNNAMED_BONUS,))
        yield from (Candidate(1 / len(moves), move, features, leaves_gap=True) for move in moves)

    def features(self, state: BearState, move: Move) -> Features:
        match move:
            case Reveal(foul=True):
                return {BearFeature.FOUL: 1}
            case Reveal(Card() as card) | Bonus(Card() as card) if not chances(state)[card]:
                return {BearFeature.IMPOSSIBLE_CARD: 1}
            # An attacker chooses their card, so for a reveal the count only rules cards out.
            case Bonus(Card() as card):
                return {BearFeature.LOG_COUNT: log(len(Card) * chances(state)[card])}
        return {}

    def secret_features(self, state: BearState, move: Move) -> Features:
        """The guess is weighed only with its reveal, so that the claim never sways what shows."""
        if not (isinstance(move, Reveal) and state.claim) or move.foul:
            return {}
        return {
            BearFeature.GUESS_OUTSIDE_CLAIM: state.guess not in state.claim,
            BearFeature.REVEAL_OUTSIDE_CLAIM: move.card not in (None, *state.claim),
        }


def _cards(said: Clause) -> list[tuple[Card, float]]:
    return list(said.named(CARD, PHRASE).items())


def _claims(position: BearPosition, said: Clause) -> dict[tuple[Card, ...], float]:
    """A claim that was slurred past hearing has no cards, and is an attack all the same."""
    chances_alone = said.values(CARD, PHRASE)
    if len(chances_alone) < 2:
        twice = sum(mention.kind == CARD for mention in said.mentions) == 2
        return {(*chances_alone, *chances_alone) if twice and not position.spoken else (): 1.0}
    odds = {card: chance / (1.001 - chance) for card, chance in chances_alone.items()}
    pairs = {pair: odds[pair[0]] * odds[pair[1]] for pair in combinations(sorted(odds), 2)}
    total = sum(pairs.values()) or 1.0
    return {pair: weight / total for pair, weight in pairs.items()}


def _attack(position: BearPosition, said: Clause) -> Iterator[Candidate]:
    targets = position.state.targets()
    earlier = position.hint.target if isinstance(position.hint, _Aimed) else None
    slurred = BearFeature.SLURRED_CLAIM if position.spoken else BearFeature.SLURRED_TYPED
    for claim, share in _claims(position, said).items():
        for named, chance in said.choices(NAME).items():
            features: list[str] = [] if claim else [slurred]
            seats = [named] if named is not None else targets if earlier is None else [earlier]
            if named == position.state.attacker:
                features.append(BearFeature.WRONG_SPEAKER)
            elif len(seats) > 1:
                features.append(Feature.UNNAMED_TARGET)
            elif earlier not in (None, *seats):
                features.append(BearFeature.OTHER_TARGET)
            for seat in seats:
                each, attack = share * chance / len(seats), Attack(seat, claim)
                yield Candidate(each, attack, tuple(features), leaves_gap=len(seats) > 1)


def _target(state: BearState, intent: str, said: Clause) -> Iterator[Candidate]:
    for seat, chance in said.named(NAME).items():
        if seat != state.attacker:
            # People call names for many reasons, so a forbidden one is refused only with its claim.
            attack = None if intent == Intent.NAME else Attack(seat)
            yield Candidate(chance, attack, hint=_Aimed(seat), only_begun=True)


def _attack_again(position: BearPosition, said: Clause) -> Iterator[Candidate]:
    """People say it again when asked "what?"."""
    last, attack = len(position.moves) - 1, position.last
    if not isinstance(attack, Attack):
        return
    unnamed = position.gap(Attack) == last
    for claim, share in _claims(position, said).items():
        for named, chance in said.choices(NAME).items():
            target = attack.target if named is None else named
            features = () if target == attack.target else (BearFeature.OTHER_TARGET,)
            again = Attack(target, claim if len(set(claim)) == 2 else attack.claim, attack.allowed)
            is_open = unnamed and named is None
            yield Candidate(share * chance, again, features, last, leaves_gap=is_open)


def _guess(position: BearPosition, said: Clause) -> Iterator[Candidate]:
    state = position.state
    # With no target named, "Ben says grizzly" tells who it was.
    strangers = set(said.values(NAME)) - {state.attacker, state.defender}
    misfits = strangers and position.gap(Attack) is not None
    for card, chance in _cards(said):
        if card in said.values(PHRASE):
            yield Candidate(chance, Guess(card), (BearFeature.WRONG_SPEAKER,) if misfits else ())
        else:
            yield Candidate(chance, breaks=Rule.CODE_PHRASE)


def _reveal(position: BearPosition, said: Clause, right: bool) -> Iterator[Candidate]:
    guess, last = position.state.guess, len(position.moves) - 1
    for card, chance, features in shown(said, right, guess, CARD, PHRASE):
        if card is None:
            yield _wrong(position.state, chance)
            continue
        yield Candidate(chance, Reveal(card), features)
        if card in said.values(PHRASE) and card is guess:
            yield Candidate(chance, features=(BearFeature.GUESS_SAID_AGAIN,))
        elif card in said.values(PHRASE) and isinstance(position.asked, Guess):
            # "No, lager" answers "Was that grizzly?". A bare "lager" is play going on.
            denial = said.at(Step.REVEAL).get(Intent.WRONG, 0)
            if denial > said.at(Step.GUESS).get(BearIntent.GUESS, 0):
                yield Candidate(chance, Guess(card), (BearFeature.GUESS_DENIED,), last)


def _wrong(state: BearState, chance: float) -> Candidate:
    """The card is the claim's other word, if the guess was one of the two."""
    others = [card for card in state.claim if card != state.guess]
    return Candidate(chance, Reveal(others[0] if len(others) == 1 else None), hint=Intent.WRONG)


def _taken(state: BearState, said: Clause) -> Iterator[Candidate]:
    for seat, chance in said.named(NAME).items():
        if seat == state.defender:
            yield Candidate(chance, Reveal(state.guess))
        elif seat == state.attacker:
            yield _wrong(state, chance)


def _bonus_told(state: BearState, intent: str, said: Clause) -> Iterator[Candidate]:
    """Words that would be a repair at any other time: "Ben's bonus was lager"."""
    told = [card for card, chance in said.values(CARD, PHRASE).items() if chance > 0.5]
    is_repair = said.addressed and intent == BearIntent.FIX_CARDS
    if len(told) == 1 and said.best(NAME) in (None, state.taker) and not is_repair:
        yield Candidate(1, Bonus(told[0]))


def _fifth_kind(state: BearState, said: Clause) -> Iterator[Candidate]:
    """With no unknown card, "that's five!" can only be about the bonus."""
    taker = state.players[state.taker]
    missing = set(Card) - taker.tableau
    is_takers = said.best(NAME) in (None, state.taker)
    if state.step is Step.BONUS and is_takers and len(missing) == 1 and not taker.unknown:
        yield Candidate(1, Bonus(*missing))


def _unnamed_bonus(position: BearPosition) -> int | None:
    """Its place, until the next attack has been answered."""
    place = len(position.moves) - 1 - isinstance(position.last, Attack)
    return place if place >= 0 and position.moves[place].move == Bonus(None) else None


def _change(position: BearPosition, said: Clause) -> Iterator[Candidate]:
    place, last = len(position.moves) - 1, position.last
    if isinstance(last, Attack):
        for seat, chance in said.named(NAME).items():
            yield Candidate(chance, replace(last, target=seat), replaces=place)
    elif isinstance(last, Guess | Reveal | Bonus):
        for card, chance in _cards(said):
            changed = replace(last, card=card)
            if isinstance(changed, Reveal) and card in position.moves[place].before.claim:
                changed = replace(changed, foul=False)
            if card is not last.card and (card in said.values(PHRASE) or type(last) is not Guess):
                yield Candidate(chance, changed, replaces=place)
