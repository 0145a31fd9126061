"""The referee: it takes utterances and clicks, keeps the log, and gives rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.games.position import Source
from companion.games.rules import Move
from companion.language.meanings import Answer, Command, Meaning, Name, Order
from companion.language.phrase_table import PhraseTable
from companion.referee.belief import Belief
from companion.referee.commands import answered, obey
from companion.referee.log import Log, Retract
from companion.referee.readings import Readings, weigh
from companion.referee.ruling import DONT_KNOW, YES_OR_NO, Question, Ruling, Topic, sentences
from companion.referee.series import Series
from companion.referee.thresholds import IS_A_MOVE, Strictness, Verdict
from companion.referee.verdicts import rule_on
from companion.referee.view import view
from companion.vocabulary import ScoredText, Vocabulary


@dataclass(frozen=True)
class _Checkpoint:
    """How things stood before a spoken utterance, and its ruling, in case it goes on."""

    belief: Belief
    logs: tuple[Log, ...]
    events: int
    ruling: Ruling


class Referee:
    def __init__(self, log: Log, strictness: Strictness = Strictness.NORMAL) -> None:
        self.series = Series(log)
        self.strictness = strictness
        last_utterance = max((entry.utterance for entry in log.entries), default=0)
        self.belief = Belief(self.series, moves=len(log.entries))
        self.belief.utterance = self.belief.last_by_hand = last_utterance
        self._checkpoint: _Checkpoint | None = None

    @property
    def log(self) -> Log:
        return self.series.log

    @property
    def question(self) -> Question | None:
        """The open question. It never blocks play."""
        return self.belief.question

    def vocabulary(self) -> Vocabulary:
        return self.series.interpreter.vocabulary(self.log.latest.step)

    def type(self, text: str) -> Ruling:
        return self._take([ScoredText(text)], Source.TYPED)

    def hear(self, texts: Sequence[ScoredText], revises: bool = False) -> Ruling:
        """Rule on speech. With `revises`, it replaces the utterance before it."""
        earlier, outline = self._checkpoint if revises else None, self.series.outline()
        if earlier:
            self._go_back_to(earlier)
        belief, logs, events = replace(self.belief), self.series.logs, len(self.log.events)
        ruling = self._take(texts, Source.SPOKEN)
        self._checkpoint = _Checkpoint(belief, logs, events, ruling)
        if earlier is None or (earlier.ruling.verdict is Verdict.IGNORE and not earlier.ruling.say):
            return ruling
        if self.series.outline() == outline and ruling.say == earlier.ruling.say:
            return replace(ruling, repeats=True, took_back=False)
        return replace(ruling, took_back=True)

    def play(self, move: Move) -> Ruling:
        """Make a clicked move. Raises `CompanionError` with the rule that forbids it."""
        shown, gap = self.log.shown, self.log.gap
        if gap is not None and type(gap.move) is type(move):
            return self.correct(len(shown), move)
        before, number = self.log.latest, self._next_utterance()
        self.series.append(move, number)
        caution = self.series.announcer.caution(before, move)
        ruling = self.belief.changed_by_hand(sentences(caution, self.belief.read_back(shown)))
        return replace(ruling, utterance=number)

    def correct(self, index: int, move: Move) -> Ruling:
        """Replace an old move and replay the rest, up to the first that no longer fits."""
        self._checkpoint = None
        shown, announcer = self.log.shown, self.series.announcer
        dropped = self.series.correct(index, move)
        say = self.belief.read_back(shown)
        if dropped:
            first = announcer.describe(replace(dropped[0], move=dropped[0].move.public()))
            say = f"This no longer fits, so the game goes on from just before it: {first}"
        return self.belief.changed_by_hand(say, took_back=True)

    def rewind(self, keep: int) -> Ruling:
        self._checkpoint = None
        self.series.rewind(keep)
        return self.belief.changed_by_hand(self.belief.prompt(), took_back=True)

    def order(self, order: Order) -> Ruling:
        """Carry out a clicked command."""
        self._next_utterance()
        return obey(self.belief, order)

    def answer(self, choice: str) -> Ruling:
        """Take one of the open question's choices."""
        question = self.question
        if question is None or choice not in question.choices:
            raise CompanionError("That question is no longer open.")
        if question.topic is Topic.GAP and question.about:
            moves = self.series.announcer.gap_answers(question.about)
            if choice in moves:
                return self.correct(len(self.log.shown), moves[choice])
        meaning: Meaning = Answer(choice == YES_OR_NO[0])
        if question.topic is Topic.WHO_STARTS:
            meaning = Name(question.choices.index(choice))
        elif choice == DONT_KNOW:
            meaning = Command(Order.DONT_KNOW)
        self._next_utterance()
        return self._rule({(meaning,): 1.0}, 0.0, Source.TYPED)

    def change_phrases(self, table: PhraseTable) -> Ruling:
        self._checkpoint = None
        self.series.change_phrases(table)
        return Ruling(Verdict.ACCEPT, f"The phrases are now {table.name}.", changed=True)

    def _next_utterance(self) -> int:
        self._checkpoint = None
        self.belief.utterance += 1
        return self.belief.utterance

    def _go_back_to(self, checkpoint: _Checkpoint) -> None:
        self.belief, self.series.logs = replace(checkpoint.belief), checkpoint.logs
        if len(self.log.events) > checkpoint.events:
            self.log.add(Retract(checkpoint.events))

    def _take(self, texts: Sequence[ScoredText], source: Source) -> Ruling:
        number = self._next_utterance()
        readings, talk = weigh(texts, self.series.interpreter.grammar)
        best = next(iter(readings), ())
        if self.belief.paused:
            resumes = readings.get((Command(Order.RESUME),), 0) >= IS_A_MOVE
            ruling = obey(self.belief, Order.RESUME) if resumes else Ruling(Verdict.IGNORE)
            return replace(ruling, utterance=number)
        if len(best) > 1 and any(isinstance(meaning, Command) for meaning in best):
            rulings = [self._rule({(each,): readings[best]}, talk, source) for each in best]
            ruling = replace(rulings[-1], changed=any(each.changed for each in rulings))
        else:
            ruling = self._rule(readings, talk, source)
        harmless = bool(best) and all(isinstance(each, Command | Answer | Name) for each in best)
        if texts and view(self.log).may_quote(number, texts[0].text, harmless):
            ruling = replace(ruling, heard=texts[0].text)
        return replace(ruling, utterance=number)

    def _rule(self, readings: Readings, talk: float, source: Source) -> Ruling:
        if not readings:
            return Ruling(Verdict.IGNORE)
        best, chance = next(iter(readings.items()))
        if len(best) == 1 and chance >= IS_A_MOVE:
            if isinstance(best[0], Command):
                return obey(self.belief, best[0].order, chance)
            if ruling := answered(self.belief, best[0]):
                return ruling
        return rule_on(self.belief, readings, talk, source, self.strictness)
