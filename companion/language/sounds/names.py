"""Warnings at set-up about players' names that will be misheard."""

from collections.abc import Iterator, Sequence

from companion.language.phrase_table import RESERVED_COMMANDS
from companion.language.roster import Roster
from companion.language.sounds.check import CanHear, sayable, sound_warnings
from companion.language.sounds.likeness import ALIKE, likeness
from companion.language.sounds.pronunciation import in_english_letters
from companion.language.tables.draft import Phrases, quoted
from companion.language.words import squashed, words

# Nobody picks their name for the game, so it takes more to earn a warning than a phrase does.
# Ann and Dan are this alike, and Ben and Dan are not.
_NAMES_ALIKE = 0.62
# A name has its own place in a move, so Ben can play beside "bear" and Joe beside "no".
_ALMOST_THE_SAME = 0.8


def roster_warnings(roster: Roster, cards: Sequence[str], can_hear: CanHear | None) -> list[str]:
    """All that a table should know about its names and phrases before it starts."""
    phrases = {card: roster.table.phrases[card] for card in cards}
    about_phrases = [finding.message for finding in sound_warnings(phrases, (), can_hear)]
    return name_warnings(roster, phrases) + about_phrases


def name_warnings(roster: Roster, phrases: Phrases) -> list[str]:
    """One sentence for each name or nickname that will be misheard.

    `phrases` is empty in a game without cards.
    """
    found = []
    earlier: list[str] = []
    taken = [*roster.names, *roster.spoken_names]
    for seat, name in enumerate(roster.names):
        # One player's nicknames may sound as alike as they please.
        for spoken in roster.called(seat):
            if trouble := next(_troubles(spoken, earlier, phrases), None):
                subject = "The name" if spoken == name else f"{name}'s nickname"
                example = _free_nickname(taken, phrases)
                taken.append(example)
                found.append(
                    f"{subject} {quoted(spoken)} {trouble}. "
                    f"Give {name} a nickname to say aloud, as in {name}={example}."
                )
        earlier += roster.called(seat)
    return found


def _troubles(spoken: str, other_names: Sequence[str], phrases: Phrases) -> Iterator[str]:
    if not squashed(spoken) or not in_english_letters(spoken):
        yield "cannot be heard by an English engine"
    for card in phrases:
        if likeness(spoken, card) >= _ALMOST_THE_SAME or card in words(spoken):
            yield f'sounds like the card word "{card}"'
    for command in RESERVED_COMMANDS:
        if likeness(spoken, command) >= _ALMOST_THE_SAME:
            yield f'sounds like the command "{command}"'
    for card, phrase in sayable(phrases):
        if likeness(spoken, phrase) >= ALIKE or phrase in words(spoken):
            yield f"sounds like {quoted(phrase)}, the phrase for {card}"
    for other in other_names:
        if likeness(spoken, other) >= _NAMES_ALIKE or _starts_alike(spoken, other):
            yield f"sounds like {quoted(other)}"


def _starts_alike(first: str, second: str) -> bool:
    """Mary and Mary Jane: the longer is the shorter until it is too late."""
    shorter, longer = sorted((words(first), words(second)), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def _free_nickname(names: Sequence[str], phrases: Phrases) -> str:
    """A nickname that would not bring a warning of its own."""
    nicknames = ("Captain", "Professor", "Maverick", "Sheriff", "Duchess")
    return next((n for n in nicknames if not any(_troubles(n, names, phrases))), nicknames[0])
