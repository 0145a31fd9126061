"""Moves spoken over the referee's own voice: python -m benchmarks.room.voice"""

from contextlib import closing

import numpy as np
import soxr
import typer
from scipy import signal

from benchmarks.room.games import spoken_game
from benchmarks.rooms import NOISE_DB, babble, peak_power, reverberate
from benchmarks.voices import say
from companion.games.bear.state import Step
from companion.live.continuation import Continuations
from companion.live.cutter import Cutter
from companion.live.demo import unsaved_session
from companion.live.scored import Scored
from companion.speech.engine import SAMPLE_RATE, Audio, Engine
from companion.speech.engines import load_engine
from companion.speech.sounds import Line
from companion.speech.sources import FRAME
from companion.speech.synthesis import Synthesiser

_LINES = ("Maya takes grizzly and lager. Tom's turn.", "Was that crybaby?", "Who did Tom attack?")
_FRAMES = 250
_ANNOUNCED = 80
_LAG = 0.4
_DRIFT = 30e-6


def _from_a_small_speaker(audio: Audio) -> Audio:
    """Thin, a little distorted, and on a clock of its own."""
    thin = signal.lfilter(*signal.butter(2, 400, "high", fs=SAMPLE_RATE), np.tanh(audio))
    return soxr.resample(thin, SAMPLE_RATE, SAMPLE_RATE * (1 + _DRIFT))


def _placed(audio: Audio, seconds: float, decibels: float, rng: np.random.Generator) -> Audio:
    sound = np.zeros(_FRAMES * FRAME, np.float32)
    sound[_ANNOUNCED * FRAME + round(seconds * SAMPLE_RATE) :][: len(audio)] = audio
    sound = reverberate(sound, rng)
    return sound * 10 ** (decibels / 20) / np.sqrt(peak_power(sound))


def _moves(engine: Engine, sound: Audio, line: Line | None) -> list[tuple]:
    vocabulary = unsaved_session(spoken_game("test", 0).names).vocabulary()
    cutter, continuations, standing = Cutter(), Continuations(engine), []
    for number, frame in enumerate((0.01 * sound).astype(np.float32).reshape(-1, FRAME)):
        if line and number == _ANNOUNCED:
            cutter.echo.expect(line)
        for cut in cutter.feed(frame):
            if heard := continuations.hear(cut.utterance, vocabulary, cut.own_words):
                del standing[len(standing) - heard.revises :]
                standing.append(Scored(cut.utterance, vocabulary, heard.texts).meaning)
    return [meaning for meaning in standing if meaning]


def main(trials: int = 24) -> None:
    engine = load_engine("whisper")
    with closing(Synthesiser()) as synthesiser:
        lines = [Line(text, synthesiser.render(text)) for text in _LINES]
    said = [line for number in range(6) for line in spoken_game("test", number).lines]
    claims = [say(line.text, line.voice) for line in said if line.step is Step.ATTACK]
    noise = babble("test")[: _FRAMES * FRAME]
    noise = noise * 10 ** (-NOISE_DB["quiet"] / 20) / np.sqrt(peak_power(noise))
    for name, louder in (("as loud", 0), ("12 dB louder", 12), ("as loud, text only", 0)):
        false = heard = audible = 0
        for number, claim in enumerate(claims[:trials]):
            rng, line = np.random.default_rng(number), lines[number % len(lines)]
            room = noise + _placed(_from_a_small_speaker(line.audio), _LAG, louder, rng)
            player = _placed(claim, _LAG + rng.uniform(0, 0.6), 0, rng)
            known = Line(line.text) if "text only" in name else line
            false += len(_moves(engine, room, known))
            if _moves(engine, noise + player, None):
                audible += 1
                heard += bool(_moves(engine, room + player, known))
        print(f"Voice {name}: {false} false moves in {trials} lines; {heard} of {audible} claims")


if __name__ == "__main__":
    typer.run(main)
