"""A phrase table as it was written, mistakes and all."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.language.words import words

Phrases = Mapping[str, Sequence[str]]
"""The phrases of every card of a game, in its order. A card may have none yet."""

LONGEST_NAME = 100
LONGEST_ABOUT = 200

_QUOTED_LENGTH = 60
_PADDING = {"the", "a", "an", "card"}
# "baer" is this close to "bear", and "card" is not to "ear".
_CLOSE_SPELLING = 0.66
_MOST_QUOTED = 5
_MOST_FINDINGS = 10
_JOINER = "\N{ZERO WIDTH JOINER}"


@dataclass(frozen=True)
class TableFinding:
    """An error or a warning. The card and phrase say where an editor should show it."""

    message: str
    card: str | None = None
    phrase: str | None = None


class CardEntry(NamedTuple):
    """A card's label as a file has it, with its phrases."""

    label: str
    phrases: Sequence[str]
    row: int | None = None


class Column(NamedTuple):
    """A column of a sheet that may hold phrases."""

    table: str
    heading: str
    phrases: Phrases
    chosen: bool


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
    """False after bad syntax or an unclear layout, when it may lack phrases that its file has."""

    read_only: bool = False
    """Its file is in a later format or cannot be opened, so it must not be saved over."""

    columns: tuple[Column, ...] = ()
    """Those to pick from, if its sheet does not say which of them hold the phrases."""

    @property
    def by_card(self) -> dict[str, tuple[str, ...]]:
        return {card: self.phrases.get(card, ()) for card in self.cards}


def illegible(name: str, cards: tuple[str, ...], message: str) -> TableDraft:
    return TableDraft(name, cards, {}, reading_errors=(TableFinding(message),), legible=False)


def one_line(text: str) -> str:
    """Text with single spaces, and none of the invisible characters that pasting brings along."""
    spaced = " ".join(text.split())
    visible = "".join(letter for n, letter in enumerate(spaced) if _matters(letter, spaced, n))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def _matters(letter: str, text: str, place: int) -> bool:
    if letter == _JOINER:
        # It makes one emoji of several.
        return unicodedata.category(text[place + 1 : place + 2] or " ") == "So"
    return unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


def tidy(phrases: Iterable[str]) -> tuple[str, ...]:
    """Phrases in lower case, each one once."""
    return tuple(dict.fromkeys(one_line(phrase.lower()) for phrase in phrases))


def quoted(text: str) -> str:
    """Someone's text, cut short enough to stand in a message."""
    shown = one_line(text[: _QUOTED_LENGTH + 1])
    return f'"{shown[:_QUOTED_LENGTH]}..."' if len(text) > _QUOTED_LENGTH else f'"{shown}"'


def quoted_list(texts: Sequence[str]) -> str:
    shown = ", ".join(map(quoted, texts[:_MOST_QUOTED]))
    return f"{shown} and {len(texts) - _MOST_QUOTED} more" if texts[_MOST_QUOTED:] else shown


def card_named(label: str, cards: Iterable[str]) -> str | None:
    """The card that a key or a cell stands for: "Bear", "bears:" or "🐻 bear card"."""
    meant = [word for word in words(label[:_QUOTED_LENGTH]) if word not in _PADDING]
    return next((card for card in cards if " ".join(meant) in (card, f"{card}s")), None)


def card_meant(label: str, cards: Sequence[str]) -> str | None:
    """The card that a label stands for, even if it is misspelt."""
    typed = label[:_QUOTED_LENGTH].strip().lower()
    close = difflib.get_close_matches(typed, cards, cutoff=_CLOSE_SPELLING)
    # "baer" is as close to "beer", but swapped letters are the likelier slip.
    close.sort(key=lambda card: sorted(card) != sorted(typed))
    return card_named(label, cards) or next(iter(close), None)


def gather(
    entries: Sequence[CardEntry],
    cards: tuple[str, ...],
    *,
    name: str,
    about: str = "",
    confusing: bool = False,
    errors: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> TableDraft:
    named = {card_named(entry.label, cards) for entry in entries}
    missing = [card for card in cards if card not in named]
    found: dict[str, list[str]] = {}
    unknown: dict[str, str] = {}
    for entry in entries:
        card = card_named(entry.label, cards)
        if card is None:
            # The error stands, but in the editor these phrases are ready to be saved.
            card = card_meant(entry.label, missing) or card_meant(entry.label, cards)
            unknown.setdefault(entry.label, _unknown_card(entry, card, cards))
        if card:
            found.setdefault(card, []).extend(entry.phrases)

    name, about = one_line(name), one_line(about)
    cuts = [
        f"The {field} has over {most} characters, so its end was left out: {quoted(text[most:])}."
        for field, text, most in (("name", name, LONGEST_NAME), ("about", about, LONGEST_ABOUT))
        if text[most:]
    ]
    return TableDraft(
        name=name[:LONGEST_NAME].strip(),
        cards=cards,
        phrases={card: tidy(phrases) for card, phrases in found.items()},
        about=about[:LONGEST_ABOUT].strip(),
        confusing=confusing,
        reading_errors=_first_few([*errors, *unknown.values()]),
        reading_warnings=_first_few([*cuts, *warnings]),
    )


def _first_few(messages: Sequence[str]) -> tuple[TableFinding, ...]:
    if more := len(messages[_MOST_FINDINGS:]):
        messages = [*messages[:_MOST_FINDINGS], f"There are {more} more like these."]
    return tuple(map(TableFinding, messages))


def _unknown_card(entry: CardEntry, meant: str | None, cards: Iterable[str]) -> str:
    place = f" in row {entry.row}" if entry.row else ""
    cure = f"Did you mean {meant}?" if meant else f"The cards are {', '.join(cards)}."
    fate = f"Taken as {meant}'s" if meant else "Left out"
    its_phrases = f" {fate}: {quoted_list(entry.phrases)}." if entry.phrases else ""
    return f"{quoted(entry.label)}{place} is not a card. {cure}{its_phrases}"
