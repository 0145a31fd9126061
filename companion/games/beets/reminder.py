"""A Bad Beets reminder card: what each move does, and how to talk to the referee."""

from pathlib import Path
from typing import NamedTuple

from fpdf.enums import Align

from companion.printing.document import Box, Document
from companion.printing.paper import Paper
from companion.printing.pictures import art_in

_MOST_PLAYERS = 5
_WIDTH = 95
_HEIGHT = 130
_MARGIN = 5
_ROW_HEIGHT = 11
_ROW_STEP = 11.7
_SECTION_HEIGHT = 5.2
_TALK_HEIGHT = 10


class _Move(NamedTuple):
    picture: str
    name: str
    effect: str


_ACTIONS = (
    _Move("beet", "Eat a beet", "Lose 1 beet. Nobody can call this a bluff."),
    _Move("feed-the-dog", "Feed the dog", "Lose 3 beets."),
    _Move("share", "Share", "Pick a player, and give them 2 of your beets."),
    _Move("tattletale", "Tattletale", "Guess a player’s card. Right? Give them 4."),
)
_REACTIONS = (
    _Move("copycat", "Copycat", "Someone feeds the dog? Lose 2 beets first."),
    _Move("nuh-uh", "Nuh-uh", "Tattled on? Take none, and give the tattler 4."),
)
_SECTIONS = (
    ("Keep one card, pass one left, then claim an action, true or not:", _ACTIONS, "#fbdceb"),
    ("Out of turn, and only by showing the real card:", _REACTIONS, "#dcf3d2"),
)
_CALLING = (
    "Smell a lie? Call the bluff to see the card. A bluff: the action is off, and the caller "
    "loses 1 beet. The truth: it goes ahead, and the caller gains 1. "
    "Every card that is shown is discarded and replaced."
)
_TALK = (
    "Talk as you like. Out of turn, say who you are.\n"
    "Is the board wrong? Say “Referee, …” and what is true."
)


def reminder_pdf(paper: Paper = Paper.A4) -> bytes:
    """Enough reminders for the largest game."""
    document = Document("Bad Beets reminder", paper, art_in(Path(__file__).parent / "art"))
    for places in document.sheets(_MOST_PLAYERS, _WIDTH, _HEIGHT):
        for place in places:
            _draw_reminder(document, place.inset(_MARGIN))
    return document.to_bytes()


def _draw_reminder(document: Document, card: Box) -> None:
    document.write("Bad Beets", card.part(0, 0, 45, 10), 22, bold=True, colour="#a81c5c")
    goal = "Start with 8 beets. First to have none wins."
    document.write(goal, card.part(55, 1, card.width - 55, 9), 9, align=Align.R)

    top = 11.0
    for heading, moves, colour in _SECTIONS:
        document.write(heading, card.part(0, top, card.width, _SECTION_HEIGHT), 9.5)
        top += _SECTION_HEIGHT
        for move in moves:
            _draw_move(document, card.part(0, top, card.width, _ROW_HEIGHT), move, colour)
            top += _ROW_STEP
    talk = card.part(0, card.height - _TALK_HEIGHT, card.width, _TALK_HEIGHT)
    document.write(_CALLING, card.part(0, top, card.width, card.height - top - talk.height - 1), 9)
    document.panel(talk, "#fff1c2")
    document.write(_TALK, talk.inset(1), 9, align=Align.C)


def _draw_move(document: Document, row: Box, move: _Move, colour: str) -> None:
    document.panel(row, colour)
    document.picture(move.picture, row.part(2, 0.5, 10, 10))
    document.write(move.name, row.part(15, 0.4, row.width - 16, 5.8), 13, bold=True)
    document.write(move.effect, row.part(15, 5.8, row.width - 16, 4.6), 9.5)
