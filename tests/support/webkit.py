"""WebKit, Safari's engine, through Debian's `webkit2gtk-driver` on a virtual screen."""

import os
import signal
import socket
import subprocess
from contextlib import ExitStack

import httpx2
import pytest

from tests.support.browser import PATIENCE, wait_until
from tests.support.sound import need


class WebKit:
    """The little of the WebDriver protocol that the tests need."""

    def __init__(self, driver):
        self._driver = driver
        self._session = ""
        self._session = "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, method="POST", **content):
        body = content if method == "POST" else None
        response = self._driver.request(method, f"/session{self._session}{path}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url, size):
        self.send("/window/rect", width=size[0], height=size[1])
        self.send("/url", url=url)

    def evaluate(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression))

    def click(self, name):
        """Press the button whose name starts with this."""
        button = self.wait_for(
            f"""[...document.querySelectorAll("button:not([aria-disabled=true])")].find(
                (each) => (each.ariaLabel ?? each.textContent).startsWith({name!r}))"""
        )
        (element,) = button.values()
        self.send(f"/element/{element}/click")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def _is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def webkit(tmp_path):
    need("WebKitWebDriver", "Xvfb")
    with ExitStack() as stack:

        def start(*command, **options):
            process = subprocess.Popen(command, start_new_session=True, **options)
            stack.enter_context(process)
            stack.callback(os.killpg, process.pid, signal.SIGTERM)
            return process

        size = ("-screen", "0", "1400x1000x24")
        screen = start("Xvfb", "-displayfd", "1", *size, stdout=subprocess.PIPE, text=True)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
        }
        port = _free_port()
        start("WebKitWebDriver", f"--port={port}", env=environment)
        wait_until(lambda: _is_listening(port))
        address = f"http://127.0.0.1:{port}"
        driver = httpx2.Client(base_url=address, timeout=PATIENCE, trust_env=False)
        yield WebKit(stack.enter_context(driver))
