"""A table's words as Whisper's tokens: the prompt, and the tokens that the search takes as one."""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from companion.speech.whisper.network import Network, Tokens
from companion.speech.whisper.prompt import PROMPT_END, PROMPT_START, TIMES, prompt_text

_MOST_TOKENS_IN_A_PHRASE = 40
# The decoder has 448 places, and the rest are for what it writes.
_MOST_TOKENS_IN_A_PROMPT = 280

# The search follows the table's words as if they were this much likelier, so that rescoring
# finds them among the texts. It changes no probability. More crowds out what was really said.
_FAVOUR = 4.0

Columns = NDArray[np.intp]


class Speller:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        # A name that looks like one of Whisper's own marks is only text.
        self._tokenizer.encode_special_tokens = True

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()

    def can_spell(self, phrase: str) -> bool:
        """Whether Whisper could write this in English, within the length of one line."""
        letters = unicodedata.normalize("NFKD", phrase)
        is_latin = any(letter.isascii() and letter.isalnum() for letter in letters)
        return is_latin and len(self.tokens(f" {phrase}")) <= _MOST_TOKENS_IN_A_PHRASE


class Lexicon:
    def __init__(
        self, slots: Mapping[str, Sequence[str]], speller: Speller, network: Network
    ) -> None:
        listed = {
            slot: list(filter(speller.can_spell, dict.fromkeys(slots[slot]))) for slot in slots
        }
        while len(words := speller.tokens(prompt_text(listed.values()))) > _MOST_TOKENS_IN_A_PROMPT:
            max(listed.values(), key=len).pop()
        self.prompt = network.prompt((PROMPT_START, *words, *PROMPT_END))
        spelt = {slot: [speller.tokens(f" {word}") for word in listed[slot]] for slot in listed}
        self.phrases = spelt.get("phrase", [])
        self.beginning_with: dict[int, list[Tokens]] = {}
        """The table's words by their first token."""
        for spelling in _spellings([word for fillers in listed.values() for word in fillers]):
            tokens = speller.tokens(f" {spelling}")
            self.beginning_with.setdefault(tokens[0], []).append(tokens)
        self.first_token_bias = np.ones(len(self.prompt.tokens), np.float32)
        self.first_token_bias[self.columns(list(self.beginning_with))] = _FAVOUR
        self.rivals: dict[int, Columns] = {}
        """For a slot's word that is one token and begins no other, the columns of all such."""
        for listed_words in spelt.values():
            short = [each[0] for each in listed_words if self.beginning_with[each[0]] == [each[:1]]]
            short = [token for token in short if token not in self.rivals]
            self.rivals |= dict.fromkeys(short, self.columns(short))
        commas = self.columns(speller.tokens(",") + speller.tokens("."))
        groups = {tuple(each) for each in (*self.rivals.values(), self.columns(TIMES), commas)}
        self.groups = [np.array(group) for group in groups]
        """Columns that the search follows as one, since what comes next hardly depends on which."""

    def columns(self, tokens: Sequence[int]) -> Columns:
        return np.flatnonzero(np.isin(self.prompt.tokens, tokens))

    def bias(self, tokens: Tokens) -> float:
        """How much the search favours a text. A word that it has only begun counts too."""
        bias = 1.0
        for place, token in enumerate(tokens):
            rest = tokens[place:]
            words = self.beginning_with.get(token, ())
            if any(word[: len(rest)] == rest[: len(word)] for word in words):
                bias *= _FAVOUR
        return bias


def _spellings(words: Sequence[str]) -> list[str]:
    """It should write them as the prompt does, but may open a sentence with a capital."""
    return list(dict.fromkeys([*words, *(word[0].upper() + word[1:] for word in words)]))
