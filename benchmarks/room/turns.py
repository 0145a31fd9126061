"""Natural table talk, spoken in a room: python -m benchmarks.room.turns

What the listener heard is cached, so that a change to the referee is measured in seconds.
"""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated

import numpy as np
import typer

from benchmarks.reading import turns_of
from benchmarks.room.scenes import ROOMS, Played, converse
from benchmarks.room.talk import SpokenLine, spoken_talk
from benchmarks.voices import CACHE
from companion.games.catalogue import GAMES
from companion.games.rules import Move, State
from companion.live.hearing_events import Utterance
from companion.live.listener import Listener
from companion.referee.log import Log
from companion.referee.referee import Referee
from companion.referee.setup import Setup
from companion.speech.engines import load_engine
from training.reader.labels import Replay

engine = cache(lambda: load_engine("whisper"))


@dataclass(frozen=True)
class Trial:
    """A turn, or a whole game, that starts from the true state."""

    setup: Setup
    before: Sequence[Move]
    said: Sequence[str]
    heard: Sequence[Utterance]
    after: State

    def play(self) -> tuple[bool, int]:
        """Whether the board ends right, and how many questions were asked."""
        referee = Referee(Log(self.setup))
        for move in self.before:
            referee.play(move)
        for utterance in self.heard:
            referee.hear(utterance.texts, utterance.revises)
        state = referee.log.state
        right = (state.summary(), state.turn) == (self.after.summary(), self.after.turn)
        return right, referee.belief.questions


def hear(setup: Setup, lines: list[SpokenLine], room: str, lively: bool, seed: int) -> list[tuple]:
    """Each utterance, with the number of the line during which it was first heard."""
    scene, utterances = converse(lines, ROOMS[room], lively, seed), []
    Listener(engine(), Referee(Log(setup)).vocabulary, utterances.append).run(Played(scene.audio))
    starts, heard = np.array(scene.spans)[:, 0], []
    for each in utterances:
        number = max(0, np.searchsorted(starts, each.start + 0.25) - 1)
        heard.append((heard[-1][0] if each.revises else number, replace(each, clip=None)))
    return heard


def trials(game: str, room: str, lively: bool, every: int, again: bool) -> Iterator[list[Trial]]:
    """For each game, its turns and then the whole of it."""
    for number, (script, lines) in list(enumerate(spoken_talk(game)))[::every]:
        replay = Replay(game, script)
        path = CACHE / "heard" / f"{game}-{number}-{room}-{'lively' if lively else 'relaxed'}"
        if again or not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(hear(replay.setup, lines, room, lively, number)))
        heard, found, first = pickle.loads(path.read_bytes()), [], 0
        for turn in turns_of(replay):
            own = [each for line, each in heard if first <= line < first + len(turn.lines)]
            found.append(Trial(replay.setup, turn.before, turn.lines, own, turn.after))
            first += len(turn.lines)
        yield [*found, replace(found[-1], before=(), heard=[each for _, each in heard])]


def standing(utterances: Sequence[Utterance]) -> list[Utterance]:
    """Without those that were revised."""
    revised = [each.revises for each in utterances[1:]] + [False]
    return [each for each, gone in zip(utterances, revised, strict=False) if not gone]


def main(
    room: str = "party",
    lively: Annotated[bool, typer.Option("--lively/--relaxed")] = True,
    every: Annotated[int, typer.Option(help="Play only every Nth game.")] = 1,
    again: Annotated[bool, typer.Option(help="Forget what was heard.")] = False,
    misses: Annotated[bool, typer.Option(help="Print each turn that ends wrong.")] = False,
) -> None:
    for game in GAMES:
        results, games = [], []
        for *turns, whole in trials(game, room, lively, every, again):
            games.append(whole.play()[0])
            for turn in turns:
                results.append(turn.play())
                if misses and not results[-1][0]:
                    best = (each.texts[0] for each in standing(turn.heard))
                    print("said ", " | ".join(turn.said))
                    print("heard", " | ".join(f"{b.text} {b.probability:.2f}" for b in best), "\n")
        right, questions = np.mean(results, axis=0)
        print(
            f"{game}: {right:.0%} of {len(results)} turns, {sum(games)} of {len(games)} games, "
            f"{questions:.2f} questions a turn"
        )


if __name__ == "__main__":
    typer.run(main)
