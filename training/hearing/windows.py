"""Plans of training windows: who speaks when and how loudly, and what Whisper should write.

They are cut as the listener cuts them. A window opens shortly before a line, perhaps on the tail
of the line before, and may close in the middle of a later one.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from tokenizers import Tokenizer

from companion.speech.whisper import prompt
from training.hearing.scripts import CARDS, CLASSIC
from training.hearing.synthesis import RATE

SHARES = {"talk": 53, "short": 33, "human word": 0.3, "human sentence": 5, "nobody": 9}
ROOMS = 2000


@dataclass(frozen=True)
class Seat:
    room: int
    decibels: float
    rate: float
    """Played this much faster, a voice has a smaller throat: a child's, at the top."""


@dataclass
class Window:
    seconds: float = 0.0
    placed: list[tuple[dict, float, Seat]] = field(default_factory=list)
    """Each line, when it starts, and where its speaker sits."""
    prompt: list[int] = field(default_factory=list)
    target: list[int] = field(default_factory=list)


class Planner:
    def __init__(self, scripts: list[dict], tokenizer: Tokenizer, seed: int) -> None:
        self._rng = random.Random(seed)
        self._tokenizer = tokenizer
        self._scripts = {
            kind: [each for each in scripts if each["kind"] == kind] for kind in SHARES
        }

    def batches(self, size: int, pooled: int = 8) -> Iterator[list[Window]]:
        """Without end. The windows of one batch are about equally long."""
        while True:
            kinds = self._rng.choices(list(SHARES), list(SHARES.values()), k=size * pooled)
            pool = sorted(map(self.window, kinds), key=lambda window: window.seconds)
            for start in self._rng.sample(range(0, len(pool), size), pooled):
                yield pool[start : start + size]

    def window(self, kind: str) -> Window:
        rng = self._rng
        if kind == "nobody":
            window = Window(rng.triangular(0.5, 4, 0.8), target=[prompt.END])
            return self._prompted(window, rng.choice(self._scripts["short"])["slots"])
        script = rng.choice(self._scripts[kind])
        lines, first, count = script["lines"], 0, 1
        if kind == "talk":
            first, count = rng.randrange(len(lines)), rng.choice((1, 1, 2, 2, 2, 3))
        elif rng.random() < 0.04:
            lines, count = [*lines, *self._stranger()["lines"]], 2
        slots = script.get("slots") or self._slots_for(script["keys"])
        if kind == "human word" and script["keys"][0] not in slots[-1]:
            lines = [lines[0] | {"written": lines[0]["written"].capitalize()}, *lines[1:]]
        window = self._cut(self._placed(lines, first, count), min(first, 1), count)
        return self._prompted(window, slots) if window else self.window(kind)

    def _stranger(self) -> dict:
        script = self._rng.choice(self._scripts["human sentence"])
        line = script["lines"][0]
        return {"lines": [line | {"written": line["written"][0].upper() + line["written"][1:]}]}

    def _slots_for(self, keys: list[str]) -> list[list[str]]:
        """A table for a human's line: with some of its words among the phrases, or none."""
        names, *_, others = self._rng.choice(self._scripts["short"])["slots"]
        phrases = list(others if "share" not in others else CLASSIC)
        if self._rng.random() < 0.6:
            phrases[self._rng.randrange(len(phrases))] = self._rng.choice(keys)
        return [names, list(CARDS), phrases]

    def _placed(self, lines: list[dict], first: int, count: int) -> list[tuple[dict, float, Seat]]:
        rng, seats, placed, now = self._rng, {}, [], 0.0
        for line in lines[max(0, first - 1) : first + count + 1]:
            seat = seats.setdefault(line["speaker"], self._seat(rng.uniform(-4.5, 4.5)))
            gap = min(max(rng.gauss(0.2, 0.33), -0.45), 1.1)
            if rng.random() < 0.25 or (placed and placed[-1][2] is seat):
                gap = rng.uniform(0.1, 1.2)
            now = max(now + gap, placed[-1][1] + 0.25) if placed else 0.0
            placed.append((line, now, seat))
            now += _seconds(line, seat) - 0.05
        return placed

    def _seat(self, decibels: float) -> Seat:
        rng = self._rng
        rate = rng.uniform(1.12, 1.32) if rng.random() < 0.08 else rng.triangular(0.86, 1.14)
        return Seat(rng.randrange(ROOMS), decibels, rate)

    def _cut(self, placed: list[tuple[dict, float, Seat]], first: int, count: int) -> Window | None:
        rng = self._rng
        opens = placed[first][1] - rng.triangular(0.05, 0.7, 0.3)
        line, start, seat = placed[first : first + count][-1]
        closes = start + _seconds(line, seat) + rng.triangular(0.0, 0.55, 0.12)
        if line["word_ends"] and _seconds(line, seat) > 1.2 and rng.random() < 0.22:
            closes = start + rng.uniform(0.3, _seconds(line, seat))
        if placed[first][0]["word_ends"] and closes - opens > 2.5 and rng.random() < 0.04:
            opens = placed[first][1] + rng.uniform(0, _seconds(*placed[first][::2]) / 2)
        if first and placed[0][1] > opens - 0.15:
            opens = min(opens, placed[0][1] - 0.15)
            first = 0
        window = Window(closes - opens)
        for number, (line, start, seat) in enumerate(placed):
            start -= opens
            if start > window.seconds or start + _seconds(line, seat) < -0.5:
                continue
            if not line["word_ends"] and start + _seconds(line, seat) > window.seconds:
                continue  # Nobody knows which words of a human's line would be cut off.
            window.placed.append((line, start, seat))
            if number >= first and (text := _heard(line, seat, -start, window.seconds - start)):
                step = round(max(start, prompt.TIME_STEP) / prompt.TIME_STEP)
                window.target += [prompt.TIMES[min(step, 127)]] if window.target else []
                window.target += self._tokens(f" {text}")
        window.target.append(prompt.END)
        if rng.random() < 0.12:  # Somebody across the room.
            line = rng.choice(rng.choice(self._scripts["talk"])["lines"])
            start = rng.uniform(-1, window.seconds)
            window.placed.append((line, start, self._seat(rng.uniform(-26, -16))))
        return window if 0.3 < window.seconds <= prompt.LONGEST_WINDOW else None

    def _prompted(self, window: Window, slots: list[list[str]]) -> Window:
        rng = self._rng
        names, *rest = slots
        # Players also use names that the referee was not given.
        names = [name for name in rng.sample(names, len(names)) if rng.random() > 0.04]
        slots = [names, *rest] if rng.random() < 0.8 else rng.sample([names, *rest], len(slots))
        words = self._tokens(prompt.prompt_text(slots))
        window.prompt = [prompt.PROMPT_START, *words, *prompt.PROMPT_END]
        return window

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


def _seconds(line: dict, seat: Seat) -> float:
    return line["samples"] / RATE / seat.rate


def _heard(line: dict, seat: Seat, opens: float, closes: float) -> str:
    """The words that lie mostly between those times of the line. A cut line has no full stop."""
    words, ends = line["written"].split(), [end / seat.rate for end in line["word_ends"]]
    if opens <= 0 and closes >= _seconds(line, seat) - 0.1:
        return line["written"]
    spans = zip(words, [0, *ends], ends, strict=False)
    kept = [w for w, a, b in spans if a + 0.3 * (b - a) > opens and a + 0.75 * (b - a) < closes]
    return " ".join(kept)
