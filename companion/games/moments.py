"""What a game can tell the room about its moves, if its package has a module `moments`:

`turn_picture(turn)`     What to draw of a turn's moves, as JSON, or None while there is nothing
`moments(moves, names)`  The game's `Moment`s so far, the best first
"""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from companion.games.interface import Game
from companion.games.position import Moves
from companion.games.rules import Json

TURNS_SHOWN = 3


class Moment(NamedTuple):
    title: str
    """Empty for a lesser one, which only the recap tells."""
    text: str
    seats: tuple[int, ...]


def last_turns(game: Game, moves: Moves) -> list[Json]:
    """Oldest first."""
    if not game.has("moments"):
        return []
    part = game.part("moments")
    turns = groupby(reversed(moves), lambda played: played.before.turn_number)
    pictures = ((number, part.turn_picture(tuple(turn)[::-1])) for number, turn in turns)
    drawn = ({"turn": number + 1, **picture} for number, picture in pictures if picture)
    return list(islice(drawn, TURNS_SHOWN))[::-1]


def moments(game: Game, moves: Moves, names: Sequence[str]) -> list[Moment]:
    return list(game.part("moments").moments(moves, names)) if moves and game.has("moments") else []


def best_moments(game: Game, moves: Moves, names: Sequence[str]) -> list[Moment]:
    return [moment for moment in moments(game, moves, names) if moment.title]
