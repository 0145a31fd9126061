"""Whether plain cues tell who spoke: python -m benchmarks.room.speakers

Each voice is learned from its first three lines, as its pitch, level and mean spectrum. This
flatters the idea: the lines are cut out exactly, and nobody ever moves or shouts.
"""

from collections import defaultdict

import numpy as np

from benchmarks.room.scenes import ROOMS, converse
from benchmarks.room.talk import spoken_talk
from companion.games.catalogue import GAMES
from companion.speech.engine import SAMPLE_RATE, Audio

_LEARNED_FROM = 3
_SHORT = 1.2
_WINDOW = 1024
_PERIODS = np.arange(SAMPLE_RATE // 450, SAMPLE_RATE // 70)


def cues(audio: Audio) -> np.ndarray:
    windows = np.lib.stride_tricks.sliding_window_view(audio, _WINDOW)[:: _WINDOW // 4]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW))) ** 2
    loud = power[power.sum(axis=1) > 0.15 * power.sum(axis=1).max()]
    period = np.median(_PERIODS[np.fft.irfft(np.sqrt(loud))[:, _PERIODS].argmax(axis=1)])
    bands = np.add.reduceat(loud, np.geomspace(6, 450, 20).astype(int), axis=1)
    return np.array([10 * np.log(period), *np.log(bands).mean(axis=0)])


def main() -> None:
    results = defaultdict(list)
    for game in GAMES:
        for seed, (script, lines) in enumerate(spoken_talk(game)):
            scene, known = converse(lines, ROOMS["party"], True, seed), defaultdict(list)
            for each, (start, end) in zip(lines, scene.spans, strict=True):
                heard = cues(scene.audio[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)])
                if len(known[each.line.speaker]) < _LEARNED_FROM:
                    known[each.line.speaker].append(heard)
                elif len(known) == len(script.players) > 2:
                    distances = {n: np.linalg.norm(np.mean(known[n], 0) - heard) for n in known}
                    right = min(distances, key=distances.get) == each.line.speaker
                    results["short" if end - start < _SHORT else "longer"].append(right)
    for length, rights in results.items():
        print(f"The speaker of {np.mean(rights):.0%} of {len(rights)} {length} lines is found.")


if __name__ == "__main__":
    main()
