"""Player aids: the five cards with their code phrases, the turn, and how to talk."""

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
_STEP_HEIGHT = 4.9
_TALK_HEIGHT = 11
_PACK_HEIGHT = 8
_GAP = 1.2

_TURN = (
    ("Attack", "Name a player, push a card, mumble it and a decoy."),
    ("Guess", "They guess which one it is."),
    ("Reveal", "Right? They take it. Wrong? You do."),
    ("Bonus", "The taker draws one more. All five kinds win!"),
)
_TALK = (
    "Talk as you like, and name cards by their code phrases.\n"
    "Is the board wrong? Say “Referee, …” and what is true."
)
_PACK = (
    "Play with five number cards of each suit, and any five picture cards. "
    "A picture card is just a picture, whatever its suit."
)
_FOOT_HEIGHT = len(_TURN) * _STEP_HEIGHT + _TALK_HEIGHT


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
            for card, row in zip(Card, _rows(place, phrases), strict=True):
                _draw_row(document, row, card, phrases[card])
                if _is_for_a_pack(phrases):
                    _draw_suit(document, row, phrases[card][0])
            if _is_for_a_pack(phrases):
                _draw_pack_advice(document, place)
            _draw_turn(document, place)
    return document.to_bytes()


def _tidy(text: str) -> str:
    """Join accents to their letters (macOS often keeps them apart), and put it all on one line."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_for_a_pack(phrases: dict[Card, list[str]]) -> bool:
    """Whether the cards are those of an ordinary pack, called by their suits."""
    return all(_suit_picture(given[0]) in ART.names for given in phrases.values())


def _suit_picture(phrase: str) -> str:
    return f"pack-{phrase.removesuffix('s')}"


def _rows(aid: Box, phrases: dict[Card, list[str]]) -> list[Box]:
    inner = aid.inset(_MARGIN)
    top = _HEADING_HEIGHT + (_PACK_HEIGHT if _is_for_a_pack(phrases) else 0)
    step = (inner.height - top - _FOOT_HEIGHT) / len(Card)
    return [
        inner.part(0, top + number * step, inner.width, step - _GAP) for number in range(len(Card))
    ]


def _phrase_boxes(row: Box, phrases: list[str]) -> list[tuple[str, Box, float]]:
    """Where the first phrase and the others go, and how large each would like to be."""
    area = row.part(30, 0.6, row.width - 32, row.height - 1.2)
    first, *others = phrases
    if not others:
        return [(first, area, _FIRST_PHRASE_SIZE)]
    top = area.part(0, 0, area.width, min(8, area.height * 0.6))
    rest = area.part(0, top.height, area.width, area.height - top.height)
    return [
        (first, top, _FIRST_PHRASE_SIZE),
        ("or " + " · ".join(others), rest, _OTHER_PHRASES_SIZE),
    ]


def _is_legible(document: Document, phrases: dict[Card, list[str]], aid: Box) -> bool:
    row = _rows(aid, phrases)[0]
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
    side = min(13, row.height - 1)
    document.picture(card, row.part(7.5 - side / 2, middle - side / 2, side, side))
    document.write(card.upper(), row.part(14, middle - 3, 13.5, 6), 12, bold=True, align=Align.C)
    for text, box, size in _phrase_boxes(row, phrases):
        document.write(text, box, size, bold=size == _FIRST_PHRASE_SIZE)


def _draw_suit(document: Document, row: Box, phrase: str) -> None:
    document.picture(_suit_picture(phrase), row.part(row.width - 10, 0.8, 8, 8))


def _draw_pack_advice(document: Document, aid: Box) -> None:
    inner = aid.inset(_MARGIN)
    document.write(_PACK, inner.part(0, _HEADING_HEIGHT - 1.2, inner.width, _PACK_HEIGHT), 9)


def _draw_turn(document: Document, aid: Box) -> None:
    inner = aid.inset(_MARGIN)
    foot = inner.part(0, inner.height - _FOOT_HEIGHT, inner.width, _FOOT_HEIGHT)
    for number, (name, advice) in enumerate(_TURN):
        line = foot.part(0, number * _STEP_HEIGHT, foot.width, _STEP_HEIGHT)
        document.write(f"{number + 1} {name}", line.part(0, 0, 17, line.height), 10, bold=True)
        document.write(advice, line.part(17, 0, line.width - 17, line.height), 9)
    talk = foot.part(0, foot.height - _TALK_HEIGHT + 1, foot.width, _TALK_HEIGHT - 1)
    document.panel(talk, "#fff1c2")
    document.write(_TALK, talk.inset(1), 9, align=Align.C)
