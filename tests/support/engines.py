"""The real whisper engine, loaded once. A machine without its model downloads it."""

import pytest

from companion.speech.engines import load_engine, recipe_for
from companion.speech.models import store


@pytest.fixture(scope="session")
def whisper_folder():
    return store.obtain(recipe_for("whisper"), None, None)


@pytest.fixture(scope="session")
def whisper_engine(whisper_folder):
    return load_engine("whisper", whisper_folder)
