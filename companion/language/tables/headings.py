"""What a spreadsheet's headings say about the cells under them."""

import re
import unicodedata
from enum import Enum, auto

from companion.language.words import words

CARD_HEADING = re.compile(r"\b(card|kind|type)s?\b", re.I)
LIST_HEADING = re.compile(r"(phrase|word)s\b", re.I)

_PHRASE_WORD = re.compile(
    r".*(phrase|word|code).*|(say|alt|also|other|extra|spare|backup|option|synonym|alias"
    r"|nickname|main|first|second|third|column|\d).*|or"
)
_NOTE_WORD = re.compile(
    r"(note|nota|comment|remark|description|meaning|reason|hint|explanation|pronunciation|author"
    r"|owner|date|count|vote|colou?r|picture|image|emoji|icon)s?|why|who|by|added|updated|copies"
    r"|id|status|(notiz|kommentar|bemerkung|remarque|commentaire).*"
)
_BESIDE_A_NOTE_WORD = re.compile(r"\w+ed|chosen|made|card|last|on|of|the|it|we|and")
# "Backup (by Ben)" and "Backup chosen by Ben" are both headed "Backup".
_BRACKETS = re.compile(r"(?<=\S)\s*\([^()]*\)")
_CREDIT = re.compile(r"\s(\w+ed |chosen )?by \w.*", re.I)
_LONGEST_HEADING = 100


class Heading(Enum):
    PHRASES = auto()
    NOTES = auto()
    MAYBE_NOTES = auto()
    UNKNOWN = auto()


def kind_of(heading: str) -> Heading:
    heading = _BRACKETS.sub("", unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]))
    subject = words(_CREDIT.sub("", heading))
    if not any(map(_NOTE_WORD.fullmatch, subject)):
        if any(map(_PHRASE_WORD.fullmatch, subject)):
            return Heading.PHRASES
        return Heading.NOTES if heading == "#" else Heading.UNKNOWN
    said = words(heading)
    plain = all(_NOTE_WORD.fullmatch(word) or _BESIDE_A_NOTE_WORD.fullmatch(word) for word in said)
    # "Added by Ben" may well hold his phrases, where "Added by" holds names.
    return Heading.NOTES if plain else Heading.MAYBE_NOTES
