"""Turning cards up, the bots' moves and fouls."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

from companion.games.bear.bots import LEVELS
from companion.games.bear.dealt.fouls import foul_call, is_clear_foul
from companion.games.bear.dealt.moves import Push
from companion.games.bear.dealt.mumbling import MUMBLES, spoken
from companion.games.bear.dealt.shuffling import with_starter
from companion.games.bear.dealt.state import DealtState
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.bear.state import Step
from companion.games.dealing import BotLine, Dealer, ShuffledDeal
from companion.games.position import Moves, Played
from companion.games.rules import Leave, Move
from companion.language.roster import Roster


class BearDealer(Dealer[DealtState]):
    levels = MappingProxyType(
        {
            "easy": "Speaks clearly, and plays by chance.",
            "normal": "Mumbles a little, and counts the cards.",
            "hard": "Mumbles badly, counts the cards, and knows which ones you need.",
        }
    )
    default_level = "normal"
    bot_names = ("Rusty", "Gizmo", "Pixel", "Sparky", "Widget")

    def with_starter(self, deal: ShuffledDeal) -> ShuffledDeal:
        return with_starter(deal)

    def due(self, state: DealtState) -> int | None:
        return state.due

    def turn_up(self, state: DealtState) -> Move:
        return state.legal_moves()[0]

    def turns_up(self, move: Move) -> bool:
        return isinstance(move, Reveal | Bonus)

    def bot_move(self, seen: DealtState, level: str, random: Random) -> Move:
        bot = LEVELS[level](random)
        if seen.step is Step.GUESS:
            return Guess(bot.guess(seen, seen.hands[seen.defender]))
        # The push and the claim get the same `random`, so both are made for the same target.
        target = bot.target(seen, seen.targets())
        if seen.pushed_card is None:
            return Push(bot.card(seen, seen.hands[seen.attacker], target))
        claim = [seen.pushed_card, bot.decoy(seen, seen.pushed_card)]
        random.shuffle(claim)
        return Attack(target, tuple(claim))

    def bot_line(self, played: Played[DealtState], roster: Roster) -> BotLine | None:
        state, seat = played.before, played.before.due
        if seat is None or (level := state.bots[seat]) is None:
            return None
        voice = sum(each is not None for each in state.bots[: seat + 1])
        match played.move:
            case Attack(target, claim):
                return BotLine(spoken(claim, roster.called(target)[0]), voice, MUMBLES[level].slur)
            case Guess(card):
                return BotLine(f"{roster.table.first(card)}!", voice)
        return None

    def objection(self, state: DealtState, move: Move, seat: int | None) -> str:
        if isinstance(move, Leave):
            return "" if seat in (None, move.seat) else "Only you, or the laptop, can say so."
        if not isinstance(move, Push | Attack | Guess):
            return "The cards are dealt, so I turn them up myself."
        if state.ending:
            return ""
        if state.due is None or state.bots[state.due] or seat not in (None, state.due):
            return "It's not your move."
        return "Push a card from your own hand." if isinstance(move, Push) and seat is None else ""

    def foul(self, moves: Moves) -> tuple[int, Move] | None:
        return foul_call(moves)

    def suspicion(self, moves: Moves, readings: Sequence[Mapping[Move, float]]) -> str:
        is_clear = is_clear_foul(moves, readings)
        return "I didn't hear that card claimed. Was it a foul?" if is_clear else ""
