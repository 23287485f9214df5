"""Starting and ending the server."""

import asyncio
import logging
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn

import tilery
from tilery.studio.app import Studio

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8453  # A browser stores a drawing under the page's address, so the port should not vary.
ENDING_SECONDS = 0.7


@contextmanager
def serving(port: int | None = None) -> Iterator[str]:
    """Serve the studio within this block, which gets its address. Port 0 means any free port."""
    with (
        _listener(port) as listener,
        tempfile.TemporaryDirectory(prefix="tilery-studio-", ignore_cleanup_errors=True) as folder,
    ):
        studio = Studio(Path(folder))
        config = uvicorn.Config(
            studio.app(), lifespan="off", ws="none", log_level="error", proxy_headers=False
        )
        server = uvicorn.Server(config)
        # On a thread of its own, uvicorn leaves signals to the command.
        thread = threading.Thread(target=_serve, args=(server, listener, studio), daemon=True)
        thread.start()
        try:
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        finally:
            # Open requests are cut off on purpose, so their errors are not logged.
            logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
            server.should_exit = server.force_exit = True
            thread.join(ENDING_SECONDS)


def _serve(server: uvicorn.Server, listener: socket.socket, studio: Studio) -> None:
    async def serve() -> None:
        studio.open()
        listening = asyncio.create_task(server.serve([listener]))
        while not server.should_exit:
            await asyncio.sleep(0.1)
        await studio.close()  # Uvicorn may wait for open requests, and those wait for their workers.
        await listening

    # The default loop on Windows stops listening if a connection is reset while it is being accepted
    # (https://github.com/python/cpython/issues/93821). This one goes on.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serve())


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(tilery.TileryError):
            return _listener(USUAL_PORT)
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()  # The rest repeats the address.
        message = f"cannot listen on port {port}: {reason}. Give another `port`, or none"
        raise tilery.TileryError(message) from None
    # An answer comes as several short lines, and none of them should wait for the next.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
