"""The child process that runs pyttsx3: one line from standard input into one sound file."""

import json
import sys
import threading

import pyttsx3

WORDS_A_MINUTE = 175

# macOS lists bells, whispers and robots among its English voices.
_NOVELTIES = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")


def main() -> None:
    engine = pyttsx3.init()
    english = _english_voices(engine)
    request = json.load(sys.stdin)
    if english:
        engine.setProperty("voice", english[request["voice"] % len(english)])
    engine.setProperty("rate", WORDS_A_MINUTE)
    # With eSpeak, runAndWait returns before the file is written.
    idle = threading.Event()
    idle.set()
    engine.connect("started-utterance", lambda **_: idle.clear())
    engine.connect("finished-utterance", lambda **_: idle.set())
    engine.save_to_file(request["text"], request["path"])
    engine.runAndWait()
    idle.wait()


def _english_voices(engine: pyttsx3.Engine) -> list[str]:
    """The system's default voice comes first, if it speaks English."""
    try:
        voices, default = engine.getProperty("voices"), engine.getProperty("voice")
    except Exception:  # On Windows, one voice with two languages breaks the whole list.
        return []
    english = [
        str(voice.id)
        for voice in voices
        if any(str(language).startswith("en") for language in voice.languages)
    ]
    return sorted(english, key=lambda voice: (voice != default, voice.startswith(_NOVELTIES)))


if __name__ == "__main__":
    main()
