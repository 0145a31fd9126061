"""Phrase tables in CSV, however a spreadsheet saved them."""

import csv
import io
import re

from companion.language.tables.draft import TableDraft, card_named, illegible
from companion.language.tables.layout import Row, new_row
from companion.language.tables.sheet import ABOUT_LABEL, CONFUSING_LABEL, NAME_LABEL, read_sheet

# The first that finds the most cards wins. The colon is for a list typed by hand.
_SEPARATORS = ",;\t|:"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.I)
_LINES_TO_SAMPLE = 200
_MOST_CELLS = 3000

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
_NEEDS_GUARD = re.compile(r"'*[=+\-@]")
_TEXT_FORMULA = re.compile(r'="(.*)"')


class _BadSyntaxError(Exception):
    pass


def read_csv(text: str, default_name: str, cards: tuple[str, ...]) -> TableDraft:
    if stated := _SEPARATOR_LINE.match(text):
        # The line is left blank, so that later lines keep their numbers.
        text = "\n" * stated[0].count("\n") + text[stated.end() :]
    try:
        rows = _rows(text, _separator(text, cards), cards)
    except _BadSyntaxError as error:
        return illegible(default_name, cards, str(error))
    return read_sheet(rows, default_name, cards)


def write_csv(draft: TableDraft) -> bytes:
    """A file that opens properly in a spreadsheet, and reads back as the same table."""
    widest = max(map(len, draft.phrases.values()), default=1)
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow([NAME_LABEL, _guarded(draft.name)])
    if draft.about:
        writer.writerow([ABOUT_LABEL, _guarded(draft.about)])
    if draft.confusing:
        writer.writerow([CONFUSING_LABEL, "yes"])
    writer.writerow(["Card", *(f"Phrase {number + 1}" for number in range(widest))])
    for card in draft.cards:
        writer.writerow([card, *map(_guarded, draft.phrases.get(card, ()))])
    # Without the byte-order mark, Excel takes UTF-8 for Windows-1252.
    return output.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    return f"'{cell}" if _NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if cell.startswith("'") and _NEEDS_GUARD.match(cell):
        return cell[1:]
    formula = _TEXT_FORMULA.fullmatch(cell)
    return formula[1].strip() if formula else cell


def _separator(text: str, cards: tuple[str, ...]) -> str:
    """Titles and ragged rows defeat csv.Sniffer, but the card words are a sure sign."""
    lines = [line[:1000] for line in text.split("\n") if line.strip()][:_LINES_TO_SAMPLE]

    def cards_found(separator: str) -> int:
        cells = (cell for line in lines if separator in line for cell in line.split(separator))
        return len({card_named(cell, cards) for cell in cells} - {None})

    return max(_SEPARATORS, key=cards_found)


def _rows(text: str, separator: str, cards: tuple[str, ...]) -> list[Row]:
    # The extra line shows a quote that is never closed: it ends up inside that cell.
    lines = [*io.StringIO(text + "\n"), "\n"]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = []
    line = 1
    filled = 0
    after_gap = False
    try:
        for cells in reader:
            if any(_swallowed_a_row(cell, separator, cards) for cell in cells) or (
                cells and reader.line_num == len(lines)
            ):
                raise _BadSyntaxError(f'Bad syntax on line {line}: add the closing quote (").')
            texts = {n: text for n, cell in enumerate(cells) if (text := _unguarded(cell))}
            filled += len(texts)
            if filled > _MOST_CELLS:
                raise _BadSyntaxError(
                    f"This sheet has over {_MOST_CELLS:,} filled cells. Keep only the cards' rows."
                )
            if texts:
                rows.append(new_row(line, texts, cards, after_gap))
            after_gap = not texts
            line = reader.line_num + 1
    except csv.Error as error:
        raise _BadSyntaxError(f"Bad syntax on line {line} ({error}). Check its quotes.") from error
    return rows


def _swallowed_a_row(cell: str, separator: str, cards: tuple[str, ...]) -> bool:
    later_lines = cell.split("\n")[1:]
    return any(
        separator in line and card_named(line.split(separator)[0], cards) for line in later_lines
    )
