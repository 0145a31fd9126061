"""The human recordings, and which of them the adapters never meet."""

import csv
import zlib
from pathlib import Path

HELD_OUT_WORDS = ("down", "go")
"""Never trained on, by any speaker, so they show how a new code phrase fares in a human voice."""


def is_held_out(row: dict[str, str]) -> bool:
    return zlib.crc32((row["speaker"] or row["file"]).encode()) % 5 == 0 or (
        row["words"] in HELD_OUT_WORDS
    )


def rows(folder: Path) -> list[dict[str, str]]:
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))
