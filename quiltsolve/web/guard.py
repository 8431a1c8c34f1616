"""What the server refuses: other sites, other host names, and large bodies."""

import ipaddress
import socket
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, Request
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.json_files import parse_json

MAX_BODY = 2_000_000  # a report sends the reviews of many games
EVERY_ADDRESS = ("0.0.0.0", "::")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Routers and Bonjour add these to a machine's name. Nobody can register a name under them.
_HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")


class Refusal(Exception):
    """Why a request gets no answer. `kind` and `field` let the page say so in its own words."""

    def __init__(self, status: int, message: str, kind: str | None, field: str | None = None) -> None:
        super().__init__(message)
        self.status, self.kind, self.field = status, kind, field

    def response(self) -> JSONResponse:
        later = {"Retry-After": "1"} if self.status == 503 else {}
        return JSONResponse({"error": str(self), "kind": self.kind, "field": self.field}, self.status, later)


def _own_names() -> set[str]:
    full = socket.gethostname().lower().rstrip(".")
    short = full.partition(".")[0]
    return {full, short, *(f"{short}.{domain}" for domain in _HOME_DOMAINS)}


def is_ours(host: str, bound: str) -> bool:
    """Whether a Host header names a server that listens on `bound`.

    A stranger's site can point a name of its own at this machine, but it cannot own an address.
    """
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        if name in {"localhost", bound.lower(), *_own_names()}:
            return True
        address = ipaddress.ip_address(name)
    except ValueError:
        return False
    return address.is_loopback or bound in EVERY_ADDRESS


class OwnPageOnly:
    """ASGI middleware that checks Host and Origin, and tells the browser to load nothing from elsewhere."""

    def __init__(self, app: ASGIApp, bound: str) -> None:
        self._app, self._bound = app, bound

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "")
            if not is_ours(host, self._bound):
                answer = Refusal(403, "this server does not answer to that host name", "host").response()
            elif headers.get("origin", f"http://{host}") != f"http://{host}":
                answer = Refusal(403, "only the server's own page may ask", "origin").response()
        await answer(scope, receive, send_with_headers)


async def _read_json(request: Request) -> Any:
    """The body, read as a file is, since it may be one that the user has uploaded."""
    too_large = Refusal(413, f"that is larger than the limit of {MAX_BODY:,} bytes", "too-large")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise too_large
    return parse_json(body, "the file")


Asked = Annotated[Any, Depends(_read_json)]


def listed(value: object, field: str, least: int = 1) -> list[Any]:
    """A part of a request that must be a list."""
    if not isinstance(value, list) or len(value) < least:
        raise InputError(
            f"{field} must be a list of {least} or more, not {quoted(value)}", kind="type", field=field
        )
    return value
