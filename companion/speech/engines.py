"""The speech engines by name. Importing this loads no audio or model library."""

from collections.abc import Callable
from pathlib import Path

from companion.errors import CompanionError
from companion.speech.engine import Engine
from companion.speech.models import store
from companion.speech.models.manifest import Recipe, model_for
from companion.speech.models.progress import ProgressCallback
from companion.speech.runtime import native_imports

Parts = tuple[Recipe, Callable[[Path], Engine]]


def _whisper() -> Parts:
    from companion.speech.whisper.convert import CONVERSION_VERSION, CONVERTED_FILES, convert
    from companion.speech.whisper.engine import WhisperEngine

    files, older = tuple(CONVERTED_FILES), ("whisper-base.v2",)
    return Recipe(model_for("whisper"), convert, CONVERSION_VERSION, files, older), WhisperEngine


def _vosk() -> Parts:
    from companion.speech.vosk_engine import MODEL_FILES, VoskEngine, unpack

    return Recipe(model_for("vosk"), unpack, 1, MODEL_FILES), VoskEngine


_ENGINES = {"whisper": _whisper, "vosk": _vosk}

ENGINE_NAMES = tuple(_ENGINES)
DEFAULT_ENGINE = "whisper"


def load_engine(
    name: str, model_folder: Path | None = None, progress: ProgressCallback | None = None
) -> Engine:
    """The engine, ready to hear. Its model is downloaded if it is missing or damaged."""
    recipe, start = _parts(name)
    folder = store.obtain(recipe, model_folder, progress)
    try:
        return start(folder)
    except CompanionError:
        raise
    except Exception as error:  # vosk and ONNX Runtime raise nothing more specific.
        reason = str(error).partition("\n")[0]
        raise CompanionError(
            f"The {name} model in {folder} does not load ({reason}). "
            "Replace that folder, or remove it to have the model downloaded."
        ) from error


def recipe_for(name: str) -> Recipe:
    return _parts(name)[0]


def known_engine(name: str) -> str:
    if name not in _ENGINES:
        raise CompanionError(f"There is no engine {name!r}. Choose {' or '.join(ENGINE_NAMES)}.")
    return name


def _parts(name: str) -> Parts:
    with native_imports():
        return _ENGINES[known_engine(name)]()
