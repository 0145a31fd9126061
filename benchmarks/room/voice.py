"""Lively turns with the referee's own voice in the room: python -m benchmarks.room.voice"""

from contextlib import closing
from functools import cache

import numpy as np
import soxr
import typer
from scipy import signal

from benchmarks.reading import turns_of
from benchmarks.room.scenes import ROOMS, Played, converse
from benchmarks.room.talk import spoken_talk
from benchmarks.rooms import peak_power, room_response
from companion.games.catalogue import DEFAULT_GAME
from companion.live.hearing_events import HearingEvent, Interrupted, Utterance
from companion.live.listener import Listener
from companion.referee.log import Log
from companion.referee.referee import Referee
from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.engines import load_engine
from companion.speech.sounds import Announcement
from companion.speech.sources import FRAME
from companion.speech.synthesis import Synthesiser
from training.reader.labels import Replay

LINES = ("Maya takes grizzly and lager. Tom's turn.", "Was that crybaby?", "Who did Tom attack?")
_LAG = round(0.3 * SAMPLE_RATE)
_DRIFT = 30e-6


def from_a_small_speaker(audio: Audio) -> Audio:
    """Thin, a little distorted, and on a clock of its own."""
    thin = signal.lfilter(*signal.butter(2, 400, "high", fs=SAMPLE_RATE), np.tanh(audio))
    return soxr.resample(thin, SAMPLE_RATE, SAMPLE_RATE * (1 + _DRIFT))


class _SharedRoom(Played):
    """The players' sound, to which the referee adds its own, as loud as the loudest of them."""

    def __init__(self, audio: Audio) -> None:
        super().__init__(audio.copy())
        self._power, self._response = peak_power(audio), room_response(np.random.default_rng(0))
        self._line: Announcement | None = None
        self._echo, self._played = np.zeros(0), 0

    def say(self, line: Announcement) -> None:
        self.hush()
        self._line, self._played = line, 0
        echo = signal.fftconvolve(from_a_small_speaker(line.audio), self._response)
        self._echo = np.pad(echo * np.sqrt(self._power / peak_power(echo)), (_LAG, 0))
        self._echo = self._echo[: len(self._left)]
        self._left[: len(self._echo)] += self._echo

    def hush(self) -> None:
        unplayed = self._echo[self._played + _LAG :]
        self._left[_LAG:][: len(unplayed)] -= unplayed
        self._echo = self._echo[:0]
        if self._line:
            self._line.audio[self._played :] = 0

    def _next_block(self) -> Audio:
        self._played += FRAME
        return super()._next_block()


def main(every: int = 3, room: str = "party") -> None:
    """Each turn starts from the true state, while the referee reads the one before it back."""
    engine, right = load_engine("whisper"), {False: [], True: []}
    with closing(Synthesiser()) as synthesiser:
        render = cache(synthesiser.render)

        def play(referee: Referee, audio: Audio, opening: str, aloud: bool) -> None:
            source = _SharedRoom(audio)

            def say(text: str) -> None:
                if aloud and text:
                    line = Announcement(text, render(text).copy())
                    source.say(line)
                    listener.referee_says(line)

            def on_event(event: HearingEvent) -> None:
                if isinstance(event, Interrupted):
                    source.hush()
                elif isinstance(event, Utterance):
                    ruling = referee.hear(event.texts, event.revises)
                    say("" if ruling.repeats else ruling.say)

            listener = Listener(engine, referee.vocabulary, on_event)
            say(opening)
            listener.run(source)

        for seed, (script, lines) in list(enumerate(spoken_talk(DEFAULT_GAME)))[::every]:
            replay = Replay(DEFAULT_GAME, script)
            for turn in turns_of(replay):
                own, lines = lines[: len(turn.lines)], lines[len(turn.lines) :]
                audio = converse(own, ROOMS[room], True, seed).audio
                for aloud, results in right.items():
                    referee = Referee(Log(replay.setup))
                    rulings = [referee.play(move).say for move in turn.before]
                    play(referee, audio, rulings[-1] if rulings else "", aloud)
                    state, true = referee.log.state, turn.after
                    results.append((state.summary(), state.turn) == (true.summary(), true.turn))
    print(f"Of {len(right[True])} turns, {sum(right[False])} right muted, {sum(right[True])} aloud")


if __name__ == "__main__":
    typer.run(main)
