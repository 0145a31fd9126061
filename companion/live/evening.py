"""The referee as the evening's host: the bench, the score across games, and the last word."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import CompanionError
from companion.language.english import counted, listed, sentences
from companion.language.identity import identity
from companion.referee.record.log import Log
from companion.referee.record.match import changeover, leavers
from companion.referee.record.setup import Guest, Setup, new_guests
from companion.storage.games import PlayerRecord


def arrive(log: Log, name: str) -> str:
    """Put somebody on the bench. Returns what the referee says."""
    gone, waiting = leavers(log), log.setup.bench.waiting
    seated = [each for seat, each in enumerate(log.setup.guests) if seat not in gone]
    for each in (*seated, *waiting):
        if identity(each.name) == identity(name):
            return f"{each.name} is {'on the bench' if each in waiting else 'playing'} already."
    known = [each for each in log.setup.guests if identity(each.name) == identity(name)]
    (guest,) = known or new_guests([name], beside=(*log.setup.guests, *waiting))
    _bench(log, (*waiting, guest))
    queue = f"after {listed([each.name for each in waiting])}" if waiting else "for the next game"
    return f"Welcome, {guest.name}! You're on the bench, {queue}."


def depart(log: Log, name: str) -> str:
    """Take somebody off the bench."""
    waiting = log.setup.bench.waiting
    staying = [each for each in waiting if identity(each.name) != identity(name)]
    if len(staying) == len(waiting):
        raise CompanionError(f"{name} is not on the bench.")
    _bench(log, staying)
    return f"Goodbye, {name}!"


def changeover_line(last: Setup, following: Setup) -> str:
    coming, benched = changeover(last, following)
    if not coming:
        return ""
    in_place = f" for {listed(benched)}" if benched else ""
    return f"{listed(coming)} {'comes' if len(coming) == 1 else 'come'} in{in_place}."


def score_line(records: Sequence[PlayerRecord]) -> str:
    """The records come best first."""
    winners = [each for each in records if each.won]
    if not winners:
        return "Nobody has won a game yet tonight."
    most = winners[0].won
    leaders = [each.name for each in winners if each.won == most]
    lead = "leads tonight, with" if len(leaders) == 1 else "are level tonight, on"
    others = [f"{each.name} has {each.won}" for each in winners[len(leaders) :]]
    rest = f"{listed(others)}." if others else ""
    return sentences(f"{listed(leaders)} {lead} {counted(most, 'game')}.", rest)


def _bench(log: Log, waiting: Sequence[Guest]) -> None:
    log.setup = replace(log.setup, bench=replace(log.setup.bench, waiting=tuple(waiting)))
