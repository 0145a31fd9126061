"""The code phrases that a table has agreed on."""

from dataclasses import dataclass

from companion.games.bear.cards import Card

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
    phrases: dict[Card, tuple[str, ...]]
    """At least one lower-case phrase for every card. The referee itself uses the first."""

    def first(self, card: Card) -> str:
        return self.phrases[card][0]
