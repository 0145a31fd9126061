"""Retrain the reader: uv run --with torch python -m training.reader"""

import argparse
from collections import Counter

import torch

from companion.games.catalogue import GAMES
from companion.language.classifier import FOLDER, Words
from training.reader.examples import lines_of
from training.reader.fit import fit_game
from training.reader.talk import HELD_OUT, Script, scripts
from training.reader.vocabulary import write_words

GUIDE_REPEATS = 4
"""The wordings that the manual promises are few, and must never fail."""


def training_scripts(game: str) -> list[Script]:
    kept = [each for each in scripts(game) + scripts("common") if each.brief not in HELD_OUT]
    return kept + [each for each in kept if each.brief == "guide"] * (GUIDE_REPEATS - 1)


def write_vocabulary() -> None:
    every = [(game, script) for game in GAMES for script in training_scripts(game)]
    lines = [line for game, script in every for line in lines_of(game, script, {})]
    unmasked = Counter(token.word for line in lines for each in line for token in each.tokens)
    write_words(FOLDER, unmasked, [line.text for _, script in every for line in script.lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game, with the present vocabulary")
    parser.add_argument("--networks", type=int, default=3)
    parser.add_argument("--passes", type=int, default=22)
    options = parser.parse_args()
    torch.set_num_threads(1)
    if not options.game:
        write_vocabulary()
    words = Words(FOLDER)
    for game in [options.game] if options.game else GAMES:
        labelled = [
            (lines_of(game, script, words.counts), script.is_game)
            for script in training_scripts(game)
        ]
        fit_game(FOLDER / f"{game}.npz", words, labelled, options.networks, options.passes)


main()
