"""A study as an SVG picture: a column for each variant, and a row for each measure."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion.games.bear.simulation.study import LONG_WAIT, Results, Study

MARGIN = 24
GAP = 28
CHART_WIDTH = 300
BAR_HEIGHT = 64
ROW_HEIGHT = 136
HEADER = 84

INK, FAINT, BAR, ALARM = "#22252b", "#b9bec7", "#2f6f9f", "#c2410c"


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    colour: str = BAR


def plot(study: Study, variants: Sequence[Results]) -> str:
    width = 2 * MARGIN + max(2, len(variants)) * (CHART_WIDTH + GAP) - GAP
    height = HEADER + len(_ROWS) * ROW_HEIGHT + MARGIN // 2
    lefts = [MARGIN + column * (CHART_WIDTH + GAP) for column in range(len(variants))]
    shapes = [
        f"<title>{study.title}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(MARGIN, 30, study.title, size=14),
    ]
    for left, results in zip(lefts, variants, strict=True):
        shapes.append(_text(left, 62, results.variant, size=20, bold=True))
    for row, (heading, measure) in enumerate(_ROWS.items()):
        top = HEADER + row * ROW_HEIGHT
        charts = [measure(results) for results in variants]
        tallest = max(bar.share for bars in charts for bar in bars) or 1
        shapes.append(_text(MARGIN, top + 12, heading, size=13, bold=True))
        for left, bars in zip(lefts, charts, strict=True):
            shapes += _chart(bars, left, top + 36 + BAR_HEIGHT, tallest)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" fill="{INK}">'
    )
    return "\n".join([opening, *shapes, "</svg>", ""])


def _chart(bars: Sequence[Bar], left: int, floor: int, tallest: float) -> Iterator[str]:
    step = CHART_WIDTH / len(bars)
    yield f'<path d="M{left} {floor}.5h{CHART_WIDTH}" stroke="{FAINT}"/>'
    for index, bar in enumerate(bars):
        middle = left + (index + 0.5) * step
        height = BAR_HEIGHT * bar.share / tallest
        yield _text(middle, floor + 15, bar.label, centred=True)
        if bar.share:
            yield (
                f'<rect x="{middle - 0.4 * step:.1f}" y="{floor - height:.1f}" '
                f'width="{0.8 * step:.1f}" height="{height:.1f}" fill="{bar.colour}"/>'
            )
            percent = f"{100 * bar.share:.0f}" if bar.share >= 0.005 else "&lt;1"
            yield _text(middle, floor - height - 4, percent, centred=True)


def _text(
    x: float, y: float, words: str, size: int = 11, bold: bool = False, centred: bool = False
) -> str:
    style = ' font-weight="bold"' * bold + ' text-anchor="middle"' * centred
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}"{style}>{words}</text>'


def _share(games: Counter[int], low: int, high: float) -> float:
    return sum(count for value, count in games.items() if low <= value <= high) / games.total()


def _waits(results: Results) -> list[Bar]:
    waits = results.longest_waits
    short = [Bar(str(wait), _share(waits, wait, wait)) for wait in range(1, LONG_WAIT)]
    return [*short, Bar(f"{LONG_WAIT}+", results.long_wait_share, ALARM)]


def _choices(results: Results) -> list[Bar]:
    return [Bar("a choice", results.choice_share), Bar("one target", 1 - results.choice_share)]


def _wins(results: Results) -> list[Bar]:
    return [Bar(f"seat {seat}", share) for seat, share in enumerate(results.win_shares, 1)]


def _lengths(results: Results) -> list[Bar]:
    bars = [
        Bar(f"{low}–{low + 3}", _share(results.lengths, low, low + 3)) for low in range(1, 21, 4)
    ]
    return [*bars, Bar("21+", _share(results.lengths, 21, float("inf")))]


def _endings(results: Results) -> list[Bar]:
    labels = ("five kinds", "most cards", "tie-break", "no winner", "last one")
    return [Bar(*pair) for pair in zip(labels, results.ending_shares.values(), strict=True)]


_ROWS: dict[str, Callable[[Results], list[Bar]]] = {
    "The longest wait, in turns (% of games)": _waits,
    "What the attacker had (% of turns)": _choices,
    "Wins, where seat 1 starts (%)": _wins,
    "Length, in turns (% of games)": _lengths,
    "Ending (% of games)": _endings,
}
