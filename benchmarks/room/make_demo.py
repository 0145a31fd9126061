"""Makes the recording for `companion demo`: python -m benchmarks.room.make_demo"""

import numpy as np
import soundfile

from benchmarks.rooms import NOISE_DB, babble, peak_power, reverberate, with_noise
from benchmarks.voices import Voice, say
from companion.live import demo
from companion.speech.engine import SAMPLE_RATE

_VOICES = {"Ann": "af_heart", "Ben": "am_fenrir", "Chloe": "af_kore"}
_LEAD_IN = 0.5
# One claim is said with a pause in it.
_PARTS = {"Ben, ear or beer?": ["Ben, ear", "or beer?"]}
_PAUSE = round(0.45 * SAMPLE_RATE)


def main() -> None:
    rng = np.random.default_rng(0)
    slot = round(demo.SECONDS_A_LINE * SAMPLE_RATE)
    slots = np.zeros((len(demo.SCRIPT), slot), np.float32)
    for sound, (player, text) in zip(slots, demo.SCRIPT, strict=True):
        voice = Voice("kokoro", _VOICES[player], speed=1.1)
        parts = [np.pad(say(part, voice), (0, _PAUSE)) for part in _PARTS.get(text, [text])]
        clip = np.concatenate(parts)[:-_PAUSE]
        sound[round(_LEAD_IN * SAMPLE_RATE) :][: len(clip)] = clip / np.sqrt(peak_power(clip))
    audio = with_noise(reverberate(slots.ravel(), rng), babble("test"), NOISE_DB["quiet"] + 6, rng)
    soundfile.write(demo.RECORDING, audio, SAMPLE_RATE, subtype="OPUS")


if __name__ == "__main__":
    main()
