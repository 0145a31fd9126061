"""Warnings about phrases that will be misheard, and better ones in their place."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from companion.language.phrase_table import RESERVED_COMMANDS, without_emoji
from companion.language.sounds.likeness import ALIKE, likeness
from companion.language.sounds.pronunciation import in_english_letters
from companion.language.tables.draft import Phrases, TableDraft, TableFinding, quoted
from companion.language.tables.validation import LONGEST_PHRASE, MOST_PHRASES
from companion.language.words import spoken_forms, squashed, words

CanHear = Callable[[str], bool]

_LIST_MARK = re.compile("[,;|/]")


def warnings(
    draft: TableDraft, names: Sequence[str] = (), can_hear: CanHear | None = None
) -> list[TableFinding]:
    """Everything that is worth a warning, from reading the file to how it sounds."""
    written = [
        TableFinding(f"{quoted(phrase)} for {card} {doubt}.", card, phrase)
        for card, phrase in sayable(draft.by_card)
        for doubt in _written_doubts(phrase)
    ]
    return [*draft.reading_warnings, *written, *sound_warnings(draft.by_card, names, can_hear)]


def _written_doubts(phrase: str) -> Iterator[str]:
    if _LIST_MARK.search(phrase):
        yield "is one phrase. If you meant several, write each apart"
    if (spoken := without_emoji(phrase)) != phrase:
        yield f"has symbols that nobody can say. The referee listens for {quoted(spoken)}"


def sound_warnings(
    phrases: Phrases, names: Sequence[str] = (), can_hear: CanHear | None = None
) -> list[TableFinding]:
    """A pair of phrases is reported once, under the later of the two."""
    entries = sayable(phrases)
    return [
        TableFinding(f"{quoted(phrase)} for {card} {trouble}.", card, phrase)
        for place, (card, phrase) in enumerate(entries)
        for trouble in troubles(card, phrase, entries[:place], tuple(phrases), names, can_hear)
    ]


def troubles(
    card: str,
    phrase: str,
    others: Iterable[tuple[str, str]],
    cards: Sequence[str],
    names: Sequence[str],
    can_hear: CanHear | None,
) -> Iterator[str]:
    """What is wrong with the sound of one phrase, each as the end of a sentence."""
    if not in_english_letters(phrase):
        yield "cannot be heard by an English engine. Spell it as it sounds, in English letters"
    elif can_hear and not can_hear(without_emoji(phrase)):
        yield "cannot be heard by the chosen engine. Pick a commoner word"

    rivals = [(other, f"{quoted(other)} for {owner}") for owner, other in others if owner != card]
    # The very same phrase is an error already.
    rivals = [rival for rival in rivals if squashed(rival[0]) != squashed(phrase)]
    rivals += [(name, f"the player {quoted(name)}") for name in names]
    for other, description in rivals:
        if clash := _clash(phrase, other):
            yield f"{clash} {description}. Change one of them"

    if squashed(phrase) not in (*cards, *RESERVED_COMMANDS):
        yield from _reserved_word_troubles(card, phrase, cards)


def _reserved_word_troubles(card: str, phrase: str, cards: Sequence[str]) -> Iterator[str]:
    for kind, reserved in (("card word", cards), ("command", RESERVED_COMMANDS)):
        # What rhymes with one card word rhymes with most, and the closest says it all.
        closest = max(reserved, key=lambda word: likeness(phrase, word))
        # "Teddy bear" for bear does no harm, even if only half of it is heard.
        inside = [word for word in reserved if _contains(phrase, word) and word != card]
        for word in (closest, *inside):
            if (word != card or not _contains(phrase, word)) and (clash := _clash(phrase, word)):
                yield f'{clash} the {kind} "{word}". Pick another phrase'
                break


def _clash(phrase: str, other: str) -> str | None:
    alike = likeness(phrase, other)
    if alike == 1:
        return "sounds exactly like"
    if alike >= ALIKE:
        return "sounds like"
    if _contains(phrase, other):
        return "contains"
    return "is part of" if _contains(other, phrase) else None


def _contains(whole: str, part: str) -> bool:
    return bool(words(part)) and _as_said(part) in _as_said(whole)


@lru_cache(maxsize=4096)
def _as_said(text: str) -> str:
    return f" {' '.join(spoken_forms(text)[0])} "


def better_phrase(
    card: str,
    replacing: str | None,
    phrases: Phrases,
    ideas: Phrases,
    names: Sequence[str] = (),
    can_hear: CanHear | None = None,
) -> str | None:
    """The idea that brings no warning and is least like the other cards' phrases."""
    if replacing is None and phrases.get(card):
        return None
    entries = [entry for entry in sayable(phrases) if entry != (card, replacing)]
    taken = {squashed(phrase) for _, phrase in sayable(phrases)}
    rivals = [phrase for owner, phrase in entries if owner != card]

    def closest(idea: str) -> float:
        return max((likeness(idea, rival) for rival in rivals), default=0.0)

    free = sorted(
        (idea for idea in ideas.get(card, ()) if squashed(idea) not in taken), key=closest
    )
    clean = (
        idea
        for idea in free
        if not any(troubles(card, idea, entries, tuple(phrases), names, can_hear))
    )
    return next(clean, None)


def confusions(phrases: Phrases) -> dict[tuple[str, str], tuple[float, str, str]]:
    """For each two cards: how alike their closest phrases are, and which phrases those are."""
    entries = sayable(phrases)
    closest: dict[tuple[str, str], tuple[float, str, str]] = {}
    for (card, phrase), (other_card, other) in product(entries, entries):
        if card != other_card:
            alike = likeness(phrase, other)
            if alike > closest.get((card, other_card), (-1.0,))[0]:
                closest[card, other_card] = (alike, phrase, other)
    return closest


def any_sound_alike(phrases: Phrases) -> bool:
    return any(alike >= ALIKE for alike, _, _ in confusions(phrases).values())


def sayable(phrases: Phrases) -> list[tuple[str, str]]:
    """The phrases that are within the limits. The others have errors already."""
    return [
        (card, phrase)
        for card, given in phrases.items()
        for phrase in given[:MOST_PHRASES]
        if squashed(phrase) and len(phrase) <= LONGEST_PHRASE
    ]
