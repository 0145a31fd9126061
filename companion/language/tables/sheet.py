"""TableFinding the cards and their phrases among a spreadsheet's titles, headers and notes."""

import re
from collections import defaultdict
from dataclasses import dataclass

from companion.language.tables.draft import (
    LONGEST_NAME,
    TableDraft,
    TableFinding,
    card_named,
    illegible,
    one_line,
    quoted,
    tidy,
    unknown_card,
)

_CARD_HEADING = re.compile(r"\b(card|kind|type)s?\b", re.I)
_PHRASE_HEADING = re.compile(
    r"phrase|word|code|\b(say|alt|also|other|extra|spare|backup|option|synonym|alias|nickname"
    r"|main|first|second|third|or\b|column|\d)",
    re.I,
)
_NOTE_HEADING = re.compile(
    r"\b(note|notiz|nota|comment|kommentar|remar|bemerk|descr|meaning|why|reason|hint|explan"
    r"|pronunc|who|by\b|author|owner|date|added|updated|count|copies|votes|id\b|status|colou?r"
    r"|picture|image|emoji|icon)|^#$",
    re.I,
)
_LIST_HEADING = re.compile(r"(phrase|word)s\b", re.I)
_LIST_SEPARATOR = re.compile(r"[,;|/\n]")
_SHEET_LABEL = re.compile(r"(sheet|table) ?\d+(: table ?\d+)?", re.I)


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[int, str]
    """The cells that are not blank, by column."""

    cards: dict[int, str]
    """The card that each cell names, for those that name one."""

    @classmethod
    def of(cls, line: int, cells: dict[int, str], cards: tuple[str, ...]) -> "Row":
        named = {column: card_named(cell, cards) for column, cell in cells.items()}
        return cls(line, cells, {column: card for column, card in named.items() if card})

    def first(self) -> str:
        return next(iter(self.cells.values()))

    def kinds(self) -> set[str]:
        return set(self.cards.values())


def read_sheet(rows: list[Row], default_name: str, cards: tuple[str, ...]) -> TableDraft:
    if not any(row.kinds() for row in rows):
        return illegible(
            default_name,
            cards,
            f"No card was found. Start a row with each of {', '.join(cards)}, "
            "and put its phrases in the next cells.",
        )
    rows = _with_cards_down_the_side(rows, cards)
    column = _card_column(rows)
    above, header, body = _split(rows, column, cards)
    columns, warnings = _phrase_columns(header, body, column)
    phrases, mistakes = _read_body(body, column, columns, header, cards)
    return TableDraft(
        name=_title(above) or default_name,
        cards=cards,
        phrases=phrases,
        reading_errors=tuple(mistakes),
        reading_warnings=tuple(warnings),
    )


def _cards_by_column(rows: list[Row]) -> dict[int, set[str]]:
    found = defaultdict(set)
    for row in rows:
        for column, card in row.cards.items():
            found[column].add(card)
    return found


def _card_column(rows: list[Row]) -> int:
    found = _cards_by_column(rows)
    return max(sorted(found), key=lambda column: len(found[column]))


def _with_cards_down_the_side(rows: list[Row], cards: tuple[str, ...]) -> list[Row]:
    """Turn a sheet that has a column for each card."""
    widest = max(rows, key=lambda row: len(row.kinds()))
    start = rows.index(widest)
    down = max(map(len, _cards_by_column(rows).values()))
    if len(widest.kinds()) <= down:
        return rows
    turned = [
        Row.of(
            widest.line,
            {n: row.cells[at] for n, row in enumerate(rows[start:]) if at in row.cells},
            cards,
        )
        for at, label in widest.cells.items()
        if not _CARD_HEADING.fullmatch(label)
    ]
    return [row for row in rows[:start] if len(row.cells) == 1] + turned


def _split(
    rows: list[Row], column: int, cards: tuple[str, ...]
) -> tuple[list[Row], Row | None, list[Row]]:
    """The titles, the header if there is one, and the rows of cards."""

    def names_a_card(row: Row) -> bool:
        # The game's own name, as a title, can be split into five cells.
        return column in row.cards and len(row.kinds()) < len(cards)

    # A card word with nothing beside it may be a title too, if a header follows.
    filled = next((n for n, row in enumerate(rows) if names_a_card(row) and len(row.cells) > 1), 0)
    for n in reversed(range(filled)):
        label = rows[n].cells.get(column, "")
        is_heading = _CARD_HEADING.search(label) and len(label.split()) < 3
        if is_heading and not card_named(label, cards) and len(rows[n].cells) > 1:
            return rows[:n], rows[n], rows[n + 1 :]

    start = next((n for n, row in enumerate(rows) if names_a_card(row)), 0)
    if start == 0 or len(rows[start - 1].cells) == 1:
        return rows[:start], None, rows[start:]
    # The row above is a header in other words, or else the missing card, misspelt.
    previous = rows[start - 1]
    complete = len(_cards_by_column(rows)[column]) == len(cards)
    if complete or any(map(_PHRASE_HEADING.search, previous.cells.values())):
        return rows[: start - 1], previous, rows[start:]
    return rows[: start - 1], None, rows[start - 1 :]


def _title(rows: list[Row]) -> str:
    titles = (one_line(row.first()[:LONGEST_NAME]) for row in rows if len(row.cells) == 1)
    return next((title for title in titles if not _SHEET_LABEL.fullmatch(title)), "")


def _phrase_columns(
    header: Row | None, body: list[Row], card_column: int
) -> tuple[set[int], list[TableFinding]]:
    headings = header.cells if header else {}
    used = {column for row in body for column in row.cells} - {card_column}
    used -= {column for column, heading in headings.items() if _NOTE_HEADING.search(heading)}
    named = {column for column in used if _PHRASE_HEADING.search(headings.get(column, ""))}
    to_the_right = {column for column in used if column > card_column}
    if not named:
        # What stands to the left is a row number, unless it is all there is.
        return to_the_right or used, []

    warnings = [
        TableFinding(
            f"The column {quoted(headings[column])} was left out. "
            'If it holds phrases, call it "Phrase".'
        )
        for column in sorted(to_the_right - named)
        if column in headings
    ]
    return named | (to_the_right - headings.keys()), warnings


def _read_body(
    body: list[Row], card_column: int, columns: set[int], header: Row | None, cards: tuple[str, ...]
) -> tuple[dict[str, tuple[str, ...]], list[TableFinding]]:
    # One column called "Phrases" holds lists. Anywhere else, a comma is part of the phrase.
    heading = header.cells.get(min(columns), "") if header and len(columns) == 1 else ""
    separator = _LIST_SEPARATOR if _LIST_HEADING.search(heading) else re.compile("\n")

    found: dict[str, list[str]] = {}
    unknown = []
    card = None
    for row in body:
        if header and row.cells == header.cells:
            continue
        cells = [cell for column, cell in row.cells.items() if column in columns]
        # A blank card cell continues the card above it, as merged cells do.
        if label := row.cells.get(card_column):
            card = card_named(label, cards)
            is_footnote = not cells and len(label.split()) > 1
            if card is None and not is_footnote:
                unknown.append(row)
        if card:
            parts = (part for cell in cells for part in separator.split(cell))
            found.setdefault(card, []).extend(filter(one_line, parts))

    missing = [card for card in cards if card not in found]
    mistakes = [
        unknown_card(r.cells[card_column], cards, missing, r.line) for r in unknown[: len(cards)]
    ]
    return {card: tidy(phrases) for card, phrases in found.items()}, mistakes
