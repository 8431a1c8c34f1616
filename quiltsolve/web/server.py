"""The routes, and running them. The server keeps no game: the page sends the file with each request."""

import asyncio
import contextlib
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.text import decode
from quiltsolve.files.values import whole_number
from quiltsolve.native import compiling
from quiltsolve.web import patchwork, quilt
from quiltsolve.web.guard import HEADERS, OwnPageOnly, Refusal, read_body
from quiltsolve.web.searches import Searches

_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_QUICK: dict[str, Callable[[Any], Any]] = {
    "facts": lambda asked: patchwork.facts() | quilt.facts(),
    "patchwork/new": patchwork.new,
    "patchwork/view": patchwork.view,
    "quilt/new": quilt.new,
    "quilt/view": quilt.view,
    "quilt/move": quilt.move,
    "quilt/undo": quilt.undo,
}
_SEARCHING: dict[str, Callable[[Any, threading.Event], Any]] = {
    "patchwork/think": patchwork.think,
    "patchwork/reply": patchwork.reply,
    "patchwork/review": patchwork.review,
    "quilt/possible": quilt.possible,
    "quilt/atlas": quilt.atlas,
    "quilt/hint": quilt.hint,
    "quilt/checklist": quilt.checklist,
}


def new_app(host: str, searches: Searches) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_middleware(OwnPageOnly, bound=host)
    # Read once, here, so that no request names a path.
    files = {
        path.name: (path.read_bytes(), _MEDIA[path.suffix])
        for path in Path(__file__).with_name("static").iterdir()
        if path.suffix in _MEDIA
    }

    @app.get("/{name:path}")
    async def page(name: str) -> Response:
        if (found := files.get(name or "index.html")) is None:
            return Refusal(404, "there is no such page").response()
        return Response(found[0], media_type=found[1], headers=HEADERS)

    @app.post("/api/{name:path}")
    async def api(name: str, request: Request) -> Response:
        try:
            if name not in _QUICK | _SEARCHING:
                raise Refusal(404, "there is no such question")
            asked = parse_json(decode(await read_body(request)), "the file")
            if name in _QUICK:
                return JSONResponse(await asyncio.to_thread(_QUICK[name], asked), headers=HEADERS)
            return JSONResponse(
                await searches.run(request, partial(_SEARCHING[name], asked)), headers=HEADERS
            )
        except (InputError, ClientDisconnect) as error:
            return Refusal(400, str(error)).response()
        except Refusal as refusal:
            return refusal.response()

    return app


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        raise InputError(
            f"cannot listen on {quoted(host)}, port {port}: {cause}; try another --host or --port"
        ) from None


class _Server(uvicorn.Server):
    searches: Searches

    def handle_exit(self, sig: int, frame: Any) -> None:
        if compiling.in_progress():  # LLVM cannot be stopped, and the server holds nothing to lose
            os._exit(0)
        self.searches.stop_all()
        super().handle_exit(sig, frame)


def serve(host: str, port: int, open_browser: bool) -> None:
    if not host.strip():
        raise InputError("the host is empty; give an address such as 127.0.0.1")
    listener, searches = _listen(host, whole_number(port, "the port", 0, 65535)), Searches()
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    server = _Server(
        uvicorn.Config(new_app(host, searches), log_level="warning", timeout_graceful_shutdown=2)
    )
    server.searches = searches
    print(f"The page is at {address} (Ctrl-C stops it)", flush=True)
    if host in ("0.0.0.0", "::"):
        print("Anyone who can reach this machine can use it.", file=sys.stderr)
    threading.Thread(target=searches.warm_up, daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
