"""Compare Companion with its peers on the test voices: `python -m benchmarks.hearing`."""

import multiprocessing
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.hearing import measure, report
from benchmarks.hearing.measure import OURS, SPHINX, STOCK, VOSK
from companion.speech.engines import recipe_for
from companion.speech.models.store import Condition, locate
from training.scenes.voices import CACHE


def main(
    again: Annotated[bool, typer.Option(help="Forget Companion's cached readings.")] = False,
    plot: Path = CACHE / "hearing.png",
) -> None:
    """Readings are cached. Time and memory are measured afresh on every run."""
    has_vosk = locate(recipe_for("vosk")).condition in (Condition.READY, Condition.UNPREPARED)
    names = [OURS, STOCK, SPHINX, *([VOSK] if has_vosk else [])]
    if again:
        measure.cache_of(OURS).unlink(missing_ok=True)
    results = {name: measure.outcomes(name) for name in names}
    ours = results[OURS]
    shared = set(measure.trials(STOCK))
    same_clips = [each for each in ours if (each.clip, each.noise) in shared]
    print("Right first readings in %, quiet / party / loud\n")
    print(report.accuracy(results | {f"{OURS}, on the peers' trials": same_clips}))
    for table in (report.verdicts, report.confusions, report.calibration):
        print(f"\n{table(ours)}", flush=True)
    report.plot(results, plot)

    clips, costs = measure.timed_clips(), {}
    for name in names:
        with multiprocessing.get_context("spawn").Pool(1) as own_process:
            costs[name] = own_process.apply(measure.cost, (name, clips))
    print(f"\n{report.costs(costs)}\n")
    print(f"{STOCK} takes {costs[STOCK].median / costs[OURS].median:.1f} times as long.")


if __name__ == "__main__":
    typer.run(main)
