"""Before and between games: what there is to choose from, and the saved games."""

from collections.abc import Callable
from dataclasses import asdict

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.rules import Json
from companion.language.identity import is_blank
from companion.language.phrase_table import PhraseTable
from companion.language.sounds.names import roster_warnings
from companion.live.archive import Archive
from companion.referee.record.log import Log
from companion.referee.record.setup import Setup, dealer_of, new_setup
from companion.referee.record.view import view
from companion.speech.engines import ENGINE_NAMES
from companion.storage.games import SavedGame
from companion.storage.settings import Lineup, Player
from companion.storage.tables import library_table, list_tables, load_table

GAMES_LISTED = 50
NEWCOMER = "Rookie"


def choices() -> Json:
    games = [
        {
            "name": name,
            "title": game.rules.title,
            "fewest": game.rules.player_counts[0],
            "most": game.rules.player_counts[-1],
            "variants": dict(game.rules.variants),
            "dealer": _dealer(name),
        }
        for name, game in GAMES.items()
    ]
    tables = [
        {
            **asdict(stored.table()),
            "key": stored.key,
            "game": stored.game.rules.name,
            "confusing": stored.confusing,
        }
        for stored in list_tables()
        if stored.playable
    ]
    return {"games": games, "tables": tables, "engines": ENGINE_NAMES}


def setup_from(lineup: Lineup, table: PhraseTable | None = None) -> Setup:
    if any("=" in player.name + player.nickname for player in lineup.players):
        raise CompanionError('A name cannot hold "=". A nickname has a box of its own.')
    players = [f"{each.name}={each.nickname.replace(',', '/')}" for each in lineup.players]
    return new_setup(
        lineup.game,
        players,
        table or _table_of(lineup),
        None if lineup.first is None or lineup.first >= len(players) else players[lineup.first],
        lineup.variants,
        dealt=lineup.dealt,
        bots={player.name: player.bot for player in lineup.players if player.bot},
        seats=lineup.seats,
    )


def lineup_of(log: Log) -> Lineup:
    """The lobby's form of the game in play."""
    setup = log.setup
    players = [
        Player(name=each.name, nickname=each.given_nickname, bot=each.bot)
        for each in (*setup.guests, *setup.bench.waiting)
    ]
    return Lineup(
        game=setup.game,
        players=players,
        first=None if setup.dealt else setup.deal.first,
        variants=sorted(setup.deal.variants),
        table=log.roster.table.key,
        dealt=setup.dealt,
        seats=setup.bench.seats,
    )


def first_game(name: str | None) -> Setup:
    """One person, who starts, against the two easiest bots of the first game that has any."""
    for game in GAMES.values():
        if dealer := dealer_of(game.rules.name):
            person = Player(name=NEWCOMER if name is None or is_blank(name) else name)
            names = dealer.free_names([person.name])
            levels = list(dealer.levels)[:2]
            bots = [
                Player(name=each, bot=level) for each, level in zip(names, levels, strict=False)
            ]
            lineup = Lineup(game=game.rules.name, players=[person, *bots], table="", dealt=True)
            return setup_from(lineup, load_table(None, game))
    raise CompanionError("No game here can be played against bots.")


def warnings_about(lineup: Lineup, can_hear: Callable[[str], bool] | None) -> list[str]:
    setup = setup_from(lineup)
    warnings = roster_warnings(setup.roster, setup.definition.cards, can_hear)
    # The terminal's Name=nickname has a box of its own here.
    for name in setup.roster.names:
        warnings = [each.replace(f"as in {name}=", "such as ") for each in warnings]
    return warnings


def saved_games(archive: Archive) -> Json:
    store = archive.store
    games = [_listed(saved) for saved in store.recent(GAMES_LISTED)]
    return {
        # An unfinished game that another has followed was given up.
        "unfinished": games[0] if games and games[0]["resumable"] else None,
        "games": games,
        "damaged": store.damaged(),
        "standings": [asdict(record) for record in store.standings()],
        "bots": [asdict(record) for record in store.standings(bots=True)],
    }


def export(archive: Archive, game: int) -> Json:
    if not view(archive.open(game)).exportable:
        raise CompanionError("That would give a secret away. Export it once the cards are shown.")
    return archive.export(game)


def _dealer(game: str) -> Json | None:
    dealer = dealer_of(game)
    if dealer is None:
        return None
    return {
        "levels": dict(dealer.levels),
        "default_level": dealer.default_level,
        "bot_names": dealer.bot_names,
    }


def _table_of(lineup: Lineup) -> PhraseTable:
    game = GAMES.get(lineup.game)
    # A page may name a table of the library, but never a file.
    return library_table(lineup.table).table() if game and game.cards else load_table(None)


def _listed(saved: SavedGame) -> Json:
    standing = saved.standing
    game = GAMES.get(standing["game"])
    return {
        "id": saved.id,
        "game": standing["game"],
        "title": game.rules.title if game else standing["game"],
        "updated": saved.updated.isoformat(),
        "names": [player["name"] for player in standing["players"]],
        "resumable": saved.resumable,
        "second_chances": standing.get("second_chances", 0),
        "match": standing.get("match"),
        **{key: standing[key] for key in ("over", "winners", "next")},
    }
