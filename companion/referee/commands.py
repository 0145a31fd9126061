"""Commands such as undo and rematch, and answers to the referee's own questions."""

from companion.language.meanings import Answer, Meaning, Order
from companion.language.position import Position
from companion.referee.beam import Story
from companion.referee.mind import Mind
from companion.referee.ruling import DONT_KNOW, YES_OR_NO, Question, Ruling, Topic
from companion.referee.thresholds import ACCEPT_COMMAND, Verdict
from companion.referee.verdicts import confirm, decide, deny

DISRUPTIVE = (Order.UNDO, Order.REDO, Order.PAUSE, Order.REMATCH)


def obey(mind: Mind, order: Order, chance: float = 1.0) -> Ruling:
    if order in DISRUPTIVE and chance < ACCEPT_COMMAND:
        return mind.ask(Question(Topic.COMMAND, f"Was that {order.value}?", YES_OR_NO, order=order))
    match order:
        case Order.UNDO:
            return _undo(mind)
        case Order.REDO if mind.table.redo():
            return mind.changed_by_hand("Redone.")
        case Order.PAUSE:
            mind.paused = True
            return Ruling(Verdict.ACCEPT, "Paused.", took_back=True)
        case Order.RESUME if mind.paused:
            mind.paused = False
            return Ruling(Verdict.ACCEPT, "Listening.")
        case Order.SCORE:
            return Ruling(Verdict.ACCEPT, mind.table.announcer.score(mind.table.log.state))
        case Order.WHOSE_TURN:
            return Ruling(Verdict.ACCEPT, mind.prompt())
        case Order.REMATCH:
            return _rematch_unless_in_play(mind)
        case Order.DONT_KNOW if mind.question:
            return _dont_know(mind)
    return Ruling(Verdict.IGNORE)


def answered(mind: Mind, meaning: Meaning) -> Ruling | None:
    """The ruling, if this answers the open question. Gaps are filled by moves instead."""
    asking, table = mind.asking, mind.table
    if asking is None:
        return None
    if asking.topic is Topic.WHO_STARTS:
        # "Ben" and "Ben drew the bear" both answer. "This one's for Ben" is play going on.
        seat = getattr(meaning, "seat", None)
        if seat is None or getattr(meaning, "aimed", False):
            return None
        table.start_with(seat)
        return mind.changed_by_hand(f"{table.log.company.names[seat]} starts.")
    if not isinstance(meaning, Answer):
        return None
    if asking.order is not None:
        mind.asking = None
        if not meaning.yes:
            return Ruling(Verdict.ACCEPT)
        return _rematch(mind) if asking.order is Order.REMATCH else obey(mind, asking.order)
    here = Position(table.log.latest, table.log.line)
    is_move = meaning.verdict and any(table.interpreter.options(here, meaning))
    if asking.topic is not Topic.READING or is_move:
        return None
    return confirm(mind) if meaning.yes else deny(mind)


def _undo(mind: Mind) -> Ruling:
    best = mind.beam[0] if mind.beam else None
    if best and best.hint is not None and best.hinted_at >= mind.utterance - 1:
        # Half a move, such as a name or a bare "wrong", is the last thing that was said.
        mind.beam = mind.asking = None
        return Ruling(Verdict.ACCEPT, "Undone.", took_back=True)
    if not mind.table.undo():
        return Ruling(Verdict.IGNORE, "There is nothing to undo.")
    return mind.changed_by_hand("Undone.", took_back=True)


def _rematch_unless_in_play(mind: Mind) -> Ruling:
    log = mind.table.log
    if not log.line or log.latest.turn is None:
        return _rematch(mind)
    text = "This game isn't over. Start again?"
    mind.asking = Question(Topic.COMMAND, text, YES_OR_NO, order=Order.REMATCH)
    return Ruling(Verdict.ASK, text)


def _rematch(mind: Mind) -> Ruling:
    mind.table.rematch()
    log, question = mind.table.log, mind.table.announcer.who_starts
    starts = f"{log.company.names[log.setup.deal.first]} starts."
    ruling = mind.changed_by_hand(f"New game. {question or starts}", took_back=True)
    if question:
        mind.asking = Question(Topic.WHO_STARTS, question, log.company.names)
    return ruling


def _dont_know(mind: Mind) -> Ruling:
    gap, asking = mind.table.log.gap, mind.asking
    mind.asking = None
    if gap is None:
        return Ruling(Verdict.ACCEPT)
    if asking and asking.topic is Topic.LOOK:
        beam = mind.stories()
        return decide(
            mind, [Story(old.weight, old.state, old.line, closes_gaps=True) for old in beam]
        )
    seat, text = mind.table.announcer.ask_to_look(gap)
    return mind.ask(Question(Topic.LOOK, text, (DONT_KNOW,), seat=seat))
