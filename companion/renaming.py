"""Renaming a file or folder that another program may be looking at."""

import time
from pathlib import Path

# Seconds. Antivirus on Windows holds a new file while it scans it, and the model's are large.
PATIENCE = 10.0
_PAUSE = 0.05


def rename(source: Path, target: Path, patience: float = PATIENCE) -> None:
    """`Path.replace`, tried again for a while if Windows says that the file is in use."""
    deadline = time.monotonic() + patience
    while True:
        try:
            source.replace(target)
        except PermissionError as error:
            # Elsewhere a refusal is for good.
            if not hasattr(error, "winerror") or time.monotonic() > deadline:
                raise
            time.sleep(_PAUSE)
        else:
            return
