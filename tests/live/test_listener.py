import signal
import threading
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import soxr

from companion.games.catalogue import GAMES
from companion.language.roster import Roster
from companion.live import listener
from companion.live.demo import PLAYERS
from companion.live.hearing_events import Clip, Level, Problem
from companion.live.listener import FELL_BEHIND, Listener
from companion.speech import pushed
from companion.speech.audio_files import Recording
from companion.speech.echo import Announcement
from companion.speech.microphone import SILENT, Microphone
from companion.speech.pushed import PushedAudio
from companion.speech.sources import to_pcm
from companion.storage.tables import load_table
from companion.utterance import Utterance
from tests.support.pulse import wait_until
from tests.support.sound import babble, demo_line, espeak, in_a_row, mix
from training.reader.meaning import read_vocabulary

pytestmark = pytest.mark.slow


class Table:
    """A listener at one step of a game, and what it has reported."""

    def __init__(self, engine, step="guess"):
        interpreter = GAMES["bear"].interpreter(Roster(PLAYERS, PLAYERS, load_table(None)))
        self.vocabulary = read_vocabulary(interpreter, step)
        self.events = []
        self.listener = Listener(engine, lambda: self.vocabulary, self.events.append)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def problems(self):
        return [problem.message for problem in self.of(Problem)]

    @property
    def moves(self):
        """The meanings that stand once every revision is made."""
        standing = []
        for heard in self.of(Utterance):
            if heard.revises:
                standing.pop()
            likely = [each for each in heard.texts if self.vocabulary.meaning(each.text)]
            is_move = sum(each.probability for each in likely) > 0.5
            standing.append(self.vocabulary.meaning(likely[0].text) if is_move else ())
        return [meaning for meaning in standing if meaning]

    def meanings(self, *texts):
        return [self.vocabulary.meaning(text) for text in texts]

    def hear(self, audio, tmp_path):
        soundfile.write(tmp_path / "room.wav", audio, 16000)
        self.listener.run(Recording(tmp_path / "room.wav"))

    def push(self, source, audio):
        """Send sound as a browser does, and wait until it has been taken in."""
        wait_until(lambda: source.stream, "the source to open")
        levels = len(self.of(Level))
        for block in np.array_split(soxr.resample(audio, 16000, 48000), 40):
            source.push(to_pcm(block))
        wait_until(lambda: len(self.of(Level)) >= levels + len(audio) // 1536 - 2, "the sound")


@pytest.fixture
def table(whisper_engine):
    table = Table(whisper_engine)
    yield table
    table.listener.stop()


def test_moves_in_babble_are_heard_and_table_talk_is_not(table, tmp_path):
    talk = demo_line("Could somebody grab me a beer?")
    audio = in_a_row(demo_line("Antlers."), 1.0, talk, 1.0, demo_line("It's crybaby."))
    table.hear(audio + babble(len(audio) / 16000), tmp_path)
    assert table.moves == table.meanings("antlers", "it's crybaby")


def test_a_pause_of_half_a_second_does_not_split_a_claim(whisper_engine, tmp_path):
    table = Table(whisper_engine, "attack")
    table.hear(in_a_row(demo_line("Ben, ear or beer?")), tmp_path)
    assert table.moves == table.meanings("Ben, ear or beer")


def test_a_change_of_mind_revises_the_guess_but_not_after_a_second(table, tmp_path):
    slip = demo_line("Lager, no, grizzly.")
    table.hear(in_a_row(slip, 2.0, demo_line("Lager."), 1.0, espeak("no, grizzly")), tmp_path)
    assert table.moves == table.meanings("lager, no, grizzly", "lager", "no, grizzly")


def test_fast_play_stays_separate_moves(table, tmp_path):
    texts = ["Crybaby.", "Crybaby.", "Bonus headphones.", "Lager.", "It's antlers."]
    table.hear(in_a_row(*(part for text in texts for part in (demo_line(text), 0.3))), tmp_path)
    assert table.moves == table.meanings(*texts)


def test_talk_on_the_heels_of_a_move_does_not_take_it_back(table, tmp_path):
    talk = demo_line("Could somebody grab me a beer?")
    table.hear(in_a_row(demo_line("Antlers."), 0.5, talk), tmp_path)
    assert table.moves == table.meanings("antlers")


def test_a_browser_is_heard_except_while_held_or_repeating_the_referee(table):
    source = PushedAudio(48000)
    table.listener.start(source)
    table.listener.held = True
    table.push(source, in_a_row(demo_line("Lager.")))
    table.listener.held = False
    table.listener.referee_says(Announcement("Ben takes crybaby and lager. It is Ben's turn."))
    table.push(source, mix(4, (0.5, demo_line("Crybaby.")), (2.5, demo_line("Antlers."))))
    wait_until(lambda: table.moves, "a move")
    assert table.moves == table.meanings("antlers")
    assert any(level.hearing and level.loudness > 0.5 for level in table.of(Level))


def test_a_phrase_with_a_pause_in_it_is_one_clip_and_no_move(table):
    source, phrase = PushedAudio(48000), demo_line("Ben, ear or beer?")
    table.listener.clips_only = True
    table.listener.start(source)
    table.push(source, in_a_row(phrase, 0.5))
    (clip,) = wait_until(lambda: table.of(Clip), "the clip")
    assert len(phrase) < len(clip.audio) < len(phrase) + 16000
    assert not table.of(Utterance)


def test_a_move_is_heard_in_talk_that_never_pauses(table, tmp_path):
    talk = [demo_line("Could somebody grab me a beer?")] * 4
    table.hear(in_a_row(*talk, demo_line("I think it's antlers."), *talk), tmp_path)
    assert table.moves == table.meanings("I think it's antlers")


def test_no_move_is_lost_when_the_room_gets_louder(table, tmp_path):
    texts = ["Antlers.", "Crybaby.", "Lager.", "Antlers."]
    placed = [(2 + 2 * number, demo_line(text)) for number, text in enumerate(texts)]
    table.hear(mix(11, (3.5, babble(7.5)), *placed), tmp_path)
    assert table.moves == table.meanings(*texts)


def test_an_engine_that_fails_once_is_reported_and_listening_goes_on(whisper_engine):
    class Stumbling:
        broken = True

        def transcribe(self, *window):
            if self.broken:
                raise MemoryError
            return whisper_engine.transcribe(*window)

    engine, source = Stumbling(), PushedAudio(48000)
    table = Table(engine)
    table.listener.start(source)
    table.push(source, in_a_row(demo_line("Antlers.")))
    assert "MemoryError" in wait_until(lambda: table.problems, "the message")[0]
    engine.broken = False
    table.push(source, in_a_row(demo_line("Antlers.")))
    wait_until(lambda: table.moves and table.problems[-1] is None, "a move")
    table.listener.stop()


def test_a_microphone_with_a_constant_offset_is_heard(table):
    source = PushedAudio(48000)
    table.listener.start(source)
    table.push(source, 0.3 + in_a_row(demo_line("Antlers.")) / 6)
    assert wait_until(lambda: table.moves, "a move") == table.meanings("antlers")


def test_a_slow_engine_catches_up_and_whatever_it_cannot_is_reported(monkeypatch):
    free, windows = threading.Event(), []

    def transcribe(*window):
        free.wait()
        windows.append(window)
        return []

    def say_while_it_is_stuck(moves):
        free.clear()
        table.push(source, in_a_row(*[demo_line("Lager."), 0.4] * moves))
        free.set()
        wait_until(lambda: not table.listener.busy, "the engine")

    table, source = Table(SimpleNamespace(transcribe=transcribe)), PushedAudio(48000)
    table.listener.start(source)
    say_while_it_is_stuck(12)
    assert len(windows) >= 12 and table.problems == []
    monkeypatch.setattr(listener, "_BACKLOG", 2)
    say_while_it_is_stuck(5)
    table.listener.stop()
    assert table.problems == [FELL_BEHIND]


def test_pure_zeros_are_reported_once_and_a_new_source_takes_over(table):
    blocked, working = PushedAudio(48000), PushedAudio(48000)
    table.listener.start(blocked)
    table.push(blocked, np.zeros(6 * 16000, np.float32))
    assert table.problems == [SILENT]
    table.listener.start(working)
    blocked.push(bytes(9601))
    table.push(working, in_a_row(demo_line("Antlers.")))
    wait_until(lambda: table.moves, "a move")
    assert table.problems[:2] == [SILENT, None]


@pytest.mark.parametrize("fault", ["unplugged", "asleep"])
def test_a_lost_microphone_is_reported_and_found_again(pulse_room, table, monkeypatch, fault):
    monkeypatch.setattr(pushed, "STALL", 1.0)
    pulse_room.play(mix(60))
    table.listener.start(Microphone("headset"))
    wait_until(lambda: any(level.loudness for level in table.of(Level)), "sound")
    if fault == "unplugged":
        pulse_room.unplug()
    else:
        pulse_room.server.send_signal(signal.SIGSTOP)
    wait_until(lambda: table.problems and table.problems[-1], "the message")
    assert "plug it back in" in table.problems[-1]
    if fault == "unplugged":
        pulse_room.plug_in()
    else:
        pulse_room.server.send_signal(signal.SIGCONT)
    pulse_room.play(np.tile(mix(2, (0.5, demo_line("Antlers."))), 30))
    wait_until(lambda: table.meanings("antlers")[0] in table.moves, "a move")
    assert table.problems[-1] is None
