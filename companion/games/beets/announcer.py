"""What the referee says and shows in Bad Beets."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from companion.games.beets.interpreter import BegunTattletale
from companion.games.beets.moves import (
    ROLE_OF,
    Call,
    Copycat,
    Eat,
    Feed,
    NoCalls,
    Role,
    Rule,
    SetPile,
    Share,
    Show,
    Tattletale,
)
from companion.games.beets.phrasings import ROLE_NAMES
from companion.games.beets.state import COPIES_OF_A_ROLE, GOOD_FOR_YOU, ICE_CREAM, BeetsState, Step
from companion.games.interface import Announcer
from companion.games.position import Played
from companion.games.rules import IllegalMoveError, Leave, Move
from companion.language.english import counted, listed, sentences
from companion.language.gazetteer import NAME
from companion.language.intents import Intent
from companion.language.parse import Clause

BeetsPlayed = Played[BeetsState]

SHUFFLE = "Shuffle the discards back in."

REFUSALS = {
    Rule.NOT_YOURSELF: "That has to be someone other than {name}.",
    Rule.PLAYER_GONE: "{name} has gone home.",
    Rule.NOTHING_TO_CALL: "There is nothing to call. Eating a beet is never a bluff.",
    Rule.NOTHING_TO_COPY: "A Copycat only follows feeding the dog, before any call.",
    Rule.ONE_COPYCAT_EACH: "{name} has already played a Copycat this turn.",
    Rule.NO_DISCARDS: "Nobody discards: this game is without the good-for-you rule.",
    Rule.BEET_COUNT: "A pile cannot have fewer than no beets. Tell me how many there are.",
}


class BeetsAnnouncer(Announcer[BeetsState]):
    def prompt(self, state: BeetsState) -> str:
        if state.step is Step.OVER:
            return f"{self.result(state)} Say “rematch” to play again."
        if state.step is Step.ACTION:
            card = "the card from your right" if state.turn_number else "a card from the deck"
            return (
                f"{self.names[state.actor]}: look at {card}, keep one and pass one left. "
                "Then eat a beet, feed the dog, share or tattletale."
            )
        if state.step is Step.REACT:
            return self._who_may_react(state)
        return f"{self._shower(state)}: show your card, and say what it is."

    def describe(self, played: BeetsPlayed) -> str:
        before, after = played.before, played.after
        shuffle = SHUFFLE if after.reshuffled and after.turn_number > before.turn_number else ""
        return sentences(self._deed(played), self._changes(before, after), shuffle)

    def announce(self, turn: Sequence[BeetsPlayed]) -> str:
        last = turn[-1]
        after = last.after
        if after.step is Step.OVER:
            return self.result(after)
        parts = [self.outcome(turn)] if after.turn_number > last.before.turn_number else []
        if after.step is Step.ACTION:
            parts.append(f"{self.names[after.actor]}, swap and go.")
        elif isinstance(last.move, Tattletale):
            parts.append(f"Any takers, before {self.names[last.move.target]} shows?")
        elif isinstance(last.move, Call):
            parts.append(f"{self._shower(after)}, show us.")
        return sentences(*parts)

    def outcome(self, turn: Sequence[BeetsPlayed]) -> str:
        after = turn[-1].after
        return sentences(self._changes(turn[0].before, after), SHUFFLE if after.reshuffled else "")

    def click_prompt(self, state: BeetsState) -> str:
        if state.step is Step.OVER:
            return self.result(state)
        if state.step in (Step.ACTION, Step.REACT):
            return self.prompt(state)
        return f"{self._shower(state)}: show your card, and tap it."

    def waiting_for(self, state: BeetsState) -> str:
        if state.step is Step.ACTION:
            return f"Waiting for {self.names[state.actor]}'s action."
        if state.showing is not None:
            return f"Waiting for {self._shower(state)}'s card."
        if state.step is not Step.REACT:
            return ""
        return "Any calls?" if all(state.beets) else "Any other Copycat?"

    def answer(self, state: BeetsState, intent: str, said: Clause) -> str:
        seat = state.actor if said.best(NAME) is None else said.best(NAME)
        if intent == Intent.TARGETS:
            others = self.list_names(state.others, "or")
            return f"{self.names[state.actor]} can share with, or tattle on, {others}."
        if intent == Intent.ASK_LEAVING and seat not in state.gone:
            return f"No, {self.names[seat]} is still in."
        return self.inventory(state, seat)

    def forbid(self, state: BeetsState, error: IllegalMoveError) -> str:
        name = "" if error.seat is None else self.names[error.seat]
        return REFUSALS[Rule(error.rule)].format(name=name)

    def caution(self, state: BeetsState, move: Move) -> str:
        role = move.role if isinstance(move, Show) else None
        if isinstance(move, Copycat):
            role = Role.COPYCAT
        if role and state.discards.count(role) >= COPIES_OF_A_ROLE:
            return "That is a fourth card of that kind. I expected only three."
        return ""

    def ask_reading(self, move: Move) -> str:
        match move:
            case Eat():
                said = "eat a beet"
            case Feed():
                said = "feed the dog"
            case Share(target):
                said = f"share with {self.names[target]}"
            case Tattletale(target, role):
                said = f"tattletale {self.names[target]}, {ROLE_NAMES[role]}"
            case Copycat(seat):
                said = f"{self.names[seat]}'s copycat"
            case Call(seat):
                said = f"{self.names[seat]}'s call"
            case Show(role):
                said = ROLE_NAMES[role]
            case _:
                said = "no calls"
        return f"Was that {said}?"

    def ask_rest(self, hint: Hashable) -> str:
        if not isinstance(hint, BegunTattletale):
            return "Which card is it?"
        if hint.target is None:
            return "Tattletale on whom?"
        return f"Which card does {self.names[hint.target]} have?"

    def ask_gap(self, played: BeetsPlayed) -> str:
        match played.move:
            case Call():
                return "Who called?"
            case Copycat():
                return "Whose copycat?"
            case Show():
                return f"Which card did {self._shower(played.before)} show?"
            case Share():
                return "Share with whom?"
            case Tattletale():
                return "Tattletale on whom?"
        action = "eat a beet" if isinstance(played.move, Eat) else "feed the dog"
        return f"Did {self.names[played.before.next_to_act]} {action}?"

    def gap_answers(self, gap: BeetsPlayed) -> dict[str, Move]:
        match gap.move:
            case Show():
                return {name: Show(role) for role, name in ROLE_NAMES.items()}
            case Call() | Copycat():
                others = gap.before.others
                return {self.names[seat]: replace(gap.move, seat=seat) for seat in others}
            case Share() | Tattletale():
                others = gap.after.others
                return {self.names[seat]: replace(gap.move, target=seat) for seat in others}
        shares = {f"share with {self.names[seat]}": Share(seat) for seat in gap.before.others}
        return {"eat a beet": Eat(), "feed the dog": Feed(), **shares}

    def ask_to_look(self, seat: int) -> str:
        return f"How many beets does {self.names[seat]} have now?"

    def holdings(self, state: BeetsState, seat: int) -> str:
        if seat in state.gone:
            return "gone home"
        held = [counted(state.beets[seat], "beet")]
        if state.ice_creams[seat] and ICE_CREAM in state.variants:
            held.append(counted(state.ice_creams[seat], "ice cream"))
        return listed(held)

    def scene(self, state: BeetsState) -> dict[str, Any]:
        action = state.action
        reacting = state.step is Step.REACT
        copying = reacting and isinstance(action, Feed)
        return {
            "roles": ROLE_NAMES,
            "action": ROLE_OF.get(type(action)) if action else None,
            "target": action.target if isinstance(action, Share | Tattletale) else None,
            "named_role": action.role if isinstance(action, Tattletale) else None,
            "next_to_act": state.next_to_act,
            "may_call": state.others if reacting and all(state.beets) else [],
            "may_copy": [seat for seat in state.others if copying and seat not in state.copycats],
            "may_discard": GOOD_FOR_YOU in state.variants,
            "copycats": sorted(state.copycats),
            "caller": state.caller,
            "showing": state.showing,
            "discards": list(state.discards),
            "reshuffle": state.reshuffled,
            "gone": sorted(state.gone),
            "match_winners": state.match_winners,
            "result": self.result(state) if state.winners else None,
        }

    def repair_aids(self, start: BeetsState, line: Sequence[BeetsPlayed]) -> dict[str, Any]:
        return {"table": {"beets": list(start.beets), "actor": start.actor}}

    def _deed(self, played: BeetsPlayed) -> str:
        actor = self.names[played.before.next_to_act]
        match played.move:
            case Eat(None):
                return f"{actor} eats a beet."
            case Eat(int(discarder)):
                return f"{actor} eats a beet, and {self.names[discarder]} discards."
            case Feed():
                return f"{actor} feeds the dog."
            case Share(target):
                return f"{actor} shares with {self.names[target]}."
            case Tattletale(target, role):
                return f"{actor} tattles that {self.names[target]} has {ROLE_NAMES[role]}."
            case Copycat(seat):
                return f"{self.names[seat]} plays copycat."
            case Call(seat):
                return f"{self.names[seat]} calls the bluff."
            case NoCalls() if played.before.step is Step.SHOW_DISCARD:
                return f"{self._shower(played.before)} discards."
            case NoCalls():
                return "Nobody calls."
            case Show(role):
                return f"{self._shower(played.before)} shows {ROLE_NAMES[role]}."
            case SetPile(seat):
                return f"{self.names[seat]}'s pile is counted."
            case Leave(seat, goes_home):
                return f"{self.names[seat]} {'goes home' if goes_home else 'is out'}."
        return "The table is set to match the real piles."

    def _changes(self, start: BeetsState, end: BeetsState) -> str:
        piles = zip(self.names, start.beets, end.beets, strict=True)
        changes = [
            f"{name} {'down' if now < before else 'up'} to {now}"
            for name, before, now in piles
            if now != before
        ]
        return f"{', '.join(changes)}." if changes else ""

    def _who_may_react(self, state: BeetsState) -> str:
        others = self.list_names(state.others, "or")
        if not all(state.beets):
            return "A Copycat has no beets left. Any other Copycat? If not, say “go on”."
        if isinstance(state.action, Feed):
            return f"{others}: call the bluff, play a copycat, or let it go."
        call = f"{others}: call the bluff, or let it go."
        if isinstance(state.action, Tattletale):
            return f"{self._shower(state)} shows a card, unless someone calls. {call}"
        return call

    def _shower(self, state: BeetsState) -> str:
        return "" if state.showing is None else self.names[state.showing]

    def result(self, state: BeetsState) -> str:
        result = super().result(state)
        if ICE_CREAM in state.variants and state.match_winners:
            return f"{result} Three ice creams for {self.list_names(state.match_winners)}: match!"
        return f"{result} Have an ice cream." if ICE_CREAM in state.variants else result
