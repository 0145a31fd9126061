from rich.text import Text


def board(game):
    return Text(f"Matches: {'|' * game['left']}")
