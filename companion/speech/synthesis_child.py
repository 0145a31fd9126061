"""The child process that runs pyttsx3: one line from standard input into one sound file."""

import sys
import threading

import pyttsx3

WORDS_A_MINUTE = 175


def main() -> None:
    engine = pyttsx3.init()
    engine.setProperty("rate", WORDS_A_MINUTE)
    path, _, text = sys.stdin.buffer.read().decode().partition("\n")
    if not text:
        return
    # With eSpeak, runAndWait returns before the file is written.
    idle = threading.Event()
    idle.set()
    engine.connect("started-utterance", lambda **_: idle.clear())
    engine.connect("finished-utterance", lambda **_: idle.set())
    engine.save_to_file(text, path)
    engine.runAndWait()
    idle.wait()


if __name__ == "__main__":
    main()
