"""Trying each part that a game night needs, the way that a game would use it."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path

from companion import folders
from companion.errors import CompanionError
from companion.live import demo
from companion.live.listener import Listener
from companion.live.session import Session
from companion.speech.audio_files import Recording
from companion.speech.engine import SAMPLE_RATE, Engine
from companion.speech.engines import DEFAULT_ENGINE, ENGINE_NAMES, load_engine, recipe_for
from companion.speech.microphone import SILENT, Microphone, list_microphones
from companion.speech.models.manifest import megabytes
from companion.speech.models.store import Condition, locate
from companion.speech.voice import Voice
from companion.storage.games import GameStore

LISTENING_SECONDS = 2
"""Some microphones give zeros while they wake. Less would call those muted."""

SLOW_DEMO_SECONDS = 15.0
"""An engine that takes half as long as the recording lasts will keep a quick table waiting."""

GREETING = "The referee is ready."


class Health(Enum):
    GOOD = "ok"
    NOTE = "note"
    BAD = "problem"


@dataclass(frozen=True)
class Diagnosis:
    health: Health
    message: str


def checks(device: str | None) -> dict[str, Callable[[], Diagnosis]]:
    return {
        "Microphone": partial(_microphone, device),
        "Voice": _voice,
        "Saved games": _saved_games,
        "Model folder": _model_folder,
        **{f"Engine {engine}": partial(_engine, engine) for engine in ENGINE_NAMES},
    }


def diagnose(check: Callable[[], Diagnosis]) -> Diagnosis:
    """Every part already says what is wrong with it, and the cure on this system."""
    try:
        return check()
    except CompanionError as error:
        return Diagnosis(Health.BAD, str(error))


def _microphone(device: str | None) -> Diagnosis:
    with Microphone(device) as microphone:
        sound = microphone.read(LISTENING_SECONDS * SAMPLE_RATE)
    if not any(sound):
        return Diagnosis(Health.BAD, SILENT)
    choices = "; ".join(f"{each.number} {each.name}" for each in list_microphones())
    return Diagnosis(Health.GOOD, f"It picks up sound. For --device there are: {choices}.")


def _voice() -> Diagnosis:
    spoken: list[object] = []
    problems: list[str | None] = []
    voice = Voice(spoken.append, problems.append)
    voice.say(GREETING)
    voice.close(finish=True)
    if problem := next(iter(problems), None):
        return Diagnosis(Health.BAD, problem)
    if not spoken:
        return Diagnosis(Health.BAD, "The system's voice hangs. Restart the laptop, or use --mute.")
    return Diagnosis(Health.GOOD, f'It said "{GREETING}" If you heard nothing, turn the volume up.')


def _saved_games() -> Diagnosis:
    if reason := _why_not_writable(folders.home()):
        return Diagnosis(Health.BAD, f"{reason}, or set COMPANION_HOME to another folder.")
    GameStore().recent(1)
    return Diagnosis(Health.GOOD, str(folders.home()))


def _model_folder() -> Diagnosis:
    if reason := _why_not_writable(folders.model_cache()):
        # Only a download needs to write there.
        return Diagnosis(Health.NOTE, f"{reason}, or set COMPANION_MODELS to another folder.")
    return Diagnosis(Health.GOOD, str(folders.model_cache()))


def _why_not_writable(folder: Path) -> str | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
    except OSError as error:
        return f"{folder} cannot be written ({error.strerror}). Mend that"
    return None


def _engine(name: str) -> Diagnosis:
    recipe = recipe_for(name)
    location = locate(recipe)
    condition = location.condition
    cure = f"Run `companion models fetch {name}` ({megabytes(recipe.model.download_size)})"
    if condition is Condition.DAMAGED:
        return Diagnosis(Health.BAD, f"Its model is damaged. {cure}.")
    if condition is Condition.MISSING and name == DEFAULT_ENGINE:
        return Diagnosis(Health.BAD, f"Its model is not here yet. {cure} while you are online.")
    if condition is Condition.MISSING:
        return Diagnosis(Health.NOTE, f"Its model is not here, and not needed. {cure} to try it.")
    found = _demo(load_engine(name, location.stand_in))
    if location.stand_in and found.health is not Health.BAD:
        return Diagnosis(Health.NOTE, f"{found.message} There is a newer model. {cure}.")
    return found


def _demo(engine: Engine) -> Diagnosis:
    heard, typed = demo.unsaved_session(), demo.unsaved_session()
    started = time.monotonic()
    Listener(engine, heard.vocabulary, heard.on_hearing).run(Recording(demo.RECORDING))
    seconds = time.monotonic() - started
    for _, words in demo.SCRIPT:
        typed.type(words)
    true_moves = _moves(typed)
    right = sum(ours == true for ours, true in zip(_moves(heard), true_moves, strict=False))
    score = f"{right} of {len(true_moves)} moves right ({seconds:.1f}s)"
    if heard.view()["game"]["winners"] != [demo.WINNER]:
        cure = "Choose another with --engine, or play by clicks."
        return Diagnosis(Health.BAD, f"It did not find the demo's winner: {score}. {cure}")
    found = f"It found the demo's winner: {score}."
    if seconds > SLOW_DEMO_SECONDS:
        return Diagnosis(Health.NOTE, f"{found} That is slow: plug in, and close other programs.")
    return Diagnosis(Health.GOOD if right == len(true_moves) else Health.NOTE, found)


def _moves(session: Session) -> list[object]:
    return session.read(lambda referee: [played.move for played in referee.log.line])
