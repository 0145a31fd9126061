"""The cues by which `context.py` weighs "move or talk". Their weights are fitted on data."""

from math import log

from companion.calibration import Cues
from companion.language.intents import Intent
from companion.language.reading import ANY_TIME, Segment
from companion.language.words import words
from companion.utterance import Utterance

# These only say where a cue starts to count. Its weight says how much.
_OUT_OF_PLACE = 0.2
_SECONDS_A_LETTER = 0.05
_SHORTEST = 0.05
_CLEAR_DB = 14.0
_STANDS_APART = 1.0


def suitability(said: Segment, due: str) -> float:
    """The likelihood of the words at this step, whatever they do."""
    return max(_OUT_OF_PLACE, sum(said.at(due).values()) + sum(said.at(ANY_TIME).values()))


def reading_cues(said: Segment, due: str) -> Cues:
    """For one text against the engine's others. An engine knows nothing of the game."""
    intents = [*said.at(due).items(), *said.at(ANY_TIME).items()]
    moves = sum(likelihood for intent, likelihood in intents if intent != Intent.TALK)
    return {"is a move": moves / suitability(said, due)}


def delivery_cues(utterance: Utterance) -> Cues:
    """For talk, from how a line was spoken."""
    if (delivery := utterance.delivery) is None or not utterance.texts:
        return {}
    seconds = max(delivery.end - delivery.start, _SHORTEST)
    letters = max(1, len("".join(words(utterance.texts[0].text))))
    return {
        # A scrap of babble is often written down as a word that could not be said so fast.
        "too fast": max(0.0, log(_SECONDS_A_LETTER * letters / seconds)),
        "faint": max(0.0, 1 - delivery.prominence / _CLEAR_DB),
        "no pause": max(0.0, 1 - delivery.pause / _STANDS_APART),
    }
