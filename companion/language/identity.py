"""When two spellings are one person's name."""

import unicodedata

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘`´ʼ", "'"))


def identity(name: str) -> str:
    """The same for any case, spacing, apostrophe or keyboard. An accent makes another name."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKD", visible.translate(_APOSTROPHES)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())
