"""`companion hear`: what the referee makes of single recordings."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.engine import EngineName, ModelFolder, loaded
from companion.language.phrase_table import PhraseTable
from companion.live.probe import Hearing, Probe, ProbedStep
from companion.referee.dialogue.costs import Verdict
from companion.speech.engines import DEFAULT_ENGINE
from companion.storage.tables import load_table

_MOST_ROWS = 5
_FAINTEST_ROW = 0.001
_RULINGS = {
    Verdict.ACCEPT: ("The referee would accept this.", "green"),
    Verdict.ASK: ("The referee would ask about this.", "yellow"),
    Verdict.IGNORE: ("The referee would ignore this.", "dim"),
}


def command(
    files: Annotated[list[Path], typer.Argument(help="Recordings of one utterance each.")],
    step: Annotated[ProbedStep, typer.Option(help="The step of the turn that they belong to.")],
    phrases: Annotated[str | None, typer.Option(help="A phrase table: its name or file.")] = None,
    players: Annotated[str, typer.Option(help="The names to listen for, parted by commas.")] = "",
    engine: EngineName = DEFAULT_ENGINE,
    model: ModelFolder = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each file.")] = False,
) -> None:
    """Rank the readings of a recorded claim, guess or reveal."""
    from companion.speech.audio_files import Recording, load_recording
    from companion.speech.trimming import trimmed

    table = load_table(phrases)
    probe = Probe(step, table, [name.strip() for name in players.split(",") if name.strip()])
    for file in files:
        Recording(file)  # A mistyped path is reported before a download, or any output.
    ears = loaded(engine, model)
    for file in files:
        texts = ears.hear(trimmed(load_recording(file)), probe.vocabulary)
        hearing = probe.rule(texts)
        if as_json:
            print(json.dumps(_summary(file, hearing, texts[0].text if texts else "")), flush=True)
        else:
            _show(file, hearing, step, table)


def _summary(file: Path, hearing: Hearing, text: str) -> dict[str, object]:
    return {
        "file": str(file),
        "verdict": hearing.verdict,
        "cards": hearing.cards,
        "confidence": round(hearing.confidence, 3),
        "text": text,
    }


def _show(file: Path, hearing: Hearing, step: ProbedStep, phrases: PhraseTable) -> None:
    table = Table("Reading", "Chance", box=None)
    table.columns[1].justify = "right"
    rows: list[tuple[float, str]] = []
    for cards, chance in hearing.ranked[:_MOST_ROWS]:
        reading = " or ".join(cards)
        if step is not ProbedStep.CLAIM:
            reading += f" ({phrases.first(cards[0])})"
        if chance >= _FAINTEST_ROW or not rows:
            rows.append((chance, reading))
    rest = 1 - sum(chance for _, chance in hearing.ranked)
    rows.append((max(rest, 0), f"not a {step}"))
    for chance, reading in sorted(rows, reverse=True):
        table.add_row(Text(reading), f"{chance:.1%}")
    console = Console(highlight=False)
    console.print(Text(str(file), "bold"), soft_wrap=True)
    console.print(table)
    console.print(Text(*_RULINGS[hearing.verdict]), end="\n\n")
