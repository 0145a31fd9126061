"""Makes the recording for `companion demo`: python -m benchmarks.room.make_demo"""

import numpy as np
import soundfile

from benchmarks.rooms import NOISE_DB, babble, peak_power, reverberate, with_noise
from benchmarks.voices import Voice, say
from companion.live import demo
from companion.speech.engine import SAMPLE_RATE

_VOICES = {"Ann": "af_heart", "Ben": "am_fenrir", "Chloe": "af_kore"}
_LEAD_IN = 0.5


def main() -> None:
    rng = np.random.default_rng(0)
    slot = round(demo.SECONDS_A_LINE * SAMPLE_RATE)
    slots = np.zeros((len(demo.SCRIPT), slot), np.float32)
    for sound, (player, text) in zip(slots, demo.SCRIPT, strict=True):
        clip = say(text, Voice("kokoro", _VOICES[player], speed=1.1))
        sound[round(_LEAD_IN * SAMPLE_RATE) :][: len(clip)] = clip / np.sqrt(peak_power(clip))
    audio = with_noise(reverberate(slots.ravel(), rng), babble("test"), NOISE_DB["quiet"] + 6, rng)
    soundfile.write(demo.RECORDING, audio, SAMPLE_RATE, subtype="OPUS")


if __name__ == "__main__":
    main()
