"""The editor's page, and its routes for exports and printing."""

from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles

from companion.games import materials
from companion.language.tables.csv_format import write_csv
from companion.language.tables.toml_writer import write_toml
from companion.language.tables.validation import finished
from companion.printing.paper import Paper
from companion.storage.tables import table_with_key
from companion.web.editor.forms import TableForm
from companion.web.editor.library import library_routes
from companion.web.editor.listening import listening_routes
from companion.web.host import Host

_STATIC = Path(__file__).parent / "static"


def add_editor(app: FastAPI, host: Host) -> None:
    app.mount("/phrases/static", StaticFiles(directory=_STATIC))
    for routes in (_files, library_routes(host), listening_routes(host)):
        app.include_router(routes, prefix="/phrases")


_files = APIRouter()


@_files.get("")
def page() -> Response:
    return FileResponse(_STATIC / "index.html")


# These are made from what the page shows, whatever has become of the table's file.


@_files.post("/export.toml")
def export_toml(form: TableForm) -> Response:
    stored = table_with_key(form.key)
    text = write_toml(form.draft(), stored.text_to_keep if stored else None)
    return Response(text, media_type="application/toml")


@_files.post("/export.csv")
def export_csv(form: TableForm) -> Response:
    return Response(write_csv(form.draft()), media_type="text/csv")


@_files.post("/aids.pdf")
def aids(form: TableForm, paper: Paper = Paper.A4) -> Response:
    table = finished(form.draft(), "Fix this first")
    pdf = materials.aids_pdf(form.chosen_game(), table, (), paper)
    return Response(pdf, media_type="application/pdf")
