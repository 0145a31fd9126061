"""The game as JSON: the state that scripts rely on, and the fuller one that screens draw."""

from contextlib import suppress
from dataclasses import asdict, replace

from companion.games.moments import best_moments
from companion.games.position import Source
from companion.games.rules import IllegalMoveError, Json
from companion.referee.dialogue.costs import Strictness
from companion.referee.record.codec import move_to_json
from companion.referee.record.log import Log, Undo
from companion.referee.record.view import View, is_sure, view
from companion.referee.referee import Referee

# This many undos among the latest events suggest that table talk is being taken for moves.
MANY_UNDOS = 3
UNDO_WINDOW = 16


def standing(log: Log) -> Json:
    """Where a game stands."""
    state, names = view(log, since=len(log.line)).state, log.roster.names
    summary = state.summary()
    seats = zip(names, summary.pop("players"), strict=True)
    return {
        "game": log.setup.game,
        "over": state.turn is None,
        "winners": [names[seat] for seat in state.winners],
        "next": None if state.turn is None else names[state.turn],
        **summary,
        "players": [{"name": name, **player} for name, player in seats],
    }


def state_report(referee: Referee) -> Json:
    return _counted_standing(referee) | {"said": list(referee.said)}


def _counted_standing(referee: Referee) -> Json:
    return standing(referee.log) | referee.counts._asdict()


def recap(log: Log) -> list[str]:
    """Its best moments, the best first."""
    seen = view(log)
    return [moment.text for moment in best_moments(seen.game, seen.shown, seen.roster.names)]


def history(seen: View) -> list[Json]:
    """Each move in plain words."""
    lines = []
    for index, (played, entry) in enumerate(zip(seen.moves, seen.entries, strict=True)):
        is_gap, announcer = played.source is Source.GAP, seen.announcer_at(index)
        lines.append(
            {
                "index": index,
                "turn": played.before.turn_number + 1,
                "text": announcer.ask_gap(played) if is_gap else announcer.describe(played),
                "move": move_to_json(played.move, seen.game.rules),
                "sealed": seen.hides(index),
                "source": played.source,
                "utterance": played.utterance,
                "unsure": not is_sure(entry),
                "waiting": index >= len(seen.shown),
            }
        )
    return lines


def readings_of(seen: View, index: int) -> list[Json]:
    """How likely each reading of one move was."""
    played, readings = seen.moves[index], []
    for move, chance in seen.entries[index].readings.items():
        with suppress(IllegalMoveError):
            other = replace(played, move=move, after=played.before.apply(move))
            text = seen.announcer_at(index).describe(other)
            encoded = move_to_json(move, seen.game.rules)
            readings.append({"text": text, "probability": chance, "move": encoded})
    return readings


def screen(referee: Referee, seat: int | None = None) -> Json:
    """All that a screen needs."""
    log, announcer, question = referee.log, referee.announcer, referee.question
    seen = view(log, seat)
    state, turn_began = seen.state, log.state_at(log.start_of_turn(len(seen.shown))).seen_by(seat)
    return _counted_standing(referee) | {
        "title": referee.series.game.rules.title,
        "variants": sorted(log.setup.deal.variants),
        "step": state.step,
        "turn": state.turn,
        "turn_number": state.turn_number + 1,
        "scene": announcer.scene(state) | announcer.repair_aids(turn_began, seen.shown),
        "prompt": announcer.prompt(state),
        "click_prompt": announcer.click_prompt(state),
        "question": question and {"text": question.text, "choices": question.choices},
        "paused": referee.paused,
        "strictness": referee.strictness,
        "offer_strict": referee.strictness is not Strictness.STRICT and _often_undone(log),
        "can_undo": referee.series.can_undo,
        "can_redo": referee.series.can_redo,
        "table": asdict(log.roster.table),
        "history": history(seen),
    }


def _often_undone(log: Log) -> bool:
    return sum(isinstance(event, Undo) for event in log.events[-UNDO_WINDOW:]) >= MANY_UNDOS
