"""What each intent can do at each step of Bad Beets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from companion.games.beets.moves import (
    Action,
    Call,
    Copycat,
    Eat,
    Feed,
    NoCalls,
    Role,
    Share,
    Show,
    Tattletale,
)
from companion.games.beets.phrasings import PHRASINGS, ROLE_NAMES, SPELLINGS
from companion.games.beets.repairs import PILE_REPAIRS, repair, with_player
from companion.games.beets.state import BeetsState, Step
from companion.games.beets.terms import ROLE, BeetsIntent, Due, due_in, terms
from companion.games.features import Feature
from companion.games.interface import Interpreter, shown
from companion.games.position import Candidate, Played, Position, Repair
from companion.games.rules import Move
from companion.language.classifier import classifier
from companion.language.gazetteer import NAME
from companion.language.intents import Intent
from companion.language.parse import ANY_TIME, Clause
from companion.language.reader import LearnedReader
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

BeetsPosition = Position[BeetsState]

_CHANGES = {
    BeetsIntent.CHANGE_TO_EAT: BeetsIntent.EAT,
    BeetsIntent.CHANGE_TO_FEED: BeetsIntent.FEED,
    BeetsIntent.CHANGE_TO_SHARE: BeetsIntent.SHARE,
    BeetsIntent.CHANGE_TO_TATTLE: BeetsIntent.TATTLE,
}


class BeetsFeature(StrEnum):
    NEXT_ACTION = "next action closes the turn"
    ACTION_INSTEAD = "action in place of a role"
    TOO_LATE = "reaction too late"
    NO_CALLS = "no calls"
    NAME_LEFT_OVER = "name left over"
    TWO_COPYCATS = "two copycats"
    MISSED_ACTION = "missed action"
    MISSED_CALL = "missed call"


@dataclass(frozen=True, slots=True)
class BegunTattletale:
    target: int | None = None


class BeetsInterpreter(Interpreter[BeetsState]):
    own_features = tuple(BeetsFeature)
    holdings = PILE_REPAIRS
    asks_for_the_rest = True

    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self.reader = LearnedReader(classifier("beets"), terms(roster))

    def vocabulary(self, step: str) -> Vocabulary:
        return self._vocabulary(PHRASINGS, step, {"role": tuple(ROLE_NAMES.values())}, SPELLINGS)

    def due(self, position: BeetsPosition) -> dict[str, tuple[str, ...]]:
        state = position.state
        if isinstance(position.hint, BegunTattletale):
            return {Due.TATTLED_ROLE: (), Due.ACTION: (BeetsFeature.ACTION_INSTEAD,)}
        if state.step is Step.SHOW_DISCARD:
            return {Due.SHOW: (), Due.ACTION: (BeetsFeature.ACTION_INSTEAD,)}
        if state.implied(Eat()):
            return {due_in(state): (), Due.ACTION: (BeetsFeature.NEXT_ACTION,)}
        if state.step is Step.ACTION:
            # A call or a Copycat that comes too late is told why.
            return {Due.ACTION: (), Due.AFTER_FEED: (BeetsFeature.TOO_LATE,)}
        return {due_in(state): ()}

    def candidates(self, position: BeetsPosition, intent: str, said: Clause) -> Iterator[Candidate]:
        state, last = position.state, len(position.moves) - 1
        match intent:
            case BeetsIntent.EAT:
                yield Candidate(1, Eat())
            case BeetsIntent.FEED:
                yield Candidate(1, Feed())
            case BeetsIntent.SHARE:
                yield from _by_whom(Share, said.choices(NAME), _targets(state))
            case BeetsIntent.TATTLE:
                yield from _tattletale(position, said.choices(NAME), _tattled(position, said))
            case Intent.NAME if isinstance(position.hint, BegunTattletale):
                yield from _tattletale(position, said.named(NAME), {None: 1.0})
            case BeetsIntent.CALL:
                yield from _reaction(Call, said, position, state.others)
            case BeetsIntent.COPYCAT:
                yield from _copycats(position, said)
            case BeetsIntent.NO_CALLS if state.step in (Step.REACT, Step.SHOW_DISCARD):
                yield Candidate(1, NoCalls(), (BeetsFeature.NO_CALLS,))
            case Intent.RIGHT | Intent.WRONG if state.showing is not None:
                yield from _show(state, said, intent == Intent.RIGHT)
            case BeetsIntent.FIX_SHOW if state.showing is not None:
                yield from (Candidate(p, Show(role)) for role, p in said.named(ROLE).items())
            case BeetsIntent.DISCARD if isinstance(position.last, Eat):
                eater = position.moves[last].before.actor
                for seat, chance in said.choices(NAME).items():
                    yield Candidate(chance, Eat(eater if seat is None else seat), replaces=last)
            case Intent.CHANGE if position.last:
                yield from _change(position.last, last, said)
            case _ if intent in _CHANGES and isinstance(position.last, Action):
                earlier = Position(position.moves[last].before, position.moves[:last])
                for candidate in self.candidates(earlier, _CHANGES[BeetsIntent(intent)], said):
                    if not candidate.only_begun:
                        yield candidate._replace(replaces=last)

    def answers(self, position: BeetsPosition, gap: int, said: Clause) -> Iterator[Candidate]:
        yield from super().answers(position, gap, said)
        if isinstance(missed := position.moves[gap].move, Eat | Feed):
            yield Candidate(said.at(ANY_TIME).get(Intent.YES, 0.0), missed, replaces=gap)

    def speaker(self, played: Played[BeetsState]) -> int | None:
        return played.before.next_to_act if isinstance(played.move, Action) else None

    def witness(self, gap: Played[BeetsState]) -> int:
        match gap.move:
            case Call(seat) | Copycat(seat) | Share(seat) | Tattletale(seat):
                return seat
        return gap.before.actor

    def with_player(self, move: Move, seat: int) -> Move | None:
        return with_player(move, seat)

    def repair(
        self, position: BeetsPosition, intent: str, said: Clause, seat: int | None
    ) -> Repair | None:
        return repair(position, intent, said, seat)

    def unheard(self, position: BeetsPosition) -> Iterator[Candidate]:
        state, hint = position.state, position.hint
        kinds: list[list[Move]] = []
        features: tuple[str, ...] = (Feature.MISSED_ONCE_BEGUN,)
        if isinstance(hint, BegunTattletale):
            kinds = [_tattletales(state, _targets(state) if hint.target is None else [hint.target])]
        elif state.step is Step.ACTION:
            shares: list[Move] = [Share(seat) for seat in state.others]
            kinds = [[Eat()], [Feed()], shares, _tattletales(state, state.others)]
            features = (Feature.MISSED, BeetsFeature.MISSED_ACTION)
        elif hint is Intent.WRONG:
            kinds = [[Show(role) for role in Role if role is not state.expected]]
        elif state.showing is not None and state.step is not Step.SHOW_DISCARD:
            kinds = [[Show(role) for role in Role]]
            features = (Feature.MISSED, Feature.MISSED_CARD)
        elif state.step is Step.REACT:
            kinds = [[Call(seat) for seat in state.others]]
            features = (Feature.MISSED, BeetsFeature.MISSED_CALL)
        for moves in kinds:
            yield from (
                Candidate(1 / len(moves), each, features, leaves_gap=True) for each in moves
            )


def _tattletale(
    position: BeetsPosition, seats: dict[int | None, float], roles: dict[Role | None, float]
) -> Iterator[Candidate]:
    targets, hint = _targets(position.state), position.hint
    if isinstance(hint, BegunTattletale) and hint.target is not None:
        targets = [hint.target]
    for role, share in roles.items():
        if role is not None:
            whole = _by_whom(partial(Tattletale, role=role), seats, targets)
            yield from (each._replace(chance=each.chance * share) for each in whole)
            continue
        for seat, chance in seats.items():
            target = targets[0] if seat is None and len(targets) == 1 else seat
            any_role = None if target is None else Tattletale(target, Role.SHARE)
            yield Candidate(share * chance, any_role, hint=BegunTattletale(target), only_begun=True)


def _change(last: Move, place: int, said: Clause) -> Iterator[Candidate]:
    if isinstance(last, Show | Tattletale):
        for role, chance in said.named(ROLE).items():
            yield Candidate(chance, replace(last, role=role), replaces=place)
    for seat, chance in said.named(NAME).items():
        if renamed := with_player(last, seat):
            yield Candidate(chance, renamed, replaces=place)


def _targets(state: BeetsState) -> list[int]:
    return [seat for seat in (state.actor, *state.others) if seat != state.next_to_act]


def _tattletales(state: BeetsState, targets: Sequence[int]) -> list[Move]:
    if state.step is not Step.ACTION:
        return []
    legal = [seat for seat in targets if seat in state.others]
    return [Tattletale(seat, role) for seat in legal for role in Role]


def _tattled(position: BeetsPosition, said: Clause) -> dict[Role | None, float]:
    """A lone "tattletale" names the action. With one opponent it may name the role as well."""
    mentions = [each for each in said.mentions if each.kind in (NAME, ROLE)]
    if position.hint or len(mentions) > 1 or said.best(ROLE) is not Role.TATTLETALE:
        return said.choices(ROLE)
    as_role = said.choices(ROLE).get(Role.TATTLETALE, 0.0) * (len(_targets(position.state)) == 1)
    return {Role.TATTLETALE: as_role / 2, None: 1 - as_role / 2}


def _copycats(position: BeetsPosition, said: Clause) -> Iterator[Candidate]:
    state = position.state
    able = [seat for seat in state.others if seat not in state.copycats]
    named = {seat: chance for seat, chance in said.values(NAME).items() if seat in able}
    if len(named) != 2:
        yield from _reaction(Copycat, said, position, able or state.others)
        return
    (one, first), (other, second) = named.items()
    yield Candidate(first * second, Copycat(one), (BeetsFeature.TWO_COPYCATS,), then=Copycat(other))
    yield Candidate(first * (1 - second), Copycat(one))
    yield Candidate((1 - first) * second, Copycat(other))


def _reaction(
    move: Callable[[int], Move], said: Clause, position: BeetsPosition, possible: Sequence[int]
) -> Iterator[Candidate]:
    """In "liar, Ann" the name is the actor's, and says nothing of the caller."""
    actor, chances = position.state.actor, dict(said.choices(NAME))
    chances[None] = chances.get(None, 0.0) + chances.pop(actor, 0.0)
    others = set(said.values(NAME)) - {actor}
    if not others and position.speaker is not None and position.speaker in possible:
        possible = [position.speaker]
    if len(others) != 1:
        yield from _by_whom(move, chances, possible, ())
        return
    # In "Ben has copycat" the name is no argument when a card is shown, but is one for a reaction.
    yield Candidate(chances[None], move(*others))
    yield from _by_whom(move, chances, possible, (BeetsFeature.NAME_LEFT_OVER,))


def _by_whom(
    move: Callable[[int], Move],
    named: dict[int | None, float],
    possible: Sequence[int],
    unsaid: tuple[str, ...] = (Feature.UNNAMED_TARGET,),
) -> Iterator[Candidate]:
    """The move for the player named, or else for each player that it could be."""
    for seat, chance in named.items():
        if seat is not None or len(possible) == 1:
            yield Candidate(chance, move(possible[0] if seat is None else seat))
        else:
            for each in possible:
                yield Candidate(chance / len(possible), move(each), unsaid, leaves_gap=True)


def _show(state: BeetsState, said: Clause, right: bool) -> Iterator[Candidate]:
    for role, chance, features in shown(said, right, state.expected, ROLE):
        if role is not None:
            yield Candidate(chance, Show(role), features)
        elif state.step is not Step.SHOW_DISCARD:
            yield Candidate(chance, hint=Intent.WRONG, only_begun=True)
