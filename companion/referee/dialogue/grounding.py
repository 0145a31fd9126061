"""Keeping the table and the referee agreed: what is told and asked once the log is written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.games.position import Source
from companion.referee.dialogue.acts import About, Act, Ask, Refuse, Remark, Response, Retell, Warn
from companion.referee.dialogue.costs import Verdict
from companion.referee.dialogue.policy import Policy
from companion.referee.dialogue.state import Dialogue
from companion.referee.inference.beam import Hypothesis
from companion.referee.record.view import View, view


@dataclass(frozen=True)
class Grounding:
    dialogue: Dialogue
    policy: Policy
    before: View
    """What the table was shown until now."""
    earlier: Ask | None
    """The question that was open."""

    def response(self, source: Source) -> Response:
        dialogue, policy, chosen = self.dialogue, self.policy, self.policy.chosen
        log, earlier = dialogue.series.log, self.earlier
        after = view(log, since=policy.start)
        changed = after.outline != self.before.outline
        dialogue.moves += changed
        if not (changed or chosen.understood):
            # A likely move is never dropped in silence.
            is_likely = policy.costs.is_worth_a_word(policy.chance(lambda each: each.made))
            return Response((Remark.REMIND,) * (is_likely and not earlier), heeded=False)
        dialogue.asking = None
        if chosen.confirmed is not None and earlier:
            return self._answered(is_dropped=len(log.line) <= (earlier.place or 0))
        acts: list[Act] = [] if chosen.corrected else [Remark.OWN_UP]
        # Words may answer the open question or be the next move, so the table is told which.
        if self.before.gap and chosen.made and not self._is_sure_of(lambda h: h.filled is None):
            place = len(log.line) - 1 if chosen.filled is None else policy.start + chosen.filled
            acts.append(Retell(place))
        if chosen.refused:
            acts.append(Refuse(chosen.refused))
        elif chosen.made and not after.in_secret and self._is_sure_of(self._evidence):
            acts.append(Warn(chosen.moves[-1]))
        question = self._question(changed)
        if not (log.gap or (question and question.about is About.READING)):
            acts.append(Remark.ANNOUNCE)
        if question:
            acts.append(question)
        elif earlier and chosen.corrected:
            acts.append(Remark.NOTED)
        if source is Source.SPOKEN and changed:
            acts += dialogue.nudge().acts
        return Response(tuple(acts), changed or not chosen.refused, changed, chosen.corrected)

    def _answered(self, is_dropped: bool) -> Response:
        """After a yes or a no to "Was that ...?"."""
        dialogue = self.dialogue
        if self.policy.chosen.confirmed:
            looking = dialogue.ask_to_look()
            return Response((Remark.ANNOUNCE_ANEW, Remark.NOTED, *looking), changed=True)
        reading = Ask(About.READING, len(dialogue.series.log.line) - 1)
        act: Act = Remark.ONCE_MORE if is_dropped else dialogue.ask(reading)
        return Response((act,), changed=True, took_back=True)

    def _question(self, changed: bool) -> Ask | None:
        dialogue, chosen, log = self.dialogue, self.policy.chosen, self.dialogue.series.log
        interpreter = dialogue.interpreter
        if chosen.only_begun and interpreter.asks_for_the_rest:
            return dialogue.ask(Ask(About.REST_OF_MOVE, hint=chosen.hint))
        if log.gap:
            is_new = dialogue.question != self.earlier
            dialogue.questions += is_new
            return dialogue.question if is_new else None
        if not log.line:
            return None
        last, place = log.line[-1], len(log.line) - 1
        is_unknown = interpreter.is_unknown(last)
        # An unknown card that ends a turn is shown as such, and needs no question.
        is_shown = is_unknown and last.after.turn_number > last.before.turn_number
        if chosen.made and chosen.filled is None and not is_shown:
            confidence = log.entries[-1].confidence if is_unknown else self.policy.confidence
            is_unsure = self.policy.costs.verdict(confidence, 1.0) is Verdict.ASK
            if is_unsure or is_unknown:
                question = Ask(About.READING if is_unsure else About.GAP, place)
                return dialogue.ask(question) if changed else self._once(question)
        seat = interpreter.deciding(last)
        if seat is not None and self.earlier == Ask(About.LOOK, seat=seat):
            return self._once(self.earlier)
        return next(iter(dialogue.ask_to_look()), None)

    def _once(self, question: Ask) -> Ask | None:
        """One that was open already stays so, and is not said again."""
        if question != self.earlier:
            return self.dialogue.ask(question)
        self.dialogue.asking = question
        return None

    def _is_sure_of(self, aspect: Callable[[Hypothesis], object]) -> bool:
        """Whether the hypotheses that make a move agree with the chosen one about it."""
        policy, own = self.policy, aspect(self.policy.chosen)
        agreeing = policy.chance(lambda each: each.made and aspect(each) == own)
        return policy.costs.dares(agreeing / policy.chance(lambda each: each.made))

    def _evidence(self, hypothesis: Hypothesis) -> Any:
        interpreter, last = self.dialogue.interpreter, hypothesis.moves[-1]
        secret = interpreter.secret_features(last.before, last.move)
        return last.move.public(), secret, list(interpreter.features(last.before, last.move))
