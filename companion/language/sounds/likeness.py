"""How alike two phrases sound across a noisy table.

The measure is an edit distance between pronunciations, in which a change costs about as much
as it is easy to hear. One plain change of a consonant or a vowel costs between 0.5 and 1.
"""

import math
from functools import cache, lru_cache
from itertools import product

from companion.language.sounds.pronunciation import Sounds, is_guessed, pronounce
from companion.language.sounds.spelling import sound_out
from companion.language.words import words

ALIKE = 0.5
"""Phrases this alike get a warning. A lower value would warn of more pairs that do no harm."""

# The distance at which two phrases are ALIKE. Long phrases may differ a little more, because
# people hurry through them. benchmarks/phrases.py measures what these let through.
_TOLERANCE = 0.85
_TOLERANCE_PER_SOUND = 0.1
_LONGEST_COUNTED = 12
# Beyond this many tolerances, phrases have nothing in common and the search stops.
_FAR = 4

# Where the tongue starts and ends, as height and backness from 0 to 1.
_VOWELS = {
    "IY": (1.0, 0.0, 1.0, 0.0),
    "IH": (0.75, 0.15, 0.75, 0.15),
    "EY": (0.55, 0.05, 0.9, 0.05),
    "EH": (0.45, 0.15, 0.45, 0.15),
    "AE": (0.15, 0.2, 0.15, 0.2),
    "AH": (0.35, 0.55, 0.35, 0.55),
    "ER": (0.55, 0.5, 0.55, 0.5),
    "AA": (0.05, 0.8, 0.05, 0.8),
    "AO": (0.2, 0.9, 0.2, 0.9),
    "OW": (0.45, 0.9, 0.75, 0.95),
    "UH": (0.7, 0.8, 0.7, 0.8),
    "UW": (1.0, 0.9, 1.0, 0.9),
    "AY": (0.05, 0.55, 0.75, 0.15),
    "AW": (0.05, 0.45, 0.7, 0.85),
    "OY": (0.35, 0.95, 0.75, 0.15),
}
_MANNERS = ("P B T D K G", "F V TH DH HH", "S Z SH ZH CH JH", "M N NG", "L R W Y")
_PLACES = ("P B M F V W", "TH DH T D N S Z L R", "SH ZH CH JH Y", "K G NG HH")
_VOICING = ("P T K F TH HH S SH CH", "B D G V DH Z ZH JH M N NG L R W Y")
# Babble hides where a consonant is made sooner than how it is made.
_CONSONANT_FEATURES = ((_MANNERS, 0.25), (_PLACES, 0.1), (_VOICING, 0.15))
_ANY_CHANGE = 0.4
_CHEAPEST_LOSS = 0.55
_NEAR_VOWELS = ({"ER", "R"}, {"IY", "Y"}, {"UW", "W"}, {"OW", "L"})


def likeness(first: str, second: str) -> float:
    """From 0 for nothing in common to 1 for the same sounds."""
    return _closest_ways(*sorted((first, second)))


@lru_cache(maxsize=65_536)
def _closest_ways(first: str, second: str) -> float:
    pairs = list(product(pronounce(first), pronounce(second)))
    if min(map(len, pairs[0])) > _LONGEST_COUNTED and not _likeness(*pairs[0]):
        # Long phrases are slow to compare, and no accent brings such strangers close.
        return 0.0
    if is_guessed(first) or is_guessed(second):
        # The guess for "plager" may be wrong, but it is wrong in the same way for "lager".
        pairs.append((_as_spelt(first), _as_spelt(second)))
    return max(_likeness(one, other) for one, other in pairs)


@lru_cache(maxsize=4096)
def _as_spelt(text: str) -> Sounds:
    if any(letter.isdigit() for letter in text):
        return pronounce(text)[0]
    return tuple(sound for word in words(text) for sound in sound_out(word))


def _likeness(first: Sounds, second: Sounds) -> float:
    if not first or not second:
        return 0.0
    length = min((len(first) + len(second)) / 2, _LONGEST_COUNTED)
    tolerance = _TOLERANCE + _TOLERANCE_PER_SOUND * length
    return math.pow(ALIKE, _distance(first, second, _FAR * tolerance) / tolerance)


def _distance(first: Sounds, second: Sounds, limit: float) -> float:
    """The cheapest way to turn one into the other, or infinity if it is over the limit."""
    additions = [_loss(sound) for sound in second]
    row = [0.0]
    for cost in additions:
        row.append(row[-1] + cost)
    # Further than this from the diagonal, the sounds that were skipped already cost too much.
    reach = math.ceil(limit / _CHEAPEST_LOSS)
    for place, sound in enumerate(first):
        loss = _loss(sound)
        above, row = row, [row[0] + loss] + [math.inf] * len(second)
        for n in range(max(0, place - reach), min(len(second), place + reach + 1)):
            changed = above[n] + _change(sound, second[n])
            row[n + 1] = min(changed, above[n + 1] + loss, row[n] + additions[n])
        if min(row) > limit:
            return math.inf
    return row[-1] if row[-1] <= limit else math.inf


@cache
def _loss(sound: str) -> float:
    """The cost of a sound that only one of the two phrases has."""
    if sound[-1].isdigit():
        return 0.7 if sound.endswith("0") else 1.2
    return _CHEAPEST_LOSS if _group(sound, _MANNERS) in _MANNERS[:2] else 0.7


@cache
def _change(first: str, second: str) -> float:
    one, other = first.rstrip("012"), second.rstrip("012")
    if one == other:
        return 0.0
    if one in _VOWELS and other in _VOWELS:
        cost = min(_ANY_CHANGE + 0.55 * math.dist(_VOWELS[one], _VOWELS[other]), 1.0)
        return cost / 2 if first[-1] == second[-1] == "0" else cost
    if one in _VOWELS or other in _VOWELS:
        return 0.6 if {one, other} in _NEAR_VOWELS else math.inf
    return _ANY_CHANGE + sum(
        cost for groups, cost in _CONSONANT_FEATURES if _group(one, groups) != _group(other, groups)
    )


def _group(consonant: str, groups: tuple[str, ...]) -> str:
    return next(group for group in groups if consonant in group.split())
