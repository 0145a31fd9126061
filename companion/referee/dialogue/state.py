"""What the referee remembers of the conversation, beside the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.games.interface import Interpreter
from companion.games.position import Position, Source
from companion.games.rules import Move
from companion.language.intents import Intent, Order
from companion.language.parse import Clause
from companion.referee.dialogue.acts import IGNORED, About, Act, Ask, Remark, Response
from companion.referee.record.series import Series

CONFIRMATION_LASTS = 4
"""Utterances. A later yes is likelier to be about something else, and an earlier to be too slow."""

CONFIRMATIONS = (About.COMMAND, About.REMATCH, About.REPAIR, About.OBJECTION, About.FOR_THE_SESSION)


@dataclass
class Dialogue:
    series: Series
    utterance: int
    """The number of the latest utterance or click."""
    moves: int
    questions: int
    speaker: int | None = None
    """Who said the latest utterance, if their voice is known."""
    asking: Ask | None = None
    """A question other than the one that an open gap asks by itself."""
    asked_at: int = 0
    paused: bool = False
    looked_at: Any = None
    """The holdings that were last asked about, since once is enough."""
    nudged_at: Any = None
    """The position in which the table was last nudged."""
    lesson: int | None = None
    """The number of the turn that the table is being talked through."""

    @property
    def question(self) -> Ask | None:
        log = self.series.log
        return self.asking or (Ask(About.GAP, len(log.shown)) if log.gap else None)

    @property
    def interpreter(self) -> Interpreter[Any]:
        return self.series.game.interpreter_for(self.series.log.roster)

    @property
    def forgettable(self) -> Move | None:
        """What is due, if it is a move that play can go on without hearing."""
        unheard = self.interpreter.unheard(self.position)
        return next((each.move for each in unheard if not each.leaves_gap), None)

    @property
    def position(self) -> Position[Any]:
        return Position(self.series.log.latest, self.series.log.line)

    @property
    def expected(self) -> frozenset[str]:
        """The intents that would answer the open question."""
        if self.paused:
            return frozenset({Order.RESUME})
        if (question := self.question) is None:
            if self.series.log.latest.turn is None:
                return frozenset({Order.SCORE, Order.TONIGHT})
            return frozenset({Order.DONT_KNOW} if self.was_just_nudged else ())
        intents: set[str] = {Order.DONT_KNOW, Order.NEVER_MIND}
        if question.about in CONFIRMATIONS and not question.needs_long_yes:
            intents |= {Intent.YES, Intent.NO}
        if question.about is About.WHO_STARTS:
            intents |= {Intent.NAME, Intent.STARTER, Intent.FIX_TURN}
        if question.about is About.LOOK:
            intents |= self.interpreter.holdings
        return frozenset(intents)

    @property
    def was_just_nudged(self) -> bool:
        return self.nudged_at is self.series.log.latest and self.asked_at == self.utterance - 1

    def next_utterance(self) -> int:
        self.utterance, self.speaker = self.utterance + 1, None
        is_old = self.utterance - self.asked_at > CONFIRMATION_LASTS
        if self.asking and self.asking.about in CONFIRMATIONS and is_old:
            self.asking = None
        return self.utterance

    def ask(self, question: Ask) -> Ask:
        if question.about in CONFIRMATIONS:
            moves = self.interpreter.candidates(self.position, Intent.RIGHT, Clause({}))
            question = replace(question, needs_long_yes=any(each.move for each in moves))
        self.asking, self.asked_at = question, self.utterance
        self.questions += question.about not in (About.REMATCH, About.FOR_THE_SESSION)
        return question

    def ask_to_look(self) -> tuple[Ask, ...]:
        """If a player's unknown cards could decide something now."""
        log = self.series.log
        seat = self.interpreter.deciding(log.line[-1]) if log.line and not log.gap else None
        held = None if seat is None else (seat, log.latest.summary()["players"][seat])
        if seat is None or held == self.looked_at:
            return ()
        self.looked_at = held
        return (self.ask(Ask(About.LOOK, seat=seat)),)

    def nudge(self) -> Response:
        """Once in each position, and not while a question is open."""
        state = self.series.log.latest
        if self.question or self.nudged_at is state or not self.forgettable:
            return IGNORED
        self.nudged_at, self.asked_at = state, self.utterance
        return Response((Remark.NUDGE,), heeded=False)

    def unheeded(self, said: Sequence[Clause], source: Source) -> Response:
        """For words that came to nothing."""
        if any(clause.addressed for clause in said):
            return Response((Remark.NOT_UNDERSTOOD,), heeded=False)
        # The voice has had its nudge since the move, and keeps it for a pause.
        return IGNORED if source is Source.SPOKEN else self.nudge()

    def changed_by_hand(self, *acts: Act, took_back: bool = True) -> Response:
        """The table has had its way, so the referee drops its own doubts."""
        self.asking = None
        self.moves += 1
        return Response((*acts, *self.ask_to_look()), changed=True, took_back=took_back)
