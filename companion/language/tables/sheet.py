"""Reading a table out of a spreadsheet's rows. Whatever is in doubt gets a warning."""

import re
from collections.abc import Callable

from companion.language.tables.draft import (
    TableDraft,
    TableFinding,
    card_named,
    gather,
    illegible,
    one_line,
    quoted,
    quoted_list,
)
from companion.language.tables.headings import LIST_HEADING, Heading, kind_of
from companion.language.tables.layout import Layout, Row, layout_of, row_of_cards, turned

NAME_LABEL = "Table name"
ABOUT_LABEL = "About"
CONFUSING_LABEL = "Confusing on purpose"

_LIST_SEPARATOR = re.compile(r"[,;|/\n]")
_SHEET_LABEL = re.compile(r"(sheet|table) ?\d+(: table ?\d+)?", re.I)
# "#1 fan" is a phrase, and a lone "#" heads a column of row numbers.
_COMMENT = re.compile(r"#(#|\s+\D)")
_FOOTNOTE_START = re.compile(
    r"[*†(\[]|(notes?|nb|n\.b|ps|p\.s|source|total)\s*([:.]|$)"
    r"|(last )?(updated|edited|agreed|printed|exported|version)\b|(made|chosen|written) by\b",
    re.I,
)
# Under the last card, a lone cell of this many words may be a footnote, or surely is one.
_DOUBTFUL_WORDS = 3
_SENTENCE_WORDS = 6
_MOST_WARNINGS = 10


def read_sheet(rows: list[Row], default_name: str, cards: tuple[str, ...]) -> TableDraft:
    return _SheetReader(cards).read(rows, default_name)


