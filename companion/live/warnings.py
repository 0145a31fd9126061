"""What the table should know about its names and phrases before it starts."""

from collections.abc import Callable

from companion.language.catalogue import GAMES
from companion.language.sounds.check import sound_warnings
from companion.language.sounds.names import name_warnings
from companion.referee.setup import Setup


def setup_warnings(setup: Setup, can_hear: Callable[[str], bool] | None = None) -> list[str]:
    company = setup.company
    nicknames = dict(zip(company.names, company.nicknames, strict=True))
    warnings = name_warnings(company.names, company.table, nicknames)
    if GAMES[setup.game].uses_phrases:
        warnings += [each.message for each in sound_warnings(company.table.phrases, (), can_hear)]
    return warnings
