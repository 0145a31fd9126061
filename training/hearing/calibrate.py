"""Fit the engine's weights.json to the tuning voices. Run train_rhymes first."""

import json
from dataclasses import asdict, dataclass
from functools import cache

from benchmarks.hearing import wordings
from benchmarks.hearing.corpus import Case, cases
from benchmarks.hearing.trials import gist, recorded, seeded, vocabulary_at
from benchmarks.parallel import in_parallel
from companion.speech.engines import load_engine
from companion.speech.whisper.clues import Candidate
from companion.speech.whisper.engine import WhisperEngine
from companion.speech.whisper.rhymes import RhymeEar
from companion.speech.whisper.weighing import WEIGHTS_FILE, Scales
from companion.vocabulary import Vocabulary
from training.hearing.fitting import Contest, fit
from training.hearing.train_rhymes import fold_of, held_out_file

_DECIBELS = (24, 18, 12, 12, 6)
# These are heard in several rooms, because a table has more of them than the corpus has.
_TAKES = {"table talk": 2, "rambles": 4, "other moves": 2}
_BEAR_STEPS = ("claim", "guess", "reveal", "bonus")
# Moves do come out of turn, and `companion hear` knows no names.
_SHARE_OUT_OF_TURN = 0.08
_SHARE_WITHOUT_NAMES = 0.2

_WHICH_MOVE_START = {
    "heard": 1.0,
    "slot expected": -0.6,
    "rhyme expected": -0.6,
    "template expected": -0.6,
    "whisper expected": -0.3,
    "slot repeated": -2.0,
    "which rhyme": 0.8,
    "which rhyme heard": 0.3,
    "which rhyme expected": -0.2,
}
_ANY_MOVE_START = {"whisper's vote": 3.0}


@dataclass(frozen=True)
class Sample:
    case: Case
    step: str
    names: tuple[str, ...]
    decibels: float
    found: list[Candidate]

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_at(self.step, self.case.table, self.names)

    @property
    def said(self) -> str:
        return "" if self.case.kind == "rambles" else self.case.text


@cache
def _engine() -> WhisperEngine:
    return load_engine("whisper")


def samples_of(case: Case) -> list[Sample]:
    return [_sample(case, take) for take in range(_TAKES.get(case.kind, 1))]


def _sample(case: Case, take: int) -> Sample:
    engine, rng = _engine(), seeded(case, take)
    step, names, decibels = case.step, wordings.NAMES["tune"], rng.choice(_DECIBELS)
    if step in _BEAR_STEPS and rng.random() < _SHARE_OUT_OF_TURN:
        step = str(rng.choice(_BEAR_STEPS))
    if case.kind != "other moves" and rng.random() < _SHARE_WITHOUT_NAMES:
        names = ()
    # The shipped ear has met this voice, and would be surer of it than it can be of a stranger.
    engine.ear = RhymeEar(held_out_file(fold_of(case)))
    audio = recorded(case, "tune", decibels, rng)
    found = engine.candidates(audio, vocabulary_at(step, case.table, names))
    return Sample(case, step, names, decibels, found)


def fitted_scales(samples: list[Sample]) -> Scales:
    which_move = fit([c for each in samples for c in _which_move(each)], _WHICH_MOVE_START, 2.0)
    half_made = Scales(which_move, {})
    contests = []
    for each in samples:
        moves = [candidate.text for candidate in each.found if candidate.is_move]
        if moves:
            truth = gist(each.vocabulary, each.said)
            is_there = any(gist(each.vocabulary, text) == truth for text in moves)
            rivals = [half_made.signs_of_a_move(each.found), {}]
            contests.append(Contest(rivals, [is_there, not is_there]))
    return Scales(which_move, fit(contests, _ANY_MOVE_START, 2.0))


def _which_move(each: Sample) -> list[Contest]:
    """Half the credit is for the cards or the action, and half for the names and cues as well."""
    vocabulary = each.vocabulary
    moves = [candidate for candidate in each.found if candidate.is_move]
    roughly = [gist(vocabulary, move.text) == gist(vocabulary, each.said) for move in moves]
    exactly = [vocabulary.meaning(move.text) == vocabulary.meaning(each.said) for move in moves]
    rivals = [move.clues for move in moves]
    return [Contest(rivals, right, 0.5) for right in (roughly, exactly) if any(right)]


def main() -> None:
    heard = in_parallel(samples_of, list(cases("tune")), "Listening")
    samples = [sample for takes in heard for sample in takes]
    weights = json.dumps(asdict(fitted_scales(samples)), indent=2)
    WEIGHTS_FILE.write_text(weights + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
