"""Commands such as undo and rematch, and answers to the referee's own questions."""

from companion.games.position import Position
from companion.language.meanings import Answer, Meaning, Order
from companion.referee.beam import Story
from companion.referee.belief import Belief
from companion.referee.ruling import DONT_KNOW, YES_OR_NO, Question, Ruling, Topic
from companion.referee.thresholds import ACCEPT_COMMAND, Verdict
from companion.referee.verdicts import confirm, decide, deny

DISRUPTIVE = (Order.UNDO, Order.REDO, Order.PAUSE, Order.REMATCH)


def obey(belief: Belief, order: Order, chance: float = 1.0) -> Ruling:
    if order in DISRUPTIVE and chance < ACCEPT_COMMAND:
        return belief.ask(
            Question(Topic.COMMAND, f"Was that {order.value}?", YES_OR_NO, order=order)
        )
    match order:
        case Order.UNDO:
            return _undo(belief)
        case Order.REDO if belief.series.redo():
            return belief.changed_by_hand("Redone.")
        case Order.PAUSE:
            belief.paused = True
            return Ruling(Verdict.ACCEPT, "Paused.", took_back=True)
        case Order.RESUME if belief.paused:
            belief.paused = False
            return Ruling(Verdict.ACCEPT, "Listening.")
        case Order.SCORE:
            return Ruling(Verdict.ACCEPT, belief.series.announcer.score(belief.series.log.state))
        case Order.WHOSE_TURN:
            return Ruling(Verdict.ACCEPT, belief.prompt())
        case Order.REMATCH:
            return _rematch_unless_in_play(belief)
        case Order.DONT_KNOW if belief.question:
            return _dont_know(belief)
    return Ruling(Verdict.IGNORE)


def answered(belief: Belief, meaning: Meaning) -> Ruling | None:
    """The ruling, if this answers the open question. Gaps are filled by moves instead."""
    asking, series = belief.asking, belief.series
    if asking is None:
        return None
    if asking.topic is Topic.WHO_STARTS:
        # "Ben" and "Ben drew the bear" both answer. "This one's for Ben" is play going on.
        seat = getattr(meaning, "seat", None)
        if seat is None or getattr(meaning, "aimed", False):
            return None
        series.start_with(seat)
        return belief.changed_by_hand(f"{series.log.roster.names[seat]} starts.")
    if not isinstance(meaning, Answer):
        return None
    if asking.order is not None:
        belief.asking = None
        if not meaning.yes:
            return Ruling(Verdict.ACCEPT)
        return _rematch(belief) if asking.order is Order.REMATCH else obey(belief, asking.order)
    here = Position(series.log.latest, series.log.line)
    is_move = meaning.verdict and any(series.interpreter.options(here, meaning))
    if asking.topic is not Topic.READING or is_move:
        return None
    return confirm(belief) if meaning.yes else deny(belief)


def _undo(belief: Belief) -> Ruling:
    best = belief.beam[0] if belief.beam else None
    if best and best.hint is not None and best.hinted_at >= belief.utterance - 1:
        # Half a move, such as a name or a bare "wrong", is the last thing that was said.
        belief.beam = belief.asking = None
        return Ruling(Verdict.ACCEPT, "Undone.", took_back=True)
    if not belief.series.undo():
        return Ruling(Verdict.IGNORE, "There is nothing to undo.")
    return belief.changed_by_hand("Undone.", took_back=True)


def _rematch_unless_in_play(belief: Belief) -> Ruling:
    log = belief.series.log
    if not log.line or log.latest.turn is None:
        return _rematch(belief)
    text = "This game isn't over. Start again?"
    belief.asking = Question(Topic.COMMAND, text, YES_OR_NO, order=Order.REMATCH)
    return Ruling(Verdict.ASK, text)


def _rematch(belief: Belief) -> Ruling:
    belief.series.rematch()
    log, question = belief.series.log, belief.series.announcer.who_starts
    starts = f"{log.roster.names[log.setup.deal.first]} starts."
    ruling = belief.changed_by_hand(f"New game. {question or starts}", took_back=True)
    if question:
        belief.asking = Question(Topic.WHO_STARTS, question, log.roster.names)
    return ruling


def _dont_know(belief: Belief) -> Ruling:
    gap, asking = belief.series.log.gap, belief.asking
    belief.asking = None
    if gap is None:
        return Ruling(Verdict.ACCEPT)
    if asking and asking.topic is Topic.LOOK:
        beam = belief.stories()
        return decide(
            belief, [Story(old.weight, old.state, old.line, closes_gaps=True) for old in beam]
        )
    seat, text = belief.series.announcer.ask_to_look(gap)
    return belief.ask(Question(Topic.LOOK, text, (DONT_KNOW,), seat=seat))
