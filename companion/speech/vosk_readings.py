"""Vosk's alternatives as scored texts.

Vosk prunes hard, so it often gives one alternative and sounds certain, even of a wrong rhyme.
The doubts here are cautious guesses: no English model was measured to set them.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from companion.speech.vosk_grammar import UNKNOWN, Grammar
from companion.vocabulary import ScoredText, Vocabulary

TEMPERATURE = 2.0
"""Log-likelihoods are divided by this. A higher one asks more, and is wrong less often."""

TALK_DOUBT = 0.05
"""The chance that any reading was table talk, which a grammar forces into its own words."""

RHYME_DOUBT = 0.15
"""The chance, for each word that has look-alikes in its slot, that one of them was said."""

ALIKE = 0.6
"""The share of letters that makes two words look-alikes."""

UNKNOWN_HALF_LIFE = 0.7
"""Seconds of unknown words that make an utterance as likely to be talk as a padded move."""

VoskResult = Mapping[str, Any]
Parts = tuple[str, ...]
"""An utterance as single words and whole fillers of slots."""


def scored_texts(
    alternatives: Sequence[VoskResult], grammar: Grammar, vocabulary: Vocabulary
) -> list[ScoredText]:
    best = max(alternative["confidence"] for alternative in alternatives)
    weights: dict[tuple[Parts, float], float] = {}
    seen: set[Parts] = set()
    for alternative in sorted(alternatives, key=lambda each: -each["confidence"]):
        parts = _as_written(alternative["text"].split(), grammar)
        # Two spellings of one sound are one piece of evidence, so only the first counts.
        if parts not in seen:
            seen.add(parts)
            weight = math.exp((alternative["confidence"] - best) / TEMPERATURE)
            weights[parts, _unknown_seconds(alternative)] = weight

    total = sum(weights.values())
    chances: dict[str, float] = defaultdict(float)
    for (parts, unknown_seconds), weight in weights.items():
        trust = (1 - TALK_DOUBT) * 0.5 ** (unknown_seconds / UNKNOWN_HALF_LIFE)
        known = tuple(part for part in parts if part != UNKNOWN)
        for variant, share in _with_look_alikes(known, vocabulary):
            chances[" ".join(variant)] += weight / total * trust * share
    texts = [ScoredText(text, chance) for text, chance in chances.items() if text]
    return sorted(texts, key=lambda scored: -scored.probability)


def _as_written(words: list[str], grammar: Grammar) -> Parts:
    parts = []
    while words:
        runs = (tuple(words[:length]) for length in range(len(words), 0, -1))
        run = next((run for run in runs if run in grammar.written), (words[0],))
        parts.append(grammar.written.get(run, words[0]))
        words = words[len(run) :]
    return tuple(parts)


def _unknown_seconds(alternative: VoskResult) -> float:
    words = alternative.get("result", [])
    return float(sum(word["end"] - word["start"] for word in words if word["word"] == UNKNOWN))


def _with_look_alikes(parts: Parts, vocabulary: Vocabulary) -> list[tuple[Parts, float]]:
    """The utterance, and the ones that differ from it by one look-alike, each with its share."""
    variants = [(parts, 1 - RHYME_DOUBT)]
    for place, part in enumerate(parts):
        rivals = _look_alikes(part, vocabulary)
        for rival in rivals:
            variant = (*parts[:place], rival, *parts[place + 1 :])
            variants.append((variant, RHYME_DOUBT / len(rivals)))
    total = sum(share for _, share in variants)
    return [(variant, share / total) for variant, share in variants]


def _look_alikes(part: str, vocabulary: Vocabulary) -> list[str]:
    def spellings(word: str) -> list[str]:
        return [spelling.lower() for spelling in (word, *vocabulary.spellings.get(word, ()))]

    def is_alike(other: str) -> bool:
        pairs = ((ours, theirs) for ours in spellings(part) for theirs in spellings(other))
        return any(SequenceMatcher(None, *pair).ratio() >= ALIKE for pair in pairs)

    slots = (fillers for fillers in vocabulary.slots.values() if part in fillers)
    siblings = {filler for fillers in slots for filler in fillers} - {part}
    return sorted(filter(is_alike, siblings))
