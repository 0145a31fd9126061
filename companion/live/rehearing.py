"""A recorded game heard again, beside the game as it was saved and corrected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby, zip_longest

from companion.errors import CompanionError
from companion.games.position import Moves, Source
from companion.games.rules import Move
from companion.live.archive import Archive
from companion.live.listener import Listener
from companion.live.session import Session
from companion.referee.record.log import Log
from companion.referee.record.view import view
from companion.speech.audio_files import Recording
from companion.speech.engine import Engine
from companion.storage.recordings import Part


@dataclass(frozen=True)
class Turn:
    number: int
    moves: tuple[Move, ...]
    """Without their secrets: nobody corrects the words of a claim."""
    texts: list[str]


@dataclass(frozen=True)
class Difference:
    turn: int
    saved: list[str]
    heard: list[str]


def recorded_game(archive: Archive, game: int) -> tuple[Log, list[Part]]:
    log, parts = archive.open(game), archive.recordings.parts(game)
    if not parts:
        raise CompanionError(f"Game {game} was not recorded. Play with --record to keep the sound.")
    if log.latest.turn is not None:
        raise CompanionError(f"Game {game} is unfinished. Play it to the end first.")
    return log, parts


def rehear(log: Log, parts: Sequence[Part], engine: Engine) -> tuple[int, list[Difference]]:
    """How many turns were compared, and those that differ.

    Each part is heard from where the game really stood when it began.
    """
    starts = [Log(log.setup, tuple(log.events[: part.events])) for part in parts]
    firsts = [len(start.entries) for start in starts]
    compared: set[int] = set()
    differences: list[Difference] = []
    for part, start, first, end in zip(parts, starts, firsts, [*firsts[1:], None], strict=True):
        saved = _turns(log, log.line[first:end])
        _listen(start, part, engine, log)
        compared.update(turn.number for turn in saved)
        differences += _differences(saved, _turns(start, start.line[first:]))
    return len(compared), differences


def _listen(log: Log, part: Part, engine: Engine, saved: Log) -> None:
    session = Session(Archive(saving=False))
    session.carry_on(log)
    listener = Listener(engine, session.vocabulary, session.on_hearing)
    if log.setup.dealt:
        listener.on_sound = lambda _: _repeat_silent_move(session, saved)
    listener.run(Recording(part.path))


def _repeat_silent_move(session: Session, saved: Log) -> None:
    """A tap on a card in a dealt hand makes no sound, so it is taken from the saved game."""
    state = session.read(lambda referee: referee.log.latest)
    due = next((played for played in saved.line if played.before == state), None)
    if due and due.source is not Source.SPOKEN and due.after.step == state.step:
        session.act(lambda referee: referee.play(due.move))


def _turns(log: Log, moves: Moves) -> list[Turn]:
    describe, turns = view(log).announcer.describe, []
    public = (replace(played, move=played.move.public()) for played in moves)
    for number, group in groupby(public, key=lambda played: played.before.turn_number + 1):
        turn = list(group)
        turns.append(Turn(number, tuple(each.move for each in turn), list(map(describe, turn))))
    return turns


def _differences(saved: list[Turn], heard: list[Turn]) -> Iterator[Difference]:
    """The turns are aligned first, so that one that was missed does not shift all the rest."""
    sides = [[turn.moves for turn in turns] for turns in (saved, heard)]
    matcher = SequenceMatcher(None, sides[0], sides[1], autojunk=False)
    for kind, start, end, heard_start, heard_end in matcher.get_opcodes():
        if kind == "equal":
            continue
        for ours, theirs in zip_longest(saved[start:end], heard[heard_start:heard_end]):
            texts = [turn.texts if turn else [] for turn in (ours, theirs)]
            yield Difference((ours or theirs).number, *texts)
