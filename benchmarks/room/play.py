"""Whole spoken games, and talk that must change nothing: python -m benchmarks.room.play"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
import typer

from benchmarks.hearing import wordings
from benchmarks.hearing.corpus import cases
from benchmarks.room.games import SpokenGame, spoken_game
from benchmarks.room.scenes import ROOMS, Played, Room, record
from benchmarks.voices import Split, say
from companion.live.demo import unsaved_session
from companion.live.listener import Listener
from companion.live.session import Session
from companion.referee.report import state_report
from companion.speech.engine import SAMPLE_RATE, Audio, Engine
from companion.speech.engines import load_engine

_HECKLE_SHARE = 0.3
_OPENING = ("{name}, bear or deer", "grizzly", "it's grizzly")


@dataclass(frozen=True)
class Outcome:
    right: bool
    questions: int


def listen(engine: Engine, session: Session, audio: Audio) -> dict:
    Listener(engine, session.vocabulary, session.on_hearing).run(Played(audio))
    return session.read(state_report)


def game_audio(game: SpokenGame, room: Room, split: Split, seed: int) -> Audio:
    rng = np.random.default_rng(seed)
    heckles = _heckles(split)
    clips = []
    for line in game.lines:
        if room.heckling and rng.random() < _HECKLE_SHARE:
            heckle = heckles[rng.integers(len(heckles))]
            clips.append(say(heckle.script, heckle.voice))
        clips.append(say(line.text, line.voice))
    return record(clips, room, split, seed).audio


def play(engine: Engine, room: Room, split: Split, number: int) -> Outcome:
    game = spoken_game(split, number)
    session = unsaved_session(game.names)
    state = listen(engine, session, game_audio(game, room, split, number))
    end = session.read(lambda referee: referee.log.state)
    right = (end.summary(), end.winners) == (game.end.summary(), game.end.winners)
    return Outcome(right, state["questions"])


def chatter_audio(room: Room, split: Split, step: int) -> Audio:
    talk = [case for case in cases(split) if " " in case.text and _is_talk(case.kind)]
    clips = [say(case.script, case.voice) for case in talk]
    return record(clips, Room(room.decibels, room.noise, (0.2, 1.5)), split, step).audio


def chatter(engine: Engine, room: Room, split: Split) -> str:
    """Sentences about other things, heard at each step of a turn."""
    names, moves, questions, seconds = wordings.NAMES[split][:3], 0, 0, 0.0
    for step in range(len(_OPENING) + 1):
        session = unsaved_session(names)
        for line in _OPENING[:step]:
            session.type(line.format(name=names[1]))
        audio = chatter_audio(room, split, step)
        state = listen(engine, session, audio)
        moves += state["moves"] - step
        questions += state["questions"]
        seconds += len(audio) / SAMPLE_RATE
    return f"{moves} false moves and {questions} questions in {seconds / 60:.0f} minutes"


def _is_talk(kind: str) -> bool:
    return kind in ("table talk", "rambles")


def _heckles(split: Split) -> list:
    """Sentences that hold a card word or a code phrase."""
    game_words = (*wordings.CARDS, *wordings.TABLES["classic"])
    return [
        case
        for case in cases(split)
        if case.text in wordings.TABLE_TALK[split]
        and any(f" {word}" in case.text for word in game_words)
    ]


def main(
    rooms: Annotated[list[str] | None, typer.Argument(help=", ".join(ROOMS))] = None,
    games: int = 6,
    tune: Annotated[bool, typer.Option("--tune", help="Use the tuning voices.")] = False,
    talk: Annotated[bool, typer.Option("--talk", help="Other talk, and no games.")] = False,
) -> None:
    engine, split = load_engine("whisper"), "tune" if tune else "test"
    for name in rooms or (("quiet", "party") if talk else ROOMS):
        if talk:
            print(f"{name:14}{chatter(engine, ROOMS[name], split)}", flush=True)
            continue
        outcomes = [play(engine, ROOMS[name], split, number) for number in range(games)]
        right = sum(outcome.right for outcome in outcomes)
        questions = np.mean([outcome.questions for outcome in outcomes])
        print(f"{name:14}{right} of {games} right, {questions:.1f} questions a game", flush=True)


if __name__ == "__main__":
    typer.run(main)
