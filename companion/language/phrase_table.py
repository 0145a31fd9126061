"""The code phrases that a table has agreed on."""

from dataclasses import dataclass, field
from typing import Any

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


@dataclass(frozen=True)
class PhraseTable:
    name: str
    phrases: dict[Any, tuple[str, ...]]
    """At least one lower-case phrase for each of `Game.cards`. The referee uses the first."""

    key: str = field(default="", compare=False)
    """Its identity in the library, which outlives its name. Empty for a table from elsewhere."""

    def first(self, card: str) -> str:
        return self.phrases[card][0]
