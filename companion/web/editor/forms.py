"""Tables and findings as the editor's page sends and shows them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from companion.errors import CompanionError
from companion.games import materials
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.games.interface import Game
from companion.games.rules import Json
from companion.language.sounds.check import CanHear, better_phrase, confusions, warnings
from companion.language.sounds.likeness import ALIKE
from companion.language.tables.draft import TableDraft, TableFinding, one_line, quoted_list, tidy
from companion.language.tables.validation import errors
from companion.storage.tables import StoredTable

# Well above a table's own limit, so that it gets to explain itself.
_MOST_BOXES = 100


class TableForm(BaseModel):
    game: str = DEFAULT_GAME
    key: str | None = None
    """The library's table that was opened, if one was."""

    name: str = ""
    about: str = ""
    confusing: bool = False
    phrases: dict[str, Annotated[list[str], Field(max_length=_MOST_BOXES)]]
    """One entry for each box on the page, the blank ones too."""

    def chosen_game(self) -> Game:
        if self.game not in GAMES or not GAMES[self.game].cards:
            raise CompanionError("That game has no code phrases.")
        return GAMES[self.game]

    def draft(self) -> TableDraft:
        cards = self.chosen_game().cards
        phrases = {card: tidy(filter(one_line, self.phrases.get(card, []))) for card in cards}
        return TableDraft(one_line(self.name), cards, phrases, one_line(self.about), self.confusing)

    def box_of(self, card: str, phrase: str | None) -> int:
        typed = [tidy([text])[0] for text in self.phrases.get(card, [])]
        return typed.index(phrase) if phrase in typed else 0


def describe(stored: StoredTable) -> Json:
    draft = stored.draft
    notes = [found.message for found in (*draft.reading_errors, *draft.reading_warnings)]
    notes += [
        f"There is no room here for {quoted_list(phrases[_MOST_BOXES:])} for {card}."
        for card, phrases in draft.by_card.items()
        if phrases[_MOST_BOXES:]
    ]
    return {
        "game": stored.game.rules.name,
        "key": stored.key,
        "revision": stored.revision,
        "shipped": stored.shipped,
        "playable": stored.playable,
        "name": draft.name,
        "about": draft.about,
        "confusing": stored.confusing,
        "phrases": {card: phrases[:_MOST_BOXES] for card, phrases in draft.by_card.items()},
        "notes": notes,
    }


def review(form: TableForm, names: Sequence[str], can_hear: CanHear | None) -> Json:
    """The findings, each with its box and a better phrase for it, and the heat map."""
    draft = form.draft()
    ideas = materials.phrase_ideas(form.chosen_game())
    better: dict[tuple[str, str | None], str | None] = {}

    def shown(finding: TableFinding, is_error: bool) -> Json:
        card, phrase = finding.card or draft.cards[0], finding.phrase
        if (card, phrase) not in better:
            better[card, phrase] = better_phrase(
                card, phrase, draft.by_card, ideas, names, can_hear
            )
        return {
            "error": is_error,
            "message": finding.message,
            "card": card,
            "box": form.box_of(card, phrase),
            "better": better[card, phrase],
        }

    return {
        "findings": [
            *(shown(finding, True) for finding in errors(draft)),
            *(shown(finding, False) for finding in warnings(draft, names, can_hear)),
        ],
        "pairs": [
            {"cards": cards, "likeness": alike, "alike": alike >= ALIKE, "phrases": phrases}
            for cards, (alike, *phrases) in confusions(draft.by_card).items()
        ],
    }
