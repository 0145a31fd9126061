"""Paper sizes, and writing a finished PDF."""

from enum import StrEnum
from pathlib import Path

from companion.errors import CompanionError


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def save_pdf(pdf: bytes, path: Path) -> None:
    try:
        if path.is_dir():
            raise CompanionError(f"{path} is a folder. Name a file, such as {path / 'print.pdf'}.")
        if path.is_file() and not _is_replaceable(path):
            raise CompanionError(f"{path} exists and is not a PDF. Choose another name.")
        path.write_bytes(pdf)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise CompanionError(
            f"There is no folder {path.parent}. Create it, or choose another with --output."
        ) from error
    except OSError as error:
        raise CompanionError(
            f"Cannot write {path}: {error.strerror}. "
            "Close it if it is open, or choose another place with --output."
        ) from error


def _is_replaceable(path: Path) -> bool:
    """A slip such as `--output classic.toml` must not destroy a phrase table."""
    with path.open("rb") as file:
        return file.read(4) in (b"%PDF", b"")
