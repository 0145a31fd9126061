"""The games that Companion referees. No other file outside a game's package names one."""

from importlib import import_module

from companion.games.interface import Game

GAMES: dict[str, Game] = {}


def register(package: str) -> Game:
    """Add the `GAME` of a package's `game` module."""
    game: Game = import_module(f"{package}.game").GAME
    GAMES[game.rules.name] = game
    return game


DEFAULT_GAME = register("companion.games.bear").rules.name
register("companion.games.beets")
