"""The routes and the page's files. The server keeps no game: the page sends one with each request."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from quiltsolve.errors import InputError
from quiltsolve.web import advice, coaching, patchwork, quilt
from quiltsolve.web.guard import OwnPageOnly, Refusal
from quiltsolve.web.searches import Searches


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case Refusal():
            return error.response()
        case InputError():
            return Refusal(400, str(error), error.kind, error.field).response()
        case HTTPException():
            return Refusal(404, "there is no such page or question", "not-found").response()
    return Refusal(400, "the request was cut short", "cut-short").response()


def new_app(host: str, searches: Searches) -> FastAPI:
    refused = (Refusal, InputError, HTTPException, ClientDisconnect)
    app = FastAPI(openapi_url=None, exception_handlers=dict.fromkeys(refused, _refuse))
    app.state.searches = searches
    app.add_middleware(OwnPageOnly, bound=host)
    for router in (patchwork.router, advice.router, coaching.router):
        app.include_router(router, prefix="/api/patchwork")
    app.include_router(quilt.router, prefix="/api/quilt")

    @app.post("/api/facts")
    def facts() -> dict[str, Any]:
        return patchwork.facts() | quilt.facts()

    # Windows' registry may call scripts plain text, and browsers do not run those as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app
