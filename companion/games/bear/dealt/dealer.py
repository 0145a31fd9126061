"""Turning cards up, the bots' moves and fouls."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from types import MappingProxyType

from companion.games.bear.bots import LEVELS
from companion.games.bear.dealt.moves import Push
from companion.games.bear.dealt.mumbling import MUMBLES, spoken
from companion.games.bear.dealt.state import DealtState, with_starter
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.bear.state import Step
from companion.games.dealing import BotLine, ClaimOdds, Dealer, ShuffledDeal
from companion.games.position import Moves, Played, Source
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
    bot_names = ("Rusty", "Gizmo", "Pixel", "Sparky", "Widget", "Bolt", "Tinker", "Cog", "Domino")

    def with_starter(self, deal: ShuffledDeal) -> ShuffledDeal:
        return with_starter(deal)

    def due(self, state: DealtState) -> int | None:
        return state.due

    def person_due(self, state: DealtState) -> int | None:
        return None if state.due is None or state.bots[state.due] else state.due

    def concerned(self, moves: Moves) -> set[int]:
        states = [state for played in moves for state in (played.before, played.after)]
        at_stake = [state for state in states if state.pushed]
        return {seat for state in at_stake for seat in (state.attacker, state.defender)}

    def turn_up(self, state: DealtState, foul: bool) -> Move:
        (move,) = state.legal_moves()
        return replace(move, foul=foul) if isinstance(move, Reveal) else move

    def bot_move(self, seen: DealtState, random: Random) -> Move:
        assert seen.due is not None
        bot = LEVELS[seen.bots[seen.due] or self.default_level](random)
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
            return _objection_to_leaving(state, move.seat, seat)
        if not isinstance(move, Push | Attack | Guess):
            return "The cards are dealt, so I turn them up myself."
        if state.ending:
            return ""
        if seat is None or seat != self.person_due(state):
            return "It's not your move."
        if isinstance(move, Attack) and move.allowed:
            return "In a dealt game the limits on targets hold."
        is_for_a_bot = isinstance(move, Attack) and any(state.bots[move.target : move.target + 1])
        if isinstance(move, Attack) and is_for_a_bot and not move.claim:
            return "A bot needs the two words of your claim."
        return ""

    def foul(self, moves: Moves) -> tuple[int, Move] | None:
        """A foul can be called on a person who took their own card back, until the next push."""
        place = len(moves) - 1 - bool(moves and isinstance(moves[-1].move, Bonus))
        if not moves or not isinstance(reveal := moves[place].move, Reveal):
            return None
        state = moves[place].before
        if reveal.foul or reveal.card == state.guess or state.bots[state.attacker]:
            return None
        return place, replace(reveal, foul=True)

    def claim_odds(
        self, moves: Moves, readings: Callable[[int], Mapping[Move, float]]
    ) -> ClaimOdds:
        state: DealtState = moves[-1].after
        if state.step is not Step.REVEAL or state.guess == state.pushed_card:
            return ClaimOdds(1.0, 0.0)
        place, true, false = _last_attack(moves), 0.0, 0.0
        heard = readings(place) if moves[place].source is Source.SPOKEN else {moves[place].move: 1}
        for move, chance in heard.items():
            if isinstance(move, Attack) and state.pushed_card in move.claim:
                true += chance
            elif isinstance(move, Attack) and move.claim:
                false += chance
        return ClaimOdds(true, false)

    def written_claim(self, moves: Moves) -> tuple[str, ...]:
        state: DealtState | None = moves[-1].after if moves else None
        if state is None or state.step is not Step.GUESS or state.smudged:
            return ()
        is_written = moves[_last_attack(moves)].source in (Source.CLICKED, Source.TYPED)
        return state.claim if is_written and not state.bots[state.defender] else ()


DEALER = BearDealer()


def _last_attack(moves: Moves) -> int:
    return next(at for at in reversed(range(len(moves))) if isinstance(moves[at].move, Attack))


def _objection_to_leaving(state: DealtState, leaver: int, seat: int | None) -> str:
    if seat not in (None, leaver):
        return "Only you, or the laptop, can say so."
    if any(state.bots[leaver : leaver + 1]):
        return "A bot stays to the end."
    # To leave can void the turn, which must not spare anybody a card that has been guessed at.
    return "Let me finish this turn first." if state.due is None and not state.ending else ""
