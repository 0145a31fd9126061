"""A study as a table for the terminal."""

from rich.table import Table

from companion.games.bear.simulation.study import LONG_WAIT, Results


def summary(variants: list[Results]) -> Table:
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
        **{f"Games won by each {bot} bot": share for bot, share in results.bot_shares.items()},
        **{f"Ending {ending}": share for ending, share in results.ending_shares.items()},
    }
    return {
        "Turns in a game, on average": f"{results.turns / results.games:.1f}",
        "Turns in the longest game": str(max(results.lengths)),
        "Longest wait, in turns": str(max(results.longest_waits)),
        **{label: f"{share:.1%}" for label, share in shares.items()},
    }
