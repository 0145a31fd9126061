"""Every way of understanding the game so far that is still worth keeping.

An utterance extends each story in each way that it could be meant, including not at all. Weights
multiply along a story, so a reveal reweighs its claim, and later play reweighs an unsure move.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from companion.games.rules import General, IllegalMoveError, Move, State
from companion.language.game import Announcer, Interpreter
from companion.language.meanings import Meaning
from companion.language.position import Line, Option, Played, Position, Source
from companion.referee.log import Log

Key = TypeVar("Key", bound=Hashable)

WIDTH = 60
FAINTEST = 1e-5
"""A story this much weaker than the best is dropped. Together with WIDTH it bounds the work."""
FAINTEST_TO_SKIP = 1e-3
"""Only stories this strong are tried with a missed move, since each try multiplies them."""
LONGEST_GAP = 2
FORBIDDEN = 0.04
"""How much rarer a forbidden move is than a legal one. Higher, and misheard names get refused."""
TYPED_IN_JEST = 1e-6
"""The weight of a typed move that fits the game not being meant."""
DOUBTED_AFTER_EDIT = 12
"""How many of the latest moves keep their other readings after an undo, a click or a resume."""


@dataclass(frozen=True, slots=True)
class Story:
    weight: float
    state: State
    line: Line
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


@dataclass(frozen=True)
class Occasion:
    """One utterance, and what the referee was waiting for when it came."""

    number: int
    source: Source
    interpreter: Interpreter[Any]
    announcer: Announcer[Any]
    asked: Move | None = None
    looking_at: int | None = None
    strict: bool = False

    def extend(
        self, beam: Sequence[Story], readings: dict[tuple[Meaning, ...], float], talk: float
    ) -> list[Story]:
        """Every story that the utterance can lead to."""
        fresh = [Story(old.weight, old.state, old.line, old.hint, old.hinted_at) for old in beam]
        stories = [replace(story, weight=story.weight * talk) for story in fresh if talk]
        for meanings, probability in readings.items():
            branch = [replace(story, weight=story.weight * probability) for story in fresh]
            for meaning in meanings:
                # Half a move in mid-utterance means that the words were cut in the wrong place.
                whole = [each for each in branch if not (each.understood and each.hint)]
                alive = [story for story in whole if story.weight > FAINTEST][:WIDTH]
                branch = [child for story in alive for child in self._children(story, meaning)]
                branch.sort(key=lambda story: -story.weight)
            stories += branch
        return normalised(stories or fresh)

    def _children(self, story: Story, meaning: Meaning) -> list[Story]:
        children = list(self._direct(story, meaning))
        stray = self.interpreter.stray(meaning)
        fits = any(child.weight > stray * story.weight for child in children)
        if fits and self.source is Source.TYPED:
            stray = TYPED_IN_JEST
        children.append(replace(story, weight=story.weight * stray))
        skipped = [story]
        for _ in range(LONGEST_GAP):
            skipped = [later for earlier in skipped for later in self._skipping(earlier)]
            for later in skipped:
                children += [
                    child
                    for child in self._direct(later, meaning)
                    if len(child.line) > len(later.line)
                ]
        return children

    def _skipping(self, story: Story) -> Iterator[Story]:
        """The story with one move in it that the referee did not hear."""
        if story.weight < FAINTEST_TO_SKIP:
            return
        for move, chance in self.interpreter.unheard(self._position(story)):
            if story.weight * chance > FAINTEST:
                after = story.state.apply(move)
                line = (*story.line, Played(story.state, move, after, Source.GAP, self.number))
                yield replace(
                    story, weight=story.weight * chance, state=after, line=line, hint=None
                )

    def _direct(self, story: Story, meaning: Meaning) -> Iterator[Story]:
        for option in self.interpreter.options(self._position(story), meaning):
            if story.weight * option.weight > FAINTEST / 10:
                child = self._taking(story, option)
                if child is not None:
                    yield child

    def _position(self, story: Story) -> Position[Any]:
        age = self.number - story.hinted_at
        return Position(
            story.state, story.line, story.hint, age, self.asked, self.looking_at, self.strict
        )

    def _taking(self, story: Story, option: Option) -> Story | None:
        child = replace(
            story,
            weight=story.weight * option.weight,
            hint=option.hint,
            hinted_at=self.number if option.hint else 0,
            understood=True,
            remark=option.remark,
            question=option.question,
            closes_gaps=option.closes_gaps,
        )
        if option.move is None:
            return child
        index = len(story.line) if option.replaces is None else option.replaces
        before = story.state if option.replaces is None else story.line[index].before
        try:
            after = before.apply(option.move)
        except IllegalMoveError as error:
            if isinstance(error.rule, General):
                return None
            refusal = self.announcer.refusal(before, error)
            return replace(child, weight=child.weight * FORBIDDEN, remark=refusal, question="")
        if option.hint:
            return child
        fills = option.replaces is not None and story.line[index].source is Source.GAP
        number = story.line[index].utterance if fills else self.number
        source = Source.GAP if option.leaves_gap else self.source
        played = Played(before, option.move, after, source, number)
        line = replayed((*story.line[:index], played), story.line[index + 1 :])
        if len(line) < len(story.line):
            return None
        if self.source is Source.SPOKEN and option.replaces is None:
            weight = child.weight * self.interpreter.plausibility(before, option.move)
            child = replace(child, weight=weight)
        return replace(
            child,
            state=line[-1].after,
            line=line,
            made=(*story.made, option.move),
            corrected=story.corrected or option.replaces is not None,
            caution=self.announcer.caution(before, option.move) or story.caution,
        )


def replayed(start: Line, rest: Line) -> Line:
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
    ranked = sorted(stories, key=lambda story: -story.weight)
    total = sum(story.weight for story in ranked)
    return [replace(story, weight=story.weight / total) for story in ranked]


def shares(stories: Iterable[Story], key: Callable[[Story], Key]) -> dict[Key, float]:
    """The total weight for each value of the key, largest first."""
    totals: dict[Key, float] = defaultdict(float)
    for story in stories:
        totals[key(story)] += story.weight
    return dict(sorted(totals.items(), key=lambda item: -item[1]))


def narrowed(stories: Sequence[Story]) -> list[Story]:
    """Stories that have come to the same position become one, told by the first of them."""
    merged: dict[tuple[State, Meaning | None, int], Story] = {}
    for story in stories:
        key = (story.state, story.hint, story.hinted_at)
        first = merged.get(key)
        merged[key] = replace(first, weight=first.weight + story.weight) if first else story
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
