"""What is said to the referee and is no move: a command, an answer, a question or a repair."""

from collections.abc import Callable

from companion.language.gazetteer import NAME, NUMBER
from companion.language.intents import ANSWERS, RULE, Intent, Order
from companion.referee.dialogue.acts import IGNORED, About, Answer, Ask, Remark, Response
from companion.referee.dialogue.policy import Policy
from companion.referee.dialogue.repairs import repaired
from companion.referee.dialogue.state import CONFIRMATIONS, Dialogue
from companion.referee.inference.beam import Hypothesis, Request
from companion.referee.record.edits import appended, edit_to, without_gaps

DISRUPTIVE = (Order.UNDO, Order.REDO, Order.PAUSE, Order.REMATCH)


def granted(dialogue: Dialogue, policy: Policy) -> Response:
    """The requests of the chosen hypothesis. Only repairs come several at a time."""
    chosen, costs, question = policy.chosen, policy.costs, dialogue.question
    requests, (intent, said) = chosen.requests, chosen.requests[0]
    chance = policy.chance(lambda each: each.deed[:1] == (intent,))
    if (
        chosen.deed == (Order.UNDO,)
        and chosen.hinted_at == dialogue.utterance - 1 > chosen.last_move
    ):
        # The last thing that was said is half a move, such as a name, and is not in the log.
        dialogue.asking = None
        return Response((Remark.UNDONE,), took_back=True)
    addressed = any(request.said.addressed for request in requests)
    if question and (response := _answered(dialogue, question, requests[0])):
        return response
    if not (costs.answers(chance) if addressed else costs.is_worth_a_word(chance)):
        return IGNORED
    if intent in DISRUPTIVE and not costs.dares(chance):
        return Response((dialogue.ask(Ask(About.COMMAND, command=requests[0])),))
    if intent in tuple(Order):
        return obeyed(dialogue, requests[0])
    is_question = intent == Intent.ASK_LAST or intent.startswith(RULE)
    if is_question or intent in dialogue.interpreter.questions:
        return Response((Answer(intent, said),))
    if intent == Intent.OBJECT:
        return Response((dialogue.ask(Ask(About.OBJECTION, command=Request(Order.UNDO, said))),))
    if intent in ANSWERS:
        return IGNORED
    return repaired(dialogue, requests, addressed, chance, costs)


def resumed(dialogue: Dialogue, chosen: Hypothesis) -> Response:
    """During a pause, nothing else counts."""
    resumes = [each for each in chosen.requests if each.intent == Order.RESUME]
    return obeyed(dialogue, resumes[0]) if resumes else IGNORED


def obeyed(dialogue: Dialogue, command: Request) -> Response:
    response = _carried_out(dialogue, command)
    return response if response is IGNORED else response._replace(request=command)


def _answered(dialogue: Dialogue, question: Ask, request: Request) -> Response | None:
    intent, seat = request.intent, request.said.best(NAME)
    if question.about is About.WHO_STARTS and intent in dialogue.expected and seat is not None:
        dialogue.series.start_with(seat)
        return dialogue.changed_by_hand(Remark.STARTER, took_back=False)
    confirms_rematch = intent == Order.CONFIRM_REMATCH and question.about is About.REMATCH
    is_yes = intent == Intent.YES or confirms_rematch
    if question.about not in CONFIRMATIONS or not (is_yes or intent == Intent.NO):
        return None
    dialogue.asking = None
    if is_yes and question.about is About.REMATCH:
        return _rematch(dialogue)._replace(request=Request(Order.REMATCH, request.said))
    if is_yes and question.command:
        return obeyed(dialogue, question.command)
    if is_yes and question.repair:
        edit, mended = question.repair
        dialogue.series.log.add(edit)
        return dialogue.changed_by_hand(mended)
    if question.about is About.FOR_THE_SESSION:
        return Response(agreed=is_yes)
    return Response((Remark.NOTED,))


def _carried_out(dialogue: Dialogue, command: Request) -> Response:
    series, log = dialogue.series, dialogue.series.log
    match command.intent:
        case Order.UNDO if _repeated(series.undo, command):
            return dialogue.changed_by_hand(Remark.UNDONE)
        case Order.REDO if _repeated(series.redo, command):
            return dialogue.changed_by_hand(Remark.REDONE, took_back=False)
        case Order.UNDO:
            return Response((Remark.NOTHING_TO_UNDO,), heeded=False)
        case Order.REDO:
            return Response((Remark.NOTHING_TO_REDO,), heeded=False)
        case Order.PAUSE:
            dialogue.paused = True
            return Response((Remark.PAUSED,), took_back=True)
        case Order.RESUME if dialogue.paused or command.said.addressed:
            dialogue.paused = False
            return Response((Remark.LISTENING,))
        case Order.SCORE | Order.HELP | Order.REPEAT | Order.WHOSE_TURN:
            return Response((Answer(*command),))
        case Order.TEACH:
            dialogue.lesson = log.state.turn_number
            return Response((Answer(*command),))
        case Order.ARRIVE if command.said.addressed:
            return Response()
        case Order.TONIGHT:
            return Response()
        case Order.REMATCH | Order.CONFIRM_REMATCH if log.line and log.latest.turn is not None:
            return Response((dialogue.ask(Ask(About.REMATCH)),))
        case Order.REMATCH | Order.CONFIRM_REMATCH:
            return _rematch(dialogue)
        case Order.NEVER_MIND if dialogue.asking:
            dialogue.asking = None
            return Response(took_back=True)
        case Order.DONT_KNOW:
            return _dont_know(dialogue)
    return IGNORED


def _repeated(step: Callable[[], bool], command: Request) -> int:
    """As often as the words say, or as it can be. Returns how often that was."""
    done, wanted = 0, max(1, command.said.best(NUMBER) or 1)
    while done < wanted and step():
        done += 1
    return done


def _rematch(dialogue: Dialogue) -> Response:
    dialogue.series.rematch()
    dialogue.lesson = None
    if not dialogue.interpreter.table_finds_starter:
        return dialogue.changed_by_hand(Remark.NEW_GAME, Remark.STARTER)
    response = dialogue.changed_by_hand(Remark.NEW_GAME, question := Ask(About.WHO_STARTS))
    dialogue.asking = question
    return response


def _dont_know(dialogue: Dialogue) -> Response:
    log, asking = dialogue.series.log, dialogue.asking
    dialogue.asking = None
    if log.gap and not (asking and asking.about is About.LOOK):
        seat = dialogue.interpreter.witness(log.gap)
        return Response((dialogue.ask(Ask(About.LOOK, seat=seat)),))
    if log.gap:
        log.add(edit_to(log, without_gaps(log)))
        return dialogue.changed_by_hand(Remark.ANNOUNCE, took_back=False)
    if asking:
        return Response((Remark.NOTED,))
    if dialogue.was_just_nudged and (unsaid := dialogue.forgettable):
        log.add(edit_to(log, appended(log, unsaid, dialogue.utterance), by_hand=False))
        return dialogue.changed_by_hand(Remark.ANNOUNCE, took_back=False)
    return IGNORED
