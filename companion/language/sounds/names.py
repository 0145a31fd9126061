"""Warnings at set-up about players' names that will be misheard."""

from collections.abc import Iterator, Mapping, Sequence

from companion.games.bear.cards import Card
from companion.language.phrase_table import RESERVED_COMMANDS, PhraseTable
from companion.language.sounds.check import sayable
from companion.language.sounds.likeness import ALIKE, likeness
from companion.language.sounds.pronunciation import in_english_letters
from companion.language.tables.draft import quoted
from companion.language.tables.rules import LONGEST_PHRASE
from companion.language.words import squashed, words

# Nobody picks their name for the game, so it takes more to earn a warning than a phrase does.
# Ann and Dan are this alike, and Ben and Dan are not.
_NAMES_ALIKE = 0.62
# A name has its own place in a move, so Ben can play beside "bear" and Joe beside "no".
_ALMOST_THE_SAME = 0.8


def name_warnings(
    names: Sequence[str], table: PhraseTable, nicknames: Mapping[str, str] | None = None
) -> list[str]:
    """One sentence for each name that needs a spoken nickname, or a better one."""
    found = []
    earlier: list[str] = []
    taken = [*names, *(nicknames or {}).values()]
    for name in names:
        spoken = ((nicknames or {}).get(name) or name)[:LONGEST_PHRASE]
        if trouble := next(_troubles(spoken, earlier, table), None):
            subject = "The name" if spoken == name[:LONGEST_PHRASE] else f"{name}'s nickname"
            example = _free_nickname(taken, table)
            taken.append(example)
            found.append(
                f"{subject} {quoted(spoken)} {trouble}. "
                f"Give {name} a nickname to say aloud, as in {name}={example}."
            )
        earlier.append(spoken)
    return found


def _troubles(spoken: str, other_names: Sequence[str], table: PhraseTable) -> Iterator[str]:
    if not squashed(spoken) or not in_english_letters(spoken):
        yield "cannot be heard by an English engine"
    for card in Card:
        if likeness(spoken, card) >= _ALMOST_THE_SAME or card in words(spoken):
            yield f'sounds like the card word "{card}"'
    for command in RESERVED_COMMANDS:
        if likeness(spoken, command) >= _ALMOST_THE_SAME:
            yield f'sounds like the command "{command}"'
    for card, phrase in sayable(table.phrases):
        if likeness(spoken, phrase) >= ALIKE or phrase in words(spoken):
            yield f"sounds like {quoted(phrase)}, the phrase for {card}"
    for other in other_names:
        if likeness(spoken, other) >= _NAMES_ALIKE or _starts_alike(spoken, other):
            yield f"sounds like {quoted(other)}"


def _starts_alike(first: str, second: str) -> bool:
    """Mary and Mary Jane: the longer is the shorter until it is too late."""
    shorter, longer = sorted((words(first), words(second)), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def _free_nickname(names: Sequence[str], table: PhraseTable) -> str:
    """A nickname that would not bring a warning of its own."""
    nicknames = ("Captain", "Professor", "Maverick", "Sheriff", "Duchess")
    return next((n for n in nicknames if not any(_troubles(n, names, table))), nicknames[0])
