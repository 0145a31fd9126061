"""Where the titles, the header and the cards lie in a spreadsheet."""

from collections import defaultdict
from dataclasses import dataclass

from companion.language.tables.draft import card_meant, card_named
from companion.language.tables.headings import CARD_HEADING, Heading, kind_of


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[int, str]
    """The cells that are not blank, by column."""

    cards: dict[int, str]
    """The card that each cell names, for those that name one."""

    after_gap: bool = False
    """An empty row lies above it."""

    def first(self) -> str:
        return next(iter(self.cells.values()))

    def kinds(self) -> set[str]:
        return set(self.cards.values())


@dataclass(frozen=True)
class Layout:
    titles: list[Row]
    header: Row | None
    body: list[Row]
    card_column: int


def new_row(
    line: int, cells: dict[int, str], cards: tuple[str, ...], after_gap: bool = False
) -> Row:
    named = {column: card_named(cell, cards) for column, cell in cells.items()}
    return Row(line, cells, {column: card for column, card in named.items() if card}, after_gap)


def row_of_cards(rows: list[Row]) -> int | None:
    """The place of the row that has the cards, in a sheet with a column for each."""
    widest = max(rows, key=lambda row: len(row.kinds()))
    down = max(map(len, _cards_by_column(rows).values()))
    return rows.index(widest) if len(widest.kinds()) > down else None


def turned(rows: list[Row], cards: tuple[str, ...]) -> list[Row]:
    """The columns under a row of cards, as rows. Labels down the left become a header."""
    top = rows[0]
    first_card = min(top.cards)
    turned_rows = []
    for column in sorted({column for row in rows for column in row.cells}):
        label = top.cells.get(column, "")
        cells = {n: row.cells[column] for n, row in enumerate(rows) if column in row.cells}
        if column < first_card and not card_meant(label, cards):
            cells = cells | {0: "Card"}
        elif kind_of(label) is Heading.NOTES:
            continue
        elif not label:
            # A stray column belongs to no card, and is reported as a note beside the table.
            cells = {0: "Note"} | cells
        turned_rows.append(new_row(top.line, dict(sorted(cells.items())), cards))
    return turned_rows


def layout_of(rows: list[Row], cards: tuple[str, ...]) -> Layout:
    found = _cards_by_column(rows)
    column = max(sorted(found), key=lambda column: len(found[column]), default=0)

    def names_a_card(row: Row) -> bool:
        # The game's own name, as a title, can be split into a cell for each card.
        return column in row.cards and len(row.kinds()) < len(cards)

    def is_misspelt(row: Row) -> bool:
        label = row.cells.get(column, "")
        return len(row.cells) > 1 and not row.cards and bool(card_meant(label, cards))

    # A card word with nothing beside it may be a title too, if a header follows.
    filled = next((n for n, row in enumerate(rows) if names_a_card(row) and len(row.cells) > 1), 0)
    for n in reversed(range(filled)):
        label = rows[n].cells.get(column, "")
        is_heading = CARD_HEADING.search(label) and len(label.split()) < 3
        if is_heading and column not in rows[n].cards and len(rows[n].cells) > 1:
            return Layout(rows[:n], rows[n], rows[n + 1 :], column)

    start = next((n for n, row in enumerate(rows) if names_a_card(row)), 0)
    for n in reversed(range(start)):
        if is_misspelt(rows[n]):
            start = n
        elif column in rows[n].cells:
            break
    if start == 0 or len(rows[start - 1].cells) == 1:
        return Layout(rows[:start], None, rows[start:], column)
    # The row above is a header in other words, or else the missing card under another name.
    previous = rows[start - 1]
    complete = len(found[column]) == len(cards) or is_misspelt(rows[start])
    if complete or Heading.PHRASES in map(kind_of, previous.cells.values()):
        return Layout(rows[: start - 1], previous, rows[start:], column)
    return Layout(rows[: start - 1], None, rows[start - 1 :], column)


def _cards_by_column(rows: list[Row]) -> dict[int, set[str]]:
    found = defaultdict(set)
    for row in rows:
        for column, card in row.cards.items():
            found[column].add(card)
    return found
