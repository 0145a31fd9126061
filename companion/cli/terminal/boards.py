"""The table in the terminal. Each game draws its own board."""

from rich.console import Group, RenderableType
from rich.text import Text

from companion.games.catalogue import GAMES
from companion.games.rules import Json
from companion.language.english import counted, listed
from companion.live.session import Session
from companion.referee.automatic import people


def own_view(session: Session) -> Json:
    """In a dealt game the terminal is the one person's hand, and otherwise the shared screen."""
    return session.view(min(session.read(lambda referee: people(referee.log)), default=None))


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
    if game["match"]:
        parts.append(Text(tally(game["match"])))
    if game["bench"]:
        parts.append(Text(f"On the bench: {listed([each['name'] for each in game['bench']])}"))
    if game["second_chances"]:
        parts.append(Text(f"Marked: {counted(game['second_chances'], 'second chance')}"))
    return Group(*parts)


def tally(match: Json) -> str:
    counts = ", ".join(f"{name} {count}" for name, count in match["tally"].items())
    return f"Match to {listed(match['winners'])}: {counts}" if match["over"] else f"Match: {counts}"
