"""What the referee says and shows in a dealt game. Its prompts teach the game."""

from collections.abc import Sequence
from typing import Any, cast

from companion.games.bear.announcer import BearAnnouncer, BearPlayed
from companion.games.bear.dealt.moves import DealtRule, Push
from companion.games.bear.dealt.state import DealtState
from companion.games.bear.moves import Bonus, Reveal
from companion.games.bear.state import BearState, Step
from companion.games.dealing import TakeOver
from companion.games.rules import IllegalMoveError, Move
from companion.language.english import listed, sentences

REFUSALS = {
    DealtRule.PUSH_FIRST: "{name}, push a card first. Then make the claim.",
    DealtRule.NOT_IN_HAND: "That card is not in your hand.",
    DealtRule.DEALERS_CARDS: "I hold the cards, so they are as shown.",
}


class DealtAnnouncer(BearAnnouncer):
    def prompt(self, state: BearState) -> str:
        state = cast(DealtState, state)
        attacker, defender = self.names[state.attacker], self.names[state.defender]
        match state.step:
            case Step.ATTACK if state.bots[state.attacker]:
                return f"{attacker} is choosing a card."
            case Step.ATTACK if not state.has_pushed:
                return f"{attacker}: push a card from your hand. Fool the guesser, and you keep it."
            case Step.ATTACK:
                targets = self.list_names(state.targets(), "or")
                return f"{attacker}: name {targets}, and mumble two card words. One must be true."
            case Step.GUESS if state.bots[state.defender]:
                return f"{defender} is guessing."
            case Step.GUESS:
                return f"{defender}: which card did {attacker} push? Guess with its code phrase."
            case Step.REVEAL:
                return "Turning it up …"
            case Step.BONUS:
                return f"{self.names[state.taker]} gets a bonus card …"
        return super().prompt(state)

    def click_prompt(self, state: BearState) -> str:
        state = cast(DealtState, state)
        if state.step is Step.OVER:
            return super().click_prompt(state)
        if state.due is None or state.bots[state.due]:
            return self.prompt(state)
        name = self.names[state.due]
        if state.step is Step.GUESS:
            return f"{name}: which card did {self.names[state.attacker]} push? Tap your guess."
        if state.has_pushed:
            return f"{name}: tap two card words, one of them true. Then tap who the card goes to."
        return self.prompt(state)

    def describe(self, played: BearPlayed) -> str:
        if isinstance(played.move, TakeOver):
            return f"A bot takes over {self.names[played.move.seat]}'s hand."
        if isinstance(played.move, Push):
            deed = (
                "swaps the card" if cast(DealtState, played.before).has_pushed else "picks a card"
            )
            return f"{self.names[played.before.attacker]} {deed}."
        return super().describe(played)

    def announce(self, turn: Sequence[BearPlayed]) -> str:
        last = turn[-1]
        if isinstance(last.move, Push):
            return ""
        if isinstance(last.move, TakeOver):
            return self.describe(last)
        if not isinstance(last.move, Reveal):
            return super().announce(turn)
        verdict = "Right!" if last.move.card == last.before.guess else "Wrong!"
        verdict = "That was not claimed!" if last.move.foul else verdict
        shown = f"It's {self._phrase(last.move.card)}. {verdict}"
        return sentences(shown, self._thought(last.after), super().announce(turn))

    def forbid(self, state: BearState, error: IllegalMoveError) -> str:
        if isinstance(error.rule, DealtRule):
            return REFUSALS[error.rule].format(name=self.names[error.seat or 0])
        return super().forbid(state, error)

    def caution(self, state: BearState, move: Move) -> str:
        """The count is never wrong here, and the dealer rules on fouls."""
        return "" if isinstance(move, Reveal | Bonus) else super().caution(state, move)

    def scene(self, state: BearState) -> dict[str, Any]:
        state = cast(DealtState, state)
        return super().scene(state) | {
            "due": state.due,
            "hand": None if state.seat is None else list(state.hands[state.seat]),
            "pushed": state.has_pushed,
            "pushed_card": state.pushed_card,
            "smudged": state.smudged or None,
            "thought": self._thought(state) or None,
        }

    def _thought(self, state: BearState) -> str:
        thought = cast(DealtState, state).thought
        if thought is None:
            return ""
        words = f"“{listed(thought.claim, 'or')}”" if thought.claim else "only a mumble"
        return f"{self.names[thought.seat]} heard {words}."
