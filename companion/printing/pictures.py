"""The art, as self-contained SVG pictures for the page and for print.

Each file in `art/` is a sheet: reusable parts in its `<defs>`, then one nested `<svg>` for each
picture, whose `<title>` is its caption.
"""

from copy import deepcopy
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from companion.games.bear.cards import Card

INK = "#2b1b2e"
CREAM = "#fffaf0"
COLOURS = {
    Card.BEAR: "#8fd672",
    Card.BEER: "#ff8a70",
    Card.DEER: "#c5a8f5",
    Card.EAR: "#6fd6cf",
    Card.TEAR: "#ffdc5e",
}
"""Each kind's background, light enough for dark lettering."""

_SHEETS = Path(__file__).parent / "art"
_VIEW_BOX = "-4 -4 208 208"
"""Pictures are drawn in a square of 200, and the rim may stick out of it."""

_LINE_WIDTH = 4
_RIM_WIDTH = 8
"""How much wider than the lines the cream rim is. It keeps them visible on a dark page."""


def picture_names() -> tuple[str, ...]:
    return tuple(name for name, element in _named_elements().items() if element.tag == "svg")


def caption(name: str) -> str:
    return _named_elements()[name].findtext("title", "")


@cache
def picture(name: str) -> str:
    """A square SVG with no ids or references, so that a page can hold many of them."""
    if name not in picture_names():
        raise KeyError(name)
    source = _named_elements()[name]
    drawing = Element("g", {"stroke": INK, "stroke-width": str(_LINE_WIDTH), "fill": "none"})
    drawing.extend(_with_parts_inlined(child) for child in source if child.tag != "title")

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=_VIEW_BOX)
    pen = ElementTree.SubElement(svg, "g", {"stroke-linecap": "round", "stroke-linejoin": "round"})
    pen.extend([_rim(drawing), drawing])
    return ElementTree.tostring(svg, encoding="unicode")


@cache
def _named_elements() -> dict[str, Element]:
    named = {}
    for sheet in sorted(_SHEETS.glob("*.svg")):
        for element in ElementTree.parse(sheet).iter():
            element.tag = element.tag.rpartition("}")[2]
            if "id" in element.attrib:
                named[element.attrib.pop("id")] = element
    return named


def _with_parts_inlined(element: Element) -> Element:
    attributes = dict(element.attrib)
    if element.tag == "use":
        part = attributes.pop("href").partition("#")[2]
        tag, children = "g", [_named_elements()[part]]
    else:
        tag, children = element.tag, list(element)
    inlined = Element(tag, attributes)
    inlined.extend(_with_parts_inlined(child) for child in children)
    return inlined


def _rim(drawing: Element) -> Element:
    """The drawing's silhouette, a little fatter and all in cream."""
    rim = deepcopy(drawing)
    for element in rim.iter():
        for paint in ("fill", "stroke"):
            if element.get(paint, "none") != "none":
                element.set(paint, CREAM)
        if width := element.get("stroke-width"):
            element.set("stroke-width", f"{float(width) + _RIM_WIDTH:g}")
    return rim
