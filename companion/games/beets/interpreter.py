"""What each intent can do at each step of Bad Beets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.games.beets.moves import (
    ROLE_OF,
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
from companion.games.beets.repairs import TATTLING, repair
from companion.games.beets.state import BeetsState, Step
from companion.games.beets.terms import ROLE, BeetsIntent, Due, due_in, terms
from companion.games.interface import Interpreter, shown
from companion.games.position import Option, Position, Repair
from companion.games.rules import Move
from companion.language.classifier import classifier
from companion.language.gazetteer import NAME
from companion.language.intents import Intent
from companion.language.reader import LearnedReader
from companion.language.reading import ANY_TIME, Segment
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

BeetsPosition = Position[BeetsState]

# A stray "no calls" or card is likelier than a whole action or call that nobody heard.
MISSED_CARD = 0.02
MISSED_CALL = 0.007
MISSED_ACTION = 0.0025
MISSED_AFTER_HINT = 0.5
NEXT_ACTION = 0.4
"""How readily a table lets the next action close a turn. The written talk always closes it."""
UNNAMED_TARGET = 0.3
TOO_LATE = 0.02
ONLY_NAME_COUNTS = 0.9
"""In "Ben has copycat" the name is no argument when a card is shown, but is one for a reaction."""

_CHANGES = {
    BeetsIntent.CHANGE_TO_EAT: BeetsIntent.EAT,
    BeetsIntent.CHANGE_TO_FEED: BeetsIntent.FEED,
    BeetsIntent.CHANGE_TO_SHARE: BeetsIntent.SHARE,
    BeetsIntent.CHANGE_TO_TATTLE: BeetsIntent.TATTLE,
}


@dataclass(frozen=True, slots=True)
class _StartedTattletale:
    target: int | None = None


class BeetsInterpreter(Interpreter[BeetsState]):
    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self.reader = LearnedReader(classifier("beets"), terms(roster))

    def vocabulary(self, step: str) -> Vocabulary:
        return self._vocabulary(PHRASINGS, step, {"role": tuple(ROLE_NAMES.values())}, SPELLINGS)

    def due(self, position: BeetsPosition) -> dict[str, float]:
        state = position.state
        if isinstance(position.hint, _StartedTattletale):
            return {Due.TATTLED_ROLE: 1.0, Due.ACTION: NEXT_ACTION / 4}
        if state.step is Step.SHOW_DISCARD:
            # A role's name means the discarded card, unless it cannot.
            return {Due.SHOW: 1.0, Due.ACTION: NEXT_ACTION / 20}
        if state.implied(Eat()):
            return {due_in(state): 1.0, Due.ACTION: NEXT_ACTION}
        if state.step is Step.ACTION:
            # A call or a Copycat that comes too late is told why.
            return {Due.ACTION: 1.0, Due.AFTER_FEED: TOO_LATE}
        return {due_in(state): 1.0}

    def options(self, position: BeetsPosition, intent: str, said: Segment) -> Iterator[Option]:
        state, last = position.state, len(position.moves) - 1
        match intent:
            case BeetsIntent.EAT:
                yield Option(1, Eat())
            case BeetsIntent.FEED:
                yield Option(1, Feed())
            case BeetsIntent.SHARE:
                yield from _by_whom(Share, said.choices(NAME), _targets(state), UNNAMED_TARGET)
            case BeetsIntent.TATTLE:
                yield from self._tattletale(position, said.choices(NAME), _tattled(position, said))
            case Intent.NAME if isinstance(position.hint, _StartedTattletale):
                yield from self._tattletale(position, said.named(NAME), {None: 1.0})
            case BeetsIntent.CALL:
                yield from _by_whom(Call, _players(said, state.actor), state.others)
            case BeetsIntent.COPYCAT:
                able = [seat for seat in state.others if seat not in state.copycats]
                yield from _by_whom(Copycat, _players(said, state.actor), able or state.others)
            case BeetsIntent.NO_CALLS if state.step in (Step.REACT, Step.SHOW_DISCARD):
                yield Option(1, NoCalls())
            case Intent.RIGHT | Intent.WRONG if state.showing is not None:
                yield from _show(state, said, intent == Intent.RIGHT)
            case BeetsIntent.FIX_SHOW if state.showing is not None and not said.has(*TATTLING):
                yield from (Option(chance, Show(role)) for role, chance in said.named(ROLE).items())
            case BeetsIntent.DISCARD if isinstance(position.last, Eat):
                eater = position.moves[last].before.actor
                for seat, chance in said.choices(NAME).items():
                    yield Option(chance, Eat(eater if seat is None else seat), last)
            case Intent.CHANGE if position.last:
                yield from self._change(position.last, last, said)
            case _ if intent in _CHANGES and isinstance(position.last, Action):
                earlier = Position(position.moves[last].before, position.moves[:last])
                for option in self.options(earlier, _CHANGES[BeetsIntent(intent)], said):
                    if not option.hint:
                        yield option._replace(replaces=last)

    def answers(self, position: BeetsPosition, gap: int, said: Segment) -> Iterator[Option]:
        yield from super().answers(position, gap, said)
        if isinstance(missed := position.moves[gap].move, Eat | Feed):
            yield Option(said.at(ANY_TIME).get(Intent.YES, 0.0), missed, gap)

    def with_player(self, move: Move, seat: int) -> Move | None:
        if isinstance(move, Share | Tattletale):
            return replace(move, target=seat)
        return replace(move, seat=seat) if isinstance(move, Call | Copycat) else None

    def repair(
        self, position: BeetsPosition, intent: str, said: Segment, seat: int | None
    ) -> Repair | None:
        return repair(position, intent, said, seat)

    def unheard(self, position: BeetsPosition) -> Iterator[tuple[Move, float]]:
        state, hint = position.state, position.hint
        kinds: list[tuple[list[Move], float]] = []
        if isinstance(hint, _StartedTattletale):
            targets = _targets(state) if hint.target is None else [hint.target]
            kinds.append((_tattletales(state, targets), MISSED_AFTER_HINT))
        elif state.step is Step.ACTION:
            shares: list[Move] = [Share(seat) for seat in state.others]
            actions: list[list[Move]] = [[Eat()], [Feed()], shares]
            actions.append(_tattletales(state, state.others))
            kinds += [(moves, MISSED_ACTION) for moves in actions]
        elif hint is Intent.WRONG:
            others: list[Move] = [Show(role) for role in Role if role is not _expected(state)]
            kinds.append((others, MISSED_AFTER_HINT))
        elif state.showing is not None and state.step is not Step.SHOW_DISCARD:
            kinds.append(([Show(role) for role in Role], MISSED_CARD))
        elif state.step is Step.REACT:
            kinds.append(([Call(seat) for seat in state.others], MISSED_CALL))
        for moves, chance in kinds:
            yield from ((move, chance / len(moves)) for move in moves)

    def _tattletale(
        self,
        position: BeetsPosition,
        seats: dict[int | None, float],
        roles: dict[Role | None, float],
    ) -> Iterator[Option]:
        targets, hint = _targets(position.state), position.hint
        if isinstance(hint, _StartedTattletale) and hint.target is not None:
            targets = [hint.target]
        for role, share in roles.items():
            if role is not None:
                options = _by_whom(partial(Tattletale, role=role), seats, targets, UNNAMED_TARGET)
                yield from (option._replace(weight=option.weight * share) for option in options)
                continue
            for seat, chance in seats.items():
                yield self._started(share * chance, targets if seat is None else [seat])

    def _started(self, weight: float, targets: Sequence[int]) -> Option:
        if len(targets) != 1:
            return Option(weight, hint=_StartedTattletale(), question="Tattletale on whom?")
        question = f"Which card does {self.roster.names[targets[0]]} have?"
        any_role = Tattletale(targets[0], Role.SHARE)
        return Option(weight, any_role, hint=_StartedTattletale(targets[0]), question=question)

    def _change(self, last: Move, place: int, said: Segment) -> Iterator[Option]:
        if isinstance(last, Show | Tattletale):
            for role, chance in said.named(ROLE).items():
                yield Option(chance, replace(last, role=role), place)
        for seat, chance in said.named(NAME).items():
            if renamed := self.with_player(last, seat):
                yield Option(chance, renamed, place)


def _targets(state: BeetsState) -> list[int]:
    return [seat for seat in (state.actor, *state.others) if seat != state.next_to_act]


def _tattletales(state: BeetsState, targets: Sequence[int]) -> list[Move]:
    if state.step is not Step.ACTION:
        return []
    legal = [seat for seat in targets if seat in state.others]
    return [Tattletale(seat, role) for seat in legal for role in Role]


def _tattled(position: BeetsPosition, said: Segment) -> dict[Role | None, float]:
    """A lone "tattletale" names the action. With one opponent it may name the role as well."""
    if position.hint or len(said.mentions) > 1 or said.best(ROLE) is not Role.TATTLETALE:
        return said.choices(ROLE)
    as_role = said.choices(ROLE).get(Role.TATTLETALE, 0.0) * (len(_targets(position.state)) == 1)
    return {Role.TATTLETALE: as_role / 2, None: 1 - as_role / 2}


def _players(said: Segment, actor: int) -> dict[int | None, float]:
    """Who a move names. In "liar, Ann" the name is the actor's, and says nothing of the caller."""
    chances = dict(said.choices(NAME))
    nobody = chances.pop(None, 0.0) + chances.pop(actor, 0.0)
    others = set(said.values(NAME)) - {actor}
    if len(others) == 1:
        (other,) = others
        chances[other] = chances.get(other, 0.0) + nobody * ONLY_NAME_COUNTS
        nobody *= 1 - ONLY_NAME_COUNTS
    return chances | {None: nobody}


def _by_whom(
    move: Callable[[int], Move],
    named: dict[int | None, float],
    possible: Sequence[int],
    unsaid: float = 1.0,
) -> Iterator[Option]:
    """The move for the player named, or else for each player that it could be."""
    for seat, chance in named.items():
        if seat is not None or len(possible) == 1:
            yield Option(chance, move(possible[0] if seat is None else seat))
        elif possible:
            weight = chance * unsaid / len(possible)
            yield from (Option(weight, move(each), leaves_gap=True) for each in possible)


def _expected(state: BeetsState) -> Role | None:
    """The role that was claimed, or tattled."""
    if state.step is Step.SHOW_ACTOR:
        return ROLE_OF[type(state.action or Move())]
    return state.action.role if isinstance(state.action, Tattletale) else None


def _show(state: BeetsState, said: Segment, right: bool) -> Iterator[Option]:
    for role, chance in shown(said, right, _expected(state), ROLE):
        if role is not None:
            yield Option(chance, Show(role))
        elif state.step is not Step.SHOW_DISCARD:
            yield Option(chance, hint=Intent.WRONG, question="Which card is it?")
