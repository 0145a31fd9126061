"""Text to Kokoro's phonemes, through espeak-ng's library: a process for each line is too slow."""

import ctypes
import ctypes.util
import re
from functools import cache
from itertools import accumulate

ACCENTS = ("en-us", "en", "en-gb-scotland", "en-gb-x-gbclan", "en-029", "en-us-nyc", "en-gb-x-rp")

# Kokoro was trained with one symbol for each of these.
_JOINED = {"eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q", "dʒ": "ʤ", "tʃ": "ʧ"}
_NO_PLAYBACK, _UTF8, _IPA = 2, 1, 2


@cache
def _espeak() -> ctypes.CDLL:
    library = ctypes.CDLL(ctypes.util.find_library("espeak-ng"))
    library.espeak_Initialize(_NO_PLAYBACK, 0, None, 0)
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


def set_accent(accent: str) -> None:
    if _espeak().espeak_SetVoiceByName(accent.encode()):
        raise ValueError(f"espeak-ng has no voice {accent}")


def pronounce(text: str, joined: bool) -> tuple[str, list[int]]:
    """The phonemes, and where among them each word of the text ends."""
    phonemes, ends = "", []
    for clause, mark in re.findall(r"(.+?)([,.?!;:]+(?:\s|$)|$)", text):
        sounds = _phonemes(clause)
        for pair, symbol in _JOINED.items() if joined else ():
            sounds = sounds.replace(pair, symbol)
        words, lengths = clause.split(), [len(word) + 1 for word in sounds.split()]
        if len(lengths) != len(words):  # It runs "of the" together, and splits "nuh-uh".
            lengths = [len(word) + 1 for word in words]
        scale = (len(sounds) + 1) / max(1, sum(lengths))
        ends += [len(phonemes) + round(end * scale) - 1 for end in accumulate(lengths)]
        phonemes += f"{sounds}{mark.strip()} "
    return phonemes.strip(), ends


def _phonemes(clause: str) -> str:
    rest, parts = ctypes.c_char_p(clause.encode()), []
    while rest.value:
        parts.append(_espeak().espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, _IPA).decode())
    return " ".join(" ".join(parts).replace("r", "ɹ").split())
