"""The server's addresses: the files of the page, the jobs, and the files that jobs have made.

An address is only ever looked up in a dictionary, so no request can name a path.
"""

import asyncio
import secrets
from base64 import b64decode
from importlib import import_module
from pathlib import Path, PurePath

from msgspec import json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tilery.studio.channel import Message
from tilery.studio.guard import FILE_POLICY, guarded, refusal
from tilery.studio.pool import Pool

# Addresses follow the folders, so that an import means the same to the browser and to the type checker.
PAGE_FOLDERS = {"studio": "page", "render": "player"}
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".pdf": "application/pdf",
}
STATUSES = {"input": 400, "unknown": 404, "limit": 422, "refused": 422, "fault": 500}
PREVIEW_JOBS = ("plain-table", "preview")
_SLOT = '"DECLARATIONS"'
MAX_BYTES = 2**20
KEPT_FILES = 16  # The page fetches a file as soon as it has its address, so few need to be kept.


class Studio:
    def __init__(self, folder: Path) -> None:
        self._pool = Pool(folder, warm=2)  # One is a spare, for the stroke that drops the work of the other.
        self._preview_pool = Pool(folder, warm=1)  # Its worker keeps the plain table open between strokes.
        self._made: dict[str, bytes] = {}
        self._page = {
            f"/{package}/{folder}/{path.name}": path
            for package, folder in PAGE_FOLDERS.items()
            for path in Path(str(import_module(f"tilery.{package}").__file__)).with_name(folder).iterdir()
            if path.suffix in TYPES
        }
        self._index = self._page.pop("/studio/page/index.html").read_text("utf-8")

    def open(self) -> None:
        self._pool.warm_up()

    async def close(self) -> None:
        await asyncio.gather(self._pool.close(), self._preview_pool.close())

    def app(self) -> ASGIApp:
        routes = [Route("/api/{job}", self._job, methods=["POST"]), Route("/{rest:path}", self._file)]
        return guarded(Starlette(routes=routes, exception_handlers={HTTPException: _refused}))

    async def _file(self, request: Request) -> Response:
        address = request.scope["path"]
        if address == "/":
            return HTMLResponse(await self._index_page())
        if path := self._page.get(address):
            return Response(path.read_bytes(), media_type=TYPES[path.suffix])
        if address in self._made:
            headers = {"Content-Security-Policy": FILE_POLICY}
            return Response(self._made[address], headers=headers, media_type=TYPES[PurePath(address).suffix])
        raise HTTPException(404, "there is nothing at this address")

    async def _index_page(self) -> str:
        """index.html with the declarations in it. A worker gives those, so the server loads no library."""
        if _SLOT in self._index:
            if "error" in (last := await self._pool.run("declarations", b"{}")):
                raise HTTPException(500, last["error"])
            # Without a "<", no text in the data can end its script element.
            self._index = self._index.replace(
                _SLOT, json.encode(last["result"]).decode().replace("<", r"\u003c")
            )
        return self._index

    async def _job(self, request: Request) -> ASGIApp:
        job, body = request.path_params["job"], await _body(request)

        async def respond(_scope: Scope, receive: Receive, send: Send) -> None:
            # The page drops a job by closing its request. So one tab cannot drop the job of another.
            tasks = asyncio.create_task(self._stream(job, body, send)), asyncio.create_task(_closed(receive))
            try:
                for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                    task.result()
            finally:
                for task in tasks:
                    task.cancel()

        return respond

    async def _stream(self, job: str, body: bytes, send: Send) -> None:
        """Pass on each of a job's messages as it comes. The first decides the status."""
        started = False

        async def pass_on(line: Message, more: bool = True) -> None:
            nonlocal started
            if not started:
                started, status = True, STATUSES.get(line.get("kind", ""), 200)
                headers = [(b"content-type", b"application/x-ndjson")]
                await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": json.encode(line) + b"\n", "more_body": more})

        last = await (self._preview_pool if job in PREVIEW_JOBS else self._pool).run(job, body, pass_on)
        if "contents" in (result := last.get("result", {})):
            result["address"] = self._keep(result["name"], b64decode(result.pop("contents")))
        await pass_on(last, more=False)

    def _keep(self, name: str, contents: bytes) -> str:
        address = f"/made/{secrets.token_hex(16)}/{name}"
        self._made[address] = contents
        if len(self._made) > KEPT_FILES:
            del self._made[next(iter(self._made))]
        return address


async def _body(request: Request) -> bytes:
    """The body of a request. Its bytes are counted as they come, since a chunked request has no length."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BYTES:
                raise HTTPException(413, f"the request is past the studio's limit of {MAX_BYTES // 2**20} MB")
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return bytes(body)


async def _closed(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refused(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(error.status_code, error.detail)
