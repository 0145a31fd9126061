"""Player aids: the five cards with their code phrases, and the turn in four lines."""

import unicodedata
from collections.abc import Sequence

from fpdf.enums import Align

from companion.games.bear.cards import COLOURS, Card
from companion.games.bear.deck import ART
from companion.language.phrase_table import PhraseTable
from companion.printing.document import Box, Document
from companion.printing.paper import Paper

_MOST_PLAYERS = 5

_SIZES = (Box(0, 0, 95, 130), Box(0, 0, 190, 130), Box(0, 0, 190, 260))
"""Four, two or one to a sheet. A table gets the smallest on which its phrases are legible."""

_LEGIBLE_SIZE = 9
_FIRST_PHRASE_SIZE = 22
_OTHER_PHRASES_SIZE = 11

_MARGIN = 5
_HEADING_HEIGHT = 11
_TURN_HEIGHT = 31
_GAP = 1.2

_TURN = (
    ("Attack", "Push a card at someone. Say their name, then mumble two cards, one of them true."),
    ("Guess", "They guess, by code phrase."),
    ("Reveal", "Flip it: “It’s …” and its code phrase. Right? They take it. Wrong? You do."),
    (
        "Bonus",
        "The taker draws one more: “Bonus …” and its code phrase. First to all five kinds wins!",
    ),
)


def aids_pdf(table: PhraseTable, players: Sequence[str] = (), paper: Paper = Paper.A4) -> bytes:
    """One aid for each player or, without names, enough for the largest game."""
    headings = [_tidy(name) for name in players] or ["Code phrases"] * _MOST_PLAYERS
    phrases = {card: [_tidy(phrase) for phrase in table.phrases[card]] for card in Card}
    table_name = _tidy(table.name)

    document = Document("Player aids", paper, ART)
    all_phrases = [phrase for card in Card for phrase in phrases[card]]
    document.add_fonts_for("".join([table_name, *headings, *all_phrases]))
    size = next((size for size in _SIZES if _is_legible(document, phrases, size)), _SIZES[-1])

    unwritten = iter(headings)
    for places in document.sheets(len(headings), size.width, size.height):
        for place in places:
            _draw_heading(document, place, next(unwritten), table_name)
            for card, row in zip(Card, _rows(place), strict=True):
                _draw_row(document, row, card, phrases[card])
            _draw_turn(document, place)
    return document.to_bytes()


def _tidy(text: str) -> str:
    """Join accents to their letters (macOS often keeps them apart), and put it all on one line."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _rows(aid: Box) -> list[Box]:
    inner = aid.inset(_MARGIN)
    step = (inner.height - _HEADING_HEIGHT - _TURN_HEIGHT) / len(Card)
    return [
        inner.part(0, _HEADING_HEIGHT + number * step, inner.width, step - _GAP)
        for number in range(len(Card))
    ]


def _phrase_boxes(row: Box, phrases: list[str]) -> list[tuple[str, Box, float]]:
    """Where the first phrase and the others go, and how large each would like to be."""
    area = row.part(30, 0.6, row.width - 32, row.height - 1.2)
    first, *others = phrases
    if not others:
        return [(first, area, _FIRST_PHRASE_SIZE)]
    top = area.part(0, 0, area.width, 8)
    rest = area.part(0, top.height, area.width, area.height - top.height)
    return [
        (first, top, _FIRST_PHRASE_SIZE),
        ("or " + " · ".join(others), rest, _OTHER_PHRASES_SIZE),
    ]


def _is_legible(document: Document, phrases: dict[Card, list[str]], aid: Box) -> bool:
    row = _rows(aid)[0]
    return all(
        document.fits(text, box, _LEGIBLE_SIZE, bold=size == _FIRST_PHRASE_SIZE)
        for card in Card
        for text, box, size in _phrase_boxes(row, phrases[card])
    )


def _draw_heading(document: Document, aid: Box, heading: str, table_name: str) -> None:
    inner = aid.inset(_MARGIN)
    split = inner.width * 0.68
    document.write(heading, inner.part(0, 0, split, 9.5), 20, bold=True)
    corner = inner.part(split + 1, 1, inner.width - split - 1, 8.5)
    document.write(table_name, corner, 10, align=Align.R)


def _draw_row(document: Document, row: Box, card: Card, phrases: list[str]) -> None:
    document.panel(row, "#f3f0f5")
    document.panel(row.part(0, 0, 28, row.height), COLOURS[card])
    middle = row.height / 2
    document.picture(card, row.part(1, middle - 6.5, 13, 13))
    document.write(card.upper(), row.part(14, middle - 3, 13.5, 6), 12, bold=True, align=Align.C)
    for text, box, size in _phrase_boxes(row, phrases):
        document.write(text, box, size, bold=size == _FIRST_PHRASE_SIZE)


def _draw_turn(document: Document, aid: Box) -> None:
    inner = aid.inset(_MARGIN)
    step = _TURN_HEIGHT / len(_TURN)
    for number, (name, advice) in enumerate(_TURN):
        line = inner.part(0, inner.height - _TURN_HEIGHT + number * step + 0.5, inner.width, step)
        document.write(f"{number + 1} {name}", line.part(0, 0, 17, step), 10, bold=True)
        document.write(advice, line.part(17, 0, line.width - 17, step), 8.5)
