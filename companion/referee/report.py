"""The game as JSON: the state that scripts rely on, and the fuller view that screens draw."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from companion.games.rules import IllegalMoveError
from companion.language.catalogue import GAMES
from companion.language.game import Announcer
from companion.language.position import Source
from companion.referee.codec import Json, move_to_json
from companion.referee.log import Log, Undo
from companion.referee.referee import Referee
from companion.referee.thresholds import THRESHOLDS, Strictness

# This many undos among the latest events suggest that table talk is being taken for moves.
MANY_UNDOS = 3
UNDO_WINDOW = 16


def standing(log: Log) -> Json:
    """Where a game stands."""
    state, names = log.state, log.company.names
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
    counts = {"moves": referee.mind.moves, "questions": referee.mind.questions}
    return standing(referee.log) | counts


def recap(log: Log) -> list[str]:
    return _announcer(log).recap(log.shown)


def history(log: Log) -> list[Json]:
    """Each move in plain words. What is still secret is left out."""
    announcer, rules = _announcer(log), GAMES[log.setup.game].rules
    ends = [index for index, played in enumerate(log.line) if announcer.ends_secret(played.move)]
    revealed, shown = max(ends, default=-1), len(log.shown)
    lines = []
    for index, (played, entry) in enumerate(zip(log.line, log.entries, strict=True)):
        if index > revealed:
            played = replace(played, move=announcer.public(played.move))
        is_gap = played.source is Source.GAP
        lines.append(
            {
                "index": index,
                "turn": played.before.turn_number + 1,
                "text": announcer.ask_gap(played) if is_gap else announcer.describe(played),
                "move": move_to_json(played.move, rules),
                "sealed": played.move != entry.move,
                "source": played.source,
                "utterance": played.utterance,
                "unsure": entry.confidence < THRESHOLDS[Strictness.NORMAL].accept,
                "waiting": index >= shown,
            }
        )
    return lines


def readings_of(log: Log, index: int) -> list[Json]:
    """How likely each reading of one move was. The caller checks that it is not sealed."""
    announcer, rules = _announcer(log), GAMES[log.setup.game].rules
    played, entry = log.line[index], log.entries[index]
    public = announcer.public(entry.move)
    # The confidence covers every reading that looks the same to the table, such as all claims.
    alike = sum(chance for move, chance in entry.others if announcer.public(move) == public)
    readings = []
    for move, chance in [(entry.move, max(0.0, entry.confidence - alike)), *entry.others]:
        with suppress(IllegalMoveError):
            other = replace(played, move=move, after=played.before.apply(move))
            text = announcer.describe(other)
            readings.append(
                {"text": text, "probability": chance, "move": move_to_json(move, rules)}
            )
    return readings


def view(referee: Referee) -> Json:
    """All that a screen needs."""
    log, announcer, question = referee.log, referee.table.announcer, referee.question
    state = log.state
    return state_report(referee) | {
        "title": referee.table.game.rules.title,
        "variants": sorted(log.setup.deal.variants),
        "step": state.step,
        "turn": state.turn,
        "turn_number": state.turn_number + 1,
        "scene": announcer.scene(state),
        "prompt": announcer.prompt(state),
        "question": question and {"text": question.text, "choices": question.choices},
        "paused": referee.mind.paused,
        "strictness": referee.strictness,
        "offer_strict": referee.strictness is not Strictness.STRICT and _often_undone(log),
        "can_undo": referee.table.can_undo,
        "can_redo": log.can_redo,
        "table": asdict(log.company.table),
        "history": history(log),
        "recap": recap(log) if state.turn is None else [],
    }


def _often_undone(log: Log) -> bool:
    return sum(isinstance(event, Undo) for event in log.events[-UNDO_WINDOW:]) >= MANY_UNDOS


def _announcer(log: Log) -> Announcer[Any]:
    return GAMES[log.setup.game].announcer(log.company)
