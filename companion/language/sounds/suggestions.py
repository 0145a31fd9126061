"""A better phrase for a card, in place of one that will be misheard."""

from collections.abc import Sequence

from companion.games.bear.cards import Card
from companion.language.sounds.check import CanHear, sayable, troubles
from companion.language.sounds.likeness import likeness
from companion.language.tables.draft import Phrases
from companion.language.words import squashed

# Each brings its card to mind, and is long enough to survive some noise.
IDEAS = {
    Card.BEAR: ("grizzly", "honey pot", "panda", "koala", "marmalade", "hibernate", "goldilocks"),
    Card.BEER: ("lager", "happy hour", "pilsner", "six pack", "brewery", "hangover", "barrel"),
    Card.DEER: ("antlers", "bambi", "rudolph", "venison", "sleigh ride", "caribou", "woodland"),
    Card.EAR: ("headphones", "cotton bud", "eavesdrop", "elephant", "stethoscope", "earmuffs"),
    Card.TEAR: ("crybaby", "onion", "handkerchief", "waterworks", "sob story", "crocodile"),
}


def better_phrase(
    card: Card,
    replacing: str | None,
    phrases: Phrases,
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

    ideas = sorted((idea for idea in IDEAS[card] if squashed(idea) not in taken), key=closest)
    clean = (idea for idea in ideas if not any(troubles(card, idea, entries, names, can_hear)))
    return next(clean, None)
