"""The options that choose a speech engine, and loading it with a progress bar."""

from pathlib import Path
from typing import Annotated

from typer import Option

from companion.cli.progress import model_progress
from companion.speech.engine import Engine
from companion.speech.engines import ENGINE_NAMES, known_engine, load_engine


def _known(name: str | None) -> str | None:
    return None if name is None else known_engine(name)


ENGINE = Option(help=" or ".join(ENGINE_NAMES), callback=_known)
EngineName = Annotated[str, ENGINE]
ModelFolder = Annotated[Path | None, Option(help="A folder with the engine's model.")]


def loaded(name: str, model: Path | None = None) -> Engine:
    with model_progress() as progress:
        return load_engine(name, model, progress)
