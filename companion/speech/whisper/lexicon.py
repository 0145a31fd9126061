"""Words as Whisper's tokens, and a vocabulary's templates as a tree of words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from tokenizers import Tokenizer

from companion.vocabulary import Vocabulary

RHYMES = ("bear", "beer", "deer", "ear", "tear")
"""The search treats these as one word. Telling them apart is left to `rhymes.py`."""

ANY_RHYME = "{rhyme}"

Tokens = tuple[int, ...]

_SLOT = re.compile(r"\{\w+\}")
_TEMPLATE_WORD = re.compile(r"\{\w+\}|[^\s,.?!]+")
_PROMPT = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"
_MOST_TOKENS_IN_A_WORD = 24
_PAUSES = (",", ".", "?", "!", "...", "-", " -", ";", ":")


@dataclass(frozen=True)
class Word:
    """One spelling of a word or short phrase."""

    text: str
    forms: tuple[Tokens, ...]
    """Its tokens in lower case, with a capital and so on."""

    slot: str = ""
    """The slot that it fills, such as "{name}", if any."""

    @cached_property
    def openers(self) -> Tokens:
        return tuple(dict.fromkeys(tokens[0] for tokens in self.forms))


@dataclass(eq=False)
class Branch:
    """A point in the templates, and the words that can follow it."""

    following: dict[str, "Branch"] = field(default_factory=dict)
    due: bool = False
    """Whether a template that is due passes through here."""

    complete: bool = False
    completes_due: bool = False


class Speller:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self.prompt: Tokens = self.tokens(_PROMPT)
        (self.end,) = self.tokens("<|endoftext|>")
        self.pauses: Tokens = tuple(self.tokens(mark)[0] for mark in _PAUSES)
        self.forms = cache(self._forms)
        self.text = cache(self._text)

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def can_spell(self, phrase: str) -> bool:
        """Whether Whisper could write this in English, within the length of one utterance."""
        letters = unicodedata.normalize("NFKD", phrase)
        is_latin = any(letter.isascii() and letter.isalnum() for letter in letters)
        return is_latin and len(self.forms(phrase)[0]) <= _MOST_TOKENS_IN_A_WORD

    def _text(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def _forms(self, spelling: str) -> tuple[Tokens, ...]:
        capital = spelling[:1].upper() + spelling[1:]
        return tuple(dict.fromkeys(self.tokens(f" {form}") for form in (spelling, capital)))


class Lexicon:
    """What the search needs of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary, speller: Speller) -> None:
        self.speller = speller
        self._vocabulary = vocabulary
        self.root = Branch()
        self._parts: dict[str, None] = {}
        for template in vocabulary.other:
            self._add(template, due=False)
        for template in vocabulary.due:
            self._add(template, due=True)
        self.rhymes = [self._single_tokens(rhyme) for rhyme in RHYMES]
        self._words = {
            f"{{{slot}}}": self._fillers(f"{{{slot}}}", fillers)
            for slot, fillers in vocabulary.slots.items()
        }
        self.fillers = tuple(dict.fromkeys(word for slot in self._words.values() for word in slot))

    def slots_are_due(self, slots: Iterable[str]) -> bool:
        """Whether a template that is due has just these slots, whatever stands around them."""
        return sorted(slots) in (sorted(_SLOT.findall(each)) for each in self._vocabulary.due)

    def every_word(self) -> list[Word]:
        return [*self.fillers, *(word for part in self._parts for word in self.words(part))]

    def words(self, part: str) -> tuple[Word, ...]:
        """What can stand for one part of a template: a slot's fillers, or the word itself."""
        if part not in self._words:
            self._words[part] = tuple(self._spelt(part, slot=""))
        return self._words[part]

    def _add(self, template: str, due: bool) -> None:
        branch = self.root
        for part in _TEMPLATE_WORD.findall(template):
            branch = branch.following.setdefault(part, Branch())
            branch.due |= due
            self._parts[part] = None
        branch.complete = True
        branch.completes_due |= due

    def _fillers(self, slot: str, fillers: tuple[str, ...]) -> tuple[Word, ...]:
        words = []
        if set(RHYMES) <= set(fillers):
            forms = tuple(form for forms in self.rhymes for form in forms)
            words.append(Word(ANY_RHYME, forms, slot))
            fillers = tuple(filler for filler in fillers if filler not in RHYMES)
        for filler in fillers:
            words += self._spelt(filler, slot)
        return tuple(words)

    def _spellings(self, word: str) -> tuple[str, ...]:
        return (word, *self._vocabulary.spellings.get(word, ()))

    def _spelt(self, word: str, slot: str) -> Iterable[Word]:
        for spelling in self._spellings(word):
            if self.speller.can_spell(spelling):
                yield Word(word, self.speller.forms(spelling), slot)

    def _single_tokens(self, word: str) -> tuple[Tokens, ...]:
        forms = (form for text in self._spellings(word) for form in self.speller.forms(text))
        return tuple(dict.fromkeys(form for form in forms if len(form) == 1))
