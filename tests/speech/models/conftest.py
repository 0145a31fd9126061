import hashlib
import io
import random
import zipfile

import pytest

from companion import folders
from companion.speech.models import download
from companion.speech.models.manifest import Model, ModelFile, Recipe
from companion.speech.vosk_engine import unpack
from tests.support.model_server import serving


@pytest.fixture
def weights():
    return random.Random(0).randbytes(400_000)


@pytest.fixture
def archive(weights):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as zipped:
        zipped.mkdir("vosk-model-toy")
        zipped.writestr("vosk-model-toy/am/final.mdl", weights)
    return contents.getvalue()


@pytest.fixture
def server(archive):
    with serving(archive) as running:
        yield running


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "José's cache"
    monkeypatch.setenv("COMPANION_MODELS", str(folder))
    return folder


@pytest.fixture
def unpacked(tmp_path, monkeypatch):
    """Stands in for the project's `models/` folder."""
    folder = tmp_path / "models"
    folder.mkdir()
    monkeypatch.setattr(folders, "shipped", lambda name: folder)
    return folder


@pytest.fixture
def recipe(server, archive, cache, unpacked, monkeypatch):
    """A small model that is published, and prepared, as vosk's is."""
    monkeypatch.setattr(download, "WAITS", (0.0, 0.0, 0.0, 0.0))
    file = ModelFile("vosk-model-toy.zip", len(archive), hashlib.sha256(archive).hexdigest())
    model = Model("vosk", "toy-0.1", "MIT", (file,), prepared_size=400_000, url=server.url)
    return Recipe(model, unpack, 1, ("am/final.mdl",))
