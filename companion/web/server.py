"""Serving the page on its port."""

import asyncio
import socket

import uvicorn

from companion.web.app import create_app
from companion.web.handler import LARGEST_MESSAGE
from companion.web.host import Host
from companion.web.port import LOOPBACK, Port, lan_addresses
from companion.web.secret import Secret

MOST_CONNECTIONS = 400
"""Beyond this, a request is answered with 503."""

MOST_SOCKETS = 480
"""Beyond this, a caller is not answered at all: Windows can watch only 512 sockets at a time."""


class Server:
    """Takes its port at once, and answers from `run` until `stop` or Ctrl+C."""

    def __init__(self, host: Host, port: int | None = None, lan: bool = False) -> None:
        self._port = Port(port, host.phones.port)
        self.port = self._port.number
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self.secret = Secret()
        self.link = f"{self.url}?secret={self.secret.value}"
        host.phones.attach(self, lan)
        config = uvicorn.Config(
            create_app(host, self.secret),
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
        self._uvicorn = _Uvicorn(config, self._port)

    @property
    def address(self) -> str:
        return self._port.address

    def addresses(self) -> list[str]:
        """Where a phone may find this computer now."""
        return [str(each) for each in lan_addresses()]

    def listen_on_lan(self, wanted: bool) -> None:
        """Call this from any thread but the server's own. Open connections stay open."""
        self._port.set_lan(wanted)

    def run(self) -> None:
        # Windows' default loop stops listening after one failed accept (cpython issue 93821).
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            try:
                runner.run(self._uvicorn.serve(sockets=[]))
            finally:
                self._port.close()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


class _Uvicorn(uvicorn.Server):
    """Gets its connections from a `Port`, because uvicorn cannot change a socket while it runs."""

    def __init__(self, config: uvicorn.Config, port: Port) -> None:
        super().__init__(config)
        self._port = port
        self._opening: set[asyncio.Task[object]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._port.start_accepting(self._take)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._port.close()
        await super().shutdown(sockets)

    def _take(self, connection: socket.socket) -> None:
        if len(self.server_state.connections) >= MOST_SOCKETS:
            connection.close()
            return
        loop = asyncio.get_running_loop()
        opening = loop.create_task(loop.connect_accepted_socket(self._protocol, connection))
        self._opening.add(opening)
        opening.add_done_callback(self._opening.discard)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
