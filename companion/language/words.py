"""Text as comparable words, whatever its case, accents and punctuation."""

import re
import unicodedata

_APOSTROPHES = re.compile(r"['’‘`´ʼ]")
_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> tuple[str, ...]:
    """The words of a text: "It's Zoë!" gives ("its", "zoe")."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text).casefold())
    plain = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
    return tuple(_WORD.findall(plain))


def squashed(text: str) -> str:
    """A phrase without its spaces, so that "cry baby" and "crybaby" are the same."""
    return "".join(words(text))
