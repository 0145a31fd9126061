"""What the page remembers from one evening to the next, as versioned JSON."""

import json
import threading
import time
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from companion.errors import CompanionError
from companion.folders import home
from companion.renaming import rename
from companion.storage.text_files import decode, write_atomically

FORMAT = 1
FILE_NAME = "settings.json"

# A backup, a virus scan or a synced folder may hold the file for a moment.
_TRIES = 20
_PAUSE = 0.1

_saving = threading.Lock()


class Player(BaseModel):
    name: str
    nickname: str = ""
    """One, or several such as "Dad/Daddy"."""
    bot: str | None = None
    """A bot's level."""


class Lineup(BaseModel):
    """What the players chose before a game."""

    game: str
    players: list[Player]
    first: int | None = Field(default=0, ge=0)
    """None lets a dealt game's cards choose."""
    variants: list[str] = []
    table: str
    dealt: bool = False
    seats: int | None = None
    """How many play at a time, if fewer than the game allows. The rest are the bench."""


class PhoneAccess(BaseModel):
    let_in: bool = False
    last_move: float = 0.0
    """The Unix time of a recent move, or of when they were let in."""
    token: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_-]{16,}$")
    address: str | None = None
    port: int | None = Field(default=None, gt=0, le=65535)
    """With `address`, where the code that was shown last leads."""
    seats: dict[str, str] = {}
    """The player whose hand each phone is, by the random name that the phone gave itself."""


class Preferences(BaseModel):
    """The settings that a page may change."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    engine: str | None = None
    microphone: str | None = None
    """A device's name or "browser". None leaves the choice to the program, as for the engine."""
    muted: bool = False
    brief: bool = False
    push_to_talk: bool = False
    strictness: Literal["relaxed", "normal", "strict"] = "normal"


class Settings(Preferences):
    model_config = ConfigDict(strict=False, extra="ignore")

    last_lineup: Lineup | None = None
    phones: PhoneAccess = Field(default=PhoneAccess(), exclude=True)
    """It holds secrets, so it is never dumped with the rest, which pages are sent."""


def load_settings() -> Settings:
    """The saved settings. Any that cannot be understood have their defaults."""
    stored = _stored(_path()) or {}
    try:
        return Settings.model_validate(stored)
    except ValidationError as error:
        faulty = {problem["loc"][0] for problem in error.errors()}
        return Settings.model_validate({key: stored[key] for key in stored.keys() - faulty})


def save_settings(changes: dict[str, Any]) -> None:
    """Write these settings only, so that flags and other running copies leave no trace."""
    with _saving:
        _save(_path(), changes)


def _save(path: Path, changes: dict[str, Any]) -> None:
    stored = _stored(path)
    if stored is None:
        _keep_aside(path)
        stored = {}
    if stored.get("format", FORMAT) != FORMAT:
        raise CompanionError(
            f"{path} is from a newer Companion, so changed settings last only until you quit. "
            "Update Companion to keep them."
        )
    text = json.dumps({"format": FORMAT, **stored, **changes}, indent=2, ensure_ascii=False)
    write_atomically(path, text.encode(errors="backslashreplace"))


def _path() -> Path:
    return home() / FILE_NAME


def _stored(path: Path) -> dict[str, Any] | None:
    """The file's contents, or None if it is damaged."""
    try:
        stored = json.loads(decode(_read(path)))
    except (ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None


def _read(path: Path) -> bytes:
    """A file that cannot be opened is not damaged, so nothing may take its place."""
    for _ in range(_TRIES):
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b"{}"
        except OSError as error:
            reason = error.strerror
        time.sleep(_PAUSE)
    raise CompanionError(
        f"Cannot read {path}: {reason}. Close any program that has it open, "
        "and check that you may read it."
    )


def _keep_aside(path: Path) -> None:
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
    try:
        rename(path, path.with_name(f"settings-damaged-{stamp}.json"))
    except OSError as error:
        raise CompanionError(f"{path} is damaged and cannot be replaced. Delete it.") from error
