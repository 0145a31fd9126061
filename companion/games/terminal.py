"""Parts of any game's board in the terminal. Players' text is never read as markup."""

from rich.text import Text

from companion.games.rules import Json


def player_name(game: Json, seat: int) -> Text:
    name = game["players"][seat]["name"]
    return Text(f"> {name}", "bold") if seat == game["turn"] else Text(f"  {name}")


def first_true(labels: dict[str, bool]) -> Text:
    return Text(next((label for label, holds in labels.items() if holds), ""), "bold")
