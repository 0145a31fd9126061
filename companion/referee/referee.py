"""The referee: an utterance or a click goes through inference and dialogue, and gets a ruling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from companion.errors import CompanionError
from companion.games.interface import Announcer, Interpreter
from companion.games.position import Source
from companion.games.rules import IllegalMoveError, Move
from companion.language.gazetteer import NAME, REFEREE
from companion.language.intents import Intent, Order
from companion.language.parse import ANY_TIME, Clause, Mention
from companion.language.phrase_table import PhraseTable
from companion.referee.dialogue.acts import About, Ask, Mended, Remark, Response, Warn
from companion.referee.dialogue.costs import COSTS, Strictness, Verdict
from companion.referee.dialogue.grounding import Grounding
from companion.referee.dialogue.policy import Policy
from companion.referee.dialogue.requests import granted, obeyed, resumed
from companion.referee.dialogue.state import Dialogue
from companion.referee.inference import scorer
from companion.referee.inference.beam import Beam, Hypothesis, Request
from companion.referee.inference.extension import Extension
from companion.referee.inference.scorer import Alternative
from companion.referee.record import edits
from companion.referee.record.log import ChangePhrases, Log, Retract
from companion.referee.record.series import Series
from companion.referee.record.view import view
from companion.referee.ruling import DONT_KNOW, YES_OR_NO, Question, Ruling, combined
from companion.referee.wording import Wording
from companion.utterance import Utterance
from companion.vocabulary import ScoredText, Vocabulary
from companion.voices import VoicePrint, Voices


class Counts(NamedTuple):
    moves: int
    """The utterances and clicks that changed the game."""
    questions: int


@dataclass(frozen=True)
class _Checkpoint:
    """How things stood before a spoken utterance, and its ruling, in case it goes on."""

    dialogue: Dialogue
    beam: Beam
    logs: tuple[Log, ...]
    said: int
    last_said: str
    ruling: Ruling


class Referee:
    def __init__(
        self, log: Log, strictness: Strictness = Strictness.NORMAL, counts: Counts | None = None
    ) -> None:
        self.series = Series(log)
        self.strictness = strictness
        self.said: list[str] = []
        self._last_said = ""
        """What "say that again" repeats, until a move makes it stale."""
        self._dialogue = Dialogue(
            self.series, log.last_utterance, *(counts or (len(log.entries), 0))
        )
        self._voices = Voices()
        self._last_voice: VoicePrint = ()
        self._beam: Beam | None = None
        self._checkpoint: _Checkpoint | None = None

    @property
    def log(self) -> Log:
        return self.series.log

    @property
    def interpreter(self) -> Interpreter[Any]:
        return self._dialogue.interpreter

    @property
    def announcer(self) -> Announcer[Any]:
        return self.series.game.announcer(self.log.roster)

    @property
    def question(self) -> Question | None:
        """The open question. It never blocks play."""
        ask = self._dialogue.question
        return self._wording().question(ask) if ask else None

    @property
    def paused(self) -> bool:
        return self._dialogue.paused

    @property
    def counts(self) -> Counts:
        return Counts(self._dialogue.moves, self._dialogue.questions)

    def vocabulary(self) -> Vocabulary:
        return self.interpreter.vocabulary(self.log.latest.step)

    def weigh(self, utterance: Utterance, source: Source = Source.SPOKEN) -> list[Hypothesis]:
        """What may have happened if this came next. It changes nothing."""
        return self._extended(self._alternatives(utterance), utterance, source, ahead=1)

    def type(self, text: str) -> Ruling:
        return self._take(Utterance([ScoredText(text)]), Source.TYPED)

    def hear(self, utterance: Utterance) -> Ruling:
        earlier = self._checkpoint if utterance.revises else None
        start = self.log.recent
        outline = view(self.log, since=start).outline
        if earlier:
            self._go_back_to(earlier)
        elif self._checkpoint and self._checkpoint.ruling.changed:
            self._learn_the_last_voice()
        saved = (replace(self._dialogue), self._belief(), self.series.logs, len(self.said))
        last_said = self._last_said
        ruling = self._take(utterance, Source.SPOKEN)
        self._last_voice = utterance.delivery.voice
        self._checkpoint = _Checkpoint(*saved, last_said, ruling)
        if earlier is None or (earlier.ruling.verdict is Verdict.IGNORE and not earlier.ruling.say):
            return ruling
        if view(self.log, since=start).outline == outline and ruling.say == earlier.ruling.say:
            return replace(ruling, repeats=True, took_back=False)
        return replace(ruling, took_back=True)

    def play(self, move: Move) -> Ruling:
        """Make a clicked move. Raises `CompanionError` with the rule that forbids it."""
        log, gap = self.log, self.log.gap
        if gap is not None and type(gap.move) is type(move):
            return self.correct(len(log.shown), move)

        def make() -> Response:
            if move.sets_table and (moves := edits.before_the_turn(log, move)):
                log.add(edits.edit_to(log, moves))
                return self._dialogue.changed_by_hand()
            moves = edits.appended(log, move, self._dialogue.utterance)
            is_void = len(moves) <= len(log.line)
            log.add(edits.edit_to(log, moves, by_hand=is_void))
            return self._dialogue.changed_by_hand(Warn(moves[-1]), Remark.ANNOUNCE, took_back=False)

        return self._by_hand(make)

    def correct(self, place: int, move: Move) -> Ruling:
        """Replace an old move and replay the rest, up to the first that no longer fits."""

        def mend() -> Response:
            moves, dropped = edits.corrected(self.log, place, move)
            is_current = place >= len(self.log.shown) - 1 and not dropped
            self.log.add(edits.edit_to(self.log, moves))
            acts = (Remark.ANNOUNCE,) if is_current else (Mended((place,), dropped=dropped),)
            return self._dialogue.changed_by_hand(*acts)

        return self._by_hand(mend)

    def rewind(self, keep: int) -> Ruling:
        if not 0 <= keep <= len(self.log.line):
            raise CompanionError("That line is no longer in the history.")
        self.log.add(edits.edit_to(self.log, self.log.line[:keep]))
        return self._by_hand(lambda: self._dialogue.changed_by_hand(Remark.PROMPT))

    def order(self, order: Order) -> Ruling:
        """Carry out a clicked command."""
        return self._by_hand(lambda: obeyed(self._dialogue, Request(order, Clause({}))))

    def answer(self, choice: str) -> Ruling:
        """Take one of the open question's choices."""
        ask, question = self._dialogue.question, self.question
        if ask is None or question is None or choice not in question.choices:
            raise CompanionError("That question is no longer open.")
        if ask.about is About.GAP and ask.place is not None:
            moves = self.announcer.gap_answers(self.log.line[ask.place])
            if choice in moves:
                return self.correct(ask.place, moves[choice])
        intents = {YES_OR_NO[0]: Intent.YES, YES_OR_NO[1]: Intent.NO, DONT_KNOW: Order.DONT_KNOW}
        said = Clause(
            {ANY_TIME: {intents.get(choice, Intent.NAME): 1.0}}, (Mention(REFEREE, None),)
        )
        if ask.about is About.WHO_STARTS:
            said = Clause(
                {ANY_TIME: {Intent.NAME: 1.0}}, (Mention(NAME, question.choices.index(choice)),)
            )
        self._dialogue.asked_at = self._dialogue.utterance
        self._next_utterance()
        return self._remember(self._rule([Alternative((said,), {})], Utterance([]), Source.TYPED))

    def change_phrases(self, table: PhraseTable) -> Ruling:
        self._checkpoint = None
        self.log.add(ChangePhrases(table))
        return Ruling(Verdict.ACCEPT, f"The phrases are now {table.name}.", changed=True)

    def reword(self, ruling: Ruling, statement: str, **changes: Any) -> Ruling:
        """Say this in place of the statement that was just made."""
        if ruling.say:
            self.said.pop()
        return self._remember(replace(ruling, statement=statement, routine=False, **changes))

    def overrule(self, ruling: Ruling, say: str, changed: bool) -> Ruling:
        """The series was set right from outside after this ruling, and all in all has `changed`."""
        self._checkpoint = self._dialogue.asking = None
        self._dialogue.moves += changed - ruling.changed
        outcome = Ruling(Verdict.ACCEPT, ruling.say, changed=changed, took_back=True)
        return self.reword(replace(outcome, heard=ruling.heard), say)

    def ask_table(self, ruling: Ruling, text: str) -> Ruling:
        """Follow the ruling with a question. A yes or a no comes back as a ruling's `agreed`."""
        question = self._wording().question(
            self._dialogue.ask(Ask(About.FOR_THE_SESSION, text=text))
        )
        return self.reword(ruling, ruling.statement, verdict=Verdict.ASK, question=question.text)

    def _learn_the_last_voice(self) -> None:
        """Once its line is over, and if only one player can have made its move."""
        for played in self.log.line[-1:]:
            seat = self.interpreter.speaker(played)
            if seat is not None and played.utterance == self._dialogue.utterance:
                self._voices.learn(self.log.roster.names[seat], self._last_voice)

    def _belief(self) -> Beam:
        """A beam that the log has left behind is made anew from the log."""
        if self._beam is None or not self._beam.follows(self.log):
            self._beam = Beam.of(self.log, self._dialogue.utterance)
        return self._beam

    def _next_utterance(self) -> int:
        self._checkpoint = None
        self._belief()
        return self._dialogue.next_utterance()

    def _wording(self, since: int | None = None) -> Wording:
        since = self.log.recent if since is None else since
        return Wording(self._dialogue, view(self.log, since=since), since, self._last_said)

    def _remember(self, ruling: Ruling) -> Ruling:
        if ruling.say:
            self.said.append(ruling.say)
        if ruling.say or ruling.changed:
            self._last_said = ruling.say
        return ruling

    def _by_hand(self, act: Callable[[], Response]) -> Ruling:
        self._checkpoint = None
        wording, number = self._wording(), self._dialogue.next_utterance()
        try:
            response = act()
        except IllegalMoveError as error:
            state = (error.state or self.log.latest).seen_by(None)
            raise CompanionError(self.announcer.refusal(state, error)) from error
        return self._remember(replace(wording.ruling(response), utterance=number))

    def _go_back_to(self, checkpoint: _Checkpoint) -> None:
        self._dialogue, self._last_said = replace(checkpoint.dialogue), checkpoint.last_said
        del self.said[checkpoint.said :]
        self.series.logs = checkpoint.logs
        if len(self.log.events) > checkpoint.beam.events:
            self.log.add(Retract(checkpoint.beam.events))
        self._beam = checkpoint.beam._replace(events=len(self.log.events))

    def _take(self, utterance: Utterance, source: Source) -> Ruling:
        number, names = self._next_utterance(), self.log.roster.names
        name = self._voices.speaker(utterance.delivery.voice, names)
        self._dialogue.speaker = None if name is None else names.index(name)
        ruling = self._rule(self._alternatives(utterance), utterance, source)
        text = utterance.texts[0].text if utterance.texts and not self.paused else ""
        harmless = ruling.order is not None or ruling.agreed is not None
        if text and view(self.log, since=self.log.recent).may_quote(number, text, harmless):
            ruling = replace(ruling, heard=text)
        return self._remember(replace(ruling, utterance=number))

    def _alternatives(self, utterance: Utterance) -> list[Alternative]:
        reader, due = self.interpreter.reader, self.interpreter.due(self._dialogue.position)
        read = [(reader.parses(each.text), each.probability) for each in utterance.texts]
        return scorer.alternatives(read, next(iter(due)))

    def _extended(
        self, said: Sequence[Alternative], utterance: Utterance, source: Source, ahead: int = 0
    ) -> list[Hypothesis]:
        dialogue, ask = self._dialogue, self._dialogue.asking
        return Extension(
            self._belief(),
            self.interpreter,
            number=dialogue.utterance + ahead,
            source=source,
            faintness=utterance.delivery.faintness,
            expected=dialogue.expected,
            asked=None if ask is None or ask.place is None else self.log.line[ask.place],
            speaker=dialogue.speaker,
        ).hypotheses(said)

    def _rule(self, said: Sequence[Alternative], utterance: Utterance, source: Source) -> Ruling:
        beam, hypotheses = self._belief(), self._extended(said, utterance, source)
        policy = Policy(self._dialogue, COSTS[self.strictness], hypotheses, beam.start)
        if parts := policy.parts():
            return combined([self._rule([part], utterance, source) for part in parts])
        dialogue, chosen, wording = self._dialogue, policy.chosen, self._wording(beam.start)
        if dialogue.paused:
            return wording.ruling(resumed(dialogue, chosen))
        if chosen.requests and not chosen.understood:
            response = granted(dialogue, policy)
            is_overruled = response.changed or Remark.UNDONE in response.acts
        else:
            grounding = Grounding(dialogue, policy, wording.before, dialogue.question)
            policy.write()
            response, is_overruled = grounding.response(source), False
        self._beam = None if is_overruled else beam.going_on_with(policy.survivors())
        if not (response.acts or response.heeded):
            response = dialogue.unheeded(chosen.clauses, source)
        return wording.ruling(response)
