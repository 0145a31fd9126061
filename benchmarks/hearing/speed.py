"""Time beside stock faster-whisper, clip by clip in one run: python -m benchmarks.hearing.speed"""

import time

import numpy as np

from benchmarks.hearing import wordings
from benchmarks.hearing.measure import timed_clips
from benchmarks.hearing.stock_whisper import StockWhisper
from benchmarks.hearing.trials import gist, vocabulary_at
from companion.speech.engines import load_engine


def main() -> None:
    engines = {"Companion": load_engine("whisper"), "faster-whisper": StockWhisper(threads=2)}
    results: dict[str, list[tuple[float, float, bool]]] = {name: [] for name in engines}
    for case, audio in timed_clips():
        vocabulary = vocabulary_at(case.step, case.table, wordings.NAMES["test"])
        said = "" if case.kind == "rambles" else gist(vocabulary, case.text)
        for name, engine in engines.items():
            wall, processor = time.perf_counter(), time.process_time()
            texts = engine.hear(audio, vocabulary)
            wall, processor = time.perf_counter() - wall, time.process_time() - processor
            results[name].append(
                (wall, processor, gist(vocabulary, texts[0].text if texts else "") == said)
            )
    for name, rows in results.items():
        wall, processor, right = np.mean(rows, axis=0)
        print(
            f"{name}: {1000 * wall:.0f} ms a clip, {1000 * processor:.0f} ms of processor time, "
            f"{right:.0%} of {len(rows)} first texts mean what was said"
        )


if __name__ == "__main__":
    main()
