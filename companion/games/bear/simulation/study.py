"""Many seeded games of each variant, and their statistics."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from companion.errors import CompanionError
from companion.games.bear.bots import LEVELS
from companion.games.bear.dealt.dealer import DEALER
from companion.games.bear.dealt.state import DealtState, start
from companion.games.bear.game import RULES
from companion.games.bear.state import BearState, Ending
from companion.games.dealing import ShuffledDeal
from companion.language.english import listed

PLAIN = "plain"
USUAL_PLAYERS = 4
LEVEL_OF = {"counting": "normal", "random": "easy", **{level: level for level in LEVELS}}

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
    """One kind for every seat, or a kind for each, with commas."""
    seed: int

    @property
    def title(self) -> str:
        bots = self.bots.replace(",", ", ") if "," in self.bots else f"{self.players} {self.bots}"
        return f"{self.games:,} games of each variant, {bots} bots"

    def seating(self, game: int) -> list[str]:
        """The bots move round by one seat with each game, so that none gains by its seat."""
        kinds = self.bots.split(",")
        return [kinds[(seat - game) % len(kinds)] for seat in range(self.players)]


def new_study(games: int, players: int | None, bots: str, seed: int) -> Study:
    kinds = [kind.strip().lower() for kind in bots.split(",")]
    for kind in kinds:
        if kind not in LEVEL_OF:
            raise CompanionError(
                f"There are no {kind!r} bots. Choose counting or random, or easy, normal or hard."
            )
    if len(kinds) == 1:
        return Study(games, players or USUAL_PLAYERS, kinds[0], seed)
    if len(kinds) not in RULES.player_counts or players not in (None, len(kinds)):
        seats = players or listed([str(count) for count in RULES.player_counts], "or")
        raise CompanionError(f"Name one kind of bot, or one for each of {seats} seats.")
    return Study(games, len(kinds), ",".join(kinds), seed)


def variants_to_compare(rules: Iterable[str]) -> list[str]:
    variants = list(dict.fromkeys([PLAIN, *rules]))
    for variant in variants[1:]:
        if variant not in RULES.variants:
            known = " or ".join(RULES.variants)
            raise CompanionError(f"There is no rule {variant!r} to simulate. Choose {known}.")
    return variants


@dataclass
class Results:
    """What one variant's games came to. Seat 0 always attacks first."""

    variant: str
    players: int
    lengths: Counter[int] = field(default_factory=Counter)
    longest_waits: Counter[int] = field(default_factory=Counter)
    endings: Counter[Ending | None] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    bot_games: Counter[str] = field(default_factory=Counter)
    bot_wins: Counter[str] = field(default_factory=Counter)
    choices: Counter[tuple[bool, bool]] = field(default_factory=Counter)
    """Turns, by whether there was more than one target, and whether the plain rules gave more."""

    def add(self, positions: Sequence[BearState], seating: Sequence[str]) -> None:
        *before_turns, end = positions
        self.bot_games.update(seating)
        self.bot_wins.update(seating[seat] for seat in end.winners)
        self.lengths[end.turn_number] += 1
        self.longest_waits[max(each.waited for state in positions for each in state.players)] += 1
        self.endings[end.ending] += 1
        self.wins.update(end.winners)
        for state in before_turns:
            plain = replace(state, variants=frozenset())
            self.choices[len(state.targets()) > 1, len(plain.targets()) > 1] += 1

    def merge(self, other: "Results") -> None:
        for name, counts in vars(self).items():
            if isinstance(counts, Counter):
                counts.update(getattr(other, name))

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def turns(self) -> int:
        return self.choices.total()

    @property
    def ending_shares(self) -> dict[str, float]:
        return {ending.value: self.endings[ending] / self.games for ending in Ending}

    @property
    def win_shares(self) -> list[float]:
        return [self.wins[seat] / (self.wins.total() or 1) for seat in range(self.players)]

    @property
    def bot_shares(self) -> dict[str, float]:
        """The share of its games that one bot of each kind won."""
        return {kind: self.bot_wins[kind] / games for kind, games in self.bot_games.items()}

    @property
    def long_wait_share(self) -> float:
        return sum(n for wait, n in self.longest_waits.items() if wait >= LONG_WAIT) / self.games

    @property
    def choice_share(self) -> float:
        return (self.choices[True, True] + self.choices[True, False]) / self.turns

    @property
    def kept_choice_share(self) -> float:
        return self.choices[True, True] / (self.choices[True, True] + self.choices[False, True])

    def as_json(self) -> dict[str, Any]:
        return {
            "variant": self.variant,
            "mean_turns": self.turns / self.games,
            "games_by_turns": dict(sorted(self.lengths.items())),
            "endings": self.ending_shares,
            "wins_by_seat": self.win_shares,
            "wins_by_bot": self.bot_shares,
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
    for batch in played:
        results[batch.variant].merge(batch)
        advance(batch.games)
    return list(results.values())


def _play(batch: Batch) -> Results:
    study, variant, numbers = batch
    results = Results(variant, study.players)
    for number in numbers:
        seating = study.seating(number)
        deal = ShuffledDeal(
            study.players,
            variants=frozenset({variant} - {PLAIN}),
            # A seed for each game makes the results the same on any number of cores.
            seed=f"{study.seed}/{number}",
            bots=tuple(LEVEL_OF[kind] for kind in seating),
        )
        results.add(list(turns(deal)), seating)
    return results


def turns(deal: ShuffledDeal) -> Iterator[DealtState]:
    """The position before each turn, and the last one. Every claim is heard right."""
    state = start(deal)
    yield state
    while not state.ending:
        turn = state.turn_number
        while state.turn_number == turn:
            if state.due is None:
                move = DEALER.turn_up(state, foul=False)
            else:
                random = Random(f"{deal.seed}/bot/{turn}/{state.step}")
                move = DEALER.bot_move(state.seen_by(state.due), random)
            state = state.apply(move)
        yield state


def _on_every_core(batches: list[Batch]) -> Iterator[Results]:
    workers = min(os.cpu_count() or 1, len(batches), MOST_WORKERS)
    with multiprocessing.get_context("spawn").Pool(workers, _leave_ctrl_c_to_the_parent) as pool:
        yield from pool.imap(_play, batches)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
