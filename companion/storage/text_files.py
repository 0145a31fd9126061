"""Text as people's editors and spreadsheets save it, and writes that cannot be left half-done."""

import codecs
import os
import secrets
from contextlib import suppress
from pathlib import Path

from companion.errors import CompanionError

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_END_OF_FILE = "\x00\x1a"


def decode(data: bytes) -> str:
    """The text of a file in any usual encoding, with "\\n" for every line end."""
    text = data.decode(_encoding(data), errors="replace")
    text = text.replace("\ufeff", "").rstrip(_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding

    # Without a mark, UTF-16 shows in the zero that is half of every Latin letter.
    even_zeros, odd_zeros = data[0::2].count(0), data[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(data) // 8:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"

    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Only Excel's "CSV (Macintosh)" still ends its lines with a bare carriage return.
        return "mac-roman" if b"\r" in data and b"\n" not in data else "cp1252"
    return "utf-8"


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a crash or a full disk leaves the old one or the new one, whole."""
    unfinished = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise CompanionError(
            f"Cannot save {path}: {error.strerror}. "
            "Check that the disk has room and that you may write to the folder."
        ) from error
