"""The games that Companion referees."""

from companion.language import bear, beets
from companion.language.game import Game

GAMES: dict[str, Game] = {game.rules.name: game for game in (bear.GAME, beets.GAME)}
DEFAULT_GAME = bear.GAME.rules.name
