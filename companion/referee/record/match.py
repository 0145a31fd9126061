"""What one game hands on to the next: who plays, who waits on the bench, and their trophies."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.games.dealing import ShuffledDeal, TakeOver
from companion.games.rules import IllegalMoveError, Json, Leave
from companion.language.identity import identity
from companion.referee.record.log import Log
from companion.referee.record.setup import Guest, Setup, dealer_of


def leavers(log: Log) -> list[int]:
    """The seats of those who went home in this game, and were not put back."""
    gone: set[int] = set()
    for played in log.shown:
        move = played.move
        if isinstance(move, TakeOver) or (isinstance(move, Leave) and move.goes_home):
            gone.add(move.seat)
        elif gone and not log.setup.dealt:
            gone = {seat for seat in gone if not _is_in(played.after, seat)}
    return sorted(gone)


def rematch_setup(log: Log) -> Setup:
    """The next game. Those on the bench take the free seats, and then their turn."""
    setup, gone = _same_again(log), leavers(log)
    seats: list[Guest | None] = [
        None if at in gone else each for at, each in enumerate(setup.guests)
    ]
    waiting = list(setup.bench.waiting)
    if not waiting and all(each is None or each.bot for each in seats):
        return setup
    free = gone + [seat for seat, each in enumerate(seats) if each and each.bot]
    free += range(len(seats), setup.seats)
    seats += [None] * (setup.seats - len(seats))
    if log.latest.turn is None:
        free += _longest_seated(setup, free, log.latest.winners)
    for seat in free[: len(waiting)]:
        getting_up, seats[seat] = seats[seat], waiting.pop(0)
        if getting_up and not getting_up.bot:
            waiting.append(getting_up)
    missing = setup.definition.rules.player_counts[0] - sum(map(bool, seats))
    empty = [seat for seat in gone if seats[seat] is None] if missing > 0 else []
    if setup.dealt:
        for seat in empty[:missing]:
            seats[seat] = _bot_for(setup, seats)
    else:
        # Too few are left, so those who went home are asked back.
        at_home = [setup.guests[seat] for seat in gone if setup.guests[seat] not in seats]
        for seat, guest in zip(empty, at_home, strict=False):
            seats[seat] = guest
    return _with_trophies(_seated(setup, seats, waiting), setup)


def changeover(last: Setup, following: Setup) -> tuple[list[str], list[str]]:
    """Who comes in, and who goes to the bench."""
    coming = [name for name in following.roster.names if name not in last.roster.names]
    benched = [each.name for each in following.bench.waiting if each.name in last.roster.names]
    return coming, benched


def reseated(log: Log, wanted: Setup) -> Setup:
    """The wanted game as the next of this match. Each name keeps its trophies."""
    again = _same_again(log)
    wanted = replace(wanted, bench=replace(wanted.bench, stints=again.bench.stints))
    return _with_trophies(wanted, again) if wanted.game == log.setup.game else wanted


def match_report(log: Log) -> Json | None:
    """The tally of the match that this game is part of, once somebody has won a game of it."""
    deal, state, names = log.setup.deal, log.state, log.roster.names
    goes_on = bool(state.rematch(deal).trophies)
    if not (deal.trophies or (goes_on and state.winners)):
        return None
    earlier = deal.trophies or (0,) * deal.players
    tally = {name: earlier[seat] + (seat in state.winners) for seat, name in enumerate(names)}
    winners = [name for name in names if not goes_on and tally[name] == max(tally.values())]
    return {"tally": tally, "over": not goes_on, "winners": winners}


def _is_in(state: Any, seat: int) -> bool:
    """Only a player who is in the game can leave it."""
    with suppress(IllegalMoveError):
        return bool(state.apply(Leave(seat)))
    return False


def _same_again(log: Log) -> Setup:
    setup, deal = log.setup, log.latest.rematch(log.setup.deal)
    played = log.latest.turn is None
    stints = {name: setup.bench.stints.get(name, 0) + played for name in log.roster.names}
    bench, absent = replace(setup.bench, stints=stints), setup.absent if deal.trophies else {}
    return Setup(setup.game, log.roster, deal, absent, bench)


def _longest_seated(setup: Setup, free: Sequence[int], winners: Sequence[int]) -> list[int]:
    """The other seats, in the order in which their players get up. Among equals, a winner stays."""
    stints = [setup.bench.stints[name] for name in setup.roster.names]
    others = [seat for seat in range(len(stints)) if seat not in free]
    return sorted(others, key=lambda seat: (-stints[seat], seat in winners))


def _bot_for(setup: Setup, seats: Sequence[Guest | None]) -> Guest:
    dealer = dealer_of(setup.game)
    assert dealer is not None
    name = dealer.free_names([each.name for each in (*seats, *setup.guests) if each])[0]
    return Guest(name, name, dealer.default_level)


def _seated(setup: Setup, seats: Sequence[Guest | None], waiting: Sequence[Guest]) -> Setup:
    guests = tuple(filter(None, seats))
    names, nicknames = (each.name for each in guests), (each.nickname for each in guests)
    roster = replace(setup.roster, names=tuple(names), nicknames=tuple(nicknames))
    first = sum(map(bool, seats[: setup.deal.first])) % len(guests)
    deal = replace(setup.deal, players=len(guests), first=first)
    if isinstance(deal, ShuffledDeal) and (dealer := dealer_of(setup.game)):
        deal = dealer.with_starter(replace(deal, bots=tuple(each.bot for each in guests)))
    bench = replace(setup.bench, waiting=tuple(waiting))
    return replace(setup, roster=roster, deal=deal, bench=bench)


def _with_trophies(setup: Setup, earlier: Setup) -> Setup:
    if not earlier.deal.trophies:
        return setup
    if not setup.definition.rules.start(setup.deal).rematch(setup.deal).trophies:
        return setup
    held = {**earlier.absent, **dict(zip(earlier.roster.names, earlier.deal.trophies, strict=True))}
    absent = {identity(name): count for name, count in held.items() if count}
    trophies = tuple(absent.pop(identity(name), 0) for name in setup.roster.names)
    return replace(setup, deal=replace(setup.deal, trophies=trophies), absent=absent)
