"""From clues to calibrated probabilities, in two questions: which move, and was it a move at all?

Each answer is a weighted sum of clues. `python -m training.hearing.calibrate` fits the weights
to synthetic voices in noise.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion import folders
from companion.speech.whisper.clues import Candidate, Clues
from companion.vocabulary import ScoredText

WEIGHTS_FILE = folders.shipped("models") / "whisper" / "weights.json"

# Past this many nats, a score says no more than "hopeless", and must not outvote the other clues.
_HOPELESS = 12.0


@dataclass(frozen=True)
class Scales:
    which_move: Clues
    any_move: Clues

    @staticmethod
    def shipped() -> "Scales":
        return Scales(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))

    def weigh(self, found: Sequence[Candidate]) -> list[ScoredText]:
        """Every move's text, and the likeliest text that is none."""
        chances: dict[str, float] = defaultdict(float)
        moves = [candidate for candidate in found if candidate.is_move]
        any_move = 0.0
        if moves:
            log_odds = _weighted(self.signs_of_a_move(found), self.any_move)
            any_move = float(np.exp(-np.logaddexp(0, -log_odds)))
            for move, share in zip(moves, self._shares(moves), strict=True):
                chances[move.text] += any_move * share
        talk = _likeliest_talk(found)
        if talk and talk.text:
            chances[talk.text] = 1 - any_move
        texts = [ScoredText(text, chance) for text, chance in chances.items()]
        return sorted(texts, key=lambda text: -text.probability)

    def signs_of_a_move(self, found: Sequence[Candidate]) -> Clues:
        """The clues of the likelier moves, and how they compare with the best of table talk."""
        moves = [candidate for candidate in found if candidate.is_move]
        signs: Clues = defaultdict(float, any=1.0)
        for move, share in zip(moves, self._shares(moves), strict=True):
            for name, value in move.clues.items():
                signs[name] += share * value
        talk = _likeliest_talk(found)
        rival = talk.clues if talk else {}
        talk_score = _whispers_score(rival) if talk else -np.inf
        moves_score = np.logaddexp.reduce([_whispers_score(move.clues) for move in moves])
        signs["behind talk"] = float(np.clip(talk_score - moves_score, 0, _HOPELESS))
        signs["whisper's vote"] = float(np.exp(moves_score - np.logaddexp(moves_score, talk_score)))
        signs["moves heard"] = max(float(moves_score), -_HOPELESS)
        signs["talk heard"] = max(talk_score, -_HOPELESS / 2)
        signs["talk count"] = rival.get("whisper count", 0)
        signs["talk expected"] = rival.get("whisper expected", 0)
        return signs

    def _shares(self, moves: Sequence[Candidate]) -> list[float]:
        scores = np.array([_weighted(move.clues, self.which_move) for move in moves])
        shares: list[float] = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        return shares


def _likeliest_talk(found: Sequence[Candidate]) -> Candidate | None:
    talk = (candidate for candidate in found if not candidate.is_move)
    return max(talk, key=lambda candidate: _whispers_score(candidate.clues), default=None)


def _whispers_score(clues: Clues) -> float:
    return clues.get("heard", 0) + clues["which rhyme heard"]


def _weighted(clues: Clues, weights: Clues) -> float:
    return sum(weights.get(name, 0) * value for name, value in clues.items())
