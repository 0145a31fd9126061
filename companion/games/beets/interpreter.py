"""What each thing that players say can do at each step of Bad Beets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from companion.games.beets.grammar import (
    Calling,
    Count,
    Discarding,
    Eating,
    NobodyCalls,
    RoleSaid,
    Tattling,
    beets_grammar,
)
from companion.games.beets.moves import (
    ROLE_OF,
    Call,
    Copycat,
    Eat,
    Feed,
    NoCalls,
    Role,
    SetTable,
    Share,
    Show,
    Tattletale,
)
from companion.games.beets.phrasings import PHRASINGS, ROLE_NAMES, SPELLINGS
from companion.games.beets.state import BeetsState, Step
from companion.games.interface import Interpreter
from companion.games.position import Option, Position
from companion.games.rules import Move, with_seat
from companion.language.meanings import Answer, Meaning, Name
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

BeetsPosition = Position[BeetsState]

# A stray "no calls" or card is likelier than a whole action or call that nobody heard.
MISSED_CARD = 0.02
MISSED_CALL = 0.007
MISSED_ACTION = 0.0025
MISSED_AFTER_HINT = 0.5
WRONG_SPEAKER = 0.01
"""The weight of a move whose name belongs to someone who cannot make it."""


@dataclass(frozen=True, slots=True)
class _StartedTattletale(Meaning):
    target: int | None = None


class BeetsInterpreter(Interpreter[BeetsState]):
    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self.grammar = beets_grammar(roster)

    def vocabulary(self, step: str) -> Vocabulary:
        return self._vocabulary(PHRASINGS, step, {"role": tuple(ROLE_NAMES.values())}, SPELLINGS)

    def options(self, position: BeetsPosition, meaning: Meaning) -> Iterator[Option]:
        state, last = position.state, len(position.line) - 1
        match meaning:
            case Eating(discarder, discards):
                themselves = discards and discarder is None
                yield Option(1, Eat(state.next_to_act if themselves else discarder))
            case Discarding(seat) if isinstance(position.last, Eat):
                eater = position.line[last].before.next_to_act
                yield Option(1, Eat(eater if seat is None else seat), last)
            case RoleSaid():
                yield from self._role(position, meaning)
            case Tattling(names, role):
                yield from self._tattletale(position, _opponent(state, names), role)
                yield from _corrected_action(position, meaning)
            case Calling(names):
                callers = [seat for seat in names if seat != state.actor]
                yield from _by_whom(Call, callers[:1], state.others)
            case NobodyCalls():
                yield Option(1, NoCalls())
            case Name(seat):
                yield from self._name(position, seat, meaning.corrects)
            case Answer(yes=True):
                for action in (Eat(), Feed()):
                    if (gap := position.gap(type(action))) is not None:
                        yield Option(1, action, gap)
            case Count(beets) if position.looking_at is not None:
                yield from _count_told(state, position.looking_at, beets)

    def stray(self, meaning: Meaning) -> float:
        if isinstance(meaning, Eating | Tattling):
            return 0.004
        return 0.012 if isinstance(meaning, RoleSaid | Calling | NobodyCalls) else 0.03

    def unheard(self, position: BeetsPosition) -> Iterator[tuple[Move, float]]:
        state, started = position.state, position.hint
        kinds: list[tuple[list[Move], float]] = []
        if isinstance(started, _StartedTattletale):
            targets = _targets(state) if started.target is None else [started.target]
            kinds.append((_tattletales(state, targets), MISSED_AFTER_HINT))
        elif state.step is Step.ACTION:
            shares: list[Move] = [Share(seat) for seat in state.others]
            actions: list[list[Move]] = [[Eat()], [Feed()], shares]
            actions.append(_tattletales(state, state.others))
            kinds += [(moves, MISSED_ACTION) for moves in actions]
        elif state.showing is not None and state.step is not Step.SHOW_DISCARD:
            kinds.append(([Show(role) for role in Role], MISSED_CARD))
        elif state.step is Step.REACT:
            kinds.append(([Call(seat) for seat in state.others], MISSED_CALL))
        for moves, chance in kinds:
            yield from ((move, chance / len(moves)) for move in moves)

    def _role(self, position: BeetsPosition, said: RoleSaid) -> Iterator[Option]:
        state, last = position.state, len(position.line) - 1
        if isinstance(position.hint, _StartedTattletale) and not said.names:
            for option in self._tattletale(position, position.hint.target, said.role):
                # "I have share" is the target showing a card, after a role that went unheard.
                yield replace(option, weight=option.weight * (0.05 if said.as_card else 1))
            return
        if said.corrects and isinstance(position.last, Show):
            yield Option(1.1, Show(said.role), last)
        if (gap := position.gap(Show)) is not None:
            yield Option(1.1 if said.as_card and gap == last - 1 else 0.1, Show(said.role), gap)
        if state.showing is not None:
            as_action = said.role is Role.SHARE and not set(said.names) <= {state.showing}
            if not as_action:
                theirs = set(said.names) <= {state.showing, state.actor}
                yield Option(1 if theirs else WRONG_SPEAKER, Show(said.role))
            if not as_action or state.step is not Step.SHOW_DISCARD:
                return
        for option in self._role_played(position, said):
            # "It's share" is how a card is shown, so a call may have been missed.
            shown = said.as_card and said.role is not Role.COPYCAT
            suits = 0.005 if shown else 0.4 if said.corrects else 1
            yield replace(option, weight=option.weight * suits)
        yield from _corrected_action(position, said)

    def _role_played(self, position: BeetsPosition, said: RoleSaid) -> Iterator[Option]:
        state = position.state
        target = _opponent(state, said.names)
        match said.role:
            case Role.FEED_THE_DOG:
                yield Option(1, Feed())
            case Role.SHARE:
                yield from _by_whom(Share, [] if target is None else [target], _targets(state))
            case Role.TATTLETALE:
                yield from self._tattletale(position, target, None)
            case Role.COPYCAT:
                able = [seat for seat in state.others if seat not in state.copycats]
                named = [seat for seat in said.names if seat != state.actor] or said.names
                yield from _by_whom(Copycat, named[:1], able or state.others)

    def _tattletale(
        self, position: BeetsPosition, target: int | None, role: Role | None
    ) -> Iterator[Option]:
        targets = _targets(position.state)
        if role is not None:
            named = [] if target is None else [target]
            yield from _by_whom(lambda seat: Tattletale(seat, role), named, targets)
        elif target is None and len(targets) > 1:
            yield Option(0.3, hint=_StartedTattletale(), question="Tattletale on whom?")
        else:
            target = targets[0] if target is None else target
            question = f"Which card does {self.roster.names[target]} have?"
            started = Tattletale(target, Role.SHARE)
            yield Option(0.3, started, hint=_StartedTattletale(target), question=question)

    def _name(self, position: BeetsPosition, seat: int, corrects: bool) -> Iterator[Option]:
        if isinstance(position.hint, _StartedTattletale):
            yield from self._tattletale(position, seat, None)
            return
        gaps = [position.gap(kind) for kind in (Share, Tattletale, Call, Copycat)]
        index = min((gap for gap in gaps if gap is not None), default=None)
        if index is None and corrects and position.line:
            index = len(position.line) - 1
        match None if index is None else position.line[index].move:
            case Share() | Tattletale() as action:
                yield Option(1, replace(action, target=seat), index)
            case Call() | Copycat() as reaction:
                yield Option(1, replace(reaction, seat=seat), index)


def _targets(state: BeetsState) -> list[int]:
    return [seat for seat in (state.actor, *state.others) if seat != state.next_to_act]


def _tattletales(state: BeetsState, targets: Sequence[int]) -> list[Move]:
    if state.step is not Step.ACTION:
        return []
    legal = [seat for seat in targets if seat in state.others]
    return [Tattletale(seat, role) for seat in legal for role in Role]


def _opponent(state: BeetsState, names: Sequence[int]) -> int | None:
    """The target among the names in "Ann shares with Ben"."""
    targets = [seat for seat in names if seat != state.next_to_act] or names
    return targets[-1] if targets else None


def _by_whom(
    move: Callable[[int], Move], named: Sequence[int], possible: Sequence[int]
) -> Iterator[Option]:
    """The move for the player named, or else for each player that it could be."""
    seats = named or possible
    for seat in seats:
        unsaid = len(seats) > 1
        yield Option((0.3 if unsaid else 1) / len(seats), move(seat), leaves_gap=unsaid)


def _corrected_action(position: BeetsPosition, said: RoleSaid | Tattling) -> Iterator[Option]:
    """Words such as "no, share with Ben" replace an action that nobody has reacted to."""
    if not said.corrects or type(position.last) not in (Eat, *ROLE_OF):
        return
    last = len(position.line) - 1
    target = _opponent(position.line[last].before, said.names)
    if isinstance(said, Tattling):
        if target is not None:
            yield Option(1.1, Tattletale(target, said.role), last)
    elif isinstance(position.last, Tattletale) and target is None:
        yield Option(0.5, replace(position.last, role=said.role), last)
    elif said.role is Role.FEED_THE_DOG:
        yield Option(1.1, Feed(), last)
    elif said.role is Role.SHARE and target is not None:
        yield Option(1.1, Share(target), last)


def _count_told(state: BeetsState, seat: int, beets: int) -> Iterator[Option]:
    if state.beets[seat] == beets:
        yield Option(30, closes_gaps=True)
    elif state.step is Step.ACTION:
        table = SetTable(with_seat(state.beets, seat, beets), state.actor)
        yield Option(0.1, table, closes_gaps=True)
