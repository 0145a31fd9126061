"""Phrase tables in TOML, as people type it."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.language.tables.draft import (
    CardEntry,
    TableDraft,
    TableFinding,
    card_meant,
    card_named,
    gather,
    illegible,
    quoted,
    quoted_list,
)

FORMAT = 1

_SECTIONS = ("cards", "card", "phrases")
_SETTINGS = ("format", "name", "about", "confusing")
_STATEMENT_START = re.compile(r"^(?=[ \t]*+\w++[ \t]*+[=:])", re.M)

# Far above any real table. They keep the parsers, which are slow on long keys, quick.
MOST_LINES = 2000
MOST_CHARACTERS = 50_000
MOST_DOTS = 32

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_DOTS + 1}}}")
# A curly single quote between two letters is an apostrophe, and stays.
_CURLY_SINGLE = re.compile(r"(?<!\w)[‘’‚]|[‘’](?![\w])")
_CURLY_DOUBLE = re.compile("[“”„«»]")
_ODD_SPACE = re.compile(r"[^\S\n\t]")


Pairs = list[tuple[str, Any]]


def over_the_limits(text: str) -> str | None:
    """Why the text is too much to parse, if it is."""
    lines = text.rstrip().split("\n")
    if len(lines) > MOST_LINES:
        return f"This file has {len(lines):,} lines. A TOML table may have {MOST_LINES:,}."
    length = 0
    for number, line in enumerate(lines, 1):
        # Three quotes could end a string that only looks like a comment.
        if line.lstrip().startswith("#") and '"""' not in line and "'''" not in line:
            continue
        start = line[:MOST_CHARACTERS]
        if _LONG_KEY.search(start) or _LONG_KEY.search(_plain(start)):
            return f"Line {number} has a key with over {MOST_DOTS} dots. A card's key needs none."
        length += len(line)
        if length > MOST_CHARACTERS:
            return (
                f"By line {number} this file has over {MOST_CHARACTERS:,} characters, comments "
                "aside. A phrase table needs only a line for each card."
            )
    return None


def straightened(text: str) -> str:
    """The text without a word processor's curly quotes and hard spaces, if they break it."""
    double_quotes_only = _ODD_SPACE.sub(" ", _CURLY_DOUBLE.sub('"', text))
    versions = dict.fromkeys((text, double_quotes_only, _plain(text)))
    return next((each for each in versions if parsed(each) is not None), double_quotes_only)


def parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError):
        return None


def _plain(text: str) -> str:
    return _CURLY_SINGLE.sub("'", _ODD_SPACE.sub(" ", _CURLY_DOUBLE.sub('"', text)))


def looks_like_toml(text: str, cards: tuple[str, ...]) -> bool:
    any_card = "|".join(map(re.escape, cards))
    return bool(re.search(rf"^[ \t]*(\[cards\]|({any_card})[ \t]*=)", text, re.I | re.M))


def read_toml(text: str, default_name: str, cards: tuple[str, ...]) -> TableDraft:
    if excess := over_the_limits(text):
        return illegible(default_name, cards, excess)
    text = straightened(text)
    try:
        return _read_pairs(list(tomllib.loads(text).items()), default_name, cards)
    except tomllib.TOMLDecodeError as error:
        # tomllib gives no line for a quote or a list that is still open at the end.
        last_line = f"line {len(text.rstrip().splitlines())}"
        slip = str(error).replace("end of document", last_line)[-150:]
    except (RecursionError, ValueError):
        slip = "A list is too deep or a number too long"

    # The statements that are sound are for the editor, where the table can be mended.
    statements = {part: parsed(part) for part in _STATEMENT_START.split(text)}
    sound = [pair for each in statements.values() if each for pair in each.items()]
    draft = _read_pairs(sound, default_name, cards)
    if broken := [part.strip() for part, each in statements.items() if each is None]:
        slip += f". Left out: {quoted_list(broken)}"
    cure = f'Each card has one line, like this: {cards[0]} = ["my phrase", "another"]'
    errors = (TableFinding(f"Bad syntax: {slip}. {cure}"),)
    return draft if draft.read_only else replace(draft, reading_errors=errors, legible=False)


def is_card_section(key: str, value: object) -> bool:
    return key.strip().lower() in _SECTIONS and isinstance(value, dict)


def _read_pairs(pairs: Pairs, default_name: str, cards: tuple[str, ...]) -> TableDraft:
    settings = {key.strip().lower(): value for key, value in pairs}
    version = settings.get("format")
    if isinstance(version, int) and version > FORMAT:
        message = "A newer Companion saved this table. Update Companion."
        return replace(illegible(default_name, cards, message), read_only=True)

    listed = _card_pairs(pairs, cards)
    not_text = [
        f'A phrase for {card} is not text. Write it like this: {card} = ["my phrase"]'
        for key, value in listed
        if (card := card_named(key, cards)) and len(_texts(value)) < len(_items(value))
    ]
    return gather(
        [CardEntry(key, _texts(value)) for key, value in listed],
        cards,
        name=", ".join(_texts(settings.get("name"))).strip() or default_name,
        about=", ".join(_texts(settings.get("about"))),
        confusing=settings.get("confusing") is True,
        errors=not_text,
        warnings=list(_strays(pairs, listed, cards)),
    )


def _card_pairs(pairs: Pairs, cards: tuple[str, ...]) -> Pairs:
    """The keys under [cards], and any cards that were written without that heading."""
    has_heading = any(is_card_section(key, value) for key, value in pairs)
    is_card = card_named if has_heading else card_meant
    listed: Pairs = []
    for key, value in pairs:
        if is_card_section(key, value):
            listed.extend(value.items())
        elif is_card(key, cards):
            listed.append((key, value))
    return listed


def _strays(pairs: Pairs, listed: Pairs, cards: tuple[str, ...]) -> Iterator[str]:
    """Keys outside [cards] that may have been meant as phrases."""
    taken = {key for key, _ in listed}
    for key, value in pairs:
        if key in taken or is_card_section(key, value) or key.lower() in _SETTINGS:
            continue
        holds_cards = isinstance(value, dict) and any(card_named(each, cards) for each in value)
        if holds_cards or card_meant(key, cards):
            yield f"{quoted(key)} was left out. Phrases belong under [cards]."


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _texts(value: object) -> list[str]:
    return [str(item) for item in _items(value) if type(item) in (str, int)]
