"""The code phrases that a table has agreed on."""

import unicodedata
from dataclasses import dataclass, field

RESERVED_COMMANDS = (
    "yes",
    "no",
    "right",
    "wrong",
    "bonus",
    "foul",
    "undo",
    "pause",
    "resume",
    "score",
    "rematch",
)
"""No code phrase may be one of these. Over any other wording, the table's phrase wins."""

_SELECTORS = "\ufe0e\ufe0f"
_SKIN_TONES = "🏻🏼🏽🏾🏿"


@dataclass(frozen=True)
class PhraseTable:
    name: str
    phrases: dict[str, tuple[str, ...]] = field(hash=False)
    """At least one lower-case phrase for each of `Game.cards`. The referee uses the first."""

    key: str = field(default="", compare=False)
    """Its identity in the library, which outlives its name. Empty for a table from elsewhere."""

    def spoken(self, card: str) -> tuple[str, ...]:
        """A card's phrases as an engine should listen for them."""
        return tuple(dict.fromkeys(map(without_emoji, self.phrases[card])))

    def first(self, card: str) -> str:
        """What the referee calls a card. A voice would read out an emoji's name."""
        return without_emoji(self.phrases[card][0])


def without_emoji(phrase: str) -> str:
    return " ".join("".join(" " if _is_emoji(letter) else letter for letter in phrase).split())


def _is_emoji(letter: str) -> bool:
    """Also true of the skin tones, joiners, selectors and keycaps that emoji are built with."""
    is_symbol = unicodedata.category(letter) in ("So", "Cf", "Me", "Cn")
    return is_symbol or letter in _SELECTORS or letter in _SKIN_TONES
