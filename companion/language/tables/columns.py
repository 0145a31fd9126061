"""Which columns of a table in a sheet hold its phrases, as far as their headings say."""

import re
from collections.abc import Collection, Iterator

from companion.language.tables.draft import CardEntry, one_line
from companion.language.tables.layout import Block
from companion.language.words import words

_PHRASE_HEADING = re.compile(
    r"(.*(phrase|word|code|backup|alternative|synonym|option)s?"
    r"|alt|also|or|other|extra|spare|say|main|first|second|third)( ?\d+)?"
)
_SPARE = re.compile(r"other|backup|alt|also|extra|spare|second|third|synonym", re.I)
_NOTES_HEADING = re.compile(r".*\b(note|comment|remark)s?|.* by")
_PLURAL = re.compile(r"(phrase|word)s\b", re.I)
_BRACKETS = re.compile(r"[(（].*")
# Numbers puts this above every table that it exports.
_SHEET_LABEL = re.compile(r"(sheet|table) ?\d+(: table ?\d+)?", re.I)


class SheetTable:
    """A block whose every row has its card, and what its headings say of each column."""

    def __init__(self, block: Block, sheet: str) -> None:
        self.sheet = sheet
        self._block = block
        titles = (title for title in block.titles if not _SHEET_LABEL.fullmatch(title))
        self.title = next(titles, "")
        self.headings = {column: self._heading(column) for column in self._filled_columns()}
        self.notes = {n for n, text in self.headings.items() if _says(_NOTES_HEADING, text)}
        # A lone column called "Phrases" holds lists. Elsewhere a comma is part of the phrase.
        chosen = self.phrase_columns()
        self._lists = {n for n in chosen if len(chosen) == 1 and _PLURAL.search(self.headings[n])}

    def phrase_columns(self) -> set[int]:
        """Empty if the sheet does not say."""
        cards = self._block.card_column
        if any(
            _says(_PHRASE_HEADING, text) for n, text in self._block.headings.items() if n != cards
        ):
            return {n for n, text in self.headings.items() if _says(_PHRASE_HEADING, text)}
        possible = self.headings.keys() - self.notes or set(self.headings)
        groups = {(self.headings[column], column > cards) for column in possible}
        return possible if len(groups) == 1 else set()

    def label(self, column: int) -> str:
        """Its heading, or else its first cell."""
        cells = (row.cells[column] for row in self._block.rows if column in row.cells)
        return self._block.headings.get(column) or next(cells)

    def entries(self, columns: Collection[int]) -> list[CardEntry]:
        return [
            CardEntry(cells[self._block.card_column], list(self._phrases(cells, columns)), number)
            for number, cells in self._block.rows
        ]

    def _phrases(self, cells: dict[int, str], columns: Collection[int]) -> Iterator[str]:
        for column in sorted(cells.keys() & columns, key=self._rank):
            separator = "[,;|/\n]" if column in self._lists else "\n"
            yield from filter(one_line, re.split(separator, cells[column]))

    def _rank(self, column: int) -> tuple[bool, int, int]:
        """The referee uses a card's first phrase, so "Backup" and "Phrase 2" come later."""
        heading = self.headings[column]
        number = re.search(r"\d{1,2}$", heading)
        return bool(_SPARE.search(heading)), int(number[0]) if number else 0, column

    def _filled_columns(self) -> list[int]:
        """Without row numbers and little pictures to the left of the cards."""
        cards = self._block.card_column
        cells = [cell for row in self._block.rows for cell in row.cells.items()]
        worded = {n for n, text in cells if n > cards or any(map(str.isalpha, text))}
        return sorted(worded - {cards} or {n for n, _ in cells} - {cards})

    def _heading(self, column: int) -> str:
        """A heading also covers the unheaded columns to its right, as a merged cell does."""
        headings = self._block.headings
        nearest = max((n for n in headings if n <= column), default=self._block.card_column)
        return "" if nearest == self._block.card_column else headings[nearest]


def _says(pattern: re.Pattern[str], heading: str) -> bool:
    return bool(pattern.fullmatch(" ".join(words(_BRACKETS.sub("", heading[:100])))))
