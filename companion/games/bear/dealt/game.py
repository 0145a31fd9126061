"""The dealt game, which stands in for the plain one when the program holds the cards."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.bear import game as plain
from companion.games.bear.dealt.announcer import DealtAnnouncer
from companion.games.bear.dealt.interpreter import DealtInterpreter
from companion.games.bear.dealt.moves import Push
from companion.games.bear.dealt.state import start
from companion.games.dealing import TakeOver
from companion.games.position import Moves


def sealed(moves: Moves, confidences: Sequence[float]) -> set[int]:
    """A push stays sealed for good: one that was swapped or given back shows a hand."""
    pushes = {place for place, played in enumerate(moves) if isinstance(played.move, Push)}
    return plain.GAME.sealed(moves, confidences) | pushes


GAME = replace(
    plain.GAME,
    rules=replace(
        plain.RULES, moves={**plain.RULES.moves, "push": Push, "take-over": TakeOver}, start=start
    ),
    interpreter=DealtInterpreter,
    announcer=DealtAnnouncer,
    sealed=sealed,
)
