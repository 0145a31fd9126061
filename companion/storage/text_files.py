"""Text as people's editors and spreadsheets save it, and writes that cannot be left half-done."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

import ftfy

from companion.errors import CompanionError
from companion.renaming import rename

_END_OF_FILE = "\x00\x1a"


def decode(data: bytes) -> str:
    """The text of a file in any usual encoding, with "\\n" for every line end.

    Raises `UnicodeDecodeError` for UTF-16 that is cut short.
    """
    text, _ = ftfy.guess_bytes(data)
    text = text.replace("\ufeff", "").rstrip(_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_text(data: bytes, name: str) -> str:
    """Like `decode`, with a refusal that names the file if it is not text."""
    with suppress(UnicodeDecodeError):
        text = decode(data)
        if "\0" not in text:
            return text
    raise CompanionError(f"{name} is not text, or is damaged. Save it as plain text, in UTF-8.")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a crash or a full disk leaves the old one or the new one, whole."""
    unfinished = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(unfinished, path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise CompanionError(
            f"Cannot save {path}: {error.strerror}. "
            "Check that the disk has room and that you may write to the folder."
        ) from error
