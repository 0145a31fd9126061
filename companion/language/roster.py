"""Who is at the table, and what they call each other."""

from dataclasses import dataclass

from companion.language.common_words import NAME
from companion.language.lexicon import Term
from companion.language.phrase_table import PhraseTable


@dataclass(frozen=True)
class Roster:
    """The players in seating order, and the words that they have agreed on."""

    names: tuple[str, ...]
    nicknames: tuple[str, ...]
    """What each player is called aloud: their name, or nicknames such as "Dad/Daddy"."""
    table: PhraseTable

    def called(self, seat: int) -> list[str]:
        return split_nicknames(self.nicknames[seat]) or [self.names[seat]]

    @property
    def spoken_names(self) -> tuple[str, ...]:
        return tuple(name for seat in range(len(self.names)) for name in self.called(seat))

    def name_terms(self) -> list[tuple[str, Term]]:
        called = [(seat, name) for seat in range(len(self.names)) for name in self.called(seat)]
        plain = [(name, Term(NAME, seat)) for seat, name in [*called, *enumerate(self.names)]]
        return plain + [(f"{name}'s", term) for name, term in plain]


def split_nicknames(nicknames: str) -> list[str]:
    return [nickname.strip() for nickname in nicknames.split("/") if nickname.strip()]
