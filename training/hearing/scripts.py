"""What the synthetic players say in training: scraps of table talk, varied, and short lines."""

import random
import re
from dataclasses import dataclass

from training.hearing.words import Words
from training.reader import talk

HELD_OUT = ("flatmates", "hecklers", "midwest")
"""Briefs that the adapters never hear, so that the benchmarks can."""

CARDS = ("bear", "beer", "deer", "ear", "tear")
CLASSIC = ("grizzly", "lager", "antlers", "headphones", "crybaby")
ROLES = ("feed the dog", "share", "tattletale", "copycat", "nuh-uh")

_CLAIMS = (
    *("{0} or {1}.", "{0}, {1}.", "{0} or {1}?", "{0} {1}.", "It's {0} or {1}."),
    *("{name}, {0} or {1}.", "{name}, {0} or {1}?", "{name}, {0}, {1}.", "{0} or {1}, {name}."),
    *("Okay {name}, it's a {0} or a {1}.", "Um, {0}, {1}.", "This is either {0} or {1}."),
    *("Alright, {0} or {1}?", "{name}. {0} or {1}.", "{0}, {1}, {name}.", "{0}, or {1}."),
)
_NAMINGS = (
    *("{0}.",) * 8,
    *("{0}?", "{0}?", "It's {0}.", "It's a {0}.", "Nope, {0}.", "It was {0}.", "Um, {0}."),
    *("I think it's {0}.", "Okay, {0}.", "I'll say {0}.", "Is it {0}?", "It's gotta be {0}."),
    *("{0}, I guess.", "Bonus {0}.", "Bonus, {0}.", "I drew a {0}.", "No, {0}.", "I mean {0}."),
    *("{name} says {0}.", "{0}, no, {1}.", "{0}. {0}.", "It's {0}, bonus {1}.", "I said {0}."),
)
_COMMANDS = (
    *("Undo.", "Redo.", "Pause.", "Resume.", "Score.", "Foul.", "Rematch.", "Help.", "Yes."),
    *("No.", "Right.", "Wrong.", "Correct.", "Nope.", "Up.", "On.", "Off.", "Whose turn?"),
    *("{name}.", "{name}.", "{name}.", "{name}?", "Don't know.", "Never mind.", "No calls."),
    *("Eat a beet.", "Feed the dog.", "Share with {name}.", "tattletale {name}, {role}."),
    *("{name} copycat.", "{name} calls bluff.", "{role}.", "{role}.", "It's {role}.", "Bluff."),
)
_BEETS_WORDS = re.compile("role|calls|beet|dog|share|copycat|bluff", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+(?:-uh)?")


@dataclass
class Said:
    speaker: str
    written: str
    """What Whisper should write."""
    spoken: str
    """What the voice is given. It has as many words, but they may be slurred or spelt by sound."""


@dataclass
class Script:
    slots: list[list[str]]
    lines: list[Said]


def names_in(game: talk.Script) -> list[str]:
    return re.split("[,=/]", ",".join(game.players))


class Writer:
    def __init__(self, words: Words, known_names: list[str], rng: random.Random) -> None:
        self._words = words
        self._known_names = known_names
        self._rng = rng

    def scrap(self, kind: str, game: talk.Script, start: int, length: int) -> Script:
        """A few lines of a game, with other names, phrases and cards."""
        rng = self._rng
        names = [name if rng.random() < 0.3 else self._name() for name in names_in(game)]
        phrases, order = self._phrases(), rng.sample(range(5), 5)
        is_bear = kind == "bear" or (kind == "common" and rng.random() < 0.65)
        swaps = dict(zip(names_in(game), names, strict=True))
        if is_bear:
            for old, new in enumerate(order):
                swaps[CLASSIC[old]] = swaps[CLASSIC[old].title()] = phrases[new]
                swaps[CARDS[old]] = swaps[CARDS[old].title()] = CARDS[new]
        else:
            swaps |= {role.capitalize(): role for role in ROLES}
        lines = []
        for line in game.lines[start : start + length]:
            text = _WORD.sub(lambda word: swaps.get(word[0], word[0]), line.text)
            if rng.random() < 0.3:
                text = self._garbled(text, keep={*swaps.values(), "or"})
            is_claim = any(part.label[:1] in (("attack",), ("again",)) for part in line.parts)
            lines.append(self._said(line.speaker or rng.choice("abc"), text, is_claim))
        return Script(self._slots(names, phrases, is_bear), lines)

    def short(self) -> Script:
        """One claim, card, phrase or command, or something that only sounds like one."""
        rng, words = self._rng, self._words
        names, phrases = [self._name() for _ in range(rng.randint(2, 5))], self._phrases()
        cards, draw = rng.sample(CARDS, 2), rng.random()
        if draw < 0.24:
            wording, fillers = rng.choice(_CLAIMS), cards
        elif draw < 0.4:
            wording, fillers = rng.choice(_NAMINGS), cards
        elif draw < 0.62:
            wording, fillers = rng.choice(_NAMINGS), rng.sample(phrases, 2)
        elif draw < 0.72:
            wording, fillers = rng.choice(_COMMANDS), cards
        else:
            targets = rng.choice((cards, cards, rng.sample(phrases, 2), rng.sample(phrases, 2), []))
            fillers = [words.near(each) for each in targets] or [words.phrase(), words.phrase()]
            homophones = (*CARDS, *phrases, "tier")
            if any(words.same_sound(each, other) for each in fillers for other in homophones):
                return self.short()
            wording = rng.choice(("{0}.",) * 30 + _NAMINGS + _CLAIMS[:3])
            fillers[0] = fillers[0].capitalize() if wording[1] == "0" else fillers[0]
        text = wording.format(*fillers, name=names[0], role=rng.choice(ROLES))
        said = self._said("a", text, is_claim=draw < 0.24)
        if wording == "{0}, {1}." and rng.random() < 0.5:
            said.spoken = said.spoken.replace(",", ".")
        return Script(self._slots(names, phrases, not _BEETS_WORDS.search(wording)), [said])

    def _name(self) -> str:
        known = self._rng.random() < 0.5
        return self._rng.choice(self._known_names) if known else self._words.name()

    def _phrases(self) -> list[str]:
        return list(CLASSIC) if self._rng.random() < 0.4 else [self._words.phrase() for _ in CARDS]

    def _slots(self, names: list[str], phrases: list[str], is_bear: bool) -> list[list[str]]:
        if not is_bear:
            return [names, list(ROLES)]
        spares = [self._words.phrase() for _ in range(self._rng.choice((0, 0, 0, 2, 5, 10)))]
        listed = list(phrases)
        for spare in spares:
            listed.insert(self._rng.randint(0, len(listed)), spare)
        return [names, list(CARDS), listed]

    def _garbled(self, text: str, keep: set[str]) -> str:
        """With some words replaced, so that the decoder must listen and cannot recite."""
        share = self._rng.choice((0.15, 0.3, 0.7))

        def replaced(word: re.Match[str]) -> str:
            if word[0] in keep or self._rng.random() > share:
                return word[0]
            near = self._rng.random() < 0.25
            return self._words.near(word[0]) if near else self._words.common()

        return re.sub(r"(?<![\w'-])[a-z]+(?![\w'-])", replaced, text)

    def _said(self, speaker: str, text: str, is_claim: bool) -> Said:
        rng = self._rng
        text = re.sub(r"\b([Aa])n (bear|beer|deer|tear)\b", r"\1 \2", text.replace('"', ""))
        text = spoken = re.sub(r"\b([Aa]) ear\b", r"\1n ear", text)
        if is_claim and rng.random() < 0.2:
            # The true cards stay the target, so a slurred claim teaches even odds among them.
            spoken = re.sub(rf"\b({'|'.join(CARDS)})\b", lambda _: self._words.slurred(), spoken)
            spoken = spoken.replace(" or ", rng.choice((" or ", " or ", " er ", " uh ")))
        spoken = re.sub(r"\btear\b", "tare" if rng.random() < 0.2 else "tier", spoken)
        if spoken.endswith(".") and rng.random() < 0.3:
            spoken = spoken[:-1] + rng.choice(("!", "!", ""))
        written = re.sub(r"[!;:]|\.\.\.", ".", text).replace("?.", "?")
        return Said(speaker, written, spoken)
