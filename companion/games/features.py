"""The names of the evidence that the scorer weighs in any game. A game adds names of its own."""

from collections.abc import Mapping
from enum import StrEnum

Features = Mapping[str, float]
"""Measures by name. One that is 0, or left out, says nothing."""


class Feature(StrEnum):
    # One of an utterance's texts against the others.
    LOG_TEXT = "log text"
    NAMES_A_PLAYER = "names a player"
    SUITS_THE_STEP = "suits the step"
    IS_A_MOVE = "is a move"

    # The reader's scores.
    LOG_PARSE = "log parse"
    LOG_INTENT = "log intent"
    LOG_ARGUMENTS = "log arguments"

    # Talk, and how the line was spoken.
    SPOKEN_TALK = "spoken talk"
    STRAY = "stray words"
    """Talk that the reader takes for anything but."""
    LULL = "talk in a lull"
    END_OF_LULL = "end of a lull"
    SPOKEN_LULL = "spoken talk in a lull"
    END_OF_SPOKEN_LULL = "end of a spoken lull"
    FAINT = "faint talk"

    # What is said to the referee.
    REQUEST = "request"
    ADDRESSED = "addressed"
    ANSWER = "answer"
    GAP_FILLED_AT_ONCE = "gap filled at once"
    GAP_FILLED_LATE = "gap filled late"

    # Moves.
    SHOWN = "shown"
    """Players who see a move and play on have vouched for it a little."""
    FORBIDDEN = "forbidden"
    FORBIDDEN_SPOKEN = "forbidden and spoken"
    MISSED = "missed"
    MISSED_TYPED = "missed though typed"
    MISSED_AS_TALK = "missed as talk"
    MISSED_CARD = "missed card"
    """A card that all can see often goes unsaid."""
    MISSED_ONCE_BEGUN = "missed once begun"
    UNNAMED_TARGET = "unnamed target"
    RIGHT_AND_EXPECTED = "right, and the expected card"
    RIGHT_BUT_ANOTHER = "right, but another card"
    WRONG_BUT_EXPECTED = "wrong, but the expected card"
