"""A step's vocabulary as the list of sentences that vosk takes for a grammar.

Vosk counts the pairs of words in the sentences, and can then put the words in any order. So the
list need not hold every phrasing, and how often a word is in it says how likely it is.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import ceil

from companion.vocabulary import Vocabulary

UNKNOWN = "[unk]"

DECOYS = tuple(
    """
    a about all and are at be but can come did do for from get go going good got had have he her
    him how if in is just know like look me more my not of on out pass please see she so some
    thank that the them then they this time to up want was we were what when who why will with you
    air beard care chair cheer clear dare deal fair fear gear hair hear near pair real rear there
    wear weird where year
    """.split()  # noqa: SIM905
)
"""Common words and near rhymes. Without them table talk would have only moves to turn into."""

DUE_WEIGHT = 25
OTHER_WEIGHT = 5
"""Sentences for each template. A wider gap finds due moves in more noise, and in more chatter."""

SHORTEST_PART = 3
"""Letters in each half of a compound that the model has only as two words, as in "cry baby"."""

Knows = Callable[[str], bool]
Words = tuple[str, ...]

_SLOT = re.compile(r"\{(\w+)\}")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


@dataclass(frozen=True)
class Grammar:
    sentences: tuple[str, ...]
    written: dict[Words, str]
    """How the vocabulary writes each run of the model's words that fills a slot."""


def build_grammar(vocabulary: Vocabulary, knows: Knows, decoys: Iterable[str]) -> Grammar:
    """Whatever has a word outside the model is left out whole: vosk would drop only that word."""
    forms = {
        filler: _forms([filler, *vocabulary.spellings.get(filler, ())], knows)
        for fillers in vocabulary.slots.values()
        for filler in fillers
    }
    slots = {
        name: [forms[filler] for filler in fillers if forms[filler]]
        for name, fillers in vocabulary.slots.items()
    }
    sentences: list[str] = []
    for templates, weight in ((vocabulary.due, DUE_WEIGHT), (vocabulary.other, OTHER_WEIGHT)):
        for template in templates:
            sentences += _sentences(template, slots, weight, knows)
    if sentences:
        sentences += filter(knows, decoys)
        if knows(UNKNOWN):
            sentences += _unknown_talk(slots)
    written = {form: filler for filler, ways in forms.items() for form in ways if form}
    return Grammar(tuple(sentences), written)


def model_words(text: str, knows: Knows) -> Words | None:
    """The text in the model's own words, or None if it lacks one."""
    lowered = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    found: list[str] = []
    for word in _WORD.findall(lowered):
        known = next((way for way in _ways_to_write(word) if all(map(knows, way))), None)
        if known is None:
            return None
        found += known
    return tuple(found)


def _ways_to_write(word: str) -> Iterator[Words]:
    yield (word,)
    letters = unicodedata.normalize("NFD", word)
    plain = unicodedata.normalize(
        "NFC", "".join(x for x in letters if not unicodedata.combining(x))
    )
    yield (plain,)
    yield (plain.replace("'", ""),)
    for cut in range(SHORTEST_PART, len(plain) - SHORTEST_PART + 1):
        yield (plain[:cut], plain[cut:])


def _forms(spellings: list[str], knows: Knows) -> list[Words]:
    forms = (model_words(spelling, knows) for spelling in spellings)
    return list(dict.fromkeys(form for form in forms if form is not None))


def _sentences(
    template: str, slots: dict[str, list[list[Words]]], weight: int, knows: Knows
) -> list[str]:
    """About `weight` sentences, in which the fillers of each slot take equal turns."""
    # Splitting leaves the fixed words at even places, and the slots' names at odd ones.
    places = [
        slots[piece] if index % 2 else [_forms([piece], knows)]
        for index, piece in enumerate(_SLOT.split(template))
    ]
    if not all(fillers and all(fillers) for fillers in places):
        return []
    widest = max(map(len, places))
    sentences = []
    for line in range(widest * ceil(weight / widest)):
        lap = line // widest
        words: list[str] = []
        for index, fillers in enumerate(places):
            # Each lap shifts the slots against one another, which gives new pairs.
            forms = fillers[(line + lap * (index // 2)) % len(fillers)]
            words += forms[lap % len(forms)]
        sentences.append(" ".join(words))
    return [sentence for sentence in sentences if sentence]


def _unknown_talk(slots: dict[str, list[list[Words]]]) -> list[str]:
    """Unknown words by themselves, and as padding around a slot's words."""
    phrases = {" ".join(forms[0]) for fillers in slots.values() for forms in fillers}
    padded = [f"{UNKNOWN} {phrase} {UNKNOWN}" for phrase in sorted(phrases) if phrase]
    return [UNKNOWN] * DUE_WEIGHT + padded
