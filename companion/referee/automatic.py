"""The moves of a dealt game that nobody at the table makes: the dealer's and the bots'."""

from dataclasses import replace
from random import Random
from typing import Any

from companion.games.dealing import BotLine, Dealer, ShuffledDeal
from companion.games.rules import Move
from companion.referee.record.log import Edit, Log
from companion.referee.record.match import leavers
from companion.referee.record.setup import dealer_of
from companion.referee.record.view import view


def dealer(log: Log) -> Dealer[Any]:
    found = dealer_of(log.setup.game)
    assert found is not None
    return found


def people(log: Log) -> set[int]:
    """The seats of those who were dealt a hand, and are still at the table."""
    if not log.setup.dealt:
        return set()
    return {seat for seat, bot in enumerate(log.setup.bots) if not bot} - set(leavers(log))


def opening(log: Log) -> str:
    if not log.setup.dealt or log.entries:
        return ""
    return f"The cards are dealt. {log.roster.names[log.setup.deal.first]} starts."


def is_due(log: Log) -> bool:
    """Whether the next move is the dealer's or a bot's."""
    if not log.setup.dealt or log.latest.turn is None or log.gap is not None:
        return False
    return dealer(log).person_due(log.latest) is None


def bot_move(log: Log, seat: int) -> Move:
    deal, seen = log.setup.deal, view(log, seat).state
    assert isinstance(deal, ShuffledDeal)
    # After an undo, a bot that is shown the same does the same.
    return dealer(log).bot_move(seen, Random(f"{deal.seed}/bot/{seen.turn_number}/{seen.step}"))


def bot_line(log: Log) -> BotLine | None:
    """What a bot says with the last move."""
    if not (log.setup.dealt and log.line):
        return None
    return dealer(log).bot_line(log.line[-1], log.roster)


def mumble(log: Log) -> BotLine | None:
    """The last move's line, if it was one to be guessed from."""
    line = bot_line(log)
    return line if line and line.slur else None


def settle(log: Log) -> None:
    """Once a card is seen, no later words may change the referee's mind about what led to it."""
    doubted = [place for place, entry in enumerate(log.entries) if entry.others]
    if doubted:
        settled = (replace(entry, others=()) for entry in log.entries[doubted[0] :])
        log.add(Edit(doubted[0], tuple(settled)))
