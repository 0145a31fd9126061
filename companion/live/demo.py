"""The short recorded game that ships with the package. Its voices are synthetic."""

from collections.abc import Sequence
from pathlib import Path

from companion.live.archive import Archive
from companion.live.session import Session
from companion.referee.setup import new_setup
from companion.storage.tables import load_table

RECORDING = Path(__file__).with_name("demo.ogg")
PLAYERS = ("Ann", "Ben", "Chloe")
WINNER = "Ann"

SECONDS_A_LINE = 3.0
SCRIPT = (
    ("Ann", "Ben, bear or deer?"),
    ("Ben", "Antlers."),
    ("Ann", "Nope, it's grizzly!"),
    ("Ann", "Bonus lager."),
    ("Chloe", "Could somebody grab me a beer?"),
    ("Ben", "Chloe! Beer, or tear?"),
    ("Chloe", "Crybaby."),
    ("Ben", "It's crybaby."),
    ("Chloe", "Bonus headphones."),
    ("Chloe", "It's a deer or a bear."),
    ("Ann", "I think it's antlers."),
    ("Chloe", "It's antlers."),
    ("Ann", "Bonus crybaby."),
    ("Ann", "Ben, ear or beer?"),
    ("Ben", "Lager."),
    ("Ann", "It's headphones!"),
)
"""Who says what. The referee is never shown this: it only hears the recording."""


def unsaved_session(players: Sequence[str] = PLAYERS) -> Session:
    """A new game of Bear Beer Deer Ear Tear with the default phrases."""
    session = Session(Archive(saving=False))
    session.start(new_setup("bear", players, load_table(None)))
    return session