class _SheetReader:
    def __init__(self, cards: tuple[str, ...]) -> None:
        self._cards = cards
        self._warnings: list[str] = []

    def read(self, rows: list[Row], default_name: str) -> TableDraft:
        settings, rows = _take_settings([row for row in rows if not self._is_comment(row)])
        if not any(row.cards for row in rows):
            advice = (
                f"Start a row with each of {', '.join(self._cards)}, "
                "and put its phrases in the next cells."
            )
            return illegible(default_name, self._cards, f"No card was found. {advice}")

        layout = layout_of(self._with_cards_down_the_side(rows), self._cards)
        entries = self._entries(layout, self._phrase_columns(layout))
        if more := self._warnings[_MOST_WARNINGS:]:
            self._warnings[_MOST_WARNINGS:] = [f"There are {len(more)} more notes like these."]
        return gather(
            entries,
            self._cards,
            name=settings.get(NAME_LABEL) or _title(layout.titles) or default_name,
            about=settings.get(ABOUT_LABEL, ""),
            confusing=settings.get(CONFUSING_LABEL, "").lower() in ("yes", "true"),
            warnings=map(TableFinding, self._warnings),
        )

    def _is_comment(self, row: Row) -> bool:
        first = row.cells.get(0, "")
        if first.startswith("#") and 0 in row.cards and not any(map(str.isdigit, first)):
            if phrases := list(row.cells.values())[1:]:
                self._leave_out(phrases, row, "as the row starts with #")
            return True
        if _COMMENT.match(first) and len(row.cells) > len(self._cards) // 2:
            self._leave_out(list(row.cells.values()), row, "as the row starts with #")
        return bool(_COMMENT.match(first))

    def _with_cards_down_the_side(self, rows: list[Row]) -> list[Row]:
        top = row_of_cards(rows)
        if top is None:
            return rows

        def is_sure(number: int, row: Row) -> bool:
            """The first row of phrases is never a footnote, however it looks."""
            is_partial = len(row.cells) < len(self._cards)
            is_footnote = is_partial and _reads_as_footnote(row.first())
            return number < 2 or (len(row.cells) > 1 and not is_footnote)

        table = self._without_footnotes(rows[top:], is_sure, usual=True)
        return [row for row in rows[:top] if len(row.cells) == 1] + turned(table, self._cards)

    def _without_footnotes(
        self, rows: list[Row], is_sure: Callable[[int, Row], bool], usual: bool = False
    ) -> list[Row]:
        """Under the last row that surely belongs, more phrases and footnotes look much alike.

        A short row there passes without a note only where such rows are `usual`, or came before.
        """
        end = max((n + 1 for n, row in enumerate(rows) if is_sure(n, row)), default=0)
        double_spaced = any(
            row.after_gap and not is_sure(n, row) for n, row in enumerate(rows[:end])
        )
        usual = usual or any(not is_sure(n, row) for n, row in enumerate(rows[:end]))
        under_a_card = bool(end and rows[end - 1].cards)
        for n, row in enumerate(rows[end:], end):
            if (row.after_gap and not double_spaced) or _reads_as_footnote(row.first()):
                for footnote in rows[n:]:
                    self._leave_out(list(footnote.cells.values()), footnote, "as a footnote")
                return rows[:n]
            if (under_a_card and not usual) or len(row.first().split()) >= _DOUBTFUL_WORDS:
                self._warnings.append(
                    f"{quoted(row.first())} on line {row.line} was taken for a phrase. "
                    "If it is a footnote, take it out."
                )
        return rows

    def _phrase_columns(self, layout: Layout) -> set[int]:
        headings = layout.header.cells if layout.header else {}
        rows = [row for row in layout.body if row.cells != headings and len(row.cells) > 1]
        used = {column for row in rows or layout.body for column in row.cells}
        used |= {
            column for row in layout.body for column in row.cells if column > layout.card_column
        }
        used.discard(layout.card_column)
        kinds = {column: kind_of(headings[column]) for column in used & headings.keys()}

        used -= {column for column, kind in kinds.items() if kind is Heading.NOTES}
        possible = {column for column in used if kinds.get(column) is not Heading.MAYBE_NOTES}
        to_the_right = {column for column in possible if column > layout.card_column}
        if named := {column for column, kind in kinds.items() if kind is Heading.PHRASES}:
            chosen = named | (to_the_right - headings.keys())
        else:
            chosen = to_the_right or possible
            for column in sorted(chosen & headings.keys())[1:]:
                self._warnings.append(
                    f"The column {quoted(headings[column])} was taken for more phrases. "
                    'If it holds notes, call it "Notes".'
                )

        for column in sorted(used - chosen):
            cells = [row.cells[column] for row in layout.body if column in row.cells]
            # Row numbers and little pictures are no loss.
            if any(letter.isalpha() for cell in cells for letter in cell):
                which = quoted(headings[column]) if column in headings else column + 1
                self._warnings.append(
                    f"The column {which} was left out, with {quoted_list(cells)}. "
                    'If it holds phrases, call it "Phrase".'
                )
        return chosen

    def _entries(self, layout: Layout, columns: set[int]) -> list[tuple[str, list[str], int]]:
        """Each label with its phrases and its line."""
        headings = layout.header.cells if layout.header else {}
        # One column called "Phrases" holds lists. Anywhere else, a comma is part of the phrase.
        heading = headings.get(min(columns), "") if len(columns) == 1 else ""
        separator = _LIST_SEPARATOR if LIST_HEADING.search(heading) else re.compile("\n")

        entries: list[tuple[str, list[str], int]] = []
        is_under_a_card = False
        body = [row for row in layout.body if row.cells != headings]
        for row in self._without_footnotes(body, lambda _, row: layout.card_column in row.cells):
            cells = [cell for column, cell in row.cells.items() if column in columns]
            phrases = [part for cell in cells for part in separator.split(cell) if one_line(part)]
            label = row.cells.get(layout.card_column)
            if label:
                is_under_a_card = layout.card_column in row.cards or not _is_remark(label, phrases)
            if not is_under_a_card:
                self._leave_out_remark(label or "", phrases, row)
            elif label:
                entries.append((label, phrases, row.line))
            else:
                # A blank card cell continues the card above it, as merged cells do.
                entries[-1][1].extend(phrases)
        return entries

    def _leave_out_remark(self, label: str, phrases: list[str], row: Row) -> None:
        if phrases:
            self._leave_out(phrases, row, "as no card stands beside it")
        elif label and card_named(label.split()[0], self._cards):
            self._leave_out([label], row, "as a card and its phrase need a cell each")

    def _leave_out(self, cells: list[str], row: Row, reason: str) -> None:
        self._warnings.append(f"{quoted_list(cells)} on line {row.line} was left out, {reason}.")


def _take_settings(rows: list[Row]) -> tuple[dict[str, str], list[Row]]:
    """The labelled rows that an export starts with, and the other rows."""
    labels = {label.lower(): label for label in (NAME_LABEL, ABOUT_LABEL, CONFUSING_LABEL)}
    settings: dict[str, str] = {}
    others: list[Row] = []
    above_the_cards = True
    for row in rows:
        label = labels.get(row.first().lower().rstrip(":"))
        if above_the_cards and label and label not in settings and len(row.cells) <= 2:
            settings[label] = "".join(list(row.cells.values())[1:])
        else:
            others.append(row)
            above_the_cards = above_the_cards and not row.cards
    return settings, others


def _title(rows: list[Row]) -> str:
    titles = (one_line(row.first()) for row in rows if len(row.cells) == 1)
    return next((title for title in titles if not _SHEET_LABEL.fullmatch(title)), "")


def _reads_as_footnote(cell: str) -> bool:
    length = len(cell.split("\n")[0].split())
    is_sentence = length >= _SENTENCE_WORDS or (length >= _DOUBTFUL_WORDS and cell.endswith("."))
    return is_sentence or bool(_FOOTNOTE_START.match(cell))


def _is_remark(label: str, phrases: list[str]) -> bool:
    """Whether what stands in the cards' column was never meant as a card."""
    is_lone_text = not phrases and len(label.split()) > 1
    return is_lone_text or label.startswith("#") or _reads_as_footnote(label)
