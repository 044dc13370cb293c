"""uvicorn, with an eye on connections that stay open."""

import socket
import time
from collections.abc import Callable
from typing import Any

import uvicorn

from service.composition import Services
from service.http.app import create_app
from service.http.protocol import HttpProtocol

STALLED_SECONDS = 30.0
_SHUTDOWN_SECONDS = 10
_SHUTDOWN_PATIENCE_SECONDS = 2
_TICKS_A_CHECK = 5


class Server(uvicorn.Server):
    def __init__(self, services: Services, openapi_json: Callable[[], bytes]) -> None:
        config = uvicorn.Config(
            create_app(services, openapi_json),
            http=HttpProtocol,
            interface="asgi3",
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            lifespan="on",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)
        self._services = services
        self._unsent: dict[Any, tuple[int, float]] = {}

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_CHECK == 0:
            self._drop_stalled(STALLED_SECONDS)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn ends the lifespan only once every response has ended, so streams cannot wait.
        self._services.hub.close()
        self._services.database.hurry(_SHUTDOWN_PATIENCE_SECONDS)
        self._drop_stalled(1)
        await super().shutdown(sockets)

    def _drop_stalled(self, seconds: float) -> None:
        """A reader who has taken none of what is waiting would hold their stream open for ever."""
        now, before, self._unsent = time.monotonic(), self._unsent, {}
        for connection in list(self.server_state.connections):
            transport: Any = connection.transport
            if size := transport.get_write_buffer_size():
                then, since = before.get(connection, (size, now))
                self._unsent[connection] = size, since if size == then else now
                if size == then and now - since >= seconds:
                    transport.abort()
