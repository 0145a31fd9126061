"""What the referee has in its head beside the log."""

from dataclasses import dataclass, replace

from companion.games.position import Moves
from companion.referee.beam import Story, beam_from
from companion.referee.ruling import (
    DONT_KNOW,
    YES_OR_NO,
    Question,
    Ruling,
    Topic,
    read_back,
    sentences,
)
from companion.referee.series import Series
from companion.referee.thresholds import Verdict


@dataclass
class Belief:
    series: Series
    beam: list[Story] | None = None
    """None after the log was changed by hand, until it is rebuilt from the log."""
    asking: Question | None = None
    """A question other than the one that an open gap asks by itself."""
    utterance: int = 0
    """The number of the latest utterance or click."""
    last_by_hand: int = 0
    """The number of the latest undo, click or other change by hand."""
    paused: bool = False
    moves: int = 0
    questions: int = 0

    @property
    def question(self) -> Question | None:
        gap, announcer = self.series.log.gap, self.series.announcer
        if self.asking or gap is None:
            return self.asking
        choices = (*(announcer.gap_answers(gap) or YES_OR_NO), DONT_KNOW)
        return Question(Topic.GAP, announcer.ask_gap(gap), choices, about=gap)

    def stories(self) -> list[Story]:
        return self.beam or beam_from(self.series.log)

    def ask(self, question: Question) -> Ruling:
        self.asking = question
        return self.with_question(Ruling(Verdict.ACCEPT))

    def with_question(self, ruling: Ruling, earlier: Question | None = None) -> Ruling:
        """The ruling followed by the open question. A gap is asked about only once."""
        question = self.question
        if question is None:
            return ruling
        if earlier and question.topic is Topic.GAP and question.text == earlier.text:
            return ruling
        self.questions += 1
        return replace(ruling, verdict=Verdict.ASK, say=sentences(ruling.say, question.text))

    def changed_by_hand(self, say: str, took_back: bool = False) -> Ruling:
        """The table has had its way, so the referee drops its own doubts."""
        self.beam = self.asking = None
        self.moves += 1
        self.last_by_hand = self.utterance
        return Ruling(Verdict.ACCEPT, say, changed=True, took_back=took_back)

    def read_back(self, shown: Moves) -> str:
        return read_back(shown, self.series.log.shown, self.series.announcer)

    def prompt(self) -> str:
        return self.series.announcer.prompt(self.series.log.state)
