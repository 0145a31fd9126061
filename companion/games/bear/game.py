"""What the catalogue knows of Bear Beer Deer Ear Tear, and for how long a claim stays secret."""

from collections.abc import Sequence

from companion.games.bear.announcer import BearAnnouncer
from companion.games.bear.cards import Card
from companion.games.bear.interpreter import BearInterpreter
from companion.games.bear.moves import Attack, Bonus, Guess, Look, PassTurn, Reveal, SetTable
from companion.games.bear.state import LEFT_NEIGHBOUR, NO_WALLFLOWERS, start
from companion.games.interface import SURE, Game
from companion.games.position import Moves
from companion.games.rules import Leave, Rules

BEYOND_DOUBT = 0.96
"""A right guess's reveal may only be the guess said again. If so, it never gets this confidence."""


def sealed(moves: Moves, confidences: Sequence[float]) -> set[int]:
    """The moves of each exchange whose card has not surely been turned up."""
    places: set[int] = set()
    exchange: list[int] = []
    turned_up = False
    for place, played in enumerate(moves):
        move, sure = played.move, confidences[place] >= SURE
        if isinstance(move, Attack):
            if not (turned_up and sure):
                places.update(exchange)
            exchange, turned_up = [], False
        if isinstance(move, Attack | Guess | Reveal):
            exchange.append(place)
        if isinstance(move, Reveal):
            turned_up = True
            if confidences[place] >= (BEYOND_DOUBT if move.card == played.before.guess else SURE):
                exchange = []
        elif isinstance(move, Bonus) and sure:
            exchange = []
    return places | set(exchange)


RULES = Rules(
    name="bear",
    title="Bear Beer Deer Ear Tear",
    player_counts=range(3, 6),
    variants={
        LEFT_NEIGHBOUR: "Every attack goes to the next player on the left.",
        NO_WALLFLOWERS: "Our house rule: whoever sits out three turns running is attacked next.",
    },
    moves={
        "attack": Attack,
        "guess": Guess,
        "reveal": Reveal,
        "bonus": Bonus,
        "look": Look,
        "pass-turn": PassTurn,
        "set-table": SetTable,
        "leave": Leave,
    },
    start=start,
)

GAME = Game(
    package=__package__,
    rules=RULES,
    interpreter=BearInterpreter,
    announcer=BearAnnouncer,
    cards=tuple(Card),
    sealed=sealed,
)
