"""Weights that turn cues into odds. models/calibration/README.md says how they were fitted."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp

from companion import folders

Cues = Mapping[str, float]
"""Measures of evidence by name. One that is 0, or left out, says nothing."""

WEIGHTS_FILE = folders.shipped("models") / "calibration" / "weights.json"


@cache
def weights() -> dict[str, float]:
    fitted: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return fitted


def odds(cues: Cues) -> float:
    """The factor that the cues come to, together."""
    return exp(sum(weights()[name] * value for name, value in cues.items()))
