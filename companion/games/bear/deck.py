"""The print-and-play deck: sheets of faces, each followed by its sheet of backs."""

from dataclasses import replace
from pathlib import Path

from fpdf.enums import Align, RenderStyle

from companion.games.bear.cards import COLOURS, COPIES, Card
from companion.printing.document import Box, Document
from companion.printing.paper import Paper
from companion.printing.pictures import CREAM, art_in

ART = art_in(Path(__file__).parent / "art")

CARD_WIDTH = 63.5
CARD_HEIGHT = 88.9

_BORDER = 3
"""White all round, so that a wobbly cut or a drifting printer does not mark a card."""

_BACK_COLOUR = "#46286b"
"""Dark, so that the face does not show through."""

_ADVICE = "Print at actual size, on both sides, flipped on the long edge."


def deck_pdf(paper: Paper = Paper.A4) -> bytes:
    document = Document("Bear Beer Deer Ear Tear", paper, ART, double_sided=True)
    cards = [(kind, number) for kind in Card for number in range(1, COPIES + 1)]
    undrawn = iter(cards)
    for places in document.sheets(len(cards), CARD_WIDTH, CARD_HEIGHT):
        for place in places:
            kind, number = next(undrawn)
            _draw_face(document, place, kind, f"{kind}-{number}")
        _write_advice(document, places[0])

        document.pdf.add_page()
        for place in places:
            # Turning the sheet over swaps left and right.
            _draw_back(document, replace(place, x=document.pdf.w - place.right))
    return document.to_bytes()


def _draw_face(document: Document, card: Box, kind: Card, picture: str) -> None:
    document.panel(card.inset(_BORDER), COLOURS[kind])
    with document.pdf.local_context(fill_color="#ffffff", fill_opacity=0.3):
        document.pdf.star(*card.centre, r_in=22, r_out=28, corners=16, style="F")
    document.write(kind.upper(), card.part(18, 4, 41, 14), 34, bold=True, align=Align.C)
    document.picture(picture, card.part(4.25, 17.5, 55, 55))
    document.write(ART.caption(picture), card.part(5, 73, 40.5, 11), 12.5, bold=True, align=Align.C)
    _draw_index(document, card, kind)
    with document.pdf.rotation(180, *card.centre):
        _draw_index(document, card, kind)


def _draw_index(document: Document, card: Box, kind: Card) -> None:
    """All that shows of a card in a fanned hand."""
    document.panel(card.part(0.2, 0.2, 15.3, 18.3), "#ffffff")
    document.picture(kind, card.part(3, 2.7, 11, 11))
    document.write(kind.upper(), card.part(2, 13.4, 13, 4.5), 10.5, bold=True, align=Align.C)


def _draw_back(document: Document, card: Box) -> None:
    document.panel(card.inset(_BORDER), _BACK_COLOUR)
    frame = card.inset(_BORDER + 1.6)
    document.pdf.set_draw_color(CREAM)
    document.pdf.set_line_width(0.5)
    document.pdf.rect(frame.x, frame.y, frame.width, frame.height, RenderStyle.D, True, 2)
    document.picture("back", card.part(6.25, 18.5, 51, 51))
    for words, top in (("BEAR BEER", 8), ("DEER EAR TEAR", 72)):
        line = card.part(6, top, CARD_WIDTH - 12, 9)
        document.write(words, line, 17, bold=True, align=Align.C, colour=CREAM)


def _write_advice(document: Document, first_card: Box) -> None:
    """In the left margin, since Letter has no room above or below."""
    with document.pdf.rotation(90, first_card.x, first_card.bottom):
        line = Box(first_card.x, first_card.bottom - 4.5, CARD_HEIGHT, 4)
        document.write(_ADVICE, line, 8, align=Align.C)
