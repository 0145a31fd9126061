"""What the table should know about its names and phrases before it starts."""

from collections.abc import Callable

from companion.games.catalogue import GAMES
from companion.language.sounds.check import sound_warnings
from companion.language.sounds.names import name_warnings
from companion.referee.setup import Setup


def setup_warnings(setup: Setup, can_hear: Callable[[str], bool] | None = None) -> list[str]:
    roster = setup.roster
    nicknames = dict(zip(roster.names, roster.nicknames, strict=True))
    warnings = name_warnings(roster.names, roster.table, nicknames)
    if GAMES[setup.game].uses_phrases:
        warnings += [each.message for each in sound_warnings(roster.table.phrases, (), can_hear)]
    return warnings
