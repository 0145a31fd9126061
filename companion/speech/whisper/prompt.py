"""How the table's words are put to Whisper, and how it writes lines. Training shares this."""

from collections.abc import Iterable

END = 50257
PROMPT_START = 50361
PROMPT_END = (50258, 50259, 50359)
"""Start of transcript, English, transcribe."""

TIME_STEP = 0.08
TIMES = tuple(50364 + 4 * step for step in range(128))
"""A line opens with the token of its starting time. The first always takes `TIMES[0]`."""

LONGEST_WINDOW = 9.0
"""Seconds of sound that the adapters were trained to take at once."""


def prompt_text(slots: Iterable[Iterable[str]]) -> str:
    """Such as " Ann, Ben. bear, beer. grizzly, lager."."""
    return "".join(f" {', '.join(words)}." for words in map(list, slots) if words)
