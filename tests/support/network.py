"""A laptop and a phone on a network of their own: two namespaces joined by a virtual cable.

Nothing else can be reached from it, and it ends with the processes that hold it.
"""

import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.sound import need

SEND_A_SOCKET = """
import socket
made = socket.socket()
socket.send_fds(socket.socket(fileno=0), [b"."], [made.fileno()])
"""


class Computer:
    def __init__(self, unshare):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.holder = subprocess.Popen([*unshare, "sh", "-c", "echo; exec cat"], **pipes)
        if not self.holder.stdout.readline():
            pytest.skip("this system does not let a user make network namespaces")
        target = f"--target={self.holder.pid}"
        self.enter = ("nsenter", target, "--user", "--net", "--preserve-credentials")
        self.ip("link set lo up")

    def ip(self, command):
        subprocess.run([*self.enter, "ip", *command.split()], check=True)

    def join(self, address):
        self.ip(f"address add {address}/24 dev wifi")
        self.ip("link set wifi up")

    def leave(self):
        """As when Wi-Fi drops, the other end of each connection is told nothing."""
        self.ip("link set wifi down")
        self.ip("address flush dev wifi")

    def connect(self, address):
        """A socket stays on the network where it was made, whichever process uses it."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            command = [*self.enter, sys.executable, "-c", SEND_A_SOCKET]
            subprocess.run(command, stdin=theirs, check=True)
            (number,) = socket.recv_fds(ours, 1, 1)[1]
        connection = socket.socket(fileno=number)
        connection.connect(address)
        return connection


@pytest.fixture
def laptop_and_phone():
    """Neither has joined the network yet."""
    need("unshare", "nsenter", "ip")
    with ExitStack() as stack:
        laptop = Computer(["unshare", "--user", "--map-root-user", "--net"])
        stack.enter_context(laptop.holder)
        phone = Computer([*laptop.enter, "unshare", "--net"])
        stack.enter_context(phone.holder)
        laptop.ip(f"link add wifi type veth peer name wifi netns {phone.holder.pid}")
        yield laptop, phone
