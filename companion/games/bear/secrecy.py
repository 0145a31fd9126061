"""For how long a claim stays secret."""

from collections.abc import Sequence

from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.position import Moves, Source


def sealed(moves: Moves, certain: Sequence[bool]) -> set[int]:
    """The moves of each exchange whose card has not surely been turned up."""
    places: set[int] = set()
    exchange: list[int] = []
    turned_up = False
    for place, played in enumerate(moves):
        move = played.move
        if isinstance(move, Attack):
            if not (turned_up and certain[place]):
                places.update(exchange)
            exchange, turned_up = [], False
        if isinstance(move, Attack | Guess | Reveal):
            exchange.append(place)
        if isinstance(move, Reveal):
            turned_up = True
            guess_again = move.card == played.before.guess and played.source is not Source.CLICKED
            if certain[place] and not guess_again:
                exchange = []
        elif isinstance(move, Bonus) and certain[place]:
            exchange = []
    return places | set(exchange)
