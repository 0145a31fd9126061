"""The wording of Bear Beer Deer Ear Tear."""

from companion.games.bear import RULES
from companion.language.bear.announcer import BearAnnouncer
from companion.language.bear.interpreter import BearInterpreter
from companion.language.game import Game

GAME = Game(RULES, BearInterpreter, BearAnnouncer, uses_phrases=True)
