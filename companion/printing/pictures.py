"""A game's art, as self-contained SVG pictures for the page and for print.

Each file in a game's `art/` is a sheet: reusable parts in its `<defs>`, then one nested `<svg>`
for each picture, whose `<title>` is its caption. Any game may use the parts in `parts.svg`.
"""

from copy import deepcopy
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

INK = "#2b1b2e"
CREAM = "#fffaf0"

_SHARED_PARTS = Path(__file__).parent / "parts.svg"
_VIEW_BOX = "-4 -4 208 208"
"""Pictures are drawn in a square of 200, and the rim may stick out of it."""

_LINE_WIDTH = 4
_RIM_WIDTH = 8
"""How much wider than the lines the cream rim is. It keeps them visible on a dark page."""


class Art:
    def __init__(self, folder: Path) -> None:
        self._elements: dict[str, Element] = {}
        for sheet in (_SHARED_PARTS, *sorted(folder.glob("*.svg"))):
            for element in ElementTree.parse(sheet).iter():
                element.tag = element.tag.rpartition("}")[2]
                if "id" in element.attrib:
                    self._elements[element.attrib.pop("id")] = element
        self.names = tuple(name for name, each in self._elements.items() if each.tag == "svg")
        self.picture = cache(self._picture)

    def caption(self, name: str) -> str:
        return self._elements[name].findtext("title", "")

    def _picture(self, name: str) -> str:
        """A square SVG with no ids or references, so that a page can hold many of them."""
        if name not in self.names:
            raise KeyError(name)
        shapes = (child for child in self._elements[name] if child.tag != "title")
        drawing = Element("g", {"stroke": INK, "stroke-width": str(_LINE_WIDTH), "fill": "none"})
        drawing.extend(self._with_parts_inlined(shape) for shape in shapes)

        svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=_VIEW_BOX)
        round_pen = {"stroke-linecap": "round", "stroke-linejoin": "round"}
        ElementTree.SubElement(svg, "g", round_pen).extend([_rim(drawing), drawing])
        return ElementTree.tostring(svg, encoding="unicode")

    def _with_parts_inlined(self, element: Element) -> Element:
        attributes = dict(element.attrib)
        if element.tag == "use":
            part = attributes.pop("href").partition("#")[2]
            tag, children = "g", [self._elements[part]]
        else:
            tag, children = element.tag, list(element)
        inlined = Element(tag, attributes)
        inlined.extend(self._with_parts_inlined(child) for child in children)
        return inlined


@cache
def art_in(folder: Path) -> Art:
    return Art(folder)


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
