"""How one utterance extends the beam: in each way that it could be meant, or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from companion.games.interface import Announcer, Interpreter
from companion.games.position import Option, Played, Position, Source
from companion.games.rules import General, IllegalMoveError, Move, State
from companion.language.meanings import Meaning
from companion.referee.beam import FAINTEST, LONG_LULL, WIDTH, Story, normalised, replayed
from companion.referee.readings import Readings

FAINTEST_TO_SKIP = 1e-3
"""Only stories this strong are tried with a missed move, since each try multiplies them."""
MOST_TRIES = 120
"""How many pairs of a story and a reading are followed up, strongest first."""
MOST_GAP_FILLINGS = 12
LONGEST_GAP = 3
LONGEST_SILENT_GAP = 2
MISSED_AS_TALK = 4.0
"""A move is this much likelier to have been missed when something was heard in its place."""
LIKELIEST_MISS = 0.1
TALK_BY_LULL = (0.23, 0.33, 0.5, 0.7, 0.85, 0.92, 0.95, 0.97)
"""The chance that an utterance is table talk, by how many have passed since a story's last move.

This also keeps doubtful words from adding up: a story that takes one for a move pays for the talk
that follows it.
"""
FORBIDDEN = 0.04
"""How much rarer a forbidden move is than a legal one. Higher, and misheard names get refused."""
TYPED_IN_JEST = 1e-6
"""The weight of a typed move that fits the game not being meant."""

_weight = attrgetter("weight")


class _Outcome(NamedTuple):
    before: State
    after: State
    plausibility: float
    caution: str


@dataclass(frozen=True)
class Occasion:
    """One utterance, and what the referee was waiting for when it came."""

    number: int
    source: Source
    interpreter: Interpreter[Any]
    announcer: Announcer[Any]
    asked: Move | None = None
    looking_at: int | None = None
    last_by_hand: int = 0
    strict: bool = False
    _outcomes: dict[tuple[int, Move], "_Outcome"] = field(default_factory=dict)

    def extend(self, beam: Sequence[Story], readings: Readings, talk: float) -> list[Story]:
        """Every story that the utterance can lead to."""
        fresh = [Story(old.weight, old.state, old.line, old.hint, old.hinted_at) for old in beam]
        stories, tries = [], []
        for story in fresh:
            chatting = self._chance_of_talk(story)
            if talk:
                stories.append(story._replace(weight=story.weight * chatting * talk))
            playing = story.weight * (1 - chatting)
            tries += [(playing * chance, story, meanings) for meanings, chance in readings.items()]
        for weight, story, meanings in nlargest(MOST_TRIES, tries, key=itemgetter(0)):
            branch = [story._replace(weight=weight)]
            for meaning in meanings:
                # Half a move in mid-utterance means that the words were cut in the wrong place.
                whole = [each for each in branch if not (each.understood and each.hint)]
                alive = nlargest(WIDTH // 4, whole, key=_weight)
                branch = [
                    child
                    for each in alive
                    if each.weight > FAINTEST
                    for child in self._children(each, meaning)
                ]
            stories += branch
        return normalised(stories or fresh)

    def _chance_of_talk(self, story: Story) -> float:
        if self.source is not Source.SPOKEN:
            return 0.5
        lull = self.number - max(story.last_move, story.hinted_at, self.last_by_hand) - 1
        return TALK_BY_LULL[min(max(0, lull), LONG_LULL)]

    def _children(self, story: Story, meaning: Meaning) -> list[Story]:
        children = list(self._direct(story, meaning))
        stray = self.interpreter.stray(meaning)
        fits = any(child.weight > stray * story.weight for child in children)
        if fits and self.source is Source.TYPED:
            stray = TYPED_IN_JEST
        children.append(story._replace(weight=story.weight * stray))
        skipped = [story]
        for ease in self._ease_of_missing(story):
            later = [each for earlier in skipped for each in self._skipping(earlier, ease)]
            skipped = nlargest(MOST_GAP_FILLINGS, later, key=_weight)
            for each in skipped:
                made = self._direct(each, meaning)
                children += [child for child in made if len(child.line) > len(each.line)]
        return children

    def _ease_of_missing(self, story: Story) -> list[float]:
        """For each move in a row that may have been missed, what its chance is multiplied by."""
        unexplained = self.number - story.last_move - 1 if self.source is Source.SPOKEN else 0
        garbled = min(unexplained, LONGEST_GAP)
        return ([MISSED_AS_TALK] * garbled + [1.0] * LONGEST_SILENT_GAP)[:LONGEST_GAP]

    def _skipping(self, story: Story, ease: float) -> Iterator[Story]:
        """The story with one move in it that the referee did not hear."""
        if story.weight * ease < FAINTEST_TO_SKIP:
            return
        for move, chance in self.interpreter.unheard(self._position(story)):
            weight = story.weight * min(chance * ease, max(chance, LIKELIEST_MISS))
            if weight > FAINTEST:
                after = self._outcome(story.state, move).after
                line = (*story.line, Played(story.state, move, after, Source.GAP, self.number))
                yield story._replace(weight=weight, state=after, line=line, hint=None)

    def _direct(self, story: Story, meaning: Meaning) -> Iterator[Story]:
        for option in self.interpreter.options(self._position(story), meaning):
            if story.weight * option.weight > FAINTEST / 3:
                child = self._taking(story, option)
                if child is not None:
                    yield child

    def _outcome(self, before: State, move: Move) -> _Outcome:
        """Many readings try the same move. The outcome holds `before`, so its id stays its own."""
        key = (id(before), move)
        if key not in self._outcomes:
            after = before.apply(move)
            plausibility = self.interpreter.plausibility(before, move)
            caution = self.announcer.caution(before, move)
            self._outcomes[key] = _Outcome(before, after, plausibility, caution)
        return self._outcomes[key]

    def _position(self, story: Story) -> Position[Any]:
        age = self.number - story.hinted_at
        return Position(
            story.state, story.line, story.hint, age, self.asked, self.looking_at, self.strict
        )

    def _taking(self, story: Story, option: Option) -> Story | None:
        child = story._replace(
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
            outcome = self._outcome(before, option.move)
        except IllegalMoveError as error:
            if isinstance(error.rule, General):
                return None
            refusal = self.announcer.refusal(before, error)
            return child._replace(weight=child.weight * FORBIDDEN, remark=refusal, question="")
        if option.hint:
            return child
        fills = option.replaces is not None and story.line[index].source is Source.GAP
        number = story.line[index].utterance if fills else self.number
        source = Source.GAP if option.leaves_gap else self.source
        played = Played(before, option.move, outcome.after, source, number)
        line = replayed((*story.line[:index], played), story.line[index + 1 :])
        if len(line) < len(story.line):
            return None
        if self.source is Source.SPOKEN and option.replaces is None:
            child = child._replace(weight=child.weight * outcome.plausibility)
        return child._replace(
            state=line[-1].after,
            line=line,
            made=(*story.made, option.move),
            corrected=story.corrected or option.replaces is not None,
            caution=outcome.caution or story.caution,
        )
