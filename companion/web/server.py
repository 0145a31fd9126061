"""Getting the page onto a port."""

import errno
import secrets
import socket
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from companion.errors import CompanionError
from companion.web.app import create_app
from companion.web.host import Host
from companion.web.messages import LARGEST_MESSAGE

USUAL_PORT = 8525
LOOPBACK = "127.0.0.1"

_SPARE_PORTS = 20
MOST_CONNECTIONS = 500


class Server:
    """Takes its port at once, and answers from `run` until `stop` or Ctrl+C."""

    def __init__(self, host: Host, port: int | None = None, lan: bool = False) -> None:
        self._socket = _listen("0.0.0.0" if lan else LOOPBACK, port)
        self.address, self.port = self._socket.getsockname()
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self.token = secrets.token_urlsafe(12) if lan else None
        addresses = _lan_addresses() if lan else []
        host.invitations = [f"http://{each}:{self.port}/?token={self.token}" for each in addresses]
        config = uvicorn.Config(
            create_app(host, self.token),
            log_level="error",
            access_log=False,
            server_header=False,
            # Otherwise a header could say who is calling.
            proxy_headers=False,
            limit_concurrency=MOST_CONNECTIONS,
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            # A page that has vanished must not keep the referee on hold for long.
            ws_ping_interval=5,
            ws_ping_timeout=15,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _listen(address: str, port: int | None) -> socket.socket:
    """Listen on this port or, given none, on the first free one from the usual."""
    ports = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]
    for candidate in ports:
        try:
            listening = socket.create_server((address, candidate))
        except OSError as error:
            trouble = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        else:
            # Without this, a message that follows another can wait 40 ms for its turn.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listening
    raise CompanionError(f"Port {candidate} {trouble}. Choose another with --port.")


def _lan_addresses() -> list[IPv4Address]:
    """This computer's addresses, with the likeliest to be the home network first."""
    listed = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = {IPv4Address(each) for each in listed if isinstance(each, str)}
    usable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    # Virtual machines and containers tend to take 172.x, and home routers 192.168.x or 10.x.
    order = {192: 0, 10: 1}
    return sorted(usable, key=lambda each: (order.get(each.packed[0], 2), -each.packed[3]))
