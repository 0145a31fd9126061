"""Short ways to play a saved game in a test."""

from companion.live.archive import Archive
from companion.live.session import Session
from companion.storage.games import GameStore
from tests.support.refereeing import setup


def played(script, session=None, folder=None, **options):
    if session is None:
        session = Session(Archive(GameStore(folder)))
        session.start(setup(**options))
    for line in script.split("|"):
        session.type(line)
    return session


def resumed(game=None, folder=None):
    session = Session(Archive(GameStore(folder)))
    session.resume(game)
    return session


def history(session):
    return [line["text"] for line in session.view()["game"]["history"]]
