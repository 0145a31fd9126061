"""Joins a source of sound to a speech engine, and reports what was heard."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack

from companion.errors import CompanionError
from companion.live.cutter import Cut, Cutter
from companion.live.hearing_events import LEVEL_SECONDS, Clip, HearingEvent, Level, Problem
from companion.live.transcriber import Transcriber
from companion.speech.echo import Announcement
from companion.speech.engine import Audio, Engine
from companion.speech.loudness import Meter, frames, meter_reading
from companion.speech.microphone import SILENT
from companion.speech.sources import FRAME, SAMPLE_WIDTH, ResampledSource, from_pcm
from companion.vocabulary import Vocabulary

_RETRY = 1.0
# A sound driver can hang while it closes, and must not keep the program alive.
_LONGEST_STOP = 5.0
# Seconds of pure zeros before the microphone counts as blocked. Some microphones give zeros
# whenever nobody speaks, so one that has worked gets much longer.
_ZEROS_AT_FIRST = 4.0
_ZEROS_LATER = 60.0
# Segments that may wait for the engine, about half a minute of talk. Beyond this the oldest is
# dropped, so that a slow laptop does not rule on ever older speech.
_BACKLOG = 32
# Seconds that the table is told of a loss, which is over in a moment.
_LOSS_SHOWN = 30.0

FELL_BEHIND = (
    "This laptop fell behind the talk and missed some of it. Check the board, and say again any "
    "move that is missing. Plug the laptop in, and close other programs."
)


class Listener:
    def __init__(
        self,
        engine: Engine,
        vocabulary: Callable[[], Vocabulary],
        on_event: Callable[[HearingEvent], None],
    ) -> None:
        self.on_sound: Callable[[Audio], None] | None = None
        """Gets each frame of the room on the reading thread, as silence while held."""
        self.held = False
        """While held, no sound counts. What was said until then is still ruled on."""
        self.clips_only = False
        """What is said meanwhile is reported as a `Clip`, and never as an utterance."""
        self._engine = engine
        self._vocabulary = vocabulary
        self._on_event = on_event
        self._problems: dict[str, str] = {}
        self._announced: deque[Announcement] = deque(maxlen=1)
        self._worker = ThreadPoolExecutor(1, "listener")
        self._backlog: list[Future[None]] = []
        self._segments_lost = 0
        self._stopped = threading.Event()
        self._reader: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        """Whether some speech has yet to be ruled on."""
        return not all(job.done() for job in self._backlog)

    def run(self, source: ResampledSource) -> None:
        """Listen to a recording as fast as possible, on this thread."""
        cutter, transcriber = Cutter(), Transcriber(self._engine, self._on_event)
        with source:
            for frame in self._frames_of(source):
                for cut in cutter.feed(frame):
                    self._rule_on(transcriber, cut)
        for cut in cutter.finish():
            self._rule_on(transcriber, cut)

    def start(self, source: ResampledSource) -> None:
        """Listen in the background, instead of to any earlier source."""
        self._stopped.set()
        self._report("source", None)
        self._stopped = threading.Event()
        arguments = (source, self._stopped, self._reader)
        self._reader = threading.Thread(target=self._keep_cutting, args=arguments, daemon=True)
        self._reader.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._reader:
            self._reader.join(_LONGEST_STOP)
        wait([job for job in self._backlog if not job.cancel()], _LONGEST_STOP)

    def referee_says(self, announcement: Announcement) -> None:
        """Call this as it starts to play, so that it is not taken for a move."""
        self._announced.append(announcement)

    def _frames_of(self, source: ResampledSource) -> Iterator[Audio]:
        while len(pcm := source.read(FRAME)) == FRAME * SAMPLE_WIDTH:
            frame = from_pcm(pcm)
            if self.on_sound:
                self.on_sound(frame * 0 if self.held else frame)
            yield frame

    def _keep_cutting(
        self, source: ResampledSource, stopped: threading.Event, earlier: threading.Thread | None
    ) -> None:
        if earlier:
            earlier.join()
        while not stopped.is_set():
            # The problem is told before the source is closed, since a stalled driver hangs there.
            with ExitStack() as stack:
                try:
                    self._cut(stack.enter_context(source), stopped)
                    return
                except Exception as error:
                    if not stopped.is_set():
                        self._report("source", _in_words(error))
            stopped.wait(_RETRY)

    def _cut(self, source: ResampledSource, stopped: threading.Event) -> None:
        cutter, transcriber, meter = Cutter(), Transcriber(self._engine, self._on_event), Meter()
        blocked_from, loss_shown_until = frames(_ZEROS_AT_FIRST), 0
        lost = self._segments_lost + source.blocks_lost
        try:
            for number, frame in enumerate(self._frames_of(source)):
                if stopped.is_set():
                    return
                if self._announced:
                    cutter.echo.expect(self._announced.pop())
                self._queue(transcriber, cutter.feed(frame, self.held))
                if not self.busy:
                    self._queue(transcriber, cutter.so_far())
                decibels = meter.decibels(frame)
                if number % frames(LEVEL_SECONDS) == 0:
                    self._on_event(self._level(cutter, decibels))
                if frame.any():
                    blocked_from = number + frames(_ZEROS_LATER)
                lost_before, lost = lost, self._segments_lost + source.blocks_lost
                if lost > lost_before:
                    loss_shown_until = number + frames(_LOSS_SHOWN)
                self._report("source", SILENT if number >= blocked_from else None)
                self._report("loss", FELL_BEHIND if number < loss_shown_until else None)
        finally:
            # A move that was under way when the microphone went is still a move.
            self._queue(transcriber, cutter.finish())
            self._on_event(Level(0.0, hearing=False))

    def _level(self, cutter: Cutter, decibels: float) -> Level:
        return Level(
            loudness=meter_reading(decibels),
            hearing=cutter.segmenter.hearing,
            speaker_delay=cutter.echo.delay,
            quiet=0.0 if self.busy else cutter.quiet,
            interrupts=cutter.take_interruption(),
        )

    def _queue(self, transcriber: Transcriber, cuts: list[Cut]) -> None:
        for cut in cuts:
            backlog = [job for job in self._backlog if not job.done()]
            if len(backlog) > _BACKLOG:
                self._segments_lost += any(job.cancel() for job in backlog)
            job = self._worker.submit(self._try_to_rule_on, transcriber, cut, self.clips_only)
            self._backlog = [*backlog, job]

    def _try_to_rule_on(self, transcriber: Transcriber, cut: Cut, clips_only: bool) -> None:
        try:
            if clips_only and cut.talk is not None:
                self._on_event(Clip(cut.talk))
            if cut.is_lull or not clips_only:
                self._rule_on(transcriber, cut)
        except Exception as error:
            # One utterance that trips the engine must not leave the referee deaf.
            self._report("engine", _in_words(error))
        else:
            self._report("engine", None)

    def _rule_on(self, transcriber: Transcriber, cut: Cut) -> None:
        hear = transcriber.finish if cut.is_lull else transcriber.hear
        hear(cut.segment, self._vocabulary(), cut.own_words)

    def _report(self, about: str, problem: str | None) -> None:
        """Tell of a problem once, although its message can change from one retry to the next."""
        if problem and about not in self._problems:
            self._problems[about] = problem
        elif problem or not self._problems.pop(about, None):
            return
        self._on_event(Problem(" ".join(self._problems.values()) or None))


def _in_words(error: Exception) -> str:
    if isinstance(error, CompanionError):
        return str(error)
    return f"Listening failed for a moment ({error!r}). Say that again, or type or click it."
