"""Many seeded games of each variant, and their statistics."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.games.bear.simulation.bots import BOTS
from companion.games.bear.simulation.table import Outcome, Table
from companion.games.bear.state import Ending
from companion.games.rules import Deal

PLAIN = "plain"

LONG_WAIT = 6
"""Turns without a part that count as being left out: over half of an average game."""

BATCH = 500
"""Games that a worker plays between two reports of progress."""

MOST_WORKERS = 8
"""Starting more takes about as long as they save."""


@dataclass(frozen=True)
class Study:
    games: int
    players: int
    bots: str
    seed: int


@dataclass
class Results:
    """What one variant's games came to. Seat 0 always attacks first."""

    variant: str
    players: int
    lengths: Counter[int] = field(default_factory=Counter)
    longest_waits: Counter[int] = field(default_factory=Counter)
    endings: Counter[Ending | None] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    choices: int = 0
    plain_choices: int = 0
    kept_choices: int = 0

    def add(self, outcome: Outcome) -> None:
        self.lengths[outcome.turns] += 1
        self.longest_waits[outcome.longest_wait] += 1
        self.endings[outcome.ending] += 1
        self.wins.update(outcome.winners)
        self.choices += outcome.choices
        self.plain_choices += outcome.plain_choices
        self.kept_choices += outcome.kept_choices

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def turns(self) -> int:
        return sum(length * games for length, games in self.lengths.items())

    @property
    def ending_shares(self) -> dict[str, float]:
        return {ending.value: self.endings[ending] / self.games for ending in Ending}

    @property
    def win_shares(self) -> list[float]:
        return [self.wins[seat] / (self.wins.total() or 1) for seat in range(self.players)]

    @property
    def long_wait_share(self) -> float:
        return sum(n for wait, n in self.longest_waits.items() if wait >= LONG_WAIT) / self.games

    @property
    def choice_share(self) -> float:
        return self.choices / self.turns

    @property
    def kept_choice_share(self) -> float:
        return self.kept_choices / self.plain_choices

    def as_json(self) -> dict[str, Any]:
        return {
            "variant": self.variant,
            "mean_turns": self.turns / self.games,
            "games_by_turns": dict(sorted(self.lengths.items())),
            "endings": self.ending_shares,
            "wins_by_seat": self.win_shares,
            "longest_wait": max(self.longest_waits),
            "games_by_longest_wait": dict(sorted(self.longest_waits.items())),
            "long_wait": self.long_wait_share,
            "choice": self.choice_share,
            "choice_kept": self.kept_choice_share,
        }


Batch = tuple[Study, str, range]


def run(study: Study, variants: Sequence[str], advance: Callable[[int], None]) -> list[Results]:
    """Every variant gets the same deals. `advance` is told each number of games finished."""
    numbers = range(study.games)
    batches = [
        (study, variant, numbers[first : first + BATCH])
        for variant in variants
        for first in numbers[::BATCH]
    ]
    results = {variant: Results(variant, study.players) for variant in variants}
    played = map(_play, batches) if study.games <= BATCH else _on_every_core(batches)
    for (_, variant, _), outcomes in zip(batches, played, strict=True):
        for outcome in outcomes:
            results[variant].add(outcome)
        advance(len(outcomes))
    return list(results.values())


def _play(batch: Batch) -> list[Outcome]:
    study, variant, numbers = batch
    deal = Deal(study.players, variants=frozenset({variant} - {PLAIN}))
    # A seed for each game makes the results the same on any number of cores.
    return [Table(deal, BOTS[study.bots], f"{study.seed}/{number}").play() for number in numbers]


def _on_every_core(batches: list[Batch]) -> Iterator[list[Outcome]]:
    workers = min(os.cpu_count() or 1, len(batches), MOST_WORKERS)
    with multiprocessing.get_context("spawn").Pool(workers, _leave_ctrl_c_to_the_parent) as pool:
        yield from pool.imap(_play, batches)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
