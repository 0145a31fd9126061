"""The child process that runs pyttsx3: one line from standard input into one sound file."""

import json
import sys
import threading

import pyttsx3

WORDS_A_MINUTE = 175


def main() -> None:
    engine = pyttsx3.init()
    engine.setProperty("rate", WORDS_A_MINUTE)
    request = json.load(sys.stdin)
    if request["voice"] and (english := _english_voices(engine)):
        engine.setProperty("voice", english[request["voice"] % len(english)])
    # With eSpeak, runAndWait returns before the file is written.
    idle = threading.Event()
    idle.set()
    engine.connect("started-utterance", lambda **_: idle.clear())
    engine.connect("finished-utterance", lambda **_: idle.set())
    engine.save_to_file(request["text"], request["path"])
    engine.runAndWait()
    idle.wait()


def _english_voices(engine: pyttsx3.Engine) -> list[str]:
    return [
        voice.id
        for voice in engine.getProperty("voices")
        if any(str(language).startswith("en") for language in voice.languages)
    ]


if __name__ == "__main__":
    main()
