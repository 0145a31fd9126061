"""TOML as people type it: its limits, curly quotes, and slips of syntax."""

import re
import tomllib
from typing import Any

from companion.language.tables.draft import quoted

# Far above any real table. They keep the parsers, which are slow on long keys, quick.
MOST_LINES = 2000
MOST_CHARACTERS = 50_000
MOST_DOTS = 32

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_DOTS + 1}}}")
_ERROR_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_LONGEST_LIST = 8
# A curly single quote between two letters is an apostrophe, and stays.
_CURLY_SINGLE = re.compile(r"(?<!\w)[‘’‚]|[‘’](?![\w])")
_CURLY_DOUBLE = re.compile("[“”„«»]")
_ODD_SPACE = re.compile(r"[^\S\n\t]")

# A key and its "=", or what people put in place of that: a colon, or only a space.
_STATEMENT_START = re.compile(
    r"""^[ \t]*+["']?(\w[\w-]*+)(?:["']?[ \t]*+[=:]|[ \t]++(?=["\[]))""", re.M
)
_HEADING = re.compile(r"^[ \t]*\[\w+\]?[ \t]*$", re.M)
_LOOSE_VALUE = re.compile(r"""#.*|"([^"\n]*)"(?![^\W_])|([^\s"',\[\]][^",\[\]#\n]*)""")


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
    return next((each for each in versions if _parsed(each) is not None), double_quotes_only)


def syntax_message(text: str, complaint: str, card: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = _ERROR_PLACE.search(complaint)
    noticed = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    reason = _ERROR_PLACE.sub("", complaint).lower()[:80]

    # A list that was left open is noticed only further down, so look back for where it began.
    earlier = range(noticed, max(noticed - _LONGEST_LIST, 0), -1)
    sound = (line for line in earlier if _parsed("\n".join(lines[: line - 1])) is not None)
    began = next(sound, noticed)

    where = f"line {began}" if began == noticed else f"line {began} to line {noticed}"
    cure = f'Each card has one line, like this: {card} = ["my phrase", "another"]'
    return f"Bad syntax on {where} ({reason}): {quoted(lines[began - 1].strip())}. {cure}"


def salvaged(text: str) -> list[tuple[str, Any]]:
    """The keys and values of a file with bad syntax, as far as they can be made out."""
    _, *pieces = _STATEMENT_START.split(_HEADING.sub("", text))
    found = []
    for key, value in zip(pieces[::2], pieces[1::2], strict=True):
        statement = _parsed(f"value = {value}")
        if statement is not None:
            found.append((key, statement["value"]))
        else:
            texts = (whole or loose.strip(" \t'") for whole, loose in _LOOSE_VALUE.findall(value))
            found.append((key, [each for each in texts if each.strip(", ")]))
    return found


def _plain(text: str) -> str:
    return _CURLY_SINGLE.sub("'", _ODD_SPACE.sub(" ", _CURLY_DOUBLE.sub('"', text)))


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError):
        return None
