import pytest

pytest_plugins = ["tests.support.engines"]


@pytest.fixture(autouse=True)
def companion_home(tmp_path_factory, monkeypatch):
    """No test may touch the saved games or tables of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("COMPANION_HOME", str(folder))
    return folder
