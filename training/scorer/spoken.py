"""Spoken episodes: what the real listener makes of synthetic games, and of real people."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.games.bear.cards import Card
from companion.games.bear.moves import Attack, Guess, Reveal
from companion.games.position import Moves, Source, play
from companion.language.phrase_table import PhraseTable
from companion.referee.record.log import Log
from companion.referee.record.setup import Setup, new_setup
from companion.referee.referee import Referee
from companion.speech.engine import Audio
from companion.storage.tables import load_table
from companion.utterance import Utterance
from training.hearing import people
from training.reader.replay import Replay
from training.reader.talk import Script
from training.scenes.listening import remembered, standing, utterances_in, whisper
from training.scenes.recording import ROOMS, converse, record
from training.scenes.spoken_talk import spoken
from training.scorer.episodes import Episode, Step, Truth, truth_after

_MOSTLY = 0.7
"""A line is over once this share of it has been heard, and not begun with less than the rest."""
_PLAYERS = ("Ann", "Ben", "Chloe")
_TURN = (Attack(1), Guess(Card.BEAR), Reveal(Card.BEAR))
_TABLES = (("down", "up", "purple", "on", "kettle"), ("go", "window", "off", "pickle", "rocket"))
_ONE_DECOY_IN = 4
"""Most of these words are a sound away from a phrase, which few of a real table's are."""
_WORDS, _SENTENCES = 120, 80


def spoken_games(game: str, script: Script, seeds: list[int], again: bool) -> list[Episode]:
    return [_spoken_game(game, script, seed, again) for seed in seeds]


def _spoken_game(game: str, script: Script, seed: int, again: bool) -> Episode:
    """At a lively pace, and three times in four at a party."""
    replay = Replay(game, script)
    truths = [Truth(())]
    truths += (truth_after(line, replay) for line, _ in zip(script.lines, replay, strict=True))
    said = [place for place, line in enumerate(script.lines) if line.text]

    def listen() -> tuple[list[tuple[float, float]], list[Utterance]]:
        lines = spoken(replace(script, lines=[script.lines[place] for place in said]))
        scene = converse(lines, ROOMS["party" if seed % 4 else "quiet"], True, seed)
        return scene.spans, _heard(scene.audio, replay.setup)

    spans, heard = remembered(f"fit-{game}-{seed}", listen, again)
    starts, ends = np.array(spans).T
    steps = []
    for utterance in heard:
        done = (utterance.delivery.end + 0.1 - starts) / (ends - starts)
        over, begun = (done > _MOSTLY).sum(), (done > 1 - _MOSTLY).sum()
        truth = truths[said[over - 1] + 1] if over else truths[0]
        steps.append(Step(utterance, truth if over == begun else None))
    return Episode(f"spoken {game}", replay.setup, Source.SPOKEN, steps)


def human_words(voices: Path, again: bool) -> Iterator[Episode]:
    """Lone words at a party when a guess is due: some are code phrases, and the others talk."""
    words = [each for each in people.lone_words(voices, True) if each.text not in ("yes", "no")]
    chosen = np.random.default_rng(0).permutation(len(words))[:_WORDS]
    for number, phrases in enumerate(_TABLES):
        table = PhraseTable(
            "Words", {card: (each,) for card, each in zip(Card, phrases, strict=True)}
        )
        setup, lines = new_setup("bear", _PLAYERS, table), [words[n] for n in chosen[number::2]]
        scene = record([line.audio for line in lines], ROOMS["party"], "tune", number)
        heard = remembered(f"fit-words-{number}", lambda: _heard(scene.audio, setup), again)  # noqa: B023
        opening, steps = _played(setup, _TURN[:1]), []
        for place, utterance in enumerate(heard):
            near = [abs(start - utterance.delivery.start) < 0.5 for start, _ in scene.spans]
            word = lines[near.index(True)].text if any(near) else ""
            guesses = [Guess(list(Card)[phrases.index(word)])] if word in phrases else []
            if guesses or place % _ONE_DECOY_IN == 0:
                steps.append(Step(utterance, Truth(_played(setup, (*_TURN[:1], *guesses))), True))
        yield Episode("human words", setup, Source.SPOKEN, steps, opening)


def human_talk(voices: Path, again: bool) -> Iterator[Episode]:
    """People talk of other things at each step of a turn, for a few lines and for minutes."""
    setup = new_setup("bear", _PLAYERS, load_table(None))

    def listen() -> list[Utterance]:
        rows = people.rows(voices, "people.tsv", True)[:_SENTENCES]
        clips = [people.recording(voices, row) for row in rows]
        return _heard(record(clips, ROOMS["party"], "tune", 0).audio, setup)

    heard = remembered("fit-people", listen, again)
    for step in range(len(_TURN) + 1):
        opening = _played(setup, _TURN[:step])
        runs = [heard[start : start + 10] for start in range(step, len(heard), 10)]
        for run in (*runs, heard):
            steps = [Step(each, Truth(opening)) for each in run]
            yield Episode("human talk", setup, Source.SPOKEN, steps, opening)


def _heard(audio: Audio, setup: Setup) -> list[Utterance]:
    found = utterances_in(audio, Referee(Log(setup)).vocabulary(), whisper())
    return [replace(each, revises=False, clip=None) for each in standing(found)]


def _played(setup: Setup, moves: tuple) -> Moves:
    line: Moves = ()
    for move in moves:
        line += (play(line[-1].after if line else Log(setup).start, move, Source.CLICKED, 0),)
    return line
