"""Typed games: one utterance a line, from a file or from standard input."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.errors import CompanionError
from companion.storage.text_files import decode

STANDARD_INPUT = "-"
LARGEST_SCRIPT = 10_000_000


def script_lines(script: str) -> Iterator[str]:
    """The lines that are not blank. A file is checked at once, before any is played."""
    lines = _piped_lines() if script == STANDARD_INPUT else _file_lines(Path(script))
    return (line for line in lines if line.strip())


def _file_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SCRIPT + 1)
    except OSError as error:
        reason = error.strerror or "it cannot be opened"
        raise CompanionError(f"Cannot read the script {path}: {reason}. Check its name.") from error
    text = decode(data)
    if len(data) > LARGEST_SCRIPT or "\0" in text or text.startswith("{\\rtf"):
        raise CompanionError(
            f"{path} is not a script. Save it as plain text under 10 MB, with one utterance "
            "a line, or use --audio for a recording."
        )
    return text.splitlines()


def _piped_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    # A private reader: a thread blocked on the shared one would hold its lock at exit.
    with io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False)) as stream:
        start = stream.peek(2)[:2]
        if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or b"\0" in start:
            yield from decode(stream.read()).splitlines()
            return
        for line in stream:
            yield from decode(line).splitlines()
