"""Audio files, read a little at a time."""

import logging
import re
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from companion.errors import CompanionError
from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.sources import ResampledSource, from_pcm

_BLOCK = 4096
_RATES = range(2_000, 1_000_000)
_FORMATS = "WAV, FLAC, OGG or MP3"

# libsndfile shortens the length of a WAV or an OGG that was cut off, and tells only its log.
_SHORT_CHUNK = re.compile(r"(?:data|SSND) : (\d+) \(should be (\d+)\)")
_NO_OGG_END = "lacks an end-of-stream bit"
# A program that writes to a pipe cannot go back to the header, and puts a huge length there.
_UNKNOWN_LENGTH = 0x7FFF0000
# An MP3's length may be only an estimate.
_NEARLY_ALL = 0.98


class Recording(ResampledSource):
    """A WAV, FLAC, OGG or MP3 file. One that was cut off is read as far as it goes,
    with a warning on standard error."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._warned = False
        with self:
            if not self.read(1):
                raise CompanionError(
                    f"{path} holds no sound, or was never finished. Record it again, or mend it: "
                    f'sox --ignore-length "{path}" mended.wav'
                )

    def _open(self) -> float:
        with ExitStack() as stack:
            try:
                # Python opens the file, because libsndfile stumbles on some systems' paths.
                raw = stack.enter_context(self.path.open("rb"))
                start = raw.read(12)
                raw.seek(0)
                self._file = stack.enter_context(_ForwardOnly(raw))
            except OSError as error:
                raise CompanionError(
                    f"Cannot open {self.path}: {(error.strerror or str(error)).lower()}. "
                    f"Give the path of a {_FORMATS} file."
                ) from error
            except soundfile.LibsndfileError as error:
                raise CompanionError(self._why_unreadable(start)) from error
            if self._file.samplerate not in _RATES:
                raise CompanionError(self._why_unreadable(start))
            self._opened = stack.pop_all()
        self._samples = 0
        return float(self._file.samplerate)

    def _next_block(self) -> NDArray[np.float32]:
        try:
            block: NDArray[np.float32] = self._file.read(_BLOCK, "float32", always_2d=True)
        except soundfile.LibsndfileError:
            block = np.zeros((0, 1), np.float32)
        self._samples += len(block)
        if not len(block) and self._samples and not self._warned and self._was_cut_off():
            self._warned = True
            logging.getLogger(__name__).warning(
                f"{self.path} is cut off or damaged after "
                f"{self._samples / self._file.samplerate:.1f} seconds, so the rest was not heard. "
                "Copy or save it again."
            )
        return block

    def _was_cut_off(self) -> bool:
        log, promised = self._file.extra_info, self._file.frames
        if chunk := _SHORT_CHUNK.search(log):
            return int(chunk[2]) < int(chunk[1]) < _UNKNOWN_LENGTH
        is_short = self._samples < _NEARLY_ALL * promised and promised < _UNKNOWN_LENGTH
        return is_short or _NO_OGG_END in log

    def _close(self) -> None:
        self._opened.close()

    def _why_unreadable(self, start: bytes) -> str:
        if not start:
            return f"{self.path} is empty. Record or copy it again."
        if start[4:8] == b"ftyp":
            converted = self.path.with_name(f"{self.path.stem}-converted.wav")
            return (
                f"{self.path} is an M4A or MP4 file, which cannot be read. Convert it first: "
                f'ffmpeg -i "{self.path}" "{converted}"'
            )
        return f"{self.path} is damaged or is not a sound file. Save it again as {_FORMATS}."


class _ForwardOnly(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after each read, which garbles MP3 and fails on a FLAC of unknown length."""

    def seekable(self) -> bool:
        return False


def load_recording(path: Path, longest: float = 30.0) -> Audio:
    """The whole of a file that holds one utterance, of at most `longest` seconds."""
    limit = round(longest * SAMPLE_RATE)
    with Recording(path) as recording:
        audio = from_pcm(recording.read(limit + 1))
    if len(audio) > limit:
        raise CompanionError(
            f"{path} is longer than {longest:g} seconds. Trim it to one utterance, "
            "or play a whole game from it with `companion play --audio`."
        )
    return audio
