"""An utterance's texts, weighed with what the engine cannot know about it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from companion.language.words import words
from companion.speech.segmenter import Utterance
from companion.vocabulary import ScoredText, Vocabulary

_LIKELY = 0.5

# A move takes about this long to say, and its sound may be within these multiples of that.
# Beyond them its odds fall as this power. Stricter refuses more scraps of talk, and more
# drawled moves.
_SECONDS = 0.25
_SECONDS_A_LETTER = 0.055
_SHORTEST = 0.55
_LONGEST = 1.8
_PACE_POWER = 6
# Less than this many dB above the room, only the loudest syllable of a move may be cut out.
_HALF_HIDDEN_DB = 13.0
_SHORTEST_HALF_HIDDEN = 0.35

# Sound this few dB above the room is usually the room. Its odds of being a move are cut to this.
_FAINT_DB = 8.0
_FAINT_ODDS = 0.2


@dataclass(frozen=True)
class Scored:
    utterance: Utterance
    vocabulary: Vocabulary
    texts: list[ScoredText]

    @property
    def moves(self) -> list[ScoredText]:
        return [text for text in self.texts if self.vocabulary.meaning(text.text)]

    @property
    def chance_of_move(self) -> float:
        return sum(text.probability for text in self.moves)

    @property
    def is_move(self) -> bool:
        return self.chance_of_move > _LIKELY

    @property
    def meaning(self) -> tuple[Hashable, ...]:
        return self.vocabulary.meaning(self.moves[0].text) if self.is_move else ()

    @property
    def confidence(self) -> float:
        """The probability of `meaning`."""
        meaning = self.meaning
        same = (text for text in self.moves if self.vocabulary.meaning(text.text) == meaning)
        return sum(text.probability for text in same)

    def doubted(self, odds: float) -> "Scored":
        """With the odds of every move against table talk multiplied."""
        return self._reweighed({text.text: odds for text in self.moves})

    def in_proportion(self) -> "Scored":
        """With less belief in moves that do not fit the length or loudness of the sound."""
        return self._reweighed({text.text: _fit(text.text, self.utterance) for text in self.moves})

    def contradicts(self, part: "Scored", other: "Scored") -> bool:
        """Whether this hearing of two parts has other words in place of one part's move."""
        if not (part.is_move and self.texts and other.texts):
            return False
        heard_both = len(words(self.texts[0].text)) > len(words(other.texts[0].text))
        return heard_both and not self.mentions(part)

    def mentions(self, part: "Scored") -> bool:
        """Whether the best text has a word of that part's best move."""
        return bool(_stems(self.texts[0].text) & _stems(part.moves[0].text))

    def without_echo(self, own_words: str) -> "Scored":
        """Without the texts that could be the referee's own voice.

        A text could not be if it has a slot's word that the referee did not say, or no word in
        common with it.
        """
        said = _stems(own_words)
        slots = _stems(" ".join(" ".join(phrases) for phrases in self.vocabulary.slots.values()))
        kept = [
            text
            for text in self.texts
            if not _stems(text.text) & said or (_stems(text.text) & slots) - said
        ]
        return replace(self, texts=kept)

    def _reweighed(self, factors: dict[str, float]) -> "Scored":
        weights = [text.probability * factors.get(text.text, 1.0) for text in self.texts]
        unlisted = max(0.0, 1 - sum(text.probability for text in self.texts))
        total = sum(weights) + unlisted
        texts = [
            ScoredText(text.text, weight / total)
            for text, weight in zip(self.texts, weights, strict=True)
        ]
        return replace(self, texts=sorted(texts, key=lambda text: -text.probability))


def _fit(text: str, utterance: Utterance) -> float:
    above_room = utterance.peak - utterance.floor
    pace = utterance.spoken / (_SECONDS + _SECONDS_A_LETTER * len("".join(words(text))))
    shortest = _SHORTEST_HALF_HIDDEN if above_room < _HALF_HIDDEN_DB else _SHORTEST
    fit_of_pace = min(1.0, pace / shortest, _LONGEST / pace) ** _PACE_POWER
    return fit_of_pace * (_FAINT_ODDS if above_room < _FAINT_DB else 1.0)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text)}
