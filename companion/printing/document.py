"""What all our PDFs share: sheets of pieces to cut out, pictures, and text that fits its box.

Lengths are in millimetres and type sizes in points.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Align, Duplex, MethodReturnValue, RenderStyle

from companion.printing import fonts
from companion.printing.paper import Paper
from companion.printing.pictures import INK, Art

_PRINTABLE_WIDTH = 191
_PRINTABLE_HEIGHT = 267
"""What fits on both A4 and Letter, with a margin that home printers can manage."""

_MARK_LENGTH = 6
_CROSS_ARM = 1
_LINE_SPACING = 1.15
_SHRINK = 0.92
_LONGEST_WHOLE_WORD = 24
"""Type shrinks to keep a word of up to this many letters on one line. Longer ones are split."""


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def part(self, x: float, y: float, width: float, height: float) -> "Box":
        """A box measured from this one's top left corner."""
        return Box(self.x + x, self.y + y, width, height)

    def inset(self, margin: float) -> "Box":
        return self.part(margin, margin, self.width - 2 * margin, self.height - 2 * margin)


class Document:
    def __init__(self, title: str, paper: Paper, art: Art, *, double_sided: bool = False) -> None:
        self._art = art
        self.pdf = FPDF(format=paper.value)
        self.pdf.set_title(title)
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages("")  # Or "{nb}" in a name would print as the page count.
        self.pdf.c_margin = 0
        self.pdf.viewer_preferences = ViewerPreferences(
            duplex=Duplex.DUPLEX_FLIP_LONG_EDGE if double_sided else Duplex.SIMPLEX,
            print_scaling="None",
        )
        self.pdf.add_font("display", fname=fonts.DISPLAY_FONT)
        self.pdf.add_font("text", fname=fonts.TEXT_FONT)
        self.pdf.add_page()  # Text cannot be measured without one.

    def add_fonts_for(self, text: str) -> None:
        """Call this once, with all that players wrote, before printing any of it."""
        families = []
        for number, path in enumerate(fonts.system_fonts_for(text)):
            families.append(f"system{number}")
            self.pdf.add_font(families[-1], fname=path)
        self.pdf.set_fallback_fonts(families)

    def sheets(self, count: int, width: float, height: float) -> Iterator[list[Box]]:
        """Start as many pages as the pieces need, and yield the marked places on each."""
        columns, rows = int(_PRINTABLE_WIDTH // width), int(_PRINTABLE_HEIGHT // height)
        left, top = (self.pdf.w - columns * width) / 2, (self.pdf.h - rows * height) / 2
        places = [
            Box(left + column * width, top + row * height, width, height)
            for row, column in product(range(rows), range(columns))
        ]
        for done in range(0, count, len(places)):
            if done:
                self.pdf.add_page()
            used = places[: count - done]
            self._mark_cuts(used)
            yield used

    def panel(self, box: Box, colour: str, radius: float = 3) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.rect(box.x, box.y, box.width, box.height, RenderStyle.F, True, radius)

    def picture(self, name: str, box: Box) -> None:
        self.pdf.image(self._art.picture(name).encode(), box.x, box.y, box.width, box.height)

    def write(
        self,
        text: str,
        box: Box,
        size: float,
        *,
        bold: bool = False,
        align: Align = Align.L,
        colour: str = INK,
    ) -> None:
        """Write at this size, or as much smaller as it takes, midway down the box."""
        while not self.fits(text, box, size, bold=bold):
            size *= _SHRINK
        self.pdf.set_text_color(colour)
        self.pdf.set_xy(box.x, box.y + (box.height - self._height(text, box, size)) / 2)
        self.pdf.multi_cell(box.width, self._line_height(size), text, align=align)

    def fits(self, text: str, box: Box, size: float, *, bold: bool = False) -> bool:
        is_western = fonts.suits_display_font(text)
        self.pdf.set_font("display" if bold and is_western else "text")
        # Shaping joins Arabic and turns Hebrew round, but is too slow to use on everything.
        self.pdf.set_text_shaping(not is_western)
        if self._height(text, box, size) > box.height:
            return False
        words = {word for word in text.split() if len(word) <= _LONGEST_WHOLE_WORD}
        return all(self.pdf.get_string_width(word) <= box.width for word in words)

    def to_bytes(self) -> bytes:
        return bytes(self.pdf.output())

    def _height(self, text: str, box: Box, size: float) -> float:
        self.pdf.set_font_size(size)
        height = self.pdf.multi_cell(
            box.width, self._line_height(size), text, dry_run=True, output=MethodReturnValue.HEIGHT
        )
        assert isinstance(height, float)
        return height

    def _line_height(self, size: float) -> float:
        return size / self.pdf.k * _LINE_SPACING

    def _mark_cuts(self, places: list[Box]) -> None:
        """Ticks in the margins, and small crosses that are still there once those are cut off."""
        self.pdf.set_draw_color(INK)
        self.pdf.set_line_width(0.15)
        corners = {
            (round(x, 3), round(y, 3))
            for place in places
            for x, y in product((place.x, place.right), (place.y, place.bottom))
        }
        across, down = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        for x in across:
            self.pdf.line(x, down[0] - _MARK_LENGTH, x, down[0])
            self.pdf.line(x, down[-1], x, down[-1] + _MARK_LENGTH)
        for y in down:
            self.pdf.line(across[0] - _MARK_LENGTH, y, across[0], y)
            self.pdf.line(across[-1], y, across[-1] + _MARK_LENGTH, y)
        for x, y in sorted(corners):
            self.pdf.line(x - _CROSS_ARM, y, x + _CROSS_ARM, y)
            self.pdf.line(x, y - _CROSS_ARM, x, y + _CROSS_ARM)
