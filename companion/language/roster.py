"""Who is at the table, and what they call each other."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase

from companion.language.gazetteer import NAME, Match, Term, masked
from companion.language.phrase_table import PhraseTable
from companion.language.words import words

_NO_NAMES = {*ascii_lowercase, "the", "of", "and"}
_SHORTEST_FORM = 3

# The short forms that are not simply the start of the name.
_IRREGULAR = {
    "andrew": "andy drew",
    "anthony": "tony",
    "catherine": "kate katie cathy",
    "charles": "charlie chuck",
    "david": "dave davey",
    "deborah": "debbie",
    "edward": "ed eddie ted",
    "elizabeth": "liz lizzie beth betty",
    "henry": "harry hank",
    "james": "jim jimmy jamie",
    "joseph": "joe joey",
    "joanna": "jo",
    "katherine": "kate katie kathy",
    "margaret": "maggie meg peggy",
    "michael": "mike mikey mick",
    "nicholas": "nick nicky",
    "oliver": "ollie",
    "olivia": "liv",
    "rebecca": "becky becca",
    "richard": "rick ricky dick",
    "robert": "bob bobby",
    "stephen": "steve",
    "susan": "sue susie",
    "thomas": "tom tommy",
    "victoria": "vicky tori",
    "william": "bill billy",
    "grandma": "granny nana",
    "grandpa": "grandad granddad",
    "mum": "mom mummy mam",
    "mom": "mum mommy",
}


def short_forms(name: str) -> set[str]:
    """What friends make of one lower-case word: "ash" for Ashley, "bob" for Robert."""
    starts = {name[:length] for length in range(_SHORTEST_FORM, len(name) + 1)}
    stems = [start for start in starts if len(start) <= 5 and start[-1] not in "aeiouy"]
    pet_names = {
        stem + doubled + ending
        for stem in stems
        for doubled in ("", stem[-1])
        for ending in ("y", "ie")
    }
    return (starts | pet_names | set(_IRREGULAR.get(name, "").split())) - {name}


@dataclass(frozen=True)
class Roster:
    """The players in seating order, and the words that they have agreed on."""

    names: tuple[str, ...]
    nicknames: tuple[str, ...]
    """What each player is called aloud: their name, or nicknames such as "Dad/Daddy"."""
    table: PhraseTable

    def called(self, seat: int) -> list[str]:
        name, nicknames = self.names[seat], self.nicknames[seat]
        return [name] if nicknames == name else split_nicknames(nicknames) or [name]

    @property
    def spoken_names(self) -> tuple[str, ...]:
        return tuple(name for seat in range(len(self.names)) for name in self.called(seat))

    def name_terms(self) -> list[Term]:
        """Whole names, then any word of one and any short form that fits only one player."""
        whole = [{name, *self.called(seat)} for seat, name in enumerate(self.names)]
        parts = [{word for name in names for word in words(name)} - _NO_NAMES for names in whole]
        short = [{form for word in own for form in short_forms(word)} for own in parts]
        taken = set().union(*parts)
        found = [
            *_unshared(whole, Match.EXACT),
            *_unshared(parts, Match.EXACT),
            *_unshared([forms - taken for forms in short], Match.SHORT_FORM),
        ]
        return found + [replace(term, wording=f"{term.wording}'s") for term in found]


def _unshared(wordings: list[set[str]], match: Match) -> Iterator[Term]:
    owners = Counter(wording for own in wordings for wording in own)
    for seat, own in enumerate(wordings):
        for wording in sorted(own):
            if owners[wording] == 1:
                yield Term(wording, masked(NAME, seat), match)


def split_nicknames(nicknames: str) -> list[str]:
    return [nickname.strip() for nickname in nicknames.split("/") if nickname.strip()]
