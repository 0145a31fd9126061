"""`companion phrases`: look at, check, change and print phrase tables."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.engine import loaded
from companion.errors import CompanionError
from companion.games import materials
from companion.language.roster import split_nicknames
from companion.language.sounds.check import better_phrase, warnings
from companion.language.tables.draft import (
    TableDraft,
    TableFinding,
    card_named,
    one_line,
    quoted,
    tidy,
)
from companion.language.tables.validation import errors
from companion.printing.paper import Paper, save_pdf
from companion.storage.tables import (
    DEFAULT_TABLE,
    StoredTable,
    find_table,
    handles,
    list_tables,
    slug,
    table_named,
)

FOUND_ERRORS = 1
_MOST_PLAYERS = 20
_LONGEST_PLAYERS = 1000

app = typer.Typer(help="Look at, check, change and print phrase tables.", no_args_is_help=True)

TableName = Annotated[str, typer.Argument(help="A table's name, or its TOML file or spreadsheet.")]
Players = Annotated[str, typer.Option(help="The players' names, with commas between them.")]


@app.command("list")
def list_all() -> None:
    """List the tables that ship, and your own."""
    listing = Table("Table", "Phrases", "About", box=None, padding=(0, 2, 0, 0))
    listing.columns[0].no_wrap = True
    tables = list_tables()
    for stored, handle in zip(tables, handles(tables), strict=True):
        draft = stored.draft
        firsts = ", ".join(phrases[0] for phrases in draft.phrases.values() if phrases)
        about = draft.about if stored.shipped else f"Yours. {draft.about}"
        if not stored.playable:
            about = f"Has errors. See: companion phrases check {handle}"
        listing.add_row(Text(handle, "bold"), Text(firsts), Text(about, "dim"))
    Console().print(listing)


@app.command()
def show(table: TableName = DEFAULT_TABLE) -> None:
    """Show a table's phrases, and where its file is."""
    stored = find_table(table)
    stored.table()
    _print_phrases(stored.draft)
    _print(str(stored.path), "dim")


@app.command()
def check(
    table: TableName,
    players: Players = "",
    engine: Annotated[
        str | None, typer.Option(help="Also ask this engine whether it can hear each phrase.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only JSON.")] = False,
) -> None:
    """Find errors, and phrases that will be misheard. Exits with 1 if there are errors."""
    stored = find_table(table)
    draft = stored.draft
    names = [name for player in _names(players) for name in _spoken_names(player)]
    found = errors(draft)
    doubts = warnings(draft, names, loaded(engine).can_hear if engine else None)
    if as_json:
        report = {
            "name": draft.name,
            "phrases": {card: draft.phrases[card] for card in draft.cards if card in draft.phrases},
            "errors": [finding.message for finding in found],
            "warnings": [finding.message for finding in doubts],
        }
        print(json.dumps(report))
    else:
        _print_phrases(draft)
        _print_findings(stored, found, doubts, names)
    if found:
        raise typer.Exit(FOUND_ERRORS)


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="What to call it.")],
    source: Annotated[
        str, typer.Option("--from", help="The table or file to start from.")
    ] = DEFAULT_TABLE,
) -> None:
    """Make a table of your own, as a copy of another or of a file."""
    from companion.storage.table_library import create

    original = find_table(source)
    draft = replace(original.draft, name=one_line(name))
    saved = create(replace(draft, about="") if original.shipped else draft, original)
    _print_phrases(saved.draft)
    for finding in draft.reading_warnings:
        _print(f"Warning: {finding.message}", "yellow")
    _print(f"Saved as {saved.path}")
    example = f'{slug(draft.name)} {draft.cards[0]} "my phrase"'
    _print(f"Change a card with: companion phrases set {example}", "dim")


@app.command("set")
def set_phrases(
    table: Annotated[str, typer.Argument(help="One of your own tables.")],
    card: Annotated[str, typer.Argument(help="The card's word.")],
    phrases: Annotated[list[str], typer.Argument(help="Put quotes round a phrase with spaces.")],
) -> None:
    """Replace a card's phrases."""
    from companion.storage.table_library import update

    old = table_named(table)
    chosen = card_named(card, old.game.cards)
    if chosen is None:
        raise CompanionError(
            f"{quoted(card)} is not a card. The cards are {', '.join(old.game.cards)}."
        )
    draft = replace(old.draft, phrases=old.draft.phrases | {chosen: tidy(phrases)})
    saved = update(old.key, old.revision, draft)
    _print_phrases(saved.draft)
    _print_findings(saved, [], warnings(saved.draft), [])


@app.command("print")
def print_aids(
    table: TableName = DEFAULT_TABLE,
    players: Players = "",
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper size.")] = Paper.A4,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")] = Path(
        "player-aids.pdf"
    ),
) -> None:
    """Write a PDF with an aid for each player."""
    stored = find_table(table)
    names = [player.partition("=")[0] for player in _names(players)]
    save_pdf(materials.aids_pdf(stored.game, stored.table(), names, paper), output)
    _print(f"Wrote {output}")


def _names(players: str) -> list[str]:
    names = [name for name in map(one_line, players.split(",")) if name]
    if len(names) > _MOST_PLAYERS or len(players) > _LONGEST_PLAYERS:
        raise CompanionError(
            f"--players takes up to {_MOST_PLAYERS} names, in {_LONGEST_PLAYERS:,} characters."
        )
    return names


def _spoken_names(player: str) -> list[str]:
    name, _, nicknames = player.partition("=")
    return split_nicknames(nicknames) or [name]


def _print(line: str, style: str = "") -> None:
    Console(soft_wrap=True).print(Text(line, style))


def _print_phrases(draft: TableDraft) -> None:
    _print(draft.name, "bold")
    for card in draft.cards:
        if card in draft.phrases:
            _print(f"  {card:<5} {' | '.join(draft.phrases[card])[:200]}")


def _print_findings(
    stored: StoredTable,
    found: Sequence[TableFinding],
    doubts: Sequence[TableFinding],
    names: Sequence[str],
) -> None:
    ideas = materials.phrase_ideas(stored.game)
    for label, style, findings in (("Error", "red", found), ("Warning", "yellow", doubts)):
        for finding in findings:
            idea = finding.card and better_phrase(
                finding.card, finding.phrase, stored.draft.by_card, ideas, names
            )
            _print(f"{label}: {finding.message}" + (f' Try "{idea}".' if idea else ""), style)
    if doubts and stored.confusing:
        _print("This table is confusing on purpose.")
    if not found and not doubts:
        _print("No errors, and nothing sounds alike.", "green")
