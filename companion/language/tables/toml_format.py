"""Phrase tables in TOML."""

import re
import tomllib
from typing import Any

from companion.language.tables.draft import (
    LONGEST_ABOUT,
    LONGEST_NAME,
    TableDraft,
    TableFinding,
    card_named,
    illegible,
    one_line,
    quoted,
    tidy,
    unknown_card,
)

FORMAT = 1

_SECTIONS = ("cards", "card", "phrases")
_ERROR_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_LONGEST_LIST = 8
# A curly single quote between two letters is an apostrophe, and stays.
_CURLY_SINGLE = re.compile(r"(?<!\w)[‘’‚]|[‘’](?![\w])")
_CURLY_DOUBLE = re.compile("[“”„«»]")
_ODD_SPACE = re.compile(r"[^\S\n\t]")


def looks_like_toml(text: str, cards: tuple[str, ...]) -> bool:
    any_card = "|".join(map(re.escape, cards))
    return bool(re.search(rf"^[ \t]*(\[cards\]|({any_card})[ \t]*=)", text, re.I | re.M))


def read_toml(text: str, default_name: str, cards: tuple[str, ...]) -> TableDraft:
    text = straightened(text)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        return illegible(default_name, cards, _syntax_message(text, str(error), cards[0]))
    except (RecursionError, ValueError):
        return illegible(
            default_name, cards, "Bad syntax: a list is too deep or a number too long."
        )

    settings = {key.strip().lower(): value for key, value in document.items()}
    version = settings.get("format")
    if isinstance(version, int) and version > FORMAT:
        return illegible(
            default_name, cards, "A newer Companion saved this table. Update Companion."
        )

    phrases, mistakes = _read_cards(_entries(document, cards), cards)
    return TableDraft(
        name=one_line(str(settings.get("name", ""))[:LONGEST_NAME]) or default_name,
        cards=cards,
        phrases=phrases,
        about=one_line(str(settings.get("about", ""))[:LONGEST_ABOUT]),
        confusing=settings.get("confusing") is True,
        reading_errors=tuple(mistakes),
    )


def straightened(text: str) -> str:
    """The text without a word processor's curly quotes and hard spaces, if they break it."""
    plain = _ODD_SPACE.sub(" ", _CURLY_DOUBLE.sub('"', text))
    return next(filter(_is_toml, (text, plain, _CURLY_SINGLE.sub("'", plain))), plain)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (RecursionError, ValueError):
        return False
    return True


def is_card_section(key: str, value: object) -> bool:
    return key.strip().lower() in _SECTIONS and isinstance(value, dict)


def _entries(document: dict[str, Any], cards: tuple[str, ...]) -> list[tuple[str, Any]]:
    """The keys under [cards], and any cards that were written without that heading."""
    entries: list[tuple[str, Any]] = []
    for key, value in document.items():
        if is_card_section(key, value):
            entries.extend(value.items())
        elif card_named(key, cards):
            entries.append((key, value))
    return entries


def _read_cards(
    entries: list[tuple[str, Any]], cards: tuple[str, ...]
) -> tuple[dict[str, tuple[str, ...]], list[TableFinding]]:
    phrases: dict[str, tuple[str, ...]] = {}
    mistakes = []
    unknown = []
    for key, value in entries:
        card = card_named(key, cards)
        if card is None:
            unknown.append(key)
            continue
        values = value if isinstance(value, list) else [value]
        texts = [str(item) for item in values if type(item) in (str, int)]
        if len(texts) < len(values):
            message = f'A phrase for {card} is not text. Write it like this: {card} = ["my phrase"]'
            mistakes.append(TableFinding(message, card))
        phrases[card] = tidy([*phrases.get(card, ()), *texts])

    missing = [card for card in cards if card not in phrases]
    mistakes.extend(unknown_card(key, cards, missing) for key in unknown[: len(cards)])
    return phrases, mistakes


def _syntax_message(text: str, complaint: str, card: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = _ERROR_PLACE.search(complaint)
    noticed = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    reason = _ERROR_PLACE.sub("", complaint).lower()[:80]

    # A list that was left open is noticed only further down, so look back for where it began.
    earlier = range(noticed, max(noticed - _LONGEST_LIST, 0), -1)
    began = next((line for line in earlier if _is_toml("\n".join(lines[: line - 1]))), noticed)

    where = f"line {began}" if began == noticed else f"line {began} to line {noticed}"
    cure = f'Each card has one line, like this: {card} = ["my phrase", "another"]'
    return f"Bad syntax on {where} ({reason}): {quoted(lines[began - 1].strip())}. {cure}"
