"""The table in the terminal. Each game draws its own board."""

from rich.console import Group, RenderableType
from rich.text import Text

from companion.games.catalogue import GAMES
from companion.games.rules import Json
from companion.language.wording import listed
from companion.live.session import Session


def own_view(session: Session) -> Json:
    """In a dealt game the terminal is the one person's hand, and otherwise the shared screen."""
    setup = session.read(lambda referee: referee.log.setup)
    has_hand = setup.dealt and None in setup.bots
    return session.view(setup.bots.index(None) if has_hand else None)


def own_lines(view: Json) -> list[Text]:
    """The hand, and a bot's claim when it is not said aloud."""
    game = view["game"]
    if not game["dealt"]:
        return []
    lines: list[Text] = GAMES[game["game"]].part("terminal").own_lines(view)
    return lines


def board(game: Json) -> RenderableType:
    title = Text(f"{game['title']}, turn {game['turn_number']}", style="bold")
    parts = [title, GAMES[game["game"]].part("terminal").board(game)]
    return Group(*parts, Text(tally(game["match"]))) if game["match"] else Group(*parts)


def tally(match: Json) -> str:
    counts = ", ".join(f"{name} {count}" for name, count in match["tally"].items())
    return f"Match to {listed(match['winners'])}: {counts}" if match["over"] else f"Match: {counts}"
