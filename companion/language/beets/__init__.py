"""The wording of Bad Beets."""

from companion.games.beets import RULES
from companion.language.beets.announcer import BeetsAnnouncer
from companion.language.beets.interpreter import BeetsInterpreter
from companion.language.game import Game

GAME = Game(RULES, BeetsInterpreter, BeetsAnnouncer)
