"""How a model's download tells a terminal or a page where it has got to."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    activity: str
    """A line to show, such as "Downloading the whisper model"."""

    done: int = 0
    total: int | None = None
    """In bytes, like `done`. None when the activity has no measure."""


ProgressCallback = Callable[[Progress], None]
"""Called on the loading thread. An exception that it raises cancels the work safely."""
