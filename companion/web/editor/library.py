"""The editor's routes for the library of tables, and for the phrases in play."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool

from companion.errors import CompanionError
from companion.games import materials
from companion.games.catalogue import GAMES
from companion.games.interface import Game
from companion.games.rules import Json
from companion.language.phrase_table import PhraseTable
from companion.language.tables.draft import TableDraft
from companion.language.tables.validation import finished
from companion.storage import table_library
from companion.storage.tables import StoredTable, list_tables, read_bytes, table_with_key
from companion.web.editor.forms import TableForm, describe
from companion.web.host import Host


def library_routes(host: Host) -> APIRouter:
    router = APIRouter()

    def add(draft: TableDraft, like: StoredTable | None) -> StoredTable:
        made = table_library.create(replace(draft, name=table_library.free_name(draft.name)), like)
        host.tables_changed(made.key)
        return made

    def put_in_play(table: PhraseTable) -> bool:
        in_play = host.table_in_play()
        if in_play is None or in_play.phrases.keys() != table.phrases.keys():
            return False
        if (in_play, in_play.key) != (table, table.key):
            host.session.act(lambda referee: referee.change_phrases(table))
        return True

    @router.get("/tables")
    def tables() -> Json:
        games = {name: _describe_game(game) for name, game in GAMES.items() if game.cards}
        return {"games": games, "tables": _entries(host.table_in_play())}

    @router.post("/tables")
    def create(form: TableForm, play: bool = False) -> Json:
        """With `play`, here and in `update`, the running game changes to what is saved."""
        made = add(form.draft(), table_with_key(form.key))
        if play:
            put_in_play(made.table())
        return describe(made)

    @router.put("/tables/{key}")
    def update(key: str, revision: str, form: TableForm, play: bool = False) -> Json:
        old = table_with_key(key)
        saved = table_library.update(key, revision, form.draft())
        host.tables_changed(None)
        if play:
            put_in_play(saved.table())
        if old and not old.draft.legible:
            backup = table_library.backup_path(old)
            return describe(saved) | {"notes": [f"The file as it was is kept as {backup}."]}
        return describe(saved)

    @router.delete("/tables/{key}")
    def delete(key: str, revision: str) -> None:
        table_library.delete(key, revision)
        host.tables_changed(None)

    @router.post("/use")
    def use(form: TableForm) -> None:
        if not put_in_play(finished(form.draft(), "Fix this first", form.key or "")):
            raise CompanionError("No game with these cards is running. Start one first.")

    @router.post("/import")
    async def import_file(
        filename: str, request: Request, column: Annotated[tuple[int, ...], Query()] = ()
    ) -> Json:
        return await run_in_threadpool(import_bytes, await request.body(), Path(filename), column)

    def import_bytes(data: bytes, path: Path, picked: tuple[int, ...]) -> Json:
        """A table with errors is not saved. It comes back without a key, to be mended.

        Of an unclear sheet only the columns come back, and it is sent again with a pick of them.
        """
        upload = read_bytes(data, path, picked)
        if upload.draft.columns:
            columns = [column._asdict() for column in upload.draft.columns]
            return {"cards": upload.game.cards, "columns": columns}
        if not upload.draft.legible and not any(upload.draft.phrases.values()):
            raise CompanionError(upload.draft.reading_errors[0].message)
        as_read = describe(upload)
        if not upload.playable:
            return as_read | {"key": None, "shipped": False}
        return describe(add(upload.draft, upload)) | {"notes": as_read["notes"]}

    return router


def _describe_game(game: Game) -> Json:
    return {
        "cards": game.cards,
        "pictures": materials.art_of(game).names,
        "printout": materials.printout_name(game),
        "has_aids": game.has("aids"),
    }


def _entries(in_play: PhraseTable | None) -> list[Json]:
    """Every table, one of them marked `in_play` while a game has phrases.

    Phrases in play that no file holds come first. That entry has no key, even if they came from a
    table that has changed since, so that it cannot be saved over a file or delete one.
    """
    tables = list_tables()
    entries = [describe(stored) for stored in tables]
    if in_play is None:
        return entries

    for stored, entry in zip(tables, entries, strict=True):
        # A game that was saved without its table's key can only be known by its phrases.
        if in_play.key in (stored.key, "") and stored.playable and stored.table() == in_play:
            entry["in_play"] = True
            return entries

    unsaved = {
        "game": next(name for name, game in GAMES.items() if {*game.cards} == {*in_play.phrases}),
        "key": None,
        "in_play": True,
        "name": in_play.name,
        "about": "",
        "confusing": False,
        "phrases": in_play.phrases,
        "notes": ["These are the phrases in play. Save them as a new table to keep them."],
    }
    return [unsaved, *entries]
