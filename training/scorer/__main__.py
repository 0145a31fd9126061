"""Fit the scorer. models/scorer/README.md has the command."""

import argparse
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from companion.games.catalogue import GAMES
from companion.language.classifier import classifier
from companion.referee.inference import scorer
from training.parallel import in_parallel
from training.reader import talk
from training.reader.asides import asides, surely_talk
from training.reader.examples import lines_of
from training.scorer.episodes import Maker, typed_games
from training.scorer.fit import Model, played, prior

ROOMS_A_GAME = 2
"""A game is much quicker to hear again than to make."""


def makers(options: argparse.Namespace) -> Iterator[Maker]:
    """Each can run in a process of its own. The slowest come first."""
    tuning = {
        game: [each for each in talk.scripts(game) if each.brief in talk.TUNING][: options.games]
        for game in GAMES
    }
    if options.spoken:
        from training.scorer.spoken import human_talk, human_words, spoken_games

        for real in (human_words, human_talk) if options.voices else ():
            yield partial(real, options.voices, options.again)
        for game, scripts in tuning.items():
            chosen = scripts[:: len(scripts) // options.spoken][: options.spoken]
            for first, script in enumerate(chosen, options.seed):
                seeds = [first + room * len(chosen) for room in range(ROOMS_A_GAME)]
                yield partial(spoken_games, game, script, seeds, options.again)
    for game, scripts in tuning.items():
        talked = overheard(game, options.voices) if options.voices else []
        for seed, script in enumerate(scripts, options.seed):
            yield partial(typed_games, game, script, talked, seed)


def overheard(game: str, voices: Path) -> list[str]:
    counts = classifier(game).words.counts
    labelled = (line for each in talk.scripts(game) for line in lines_of(game, each, counts))
    return list(surely_talk(game, asides(voices, "tuning"), labelled, counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voices", type=Path, help="real people's talk and recordings")
    parser.add_argument("--games", type=int, help="at most this many typed games of each kind")
    parser.add_argument("--spoken", type=int, default=8, help="spoken games of each kind")
    parser.add_argument("--again", action="store_true", help="hear them anew, for a new engine")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=scorer.WEIGHTS_FILE)
    options = parser.parse_args()
    every, start = list(makers(options)), prior()
    # The first round plays under the shipped weights, which saves the rounds that led to them.
    weights = {name: scorer.weights().get(name, start[name]) for name in start}
    for _ in range(options.rounds):
        found = [*chain(*in_parallel(partial(played, weights), every, "Playing"))]
        model = Model(found, weights)
        weights = model.fit(start)
        kinds = np.array([each.kind for each in found])
        before, after = model.losses(start), model.losses(weights)
        for kind in dict.fromkeys(kinds):
            own = kinds == kind
            losses = f"{before[own].mean():.3f} to {after[own].mean():.3f}"
            print(f"{kind}: {own.sum()} utterances, log loss {losses}", flush=True)
        options.out.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
