import os

import pytest

pytest_plugins = [
    "tests.support.browser",
    "tests.support.engines",
    "tests.support.pulse",
    "tests.support.jack",
    "tests.support.network",
    "tests.support.webkit",
]


@pytest.fixture(autouse=True)
def companion_home(tmp_path_factory, monkeypatch):
    """No test may touch the saved games or tables of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("COMPANION_HOME", str(folder))
    return folder


def pytest_sessionfinish(session):
    """CI installs every program that tests need, so a skip there hides a missing check."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    is_worker = hasattr(session.config, "workerinput")
    if os.environ.get("FAIL_ON_SKIP") and not is_worker and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
