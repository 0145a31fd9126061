"""The editor's page, and its routes for the library, files and printing."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, Response

from companion.errors import CompanionError
from companion.games import materials
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.language.tables.csv_format import write_csv
from companion.language.tables.toml_writer import write_toml
from companion.printing.paper import Paper
from companion.storage import table_library
from companion.storage.tables import library_table, list_tables, read_bytes
from companion.web.editor.forms import Json, TableForm, describe
from companion.web.editor.host import EditorHost
from companion.web.editor.listening import listening_routes

_STATIC = Path(__file__).parent / "static"


def editor_router(host: EditorHost) -> APIRouter:
    router = APIRouter(prefix="/phrases")

    @router.get("")
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @router.get("/tables")
    def tables() -> Json:
        in_play = host.table_in_play()
        return {
            "tables": [describe(stored) for stored in list_tables()],
            "in_play": in_play and {"name": in_play.name, "phrases": in_play.phrases},
        }

    for routes in (_changes, _files, listening_routes(host)):
        router.include_router(routes)
    return router


_changes = APIRouter()


@_changes.post("/tables")
def create(form: TableForm, like: str | None = None) -> Json:
    """`like` names the table that this one is a copy of."""
    draft = form.draft()
    original = next((stored for stored in list_tables() if stored.key == like), None)
    named = replace(draft, name=table_library.free_name(draft.name))
    return describe(table_library.create(named, original))


@_changes.put("/tables/{key}")
def update(key: str, revision: str, form: TableForm) -> Json:
    return describe(table_library.update(key, revision, form.draft()))


@_changes.delete("/tables/{key}")
def delete(key: str, revision: str) -> None:
    table_library.delete(key, revision)


@_changes.post("/import")
async def import_file(filename: str, request: Request) -> Json:
    return await run_in_threadpool(_import, await request.body(), Path(filename))


def _import(data: bytes, path: Path) -> Json:
    """A table with errors is not saved. It comes back without a key, to be mended."""
    upload = read_bytes(data, path)
    if not upload.draft.legible:
        raise CompanionError(upload.draft.reading_errors[0].message)
    as_read = describe(upload)
    if not upload.playable:
        return as_read | {"key": None, "shipped": False}
    named = replace(upload.draft, name=table_library.free_name(upload.draft.name))
    return describe(table_library.create(named, upload)) | {"notes": as_read["notes"]}


_files = APIRouter()


@_files.get("/static/{name}")
def static(name: str) -> Response:
    if name not in {path.name for path in _STATIC.iterdir()}:
        raise HTTPException(404)
    return FileResponse(_STATIC / name)


@_files.get("/tables/{key}/export.toml")
def export_toml(key: str) -> Response:
    stored = library_table(key)
    text = write_toml(stored.draft, stored.text) if stored.playable else stored.text
    return _download(text.encode(), f"{stored.key}.toml", "application/toml")


@_files.get("/tables/{key}/export.csv")
def export_csv(key: str) -> Response:
    stored = library_table(key)
    return _download(write_csv(stored.draft), f"{stored.key}.csv", "text/csv")


@_files.get("/tables/{key}/aids.pdf")
def aids(key: str, paper: Paper = Paper.A4) -> Response:
    stored = library_table(key)
    return Response(
        materials.aids_pdf(stored.game, stored.table(), (), paper), media_type="application/pdf"
    )


@_files.get("/deck.pdf")
def deck(paper: Paper = Paper.A4) -> Response:
    return Response(
        materials.printout_pdf(GAMES[DEFAULT_GAME], paper), media_type="application/pdf"
    )


def _download(data: bytes, filename: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(filename)}"
    return Response(data, media_type=media_type, headers={"content-disposition": disposition})
