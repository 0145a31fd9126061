"""The routes."""

import asyncio
import json
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles

from companion.errors import CompanionError
from companion.games import materials
from companion.games.catalogue import GAMES
from companion.printing.paper import Paper
from companion.web import lobby
from companion.web.editor.routes import add_editor
from companion.web.guard import Guard
from companion.web.host import Host
from companion.web.secret import Secret
from companion.web.sockets import serve_microphone, serve_page

STATIC = Path(__file__).parent / "static"
CLOCK_TICK = 5.0

_KEEP_FOR_AN_HOUR = {"cache-control": "max-age=3600"}
_ONE_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")


def create_app(host: Host, secret: Secret) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(each) for each in (host.hub.run(), _keep_time(host))]
        yield
        for task in tasks:
            task.cancel()

    # Some Windows registries call these plain text, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Guard, secret=secret, token=lambda: host.phones.token)
    app.add_exception_handler(CompanionError, _explain)
    app.mount("/static", StaticFiles(directory=STATIC))
    for name, game in GAMES.items():
        app.mount(f"/views/{name}", StaticFiles(directory=game.folder / "page"))
    app.include_router(_shipped_files)
    app.include_router(_game_routes(host))
    add_editor(app, host)
    return app


async def _keep_time(host: Host) -> None:
    while True:
        await asyncio.sleep(CLOCK_TICK)
        with suppress(CompanionError):
            await run_in_threadpool(host.keep_time)


def _explain(_: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 400)


def _ranged(data: bytes, media_type: str, wanted: str) -> Response:
    """Safari plays sound only in ranges. Starlette serves those from files, and clips are none."""
    headers = {"accept-ranges": "bytes", "cache-control": "no-store"}
    asked = _ONE_RANGE.fullmatch(wanted)
    if asked is None or not any(asked.groups()):
        return Response(data, 200, headers, media_type)
    first, last = asked.groups()
    start = int(first) if first else max(0, len(data) - int(last))
    part = data[start : int(last) + 1 if first and last else None]
    if not part:
        return Response(None, 416, headers | {"content-range": f"bytes */{len(data)}"})
    headers["content-range"] = f"bytes {start}-{start + len(part) - 1}/{len(data)}"
    return Response(part, 206, headers, media_type)


def _game_routes(host: Host) -> APIRouter:
    router = APIRouter()

    @router.websocket("/socket")
    async def page(socket: WebSocket) -> None:
        await serve_page(socket, host)

    @router.websocket("/microphone")
    async def microphone(socket: WebSocket, rate: int) -> None:
        await serve_microphone(socket, host, rate)

    @router.get("/clips/{utterance}.wav")
    def clip(utterance: int, request: Request) -> Response:
        sound = host.session.clip(utterance)
        if sound is None:
            raise HTTPException(404)
        return _ranged(sound.get_wav_data(), "audio/wav", request.headers.get("range", ""))

    @router.get("/games/{game}.json")
    def export(game: int) -> Response:
        text = json.dumps(lobby.export(host.archive, game), indent=2, ensure_ascii=False)
        return Response(text, media_type="application/json")

    return router


_shipped_files = APIRouter()


@_shipped_files.get("/")
def table() -> Response:
    return FileResponse(STATIC / "index.html")


@_shipped_files.get("/art/{name}.svg")
def art(name: str) -> Response:
    picture = materials.find_picture(name)
    if picture is None:
        raise HTTPException(404)
    return Response(picture, media_type="image/svg+xml", headers=_KEEP_FOR_AN_HOUR)


@_shipped_files.get("/fonts/{name}.ttf")
def font(name: str) -> Response:
    from companion.printing.fonts import DISPLAY_FONT, TEXT_FONT

    path = {"display": DISPLAY_FONT, "text": TEXT_FONT}.get(name)
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, media_type="font/ttf", headers=_KEEP_FOR_AN_HOUR)


@_shipped_files.get("/print/{game}.pdf")
def printout(game: str, paper: Paper = Paper.A4) -> Response:
    if game not in GAMES:
        raise HTTPException(404)
    return Response(materials.printout_pdf(GAMES[game], paper), media_type="application/pdf")
