"""The game as JSON: what scripts and saved games rely on."""

from companion.games.interface import SURE
from companion.games.moments import moments
from companion.games.position import Source
from companion.games.rules import Json
from companion.referee.record.codec import move_to_json
from companion.referee.record.log import Log
from companion.referee.record.view import View, view
from companion.referee.referee import Referee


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
    return standing(referee.log) | referee.counts._asdict() | {"said": list(referee.said)}


def recap(log: Log) -> list[str]:
    """Its moments, the best first."""
    seen = view(log)
    return [moment.text for moment in moments(seen.game, seen.shown, seen.roster.names)]


def history(seen: View) -> list[Json]:
    """Each move in plain words."""
    lines = []
    for index, (played, entry) in enumerate(zip(seen.moves, seen.entries, strict=True)):
        is_gap, announcer = played.source is Source.GAP, seen.announcer_at(index)
        lines.append(
            {
                "index": index,
                "turn": played.before.turn_number + 1,
                "seat": played.before.turn,
                "text": announcer.ask_gap(played) if is_gap else announcer.describe(played),
                "move": move_to_json(played.move, seen.game.rules),
                "sealed": seen.hides(index),
                "source": played.source,
                "utterance": played.utterance,
                "unsure": entry.confidence < SURE,
                "waiting": index >= len(seen.shown),
            }
        )
    return lines
