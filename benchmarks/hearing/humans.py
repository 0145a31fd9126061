"""Human voices saying code phrases: python -m benchmarks.hearing.humans VOICES

VOICES is the folder that models/whisper/README.md describes. The two words are the ones that the
adapters never heard from a human. As short, common words they make very bad code phrases.
"""

import csv
from pathlib import Path

import numpy as np
import soundfile
import typer

from benchmarks.hearing.trials import phrase_table
from benchmarks.rooms import NOISE_DB, at_the_table
from companion.referee.judge import Judge, JudgedStep
from companion.referee.thresholds import Verdict
from companion.speech.engines import load_engine
from companion.speech.trimming import trimmed

_CARDS = {"down": "bear", "go": "beer"}
_OTHERS = ("antlers", "headphones", "crybaby")


def main(voices: Path, every: int = 2) -> None:
    engine, rng = load_engine("whisper"), np.random.default_rng(0)
    with (voices / "labels.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["words"] in _CARDS]
    tables = (("down", "go"), ("town", "goat"), ("grizzly", "lager"))
    judges = [Judge(JudgedStep.GUESS, phrase_table((*table, *_OTHERS))) for table in tables]
    results = []
    for row in rows[::every]:
        clip = soundfile.read(voices / row["file"], dtype="float32")[0]
        audio = trimmed(at_the_table(clip, "test", NOISE_DB["party"], rng))
        own, *others = (judge.rule(engine.hear(audio, judge.vocabulary)) for judge in judges)
        right = own.cards == (_CARDS[row["words"]],)
        accepted = [each.verdict is Verdict.ACCEPT for each in (own, *others)]
        results.append((right, right and accepted[0], *accepted[1:]))
    right, accepted, near, far = np.mean(results, axis=0)
    print(f"{len(results)} clips at party noise: {right:.0%} read right, {accepted:.0%} accepted.")
    print(f"Taken for a phrase one sound away: {near:.0%}. For a classic phrase: {far:.0%}.")


if __name__ == "__main__":
    typer.run(main)
