"""Every way of understanding the game so far that is still worth keeping.

Weights multiply along a story, so a reveal reweighs its claim, and later play an unsure move.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple, TypeVar

from companion.games.position import Moves, Played, Source
from companion.games.rules import IllegalMoveError, Move, State
from companion.language.meanings import Meaning
from companion.referee.log import Log

Key = TypeVar("Key", bound=Hashable)

WIDTH = 60
FAINTEST = 1e-5
"""A story this much weaker than the best is dropped. Together with WIDTH it bounds the work."""
LONG_LULL = 7
"""After this many utterances without a move, it no longer matters just how many."""
DOUBTED_AFTER_EDIT = 12
"""How many of the latest moves keep their other readings after an undo, a click or a resume."""


class Story(NamedTuple):
    """A tuple and no dataclass, because an utterance copies thousands of them."""

    weight: float
    state: State
    line: Moves
    hint: Meaning | None = None
    hinted_at: int = 0
    # The rest is about the latest utterance alone.
    made: tuple[Move, ...] = ()
    corrected: bool = False
    understood: bool = False
    remark: str = ""
    caution: str = ""
    question: str = ""
    closes_gaps: bool = False

    @property
    def last_move(self) -> int:
        """The number of the utterance that made the last move."""
        return self.line[-1].utterance if self.line else 0


def replayed(start: Moves, rest: Moves) -> Moves:
    """The start, followed by as much of the rest as still fits."""
    line = list(start)
    for played in rest:
        before = line[-1].after
        try:
            line.append(replace(played, before=before, after=before.apply(played.move)))
        except IllegalMoveError:
            break
    return tuple(line)


def normalised(stories: Iterable[Story]) -> list[Story]:
    """The stories, strongest first, with weights that add up to 1."""
    ranked = sorted(stories, key=attrgetter("weight"), reverse=True)
    total = sum(story.weight for story in ranked)
    kept = [story for story in ranked if story.weight > FAINTEST * ranked[0].weight / WIDTH]
    return [story._replace(weight=story.weight / total) for story in kept]


def shares(stories: Iterable[Story], key: Callable[[Story], Key]) -> dict[Key, float]:
    """The total weight for each value of the key, largest first."""
    totals: dict[Key, float] = defaultdict(float)
    for story in stories:
        totals[key(story)] += story.weight
    return dict(sorted(totals.items(), key=lambda item: -item[1]))


def narrowed(stories: Sequence[Story]) -> list[Story]:
    """Stories that reached one position at one time become one, told by the first of them."""
    merged: dict[tuple[State, Meaning | None, int, int], Story] = {}
    long_ago = max(story.last_move for story in stories) - LONG_LULL
    for story in stories:
        key = (story.state, story.hint, story.hinted_at, max(story.last_move, long_ago))
        first = merged.get(key)
        merged[key] = first._replace(weight=first.weight + story.weight) if first else story
    kept = normalised(merged.values())[:WIDTH]
    return [story for story in kept if story.weight > FAINTEST * kept[0].weight]


def beam_from(log: Log) -> list[Story]:
    """The logged game, and the stories that its latest other readings give."""
    gaps = [index for index, played in enumerate(log.line) if played.source is Source.GAP]
    start = min([max(0, len(log.line) - DOUBTED_AFTER_EDIT), *gaps])
    beam = [Story(1.0, log.line[start].before if log.line else log.start, log.line[:start])]
    for entry in log.entries[start:]:
        choices = [(entry.move, 1.0)]
        # What is logged was preferred on later evidence too, so nothing else may outweigh it.
        choices += [(move, min(0.99, chance / entry.confidence)) for move, chance in entry.others]
        children = []
        for story in beam:
            for move, weight in choices:
                with suppress(IllegalMoveError):
                    after = story.state.apply(move)
                    played = Played(story.state, move, after, entry.source, entry.utterance)
                    children.append(Story(story.weight * weight, after, (*story.line, played)))
        beam = narrowed(children)
    return beam
