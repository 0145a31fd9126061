"""The referee: it takes utterances and clicks, keeps the log, and gives rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.games.rules import Move
from companion.language.meanings import Answer, Command, Meaning, Name, Order
from companion.language.phrase_table import PhraseTable
from companion.language.position import Source
from companion.referee.commands import answered, obey
from companion.referee.log import Log, Retract
from companion.referee.mind import Mind
from companion.referee.readings import Readings, weigh
from companion.referee.ruling import DONT_KNOW, YES_OR_NO, Question, Ruling, Topic, sentences
from companion.referee.table import Table
from companion.referee.thresholds import IS_A_MOVE, Strictness, Verdict
from companion.referee.verdicts import rule_on
from companion.vocabulary import ScoredText, Vocabulary


@dataclass(frozen=True)
class _Checkpoint:
    """How things stood before a spoken utterance, and its ruling, in case it goes on."""

    mind: Mind
    logs: tuple[Log, ...]
    events: int
    ruling: Ruling


class Referee:
    def __init__(self, log: Log, strictness: Strictness = Strictness.NORMAL) -> None:
        self.table = Table(log)
        self.strictness = strictness
        last_utterance = max((entry.utterance for entry in log.entries), default=0)
        self.mind = Mind(self.table, moves=len(log.entries))
        self.mind.utterance = self.mind.last_by_hand = last_utterance
        self._secrets: set[int] = set()
        self._checkpoint: _Checkpoint | None = None

    @property
    def log(self) -> Log:
        return self.table.log

    @property
    def question(self) -> Question | None:
        """The open question. It never blocks play."""
        return self.mind.question

    def vocabulary(self) -> Vocabulary:
        return self.table.interpreter.vocabulary(self.log.latest.step)

    def is_sealed(self, utterance: int) -> bool:
        """Whether replaying this utterance could give a secret away."""
        return utterance in self._secrets and not any(
            played.utterance >= utterance and self.table.announcer.ends_secret(played.move)
            for played in self.log.line
        )

    def type(self, text: str) -> Ruling:
        return self._take([ScoredText(text)], Source.TYPED)

    def hear(self, texts: Sequence[ScoredText], revises: bool = False) -> Ruling:
        """Rule on speech. With `revises`, it replaces the utterance before it."""
        earlier, outline = self._checkpoint if revises else None, self.table.outline()
        if earlier:
            self._go_back_to(earlier)
        mind, logs, events = replace(self.mind), self.table.logs, len(self.log.events)
        ruling = self._take(texts, Source.SPOKEN)
        self._checkpoint = _Checkpoint(mind, logs, events, ruling)
        if earlier is None or (earlier.ruling.verdict is Verdict.IGNORE and not earlier.ruling.say):
            return ruling
        if self.table.outline() == outline and ruling.say == earlier.ruling.say:
            return replace(ruling, repeats=True, took_back=False)
        return replace(ruling, took_back=True)

    def play(self, move: Move) -> Ruling:
        """Make a clicked move. Raises `CompanionError` with the rule that forbids it."""
        shown, gap = self.log.shown, self.log.gap
        if gap is not None and type(gap.move) is type(move):
            return self.correct(len(shown), move)
        before, number = self.log.latest, self._next_utterance()
        self.table.append(move, number)
        caution = self.table.announcer.caution(before, move)
        ruling = self.mind.changed_by_hand(sentences(caution, self.mind.read_back(shown)))
        return replace(ruling, utterance=number)

    def correct(self, index: int, move: Move) -> Ruling:
        """Replace an old move and replay the rest, up to the first that no longer fits."""
        self._checkpoint = None
        shown, announcer = self.log.shown, self.table.announcer
        dropped = self.table.correct(index, move)
        say = self.mind.read_back(shown)
        if dropped:
            first = announcer.describe(replace(dropped[0], move=announcer.public(dropped[0].move)))
            say = f"This no longer fits, so the game goes on from just before it: {first}"
        return self.mind.changed_by_hand(say, took_back=True)

    def rewind(self, keep: int) -> Ruling:
        self._checkpoint = None
        self.table.rewind(keep)
        return self.mind.changed_by_hand(self.mind.prompt(), took_back=True)

    def order(self, order: Order) -> Ruling:
        """Carry out a clicked command."""
        self._next_utterance()
        return obey(self.mind, order)

    def answer(self, choice: str) -> Ruling:
        """Take one of the open question's choices."""
        question = self.question
        if question is None or choice not in question.choices:
            raise CompanionError("That question is no longer open.")
        if question.topic is Topic.GAP and question.about:
            moves = self.table.announcer.gap_answers(question.about)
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
        self.table.change_phrases(table)
        return Ruling(Verdict.ACCEPT, f"The phrases are now {table.name}.", changed=True)

    def _next_utterance(self) -> int:
        self._checkpoint = None
        self.mind.utterance += 1
        return self.mind.utterance

    def _go_back_to(self, checkpoint: _Checkpoint) -> None:
        self.mind, self.table.logs = replace(checkpoint.mind), checkpoint.logs
        if len(self.log.events) > checkpoint.events:
            self.log.add(Retract(checkpoint.events))

    def _take(self, texts: Sequence[ScoredText], source: Source) -> Ruling:
        number = self._next_utterance()
        readings, talk = weigh(texts, self.table.interpreter.grammar)
        best = next(iter(readings), ())
        self._secrets.add(number)
        if self.mind.paused:
            resumes = readings.get((Command(Order.RESUME),), 0) >= IS_A_MOVE
            ruling = obey(self.mind, Order.RESUME) if resumes else Ruling(Verdict.IGNORE)
            return replace(ruling, utterance=number)
        secret_step = self.table.announcer.keeps_secret(self.log.latest)
        if len(best) > 1 and any(isinstance(meaning, Command) for meaning in best):
            rulings = [self._rule({(each,): readings[best]}, talk, source) for each in best]
            ruling = replace(rulings[-1], changed=any(each.changed for each in rulings))
        else:
            ruling = self._rule(readings, talk, source)
        if texts and not self._could_give_away(number, best, secret_step):
            self._secrets.discard(number)
            ruling = replace(ruling, heard=texts[0].text)
        return replace(ruling, utterance=number)

    def _could_give_away(self, number: int, best: tuple[Meaning, ...], secret_step: bool) -> bool:
        made = [played.move for played in self.log.line if played.utterance == number]
        if made:
            return any(self.table.announcer.public(move) != move for move in made)
        harmless = best and all(isinstance(each, Command | Answer | Name) for each in best)
        return secret_step and not harmless

    def _rule(self, readings: Readings, talk: float, source: Source) -> Ruling:
        if not readings:
            return Ruling(Verdict.IGNORE)
        best, chance = next(iter(readings.items()))
        if len(best) == 1 and chance >= IS_A_MOVE:
            if isinstance(best[0], Command):
                return obey(self.mind, best[0].order, chance)
            if ruling := answered(self.mind, best[0]):
                return ruling
        return rule_on(self.mind, readings, talk, source, self.strictness)
