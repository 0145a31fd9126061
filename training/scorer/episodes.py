"""Games as the referee meets them, with the truth after each utterance. This part is typed."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from companion.games.position import Moves, Source
from companion.language.intents import ANSWERS, REPAIR, RULE, Order
from companion.language.parse import ANY_TIME
from companion.referee.record.setup import Setup
from companion.utterance import Utterance
from companion.vocabulary import ScoredText
from training.reader import talk
from training.reader.asides import among
from training.reader.replay import Replay

# How a lax table differs from the written games: the chance of each, for one line.
_ASIDE, _CONVERSATION, _REQUEST, _ANSWERED = 0.15, 0.02, 0.35, 0.7
_UNSAID = {"bonus": 0.25, "nocalls": 0.4, "reveal": 0.06, "show": 0.06}
_UNSAID_OTHERWISE = 0.01
_NAMES = ("Ann", "Ben", "Chloe", "Dev")


class Truth(NamedTuple):
    moves: Moves
    """Up to the last that was told."""
    unsaid: frozenset[int] = frozenset()
    request: str = ""


class Step(NamedTuple):
    utterance: Utterance
    truth: Truth | None
    """None if the words end in the middle of a move."""
    is_aside: bool = False
    """It is weighed, and then the game goes on as if it had not been said."""


@dataclass(frozen=True)
class Episode:
    kind: str
    setup: Setup
    source: Source
    steps: Sequence[Step]
    opening: Moves = ()


Maker = Callable[[], Iterable[Episode]]


def told(moves: Moves, unsaid: set[int]) -> Truth:
    while len(moves) - 1 in unsaid:
        moves = moves[:-1]
    return Truth(moves, frozenset(unsaid))


def truth_after(line: talk.WrittenLine, replay: Replay) -> Truth:
    """Of a written game, which may hold a question for the referee."""
    orders = [part.label[0] for part in line.parts if part.label and part.label[0] in set(Order)]
    return told(replay.line, replay.unsaid)._replace(request="".join(orders))


def typed_games(game: str, script: talk.Script, asides: Sequence[str], seed: int) -> list[Episode]:
    """As it was written, and at a lax table."""
    return [_typed_game(game, script, asides, rng) for rng in (None, random.Random(seed))]


def _typed_game(
    game: str, script: talk.Script, asides: Sequence[str], rng: random.Random | None
) -> Episode:
    """With `rng`, the table also chats, talks to the referee and leaves moves unsaid."""
    replay, steps, truth, owed = Replay(game, script), [], Truth(()), ""
    names, requests = replay.setup.roster.names, list(_requests(game))
    for line, _ in zip(script.lines, replay, strict=True):
        labels = [part.label[0] for part in line.parts if part.label]
        if rng and labels[:1] not in (["name"], ["change"]):
            steps += _interruptions(truth, names, asides, requests, rng)
            is_one_move = len(labels) == 1 and len(replay.line) == len(truth.moves) + 1
            if is_one_move and rng.random() < _UNSAID.get(labels[0], _UNSAID_OTHERWISE):
                replay.unsaid.add(len(replay.line) - 1)
                is_asked_for = labels[0] in ("reveal", "show") and rng.random() < _ANSWERED
                owed = line.text if is_asked_for else ""
                continue
        before, truth = truth, told(replay.line, replay.unsaid)
        steps += [Step(_typed(line.text), truth_after(line, replay))] if line.text else []
        if owed and len(truth.moves) > len(before.moves):
            # The card is told once the next move has made the referee ask for it.
            truth = truth._replace(unsaid=truth.unsaid - {len(before.moves)})
            steps.append(Step(_typed(owed), truth))
            owed = ""
    return Episode(f"typed {game}", replay.setup, Source.TYPED, steps)


def _interruptions(
    truth: Truth,
    names: Sequence[str],
    asides: Sequence[str],
    requests: Sequence[tuple[str, str]],
    rng: random.Random,
) -> Iterator[Step]:
    count = (rng.random() < _ASIDE) + 8 * (rng.random() < _CONVERSATION)
    for aside in rng.sample(asides, min(count, len(asides))):
        yield Step(_typed(among(names, aside, rng)), truth)
    if requests and rng.random() < _REQUEST:
        text, intent = rng.choice(requests)
        seated = dict(zip(_NAMES, cycle(names), strict=False))
        text = re.sub("|".join(_NAMES), lambda name: seated[name[0]], text)
        yield Step(_typed(text), truth._replace(request=intent), is_aside=True)


def _requests(game: str) -> Iterator[tuple[str, str]]:
    """Requests that the reader never saw, and near misses, which have no intent."""
    for script in talk.scripts(game) + talk.scripts("common"):
        for line in [] if script.brief in talk.TESTING else talk.kept_back(script):
            if line.due != ANY_TIME or len(line.parts) > 1:
                continue
            intent = "".join(line.parts[0].label[:1])
            if intent.startswith((REPAIR, RULE, "ask-", "has")) or intent in set(Order) - ANSWERS:
                yield line.text, intent
            elif not intent:
                yield line.text, ""


def _typed(text: str) -> Utterance:
    return Utterance([ScoredText(text)])
