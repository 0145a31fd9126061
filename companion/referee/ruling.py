"""What the referee gives back for an utterance or a click."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.language.english import sentences
from companion.language.intents import Order
from companion.referee.dialogue.costs import Verdict

YES_OR_NO = ("Yes", "No")
DONT_KNOW = "Don't know"


class Question(NamedTuple):
    text: str
    choices: tuple[str, ...] = ()
    """Answers to offer as buttons."""


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    statement: str = ""
    question: str = ""
    """What it then asks. A voice can hold this back until the table is quiet."""
    nudge: str = ""
    """For the voice, if the table then falls quiet."""
    changed: bool = False
    routine: bool = False
    """The statement only reads back what the screen shows, so a soft sound would do."""
    heard: str = ""
    """The words, unless they could give a secret away."""
    utterance: int = 0
    took_back: bool = False
    """Whatever the voice is saying about the earlier position has gone stale."""
    repeats: bool = False
    """The utterance went on and still means the same, so the table has been told already."""
    order: Order | None = None
    """The command that was obeyed."""
    guest: str = ""
    """Who has arrived, for that command."""
    agreed: bool | None = None
    """The table's answer to a question that was put to it."""

    @property
    def say(self) -> str:
        """The line to show and speak. A move without one is marked by a soft sound."""
        return sentences(self.statement, self.question)


def combined(rulings: Sequence[Ruling]) -> Ruling:
    """One ruling for an utterance that was taken in parts."""
    heeded = [ruling for ruling in rulings if ruling.verdict is not Verdict.IGNORE] or rulings
    return replace(
        heeded[-1],
        changed=any(ruling.changed for ruling in rulings),
        took_back=any(ruling.took_back for ruling in rulings),
    )
