"""What makes a phrase table unplayable. None of this needs a pronunciation."""

from collections.abc import Iterator, Sequence

from companion.errors import CompanionError
from companion.language.phrase_table import RESERVED_COMMANDS, PhraseTable
from companion.language.tables.draft import TableDraft, TableFinding, quoted
from companion.language.words import squashed

# Every phrase is scored for every utterance, so these limits keep the referee quick.
MOST_PHRASES = 20
LONGEST_PHRASE = 60


def errors(draft: TableDraft) -> list[TableFinding]:
    found = list(draft.reading_errors)
    if not draft.legible:
        return found
    owners: dict[str, str] = {}
    for card in draft.cards:
        found.extend(_card_errors(card, draft, owners))
    return found


def finished(draft: TableDraft, label: str, key: str = "") -> PhraseTable:
    """The table to play with. `label` names it in the message if there is an error."""
    found = errors(draft)
    if not found:
        return PhraseTable(draft.name, draft.by_card, key)
    more = f" (`companion phrases check` lists all {len(found)} errors.)" if found[1:] else ""
    raise CompanionError(f"{label}: {found[0].message}{more}")


def _card_errors(card: str, draft: TableDraft, owners: dict[str, str]) -> Iterator[TableFinding]:
    phrases = draft.phrases.get(card)
    if phrases is None:
        yield TableFinding(f"The card {card} is missing. Add it, with a phrase.", card)
        return
    if not phrases:
        yield TableFinding(f"The phrase for {card} is empty. Give it at least one.", card)
    if len(phrases) > MOST_PHRASES:
        yield TableFinding(f"{card} has {len(phrases)} phrases. Keep at most {MOST_PHRASES}.", card)

    for phrase in phrases[:MOST_PHRASES]:
        if fault := _fault(card, phrase, draft.cards):
            yield TableFinding(fault, card, phrase)
        elif (owner := owners.setdefault(squashed(phrase), card)) != card:
            message = f"{quoted(phrase)} stands for both {owner} and {card}. Change one of them."
            yield TableFinding(message, card, phrase)


def _fault(card: str, phrase: str, cards: Sequence[str]) -> str | None:
    if not phrase:
        return f"A phrase for {card} is empty. Fill it in or take it out."
    subject = f"{quoted(phrase)} for {card}"
    if len(phrase) > LONGEST_PHRASE:
        return f"{subject} has {len(phrase)} characters. Keep it to {LONGEST_PHRASE}."
    if not squashed(phrase):
        return f"{subject} has nothing to say aloud. Use a word."
    if squashed(phrase) in map(squashed, cards):
        return f"{subject} is a card word. Pick a phrase that stands in for it."
    if squashed(phrase) in RESERVED_COMMANDS:
        return f"{subject} is a command to the referee. Pick another phrase."
    return None
