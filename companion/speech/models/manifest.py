"""Where each engine's model comes from, as `models/manifest.toml` has it."""

import tomllib
from dataclasses import dataclass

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


def model_for(engine: str) -> Model:
    with (folders.shipped("models") / "manifest.toml").open("rb") as manifest:
        entry = tomllib.load(manifest)[engine]
    files = tuple(ModelFile(**file) for file in entry.pop("files"))
    return Model(engine=engine, files=files, **entry)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"
