"""One line of the history, looked at closely: how it was heard, and what else it could be."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.errors import CompanionError
from companion.games.rules import IllegalMoveError, Move
from companion.language.position import Played, Source
from companion.referee.codec import Json, move_to_json
from companion.referee.referee import Referee
from companion.referee.report import readings_of


def inspect_line(referee: Referee, index: int) -> Json:
    if index >= len(referee.log.line):
        raise CompanionError("That line is no longer in the history.")
    played, sealed = referee.log.line[index], _is_sealed(referee, index)
    was_heard = played.source is Source.SPOKEN and not sealed
    return {
        "index": index,
        "sealed": sealed,
        "readings": readings_of(referee.log, index) if was_heard else [],
        "alternatives": _alternatives(referee, played),
    }


def _is_sealed(referee: Referee, index: int) -> bool:
    announcer, entry = referee.table.announcer, referee.log.entries[index]
    if any(announcer.ends_secret(played.move) for played in referee.log.line[index:]):
        return False
    moves = [entry.move, *(move for move, _ in entry.others)]
    has_secret = any(announcer.public(move) != move for move in moves)
    return has_secret or referee.is_sealed(entry.utterance)


def _alternatives(referee: Referee, played: Played[Any]) -> list[Json]:
    """The other moves that could have been made there, without their secrets."""
    announcer, before = referee.table.announcer, played.before
    due: list[Move] = list(dict.fromkeys(map(announcer.public, before.legal_moves())))
    if not any(type(move) is type(played.move) for move in due):
        # The move skipped a step that may be left out, so its rivals are one step further on.
        following = [move for first in due for move in before.apply(first).legal_moves()]
        due = list(dict.fromkeys([*due, *map(announcer.public, following)]))
    alternatives = []
    for move in due:
        if move == announcer.public(played.move) and played.source is not Source.GAP:
            continue
        with suppress(IllegalMoveError):
            other = replace(played, move=move, after=before.apply(move), source=Source.CLICKED)
            encoded = move_to_json(move, referee.table.game.rules)
            alternatives.append({"text": announcer.describe(other), "move": encoded})
    return alternatives
