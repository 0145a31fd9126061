"""What makes a phrase table unplayable. None of this needs a pronunciation."""

from collections.abc import Iterator, Sequence

from companion.errors import CompanionError
from companion.games.bear.cards import Card
from companion.language.phrase_table import RESERVED_COMMANDS, PhraseTable
from companion.language.tables.draft import Draft, Finding, quoted
from companion.language.words import squashed

# Every phrase is scored for every utterance, so these limits keep the referee quick.
MOST_PHRASES = 20
LONGEST_PHRASE = 60


def errors(draft: Draft) -> list[Finding]:
    found = list(draft.reading_errors)
    if not draft.legible:
        return found
    owners: dict[str, Card] = {}
    for card in Card:
        found.extend(_card_errors(card, draft.phrases.get(card), owners))
    return found


def finished(draft: Draft, source: str) -> PhraseTable:
    """The table to play with. `source` names it in the message if there is an error."""
    found = errors(draft)
    if not found:
        return PhraseTable(draft.name, {card: draft.phrases[card] for card in Card})
    more = f" (`companion phrases check` lists all {len(found)} errors.)" if found[1:] else ""
    raise CompanionError(f"{source}: {found[0].message}{more}")


def _card_errors(
    card: Card, phrases: Sequence[str] | None, owners: dict[str, Card]
) -> Iterator[Finding]:
    if phrases is None:
        yield Finding(f"The card {card} is missing. Add it, with a phrase.", card)
        return
    if not phrases:
        yield Finding(f"The phrase for {card} is empty. Give it at least one.", card)
    if len(phrases) > MOST_PHRASES:
        yield Finding(f"{card} has {len(phrases)} phrases. Keep at most {MOST_PHRASES}.", card)

    for phrase in phrases[:MOST_PHRASES]:
        if fault := _fault(card, phrase):
            yield Finding(fault, card, phrase)
        elif (owner := owners.setdefault(squashed(phrase), card)) != card:
            message = f"{quoted(phrase)} stands for both {owner} and {card}. Change one of them."
            yield Finding(message, card, phrase)


def _fault(card: Card, phrase: str) -> str | None:
    if not phrase:
        return f"A phrase for {card} is empty. Fill it in or take it out."
    subject = f"{quoted(phrase)} for {card}"
    if len(phrase) > LONGEST_PHRASE:
        return f"{subject} has {len(phrase)} characters. Keep it to {LONGEST_PHRASE}."
    letters = squashed(phrase)
    if not letters:
        return f"{subject} has nothing to say aloud. Use a word."
    if letters in tuple(Card):
        return f"{subject} is a card word. Pick a phrase that stands in for it."
    if letters in RESERVED_COMMANDS:
        return f"{subject} is a command to the referee. Pick another phrase."
    return None
