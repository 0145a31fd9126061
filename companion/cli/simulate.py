"""`companion simulate`: bots play each variant of Bear Beer Deer Ear Tear."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from companion.cli.progress import counting_bar
from companion.errors import CompanionError
from companion.games.bear.game import RULES
from companion.games.bear.simulation.bots import BOTS
from companion.games.bear.simulation.plot import plot
from companion.games.bear.simulation.study import LONG_WAIT, PLAIN, Results, Study, run


def command(
    games: Annotated[int, typer.Option(min=1, max=10**7, help="Games of each variant.")] = 5000,
    players: Annotated[
        int, typer.Option(min=RULES.player_counts[0], max=RULES.player_counts[-1], help="Seats.")
    ] = 4,
    bots: Annotated[
        str, typer.Option(help="counting (counts cards and avoids the leader) or random.")
    ] = "counting",
    rules: Annotated[
        list[str] | None,
        typer.Option("--rule", help="Compare only this variant with the plain rules."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    picture: Annotated[
        Path | None, typer.Option("--plot", help="Also draw the results in this SVG file.")
    ] = None,
) -> None:
    """Compare the variants of Bear Beer Deer Ear Tear over thousands of games between bots."""
    variants = list(dict.fromkeys([PLAIN, *(rules or RULES.variants)]))
    _check(bots, variants, picture)
    study = Study(games, players, bots, seed)
    with counting_bar("Playing", games * len(variants)) as advance:
        results = run(study, variants, advance)
    if as_json:
        print(json.dumps({**asdict(study), "variants": [each.as_json() for each in results]}))
    else:
        print(f"{games:,} games of each variant, {players} {bots} bots, seed {seed}\n")
        Console().print(_table(results))
    if picture:
        try:
            picture.write_text(plot(study, results), encoding="utf-8")
        except OSError as error:
            message = f"Cannot write {picture} ({error.strerror}). Give --plot another file."
            raise CompanionError(message) from error


def _check(bots: str, variants: list[str], picture: Path | None) -> None:
    if bots not in BOTS:
        raise CompanionError(f"There are no {bots!r} bots. Choose {' or '.join(BOTS)}.")
    for variant in variants[1:]:
        if variant not in RULES.variants:
            known = " or ".join(RULES.variants)
            raise CompanionError(f"There is no rule {variant!r} to simulate. Choose {known}.")
    if picture and picture.suffix.lower() != ".svg":
        raise CompanionError(f"The plot is an SVG file. Name it {picture.stem or 'plot'}.svg.")
    if picture and not picture.parent.is_dir():
        raise CompanionError(f"There is no folder {picture.parent}. Give --plot another file.")


def _table(variants: list[Results]) -> Table:
    table = Table("", box=None, pad_edge=False)
    for results in variants:
        table.add_column(results.variant, justify="right")
    columns = [_figures(results) for results in variants]
    for label in columns[0]:
        table.add_row(label, *(column[label] for column in columns))
    return table


def _figures(results: Results) -> dict[str, str]:
    shares = {
        f"Games with a wait of {LONG_WAIT} or more": results.long_wait_share,
        "Turns with a choice of target": results.choice_share,
        "Choices kept from the plain rules": results.kept_choice_share,
        **{f"Wins of seat {seat}": share for seat, share in enumerate(results.win_shares, 1)},
        **{f"Ending {ending}": share for ending, share in results.ending_shares.items()},
    }
    return {
        "Turns in a game, on average": f"{results.turns / results.games:.1f}",
        "Turns in the longest game": str(max(results.lengths)),
        "Longest wait, in turns": str(max(results.longest_waits)),
        **{label: f"{share:.1%}" for label, share in shares.items()},
    }
