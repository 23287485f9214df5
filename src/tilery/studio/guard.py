"""Which requests the server accepts, and what a browser may do with its responses."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Another site can point a name of its own at this machine, so only these names count. Any port will do,
# because a tunnel may change it.
_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")

_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'"
PAGE_POLICY = (
    f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; frame-ancestors 'none'"
)
# The player is one file, with its script and styles inside it.
FILE_POLICY = (
    f"{_NOTHING_ELSE}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'self'"
)
HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message, "kind": "input"}, status)


def guarded(app: ASGIApp) -> ASGIApp:
    """Wrap `app` so that it answers only the studio's own page, with HEADERS on every response."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        reason = _why_foreign(Headers(scope=scope))
        await (refusal(403, reason) if reason else app)(scope, receive, send_with_headers)

    return guard


def _why_foreign(headers: Headers) -> str | None:
    host = headers.get("host", "").lower()
    if not _OUR_HOST.fullmatch(host):
        return "the studio answers only to the Host 127.0.0.1 or localhost"
    if any(origin != f"http://{host}" for origin in headers.getlist("origin")):
        return "the studio answers only its own page, and this request has another Origin"
    return None
