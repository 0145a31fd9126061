"""A phrase table as it was written, mistakes and all."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.language.words import words

Phrases = Mapping[str, Sequence[str]]
"""The phrases of every card of a game, in its order. A card may have none yet."""

LONGEST_NAME = 40
LONGEST_ABOUT = 200

_QUOTED_LENGTH = 60
_PADDING = {"the", "a", "an", "card"}


@dataclass(frozen=True)
class TableFinding:
    """An error or a warning. The card and phrase say where an editor should show it."""

    message: str
    card: str | None = None
    phrase: str | None = None


@dataclass(frozen=True)
class TableDraft:
    name: str
    cards: tuple[str, ...]
    phrases: dict[str, tuple[str, ...]]
    """Tidied phrases, for those cards that the table mentions."""

    about: str = ""
    confusing: bool = False
    """The table is meant to be misheard, so its warnings are no accident."""

    reading_errors: tuple[TableFinding, ...] = ()
    reading_warnings: tuple[TableFinding, ...] = ()
    legible: bool = True
    """False after bad syntax, when nothing is known about the cards."""

    @property
    def by_card(self) -> dict[str, tuple[str, ...]]:
        return {card: self.phrases.get(card, ()) for card in self.cards}


def illegible(name: str, cards: tuple[str, ...], message: str) -> TableDraft:
    return TableDraft(name, cards, {}, reading_errors=(TableFinding(message),), legible=False)


def one_line(text: str) -> str:
    """Text with single spaces, and none of the invisible characters that pasting brings along."""
    spaced = " ".join(text.split())
    visible = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def tidy(phrases: Iterable[str]) -> tuple[str, ...]:
    """Phrases in lower case, each one once."""
    return tuple(dict.fromkeys(one_line(phrase.lower()) for phrase in phrases))


def quoted(text: str) -> str:
    """Someone's text, cut short enough to stand in a message."""
    shown = one_line(text[: _QUOTED_LENGTH + 1])
    return f'"{shown[:_QUOTED_LENGTH]}..."' if len(text) > _QUOTED_LENGTH else f'"{shown}"'


def card_named(label: str, cards: Iterable[str]) -> str | None:
    """The card that a key or a cell stands for: "Bear", "bears:" or "🐻 bear card"."""
    meant = [word for word in words(label[:_QUOTED_LENGTH]) if word not in _PADDING]
    return next((card for card in cards if " ".join(meant) in (card, f"{card}s")), None)


def unknown_card(
    label: str, cards: Iterable[str], missing: Iterable[str], line: int | None = None
) -> TableFinding:
    place = f" on line {line}" if line else ""
    typed = label[:_QUOTED_LENGTH].strip().lower()
    meant = difflib.get_close_matches(typed, list(missing), n=1)
    cure = f"Did you mean {meant[0]}?" if meant else f"The cards are {', '.join(cards)}."
    return TableFinding(f"{quoted(label)}{place} is not a card. {cure}")
