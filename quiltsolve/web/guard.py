"""What the server refuses: other sites, other host names, and large bodies."""

import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.responses import JSONResponse

MAX_BODY = 100_000

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    def response(self) -> JSONResponse:
        later = {"Retry-After": "1"} if self.status == 503 else {}
        return JSONResponse({"error": str(self)}, self.status, HEADERS | later)


def _is_ours(host: str, bound: str) -> bool:
    """A stranger's site can point a name of its own at this machine, but it cannot own an address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in ("localhost", bound.lower()):
            return True
        if bound not in ("0.0.0.0", "::"):
            return ipaddress.ip_address(name).is_loopback
        return name.removesuffix(".local") == socket.gethostname().lower() or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


class OwnPageOnly:
    """ASGI middleware that checks Host and Origin."""

    def __init__(self, app: Any, bound: str) -> None:
        self._app, self._bound = app, bound

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        answer = self._app
        if scope["type"] == "http":
            headers = Request(scope).headers
            host = headers.get("host", "")
            if not _is_ours(host, self._bound):
                answer = Refusal(403, "this server does not answer to that host name").response()
            elif headers.get("origin", f"http://{host}") != f"http://{host}":
                answer = Refusal(403, "only the server's own page may ask").response()
        await answer(scope, receive, send)


async def read_body(request: Request) -> bytes:
    too_large, body = Refusal(413, f"that is larger than the limit of {MAX_BODY:,} bytes"), b""
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise too_large
    return body
