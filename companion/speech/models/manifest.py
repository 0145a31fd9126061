"""Each engine's model: where `models/manifest.toml` says it comes from, and how it is prepared."""

import os
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from companion import folders


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    """Its files lie in a `repository` on the hub, or else under a plain `url`."""

    engine: str
    name: str
    licence: str
    files: tuple[ModelFile, ...]
    prepared_size: int
    repository: str = ""
    revision: str = ""
    url: str = ""

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def page(self) -> str:
        """Where a person can get the files by hand."""
        return self.url or f"https://huggingface.co/{self.repository}"


@dataclass(frozen=True)
class Recipe:
    model: Model

    prepare: Callable[[Path, Path], None]
    """Turns a folder of the model's files, as published, into a folder that the engine loads."""

    version: int
    """Goes up whenever `prepare` gives something else, so that the folder is made again."""

    prepared_files: tuple[str, ...]
    """The files by which a prepared folder is recognised."""

    older: tuple[str, ...] = ()
    """Folders in the cache that earlier releases made, and that the engine can still load."""

    def is_prepared(self, folder: Path) -> bool:
        return _holds(folder, self.prepared_files)

    def is_raw(self, folder: Path) -> bool:
        return _holds(folder, (file.name for file in self.model.files))


def _holds(folder: Path, names: Iterable[str]) -> bool:
    # Unlike `Path.is_file`, this does not raise for a folder that may not be entered.
    return all(os.access(folder / name, os.R_OK) for name in names)


def model_for(engine: str) -> Model:
    with (folders.shipped("models") / "manifest.toml").open("rb") as manifest:
        entry = tomllib.load(manifest)[engine]
    files = tuple(ModelFile(**file) for file in entry.pop("files"))
    return Model(engine=engine, files=files, **entry)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"
