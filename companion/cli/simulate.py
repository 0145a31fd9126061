"""`companion simulate`: bots play each variant of a game."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from rich.console import Console
from typer import Option

from companion.cli.progress import counting_bar
from companion.errors import CompanionError
from companion.games.catalogue import DEFAULT_GAME, GAMES

GAME = GAMES[DEFAULT_GAME]
SEATS = GAME.rules.player_counts


def command(
    games: Annotated[int, Option(min=1, max=10**7, help="Games of each variant.")] = 5000,
    players: Annotated[
        int | None, Option(min=SEATS[0], max=SEATS[-1], help="Seats.", show_default="4")
    ] = None,
    bots: Annotated[
        str,
        Option(
            help="counting, random, easy, normal or hard. Or one for each seat: hard,easy,easy."
        ),
    ] = "counting",
    rules: Annotated[
        list[str] | None, Option("--rule", help="Compare only this variant with the plain rules.")
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same games.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print JSON, not a table.")] = False,
    picture: Annotated[
        Path | None, Option("--plot", help="Also draw the results in this SVG file.")
    ] = None,
) -> None:
    """Compare the variants of the rules, or the bots, over thousands of games between bots."""
    studies = GAME.part("simulation.study")
    study = studies.new_study(games, players, bots, seed)
    variants = studies.variants_to_compare(rules or GAME.rules.variants)
    if picture:
        _check(picture)
    with counting_bar("Playing", games * len(variants)) as advance:
        results = studies.run(study, variants, advance)
    if as_json:
        print(json.dumps({**asdict(study), "variants": [each.as_json() for each in results]}))
    else:
        print(f"{study.title}, seed {seed}\n")
        Console().print(GAME.part("simulation.summary").summary(results))
    if picture:
        try:
            picture.write_text(GAME.part("simulation.plot").plot(study, results), encoding="utf-8")
        except OSError as error:
            message = f"Cannot write {picture} ({error.strerror}). Give --plot another file."
            raise CompanionError(message) from error


def _check(picture: Path) -> None:
    if picture.suffix.lower() != ".svg":
        raise CompanionError(f"The plot is an SVG file. Name it {picture.stem or 'plot'}.svg.")
    if not picture.parent.is_dir():
        raise CompanionError(f"There is no folder {picture.parent}. Give --plot another file.")
