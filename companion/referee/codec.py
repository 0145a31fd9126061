"""Set-ups, moves and events as JSON. Saved games and the page both use this form."""

from dataclasses import asdict
from functools import cache
from typing import Any

from companion.errors import CompanionError
from companion.games.bear.cards import Card
from companion.games.catalogue import GAMES
from companion.games.position import Source
from companion.games.rules import Deal, Json, Move, Rules
from companion.language.phrase_table import PhraseTable
from companion.language.roster import Roster
from companion.referee.log import ChangePhrases, Edit, Entry, Event, Log, Redo, Retract, Undo
from companion.referee.setup import Setup


def move_to_json(move: Move, rules: Rules) -> Json:
    name = next(name for name, kind in rules.moves.items() if kind is type(move))
    return {"move": name, **asdict(move)}


def move_from_json(data: object, rules: Rules) -> Move:
    """Raises `CompanionError` for anything that is not one of this game's moves."""
    name = data.get("move") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in rules.moves:
        raise CompanionError(f"That is no move of {rules.title}.")
    try:
        move: Move = _validator(rules.name, name).validate_python(data)
    except ValueError as error:
        raise CompanionError(f"That is not a well-formed {name!r} move.") from error
    return move


@cache
def _validator(game: str, move: str) -> Any:
    # A new game never reads JSON, and starts faster without this import.
    from pydantic import TypeAdapter

    return TypeAdapter(GAMES[game].rules.moves[move])


def setup_to_json(setup: Setup) -> Json:
    return {
        "game": setup.game,
        "names": setup.roster.names,
        "nicknames": setup.roster.nicknames,
        "table": asdict(setup.roster.table),
        "first": setup.deal.first,
        "variants": sorted(setup.deal.variants),
        "trophies": setup.deal.trophies,
    }


def event_to_json(event: Event, rules: Rules) -> Json:
    match event:
        case Edit(keep, entries, by_hand):
            moves = [_entry_to_json(entry, rules) for entry in entries]
            return {"event": "edit", "keep": keep, "entries": moves, "by_hand": by_hand}
        case ChangePhrases(table):
            return {"event": "phrases", "table": asdict(table)}
        case Retract(since):
            return {"event": "retract", "since": since}
        case Undo():
            return {"event": "undo"}
        case Redo():
            return {"event": "redo"}


def log_from_json(setup: Json, events: list[Json]) -> Log:
    names = tuple(setup["names"])
    roster = Roster(names, tuple(setup["nicknames"]), _table_from_json(setup["table"]))
    deal = Deal(len(names), setup["first"], frozenset(setup["variants"]), tuple(setup["trophies"]))
    rules = GAMES[setup["game"]].rules
    read = tuple(_event_from_json(event, rules) for event in events)
    return Log(Setup(setup["game"], roster, deal), read)


def _event_from_json(data: Json, rules: Rules) -> Event:
    match data["event"]:
        case "edit":
            entries = tuple(_entry_from_json(entry, rules) for entry in data["entries"])
            return Edit(data["keep"], entries, data["by_hand"])
        case "phrases":
            return ChangePhrases(_table_from_json(data["table"]))
        case "retract":
            return Retract(data["since"])
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    raise ValueError(f"unknown event {data['event']!r}")


def _entry_to_json(entry: Entry, rules: Rules) -> Json:
    return {
        "move": move_to_json(entry.move, rules),
        "source": entry.source,
        "utterance": entry.utterance,
        "confidence": entry.confidence,
        "others": [[move_to_json(move, rules), chance] for move, chance in entry.others],
    }


def _entry_from_json(data: Json, rules: Rules) -> Entry:
    others = tuple((move_from_json(move, rules), chance) for move, chance in data["others"])
    move = move_from_json(data["move"], rules)
    return Entry(move, Source(data["source"]), data["utterance"], data["confidence"], others)


def _table_from_json(data: Json) -> PhraseTable:
    return PhraseTable(data["name"], {card: tuple(data["phrases"][card]) for card in Card})
