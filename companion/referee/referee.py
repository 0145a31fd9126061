"""The referee: it takes utterances and clicks, keeps the log, and gives rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.games.rules import Move
from companion.language.meanings import Answer, Command, Meaning, Name, Order
from companion.language.phrase_table import PhraseTable
from companion.language.position import Line, Position, Source
from companion.referee.beam import Occasion, Story, beam_from, narrowed, normalised, shares
from companion.referee.decision import (
    choose,
    edit_for,
    last_implied_gap,
    rival,
    with_gaps_closed,
)
from companion.referee.log import Edit, Log, Retract
from companion.referee.readings import Readings, weigh
from companion.referee.ruling import (
    DONT_KNOW,
    YES_OR_NO,
    Question,
    Ruling,
    Topic,
    read_back,
    self_correction,
    sentences,
)
from companion.referee.table import Table
from companion.referee.thresholds import (
    ACCEPT_COMMAND,
    IS_A_MOVE,
    SURE_ENOUGH_TO_WARN,
    THRESHOLDS,
    Strictness,
    Verdict,
)
from companion.vocabulary import ScoredText, Vocabulary

DENIED = 1e-6
"""What is left of a story's weight when the table has said that it is not so."""
DISRUPTIVE = (Order.UNDO, Order.REDO, Order.PAUSE, Order.REMATCH)


@dataclass
class _Mind:
    """What the referee has in its head beside the log."""

    beam: list[Story] | None = None
    """None when the log was changed by hand, and the beam must be rebuilt from it."""
    asking: Question | None = None
    paused: bool = False
    moves: int = 0
    questions: int = 0


@dataclass(frozen=True)
class _Checkpoint:
    mind: _Mind
    logs: tuple[Log, ...]
    events: int


