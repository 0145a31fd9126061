"""A better phrase for a card, in place of one that will be misheard."""

from collections.abc import Sequence

from companion.language.sounds.check import CanHear, sayable, troubles
from companion.language.sounds.likeness import likeness
from companion.language.tables.draft import Phrases
from companion.language.words import squashed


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
