"""Reading PDFs back with PDFium, in millimetres from the top left of a page."""

from itertools import pairwise

import numpy as np
import pypdfium2

POINTS_PER_MM = 72 / 25.4
PAGE_SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


def pages_of(pdf):
    return list(pypdfium2.PdfDocument(pdf))


def size_of(page):
    return tuple(points / POINTS_PER_MM for points in page.get_size())


def text_in(page, x=0, y=0, width=300, height=300):
    """The text within a box, with single spaces for its line breaks."""
    top = size_of(page)[1] - y
    bounds = [mm * POINTS_PER_MM for mm in (x, top - height, x + width, top)]
    return " ".join(page.get_textpage().get_text_bounded(*bounds).split())


def grey_pixels(page, per_mm):
    bitmap = page.render(scale=per_mm / POINTS_PER_MM)
    return np.asarray(bitmap.to_pil().convert("L"), dtype=float)


def cut_pieces(page):
    """The (x, y, width, height) of each piece left by cutting from mark to mark."""
    page_height = size_of(page)[1]
    across, down = set(), set()
    for path in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = (points / POINTS_PER_MM for points in path.get_bounds())
        if right - left < 0.4 and top - bottom > 5:
            across.add(round((left + right) / 2, 2))
        if top - bottom < 0.4 and right - left > 5:
            down.add(round(page_height - (top + bottom) / 2, 2))
    return [
        (left, top, right - left, bottom - top)
        for top, bottom in pairwise(sorted(down))
        for left, right in pairwise(sorted(across))
    ]


def piece_texts(pdf):
    """The text of every cut-out piece that has some."""
    texts = [text_in(page, *piece) for page in pages_of(pdf) for piece in cut_pieces(page)]
    return [text for text in texts if text]