class Referee:
    def __init__(self, log: Log, strictness: Strictness = Strictness.NORMAL) -> None:
        self.table = Table(log)
        self.strictness = strictness
        self.mind = _Mind(moves=len(log.entries))
        self._utterance = max((entry.utterance for entry in log.entries), default=0)
        self._secrets: set[int] = set()
        self._checkpoint: _Checkpoint | None = None

    @property
    def log(self) -> Log:
        return self.table.log

    @property
    def question(self) -> Question | None:
        """The open question. It never blocks play."""
        gap, announcer = self.log.gap, self.table.announcer
        if self.mind.asking or gap is None:
            return self.mind.asking
        choices = (*(announcer.gap_answers(gap) or YES_OR_NO), DONT_KNOW)
        return Question(Topic.GAP, announcer.ask_gap(gap), choices, about=gap)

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
        shown = self.log.shown
        if revises and self._checkpoint:
            self._go_back_to(self._checkpoint)
        took_back = shown != self.log.shown
        checkpoint = _Checkpoint(replace(self.mind), self.table.logs, len(self.log.events))
        ruling = self._take(texts, Source.SPOKEN)
        self._checkpoint = checkpoint
        return replace(ruling, took_back=ruling.took_back or took_back)

    def play(self, move: Move) -> Ruling:
        """Make a clicked move. Raises `CompanionError` with the rule that forbids it."""
        shown, gap = self.log.shown, self.log.gap
        if gap is not None and type(gap.move) is type(move):
            return self.correct(len(shown), move)
        caution = self.table.announcer.caution(self.log.latest, move)
        self.table.append(move, self._next_utterance())
        ruling = self._changed_by_hand(sentences(caution, self._read_back(shown)))
        return replace(ruling, utterance=self._utterance)

    def correct(self, index: int, move: Move) -> Ruling:
        """Replace an old move and replay the rest, up to the first that no longer fits."""
        shown, announcer = self.log.shown, self.table.announcer
        dropped = self.table.correct(index, move)
        if not dropped:
            return self._changed_by_hand(self._read_back(shown), took_back=True)
        first = announcer.describe(replace(dropped[0], move=announcer.public(dropped[0].move)))
        say = f"This no longer fits, so the game goes on from just before it: {first}"
        return self._changed_by_hand(say, took_back=True)

    def rewind(self, keep: int) -> Ruling:
        self.table.rewind(keep)
        return self._changed_by_hand(self._prompt(), took_back=True)

    def order(self, order: Order) -> Ruling:
        """Carry out a clicked command."""
        self._checkpoint = None
        return self._obey(order)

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
        self._utterance += 1
        return self._utterance

    def _go_back_to(self, checkpoint: _Checkpoint) -> None:
        self.mind, self.table.logs = replace(checkpoint.mind), checkpoint.logs
        self._utterance -= 1
        if len(self.log.events) > checkpoint.events:
            self.log.add(Retract(checkpoint.events))

    def _take(self, texts: Sequence[ScoredText], source: Source) -> Ruling:
        number = self._next_utterance()
        readings, talk = weigh(texts, self.table.interpreter.grammar)
        best = next(iter(readings), ())
        secret_before = self.table.announcer.keeps_secret(self.log.latest)
        if self.mind.paused:
            resumes = readings.get((Command(Order.RESUME),), 0) >= IS_A_MOVE
            ruling = self._obey(Order.RESUME) if resumes else Ruling(Verdict.IGNORE)
            self._secrets.add(number)
            return replace(ruling, utterance=number)
        if len(best) > 1 and any(isinstance(meaning, Command) for meaning in best):
            rulings = [self._rule({(each,): readings[best]}, talk, source) for each in best]
            ruling = replace(rulings[-1], changed=any(each.changed for each in rulings))
        else:
            ruling = self._rule(readings, talk, source)
        if self._could_give_away(number, best, secret_before):
            self._secrets.add(number)
            return replace(ruling, utterance=number)
        self._secrets.discard(number)
        return replace(ruling, utterance=number, heard=texts[0].text if texts else "")

    def _could_give_away(self, number: int, best: tuple[Meaning, ...], secret: bool) -> bool:
        announcer = self.table.announcer
        made = [played.move for played in self.log.line if played.utterance == number]
        if made:
            return any(announcer.public(move) != move for move in made)
        harmless = best and all(isinstance(each, Command | Answer | Name) for each in best)
        return secret and not harmless

    def _rule(self, readings: Readings, talk: float, source: Source) -> Ruling:
        best, chance = next(iter(readings.items()), ((), 0.0))
        if len(best) == 1 and chance >= IS_A_MOVE:
            if isinstance(best[0], Command):
                return self._command(best[0].order, chance)
            if ruling := self._answered(best[0]):
                return ruling
        if not readings:
            return Ruling(Verdict.IGNORE)
        asking = self.mind.asking
        occasion = Occasion(
            self._utterance,
            source,
            self.table.interpreter,
            self.table.announcer,
            asked=asking.about.move if asking and asking.about else None,
            looking_at=asking.seat if asking else None,
            strict=self.strictness is Strictness.STRICT and source is Source.SPOKEN,
        )
        talk *= THRESHOLDS[self.strictness].talk_bias
        return self._decide(occasion.extend(self._beam(), readings, talk), source)

    def _beam(self) -> list[Story]:
        return self.mind.beam or beam_from(self.log)

    def _decide(self, stories: list[Story], source: Source) -> Ruling:
        """Go with the best story, and say what that changes."""
        announcer, shown, earlier_question = self.table.announcer, self.log.shown, self.question
        chosen, confidence = choose(stories, announcer)
        changed = self._commit(chosen, stories)
        if not (changed or chosen.understood):
            return Ruling(Verdict.IGNORE)
        self.mind.moves += changed
        self.mind.asking = None
        if chosen.question:
            self.mind.asking = Question(Topic.REST_OF_MOVE, chosen.question)
        elif chosen.made and source is Source.SPOKEN and self.log.gap is None:
            self._doubt(confidence)
        sure_caution = shares(stories, lambda story: story.caution)[chosen.caution]
        owning_up = "" if chosen.corrected else self_correction(shown, self.log.shown, announcer)
        say = sentences(
            owning_up,
            chosen.remark,
            chosen.caution if sure_caution >= SURE_ENOUGH_TO_WARN else "",
            "" if self.question else self._read_back(shown),
        )
        ruling = Ruling(Verdict.ACCEPT, say, changed, took_back=chosen.corrected or bool(owning_up))
        if chosen.remark and not changed:
            return replace(ruling, verdict=Verdict.IGNORE)
        return self._with_new_question(ruling, earlier_question)

    def _commit(self, chosen: Story, stories: list[Story]) -> bool:
        """Write the story into the log. Returns whether the table would notice."""
        announcer, before = self.table.announcer, self._outline()
        beam = narrowed([chosen, *(story for story in stories if story is not chosen)])
        line = chosen.line
        if gap := last_implied_gap(chosen, beam, announcer):
            line = with_gaps_closed(line, gap)
            beam = [replace(story, line=with_gaps_closed(story.line, gap)) for story in beam]
        self.mind.beam = beam
        if edit := edit_for(self.log, line, stories, announcer, by_hand=chosen.corrected):
            self.log.add(edit)
        return self._outline() != before

    def _outline(self) -> tuple[list[Move], int]:
        moves = [self.table.announcer.public(played.move) for played in self.log.line]
        return moves, len(self.log.shown)

    def _doubt(self, confidence: float) -> None:
        if confidence < THRESHOLDS[self.strictness].accept:
            played = self.log.line[-1]
            text = self.table.announcer.ask_reading(played)
            self.mind.asking = Question(Topic.READING, text, YES_OR_NO, about=played)

    def _with_new_question(self, ruling: Ruling, earlier: Question | None) -> Ruling:
        question = self.question
        if question is None:
            return ruling
        if earlier and question.topic is Topic.GAP and question.text == earlier.text:
            return ruling
        self.mind.questions += 1
        return replace(ruling, verdict=Verdict.ASK, say=sentences(ruling.say, question.text))

    def _answered(self, meaning: Meaning) -> Ruling | None:
        """The ruling, if this answers a question that is not about a gap."""
        asking = self.mind.asking
        if asking is None:
            return None
        if asking.topic is Topic.WHO_STARTS:
            seat = getattr(meaning, "seat", None)
            if seat is None or getattr(meaning, "aimed", False):
                return None
            self.table.start_with(seat)
            return self._changed_by_hand(f"{self.log.company.names[seat]} starts.")
        if not isinstance(meaning, Answer):
            return None
        if asking.order is not None:
            self.mind.asking = None
            return (
                self._obey(asking.order, confirmed=True) if meaning.yes else Ruling(Verdict.ACCEPT)
            )
        here = Position(self.log.latest, self.log.line)
        is_move = meaning.verdict and any(self.table.interpreter.options(here, meaning))
        if asking.topic is not Topic.READING or is_move:
            return None
        return self._confirm() if meaning.yes else self._deny()

    def _confirm(self) -> Ruling:
        *earlier, entry = self.log.entries
        self.log.add(Edit(len(earlier), (replace(entry, confidence=1.0, others=()),)))
        self.mind.beam, self.mind.asking = narrowed(self._reweighed(denied=False)), None
        return Ruling(Verdict.ACCEPT, self._read_back(()), changed=True)

    def _deny(self) -> Ruling:
        stories = self._reweighed(denied=True)
        if stories[0].line == self.log.line:
            return self._obey(Order.UNDO)
        denied = self.log.line[-1]
        chosen, _ = choose(stories, self.table.announcer)
        self.mind.moves += self._commit(chosen, stories)
        self.mind.asking = None
        if rival(chosen, denied) is None:
            return Ruling(Verdict.ACCEPT, "Sorry. Once more?", changed=True, took_back=True)
        self._doubt(0.0)
        return self._with_new_question(Ruling(Verdict.ACCEPT, changed=True, took_back=True), None)

    def _reweighed(self, denied: bool) -> list[Story]:
        """The beam, after the table has said yes or no to the last move."""
        played, public = self.log.line[-1], self.table.announcer.public
        stories = []
        for story in self._beam():
            move = rival(story, played)
            has_it = move is not None and public(move) == public(played.move)
            weight = story.weight * (DENIED if has_it == denied else 1)
            stories.append(Story(weight, story.state, story.line))
        return normalised(stories)

    def _command(self, order: Order, chance: float) -> Ruling:
        if order in DISRUPTIVE and chance < ACCEPT_COMMAND:
            text = f"Was that {order.value}?"
            self.mind.asking = Question(Topic.COMMAND, text, YES_OR_NO, order=order)
            return self._with_new_question(Ruling(Verdict.ACCEPT), None)
        return self._obey(order)

    def _obey(self, order: Order, confirmed: bool = False) -> Ruling:
        match order:
            case Order.UNDO:
                return self._undo()
            case Order.REDO if self.table.redo():
                return self._changed_by_hand(f"Redone. {self._prompt()}")
            case Order.PAUSE:
                self.mind.paused = True
                return Ruling(Verdict.ACCEPT, "Paused.", took_back=True)
            case Order.RESUME if self.mind.paused:
                self.mind.paused = False
                return Ruling(Verdict.ACCEPT, "Listening.")
            case Order.SCORE:
                return Ruling(Verdict.ACCEPT, self.table.announcer.score(self.log.state))
            case Order.WHOSE_TURN:
                return Ruling(Verdict.ACCEPT, self._prompt())
            case Order.REMATCH:
                return self._rematch(confirmed)
            case Order.DONT_KNOW if self.question:
                return self._dont_know()
        return Ruling(Verdict.IGNORE)

    def _undo(self) -> Ruling:
        beam = self.mind.beam
        if beam and beam[0].hint is not None and beam[0].hinted_at >= self._utterance - 1:
            self.mind.beam = self.mind.asking = None
            return Ruling(Verdict.ACCEPT, "Undone.", took_back=True)
        if not self.table.undo():
            return Ruling(Verdict.IGNORE, "There is nothing to undo.")
        return self._changed_by_hand("Undone.", took_back=True)

    def _rematch(self, confirmed: bool) -> Ruling:
        if self.log.line and self.log.latest.turn is not None and not confirmed:
            text = "This game isn't over. Start again?"
            self.mind.asking = Question(Topic.COMMAND, text, YES_OR_NO, order=Order.REMATCH)
            return Ruling(Verdict.ASK, text)
        self.table.rematch()
        names = self.log.company.names
        if not self.table.announcer.who_starts:
            first = names[self.log.setup.deal.first]
            return self._changed_by_hand(f"New game. {first} starts.", took_back=True)
        text = self.table.announcer.who_starts
        ruling = self._changed_by_hand(f"New game. {text}", took_back=True)
        self.mind.asking = Question(Topic.WHO_STARTS, text, names)
        return ruling

    def _dont_know(self) -> Ruling:
        gap, asking = self.log.gap, self.mind.asking
        self.mind.asking = None
        if gap is None:
            return Ruling(Verdict.ACCEPT)
        if asking and asking.topic is Topic.LOOK:
            stories = [replace(story, closes_gaps=True) for story in self._beam()]
            return self._decide(stories, Source.TYPED)
        seat, text = self.table.announcer.ask_to_look(gap)
        self.mind.asking = Question(Topic.LOOK, text, (DONT_KNOW,), seat=seat)
        return self._with_new_question(Ruling(Verdict.ACCEPT), None)

    def _changed_by_hand(self, say: str, took_back: bool = False) -> Ruling:
        self._checkpoint = None
        self.mind.beam = self.mind.asking = None
        self.mind.moves += 1
        return Ruling(Verdict.ACCEPT, say, changed=True, took_back=took_back)

    def _read_back(self, shown: Line) -> str:
        return read_back(shown, self.log.shown, self.table.announcer)

    def _prompt(self) -> str:
        return self.table.announcer.prompt(self.log.state)
