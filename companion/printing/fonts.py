"""Our two fonts, and finding others on this computer for the scripts that they lack."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro
from fontTools.ttLib import TTFont

from companion.errors import CompanionError

DISPLAY_FONT = Path(font_fredoka_one.font_directory) / "FredokaOne-Regular.ttf"
"""Round and bold, with Western European letters only."""

TEXT_FONT = Path(font_source_sans_pro.font_directory) / "SourceSansPro-Semibold.ttf"
"""Latin with all its accents, Greek and Cyrillic."""

_FONT_SUFFIXES = {".otf", ".ttc", ".ttf"}
_DRAWABLE_TABLES = ("glyf", "CFF ", "CBDT")


def suits_display_font(text: str) -> bool:
    return set(text) <= _letters_in_our_font(DISPLAY_FONT)


def system_fonts_for(text: str) -> list[Path]:
    """The few installed fonts that, with TEXT_FONT, can print all of the text."""
    missing = set(filter(_is_visible, text)) - _letters_in_our_font(TEXT_FONT)
    if not missing:
        return []
    offers: dict[Path, set[str]] = {}
    for font in _installed_fonts():
        offers[font] = missing & _letters_in(font)
        if offers[font] == missing:
            return [font]

    chosen = []
    for font in sorted(offers, key=lambda font: len(offers[font]), reverse=True):
        if offers[font] & missing:
            chosen.append(font)
            missing -= offers[font]
    if missing:
        letter = min(missing)
        raise CompanionError(
            f"No font on this computer can print {letter!r} (U+{ord(letter):04X}). "
            "Install one that has it, such as Noto Sans for that script, or use other letters."
        )
    return chosen


def font_folders() -> list[Path]:
    """Where Windows, macOS and Linux keep fonts. Those of the other systems do not exist."""
    home = Path.home()
    return [
        Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
        home / "AppData/Local/Microsoft/Windows/Fonts",
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
        home / "Library/Fonts",
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
        home / ".fonts",
    ]


def _installed_fonts() -> Iterator[Path]:
    for folder in font_folders():
        for path in sorted(folder.rglob("*")):
            # The LastResort font of macOS claims every letter, and draws a box for each.
            if path.suffix.lower() in _FONT_SUFFIXES and "lastresort" not in path.name.lower():
                yield path


def _letters_in(font: Path) -> frozenset[str]:
    try:
        with TTFont(font, fontNumber=0, lazy=True) as tables:
            drawable = any(tag in tables for tag in _DRAWABLE_TABLES)
            if not drawable or tables["post"].italicAngle:
                return frozenset()
            return frozenset(map(chr, tables.getBestCmap() or ()))
    except Exception:  # A damaged font fails in any number of ways, and the next one may do.
        return frozenset()


_letters_in_our_font = cache(_letters_in)


def _is_visible(letter: str) -> bool:
    """Joiners and variation selectors only steer their neighbours, so no font needs them."""
    is_selector = unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    return not is_selector and unicodedata.category(letter) != "Cf"
