"""Writing a phrase table as TOML, over its old text so that comments and layout stay."""

from collections.abc import MutableMapping, Sequence
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from companion.errors import CompanionError
from companion.language.tables.draft import TableDraft, card_meant, card_named, tidy
from companion.language.tables.toml_format import FORMAT, is_card_section, straightened

_BLANK = f'format = {FORMAT}\nname = ""\n\n[cards]\n'

Section = MutableMapping[str, Any]


def write_toml(draft: TableDraft, old_text: str | None = None) -> str:
    """The old text, if there is one, must be legible."""
    try:
        document = tomlkit.parse(straightened(old_text or _BLANK))
    except (TOMLKitError, RecursionError) as error:
        raise CompanionError(f"Not saved. The table's file is too intricate: {error}") from error
    _set(document, "name", draft.name)
    _set(document, "about", draft.about)
    _set(document, "confusing", draft.confusing)
    _write_cards(document, draft)
    return tomlkit.dumps(document)


def _set(document: Section, setting: str, value: str | bool) -> None:
    key = next((key for key in document if key.strip().lower() == setting), setting)
    if not value:
        document.pop(key, None)
    elif document.get(key) != value:
        document[key] = value


def _write_cards(document: Section, draft: TableDraft) -> None:
    sections = [value for key, value in document.items() if is_card_section(key, value)]
    unwritten = {card: draft.phrases[card] for card in draft.cards if card in draft.phrases}
    for section in (document, *sections):
        for key in list(section):
            card = card_named(key, draft.cards)
            if card in unwritten:
                _write_phrases(section, key, unwritten.pop(card))
            elif card or section is not document or (not sections and card_meant(key, draft.cards)):
                del section[key]

    if unwritten and not sections:
        document["cards"] = tomlkit.table()
        sections = [document["cards"]]
    for card, phrases in unwritten.items():
        sections[0][str(card)] = list(phrases)


def _write_phrases(section: Section, key: str, phrases: Sequence[str]) -> None:
    old = section[key]
    if not isinstance(old, Array):
        if not isinstance(old, str) or tidy([old]) != tuple(phrases):
            section[key] = list(phrases)
        return

    # Changing a list item by item keeps the comments inside it.
    for index in reversed(range(len(old))):
        if len(old) > len(phrases) and tidy([str(old[index])])[0] not in phrases:
            del old[index]
    del old[len(phrases) :]
    for index, phrase in enumerate(phrases):
        if index == len(old):
            old.append(phrase)
        elif not isinstance(old[index], str) or tidy([old[index]]) != (phrase,):
            old[index] = phrase
