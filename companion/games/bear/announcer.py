"""What the referee says and shows in Bear Beer Deer Ear Tear."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.games.bear.cards import Card
from companion.games.bear.counting import chances, unseen
from companion.games.bear.moves import Attack, Bonus, Guess, Look, PassTurn, Reveal, Rule
from companion.games.bear.state import DECK, WALLFLOWER_WAIT, BearState, Ending, Step
from companion.games.bear.terms import CARD, BearIntent
from companion.games.interface import Announcer
from companion.games.position import Played, Source
from companion.games.rules import IllegalMoveError, Leave, Move
from companion.language.english import counted, listed, sentences
from companion.language.gazetteer import NAME, PHRASE
from companion.language.intents import Intent
from companion.language.parse import Clause

BearPlayed = Played[BearState]

LONG_WAIT = 5
"""After this many turns without a part, the referee puts in a word for a player."""

REFUSALS = {
    Rule.TWO_WORDS: "A claim is two different words. Say it again.",
    Rule.CODE_PHRASE: "{defender}, use the code phrase.",
    Rule.NOT_YOURSELF: "{name} is the attacker. Pick {targets}.",
    Rule.PLAYER_OUT: "{name} is out. Pick {targets}.",
    Rule.NO_ATTACKING_BACK: "{name} just attacked you. Pick {targets}.",
    Rule.LEFT_NEIGHBOUR: "Attacks go to the left. Pick {targets}.",
    Rule.NO_NEIGHBOURS: "{name} is your neighbour. Pick {targets}.",
    Rule.NO_WALLFLOWERS: "No wallflowers! Someone has sat out too long. Pick {targets}.",
    Rule.CARD_COUNT: f"Those counts cannot be: the deck has {DECK} cards. Count again.",
    Rule.TOO_FEW_CARDS: "{name} hasn't that many cards. To move some over, use Fix table.",
    Rule.EMPTY_HAND: "{name} has no card to attack with. If that is wrong, use Fix table.",
}

ENDINGS = {
    Ending.FIVE_KINDS: "{name} wins with all five kinds!",
    Ending.MOST_CARDS: "{name} wins with the larger tableau!",
    Ending.TIE_BREAK: "{name} wins the tie-break!",
    Ending.LAST_STANDING: "{name} is the last one standing, and wins!",
    Ending.NO_WINNER: "Still level. Nobody wins!",
}
TIE_BREAK = "Tie-break! One attack each, and the larger tableau wins."


class BearAnnouncer(Announcer[BearState]):
    who_starts = "Who drew the bear?"

    def prompt(self, state: BearState) -> str:
        attacker = self.names[state.attacker]
        match state.step:
            case Step.ATTACK:
                targets = self.list_names(state.targets(), "or")
                return (
                    f"{attacker}: push a card to {targets}. Name them, and mumble two card words."
                )
            case Step.GUESS:
                return f"{self.names[state.defender]}: guess with a code phrase."
            case Step.REVEAL:
                return f"{attacker}: turn it up, and say what it is."
            case Step.BONUS:
                pile = self._pile(state)
                return f"{self.names[state.taker]}: draw from {pile}, and say what you got."
            case Step.LOOK:
                return f"The larger tableau wins. {self.ask_to_look(state.in_doubt or 0)}"
        return f"{self.result(state)} Say “rematch” to play again."

    def describe(self, played: BearPlayed) -> str:
        before = played.before
        attacker, defender = self.names[before.attacker], self.names[before.defender]
        match played.move:
            case Attack(target, claim):
                words = f": “{listed(claim, 'or')}”" if claim else ""
                return f"{attacker} attacks {self.names[target]}{words}."
            case Guess() if played.source is Source.INFERRED:
                return f"{defender} guesses."
            case Guess(card):
                return f"{defender} guesses {self._both(card)}."
            case Reveal(card, foul):
                verdict = "Foul!" if foul else "Right!" if card is before.guess else "Wrong!"
                return f"It's {self._both(card)}. {verdict} {self._taking(played, card)}"
            case Bonus(card):
                return f"The bonus is {self._both(card)}. {self._taking(played, card)}"
            case Look(seat):
                return self.inventory(played.after, seat)
            case PassTurn(seat):
                return f"The turn passes to {self.names[seat]}."
            case Leave(seat, goes_home):
                return f"{self.names[seat]} {'goes home' if goes_home else 'is out'}."
        return "The table is set to match the real cards."

    def announce(self, turn: Sequence[BearPlayed]) -> str:
        last = turn[-1]
        after = last.after
        if isinstance(last.move, Reveal) and last.move.foul and after.step is Step.BONUS:
            return f"Foul. {self.names[after.taker]} takes it."
        if after.step in (Step.GUESS, Step.REVEAL, Step.BONUS):
            return ""
        taking = self.outcome(turn) if isinstance(last.move, Reveal | Bonus) else ""
        return sentences(taking, self.news(last), self._next(after))

    def outcome(self, turn: Sequence[BearPlayed]) -> str:
        cards = [each.move.card for each in turn if isinstance(each.move, Reveal | Bonus)]
        for played in turn:
            if isinstance(played.move, Reveal | Bonus):
                taker = self.names[played.before.taker_of(played.move)]
                return f"{taker} takes {self._phrases(cards)}."
        return ""

    def news(self, played: BearPlayed) -> str:
        before, after = played.before, played.after
        parts = [
            f"{self.names[seat]} has no cards left, and is out."
            for seat in before.still_in
            if after.players[seat].out and played.move not in (Leave(seat), Leave(seat, False))
        ]
        if after.tie_break is not None and after.in_doubt is None and not after.ending:
            was_tied = before.tie_break is not None and before.in_doubt is None
            parts.append("" if was_tied else TIE_BREAK)
        if before.tie_break and after.turn_number > before.turn_number:
            skipped = set(before.tie_break[1:]) - set(after.tie_break or ())
            parts += [f"{self.names[seat]} has no card, so skips the attack." for seat in skipped]
        return sentences(*parts)

    def result(self, state: BearState) -> str:
        return ENDINGS[state.ending or Ending.NO_WINNER].format(name=self.list_names(state.winners))

    def nudge(self, state: BearState) -> str:
        return f"And the bonus, {self.names[state.taker]}?"

    def click_prompt(self, state: BearState) -> str:
        attacker = self.names[state.attacker]
        match state.step:
            case Step.ATTACK:
                return f"{attacker}: push a card, mumble two card words, and tap who it goes to."
            case Step.GUESS:
                return f"{self.names[state.defender]}: tap your guess."
            case Step.REVEAL:
                return f"{attacker}: turn it up, and tap that card."
            case Step.BONUS:
                return (
                    f"{self.names[state.taker]}: draw from {self._pile(state)}, and tap that card."
                )
            case Step.LOOK:
                return "The larger tableau wins. Tap each “?” to name it."
        return self.result(state)

    def waiting_for(self, state: BearState) -> str:
        awaited = {
            Step.ATTACK: f"{self.names[state.attacker]}'s attack",
            Step.GUESS: f"{self.names[state.defender]}'s guess",
            Step.REVEAL: "the card",
            Step.BONUS: f"{self.names[state.taker]}'s bonus",
        }
        return f"Waiting for {awaited[state.step]}." if state.step in awaited else ""

    def answer(self, state: BearState, intent: str, said: Clause) -> str:
        card, named = said.best(CARD, PHRASE), said.best(NAME)
        seat = state.attacker if named is None else named
        match intent:
            case BearIntent.WORD_FOR:
                cards = [card] if card else list(Card)
                return " ".join(f"For {card}, say {self._phrase(card)}." for card in cards)
            case BearIntent.MIDDLE:
                return f"The middle line has {counted(state.middle, 'card')}."
            case Intent.TARGETS if state.step is Step.ATTACK:
                targets = self.list_names(state.targets(), "or")
                return f"{self.names[state.attacker]} can attack {targets}."
            case Intent.TARGETS:
                return self.prompt(state)
            case Intent.NEEDS | Intent.ASK_LEAVING if state.players[seat].out:
                return f"{self.names[seat]} is out."
            case Intent.ASK_LEAVING:
                return f"No, {self.names[seat]} is still in."
            case Intent.NEEDS:
                missing = [card for card in Card if card not in state.players[seat].tableau]
                doubt = ", unless an unknown card is one" if state.players[seat].unknown else ""
                return f"{self.names[seat]} needs {self._phrases(missing)}{doubt}."
        return self._has(state, seat, card)

    def inventory(self, state: BearState, seat: int) -> str:
        player = state.players[seat]
        cards = [*sorted(player.tableau), *[None] * player.unknown]
        return f"{self.names[seat]} has {self._phrases(cards)}."

    def forbid(self, state: BearState, error: IllegalMoveError) -> str:
        return REFUSALS[Rule(error.rule)].format(
            name="" if error.seat is None else self.names[error.seat],
            targets=self.list_names(state.targets(), "or"),
            defender=self.names[state.defender],
        )

    def caution(self, state: BearState, move: Move) -> str:
        match move:
            case Reveal(None) | Bonus(None):
                return ""
            case Reveal(card, False) if state.claim and card not in (*state.claim, state.guess):
                return "That card wasn't claimed. If I heard right, you can call foul."
            case Bonus(Card() as card) if state.middle and not unseen(state)[card]:
                return f"That makes six {card}s. Was an earlier card misheard?"
            case Reveal(Card() as card) | Bonus(Card() as card) if not chances(state)[card]:
                return "That doesn't fit my count. Was an earlier card misheard?"
        return ""

    def ask_reading(self, move: Move) -> str:
        match move:
            case Attack(target):
                return f"Was that an attack on {self.names[target]}?"
            case Reveal(foul=True):
                return "Was that a foul?"
            case Reveal(None):
                return "Was that a wrong guess?"
            case Guess(card) | Reveal(card) | Bonus(card):
                return f"Was that {self._phrase(card)}?"
        return "Did I get that right?"

    def ask_gap(self, played: BearPlayed) -> str:
        before = played.before
        match played.move:
            case Attack():
                return f"Who did {self.names[before.attacker]} attack?"
            case Guess():
                return f"Did {self.names[before.defender]} guess right?"
            case Bonus():
                return f"What was {self.names[before.taker]}'s bonus?"
        return "What was the card?"

    def gap_answers(self, gap: BearPlayed) -> dict[str, Move]:
        match gap.move:
            case Attack(_, claim):
                return {self.names[seat]: Attack(seat, claim) for seat in gap.before.targets()}
            case Reveal() | Bonus():
                return {self._both(card): replace(gap.move, card=card) for card in Card}
        return {}

    def ask_to_look(self, seat: int) -> str:
        return f"Which cards lie in front of {self.names[seat]} now?"

    def holdings(self, state: BearState, seat: int) -> str:
        player = state.players[seat]
        if player.out:
            return "out"
        if len(player.tableau) == len(Card) - 1:
            (missing,) = set(Card) - player.tableau
            return f"four kinds, needs {self._phrase(missing)}"
        held = [counted(len(player.tableau), "kind")] if player.tableau else []
        unknown = [counted(player.unknown, "unknown card")] if player.unknown else []
        return listed(held + unknown) or "nothing yet"

    def scene(self, state: BearState) -> dict[str, Any]:
        exchanging = state.step in (Step.GUESS, Step.REVEAL, Step.BONUS)
        drawing = state.step is Step.BONUS
        return {
            "defender": state.defender if exchanging else None,
            "taker": state.taker if drawing else None,
            "giver": state.giver if drawing and not state.middle else None,
            "targets": state.targets() if state.step is Step.ATTACK else [],
            "guess": state.guess,
            "tie_break": state.tie_break is not None and state.in_doubt is None,
            "wallflower": _wallflower(state),
            "aside": state.aside,
            "result": self.result(state) if state.ending else None,
        }

    def repair_aids(self, start: BearState, line: Sequence[BearPlayed]) -> dict[str, Any]:
        left = [player.unknown for player in (line[-1].after if line else start).players]
        unknown = []
        for index, played in reversed(list(enumerate(line))):
            is_unnamed = isinstance(played.move, Reveal | Bonus) and played.move.card is None
            if is_unnamed and left[seat := played.before.taker_of(played.move)]:
                left[seat] -= 1
                unknown.append({"seat": seat, "index": index})
        table = {
            "tableaus": [sorted(player.tableau) for player in start.players],
            "hands": [player.may_hold for player in start.players],
            "middle": start.middle,
            "attacker": start.attacker,
        }
        return {"unknown": unknown[::-1], "table": table}

    def _pile(self, state: BearState) -> str:
        return "the middle" if state.middle else f"{self.names[state.giver]}'s hand"

    def _next(self, state: BearState) -> str:
        if state.ending:
            return self.result(state)
        if state.in_doubt is not None:
            return ""
        turn = f"{self.names[state.attacker]}'s turn."
        if state.wallflowers and state.tie_break is None:
            due = self.list_names(state.wallflowers, "or")
            return f"{turn} It must be {due}, after {WALLFLOWER_WAIT} turns left out."
        wallflower = _wallflower(state)
        return turn if wallflower is None else f"{turn} Don't forget {self.names[wallflower]}!"

    def _has(self, state: BearState, seat: int, card: Card | None) -> str:
        player, inventory = state.players[seat], self.inventory(state, seat)
        if card is None:
            return f"{inventory} And {counted(player.hand, 'card')} in hand."
        otherwise = "I don't know." if player.unknown else "No."
        return sentences("Yes." if card in player.tableau else otherwise, inventory)

    def _phrase(self, card: Card | None) -> str:
        return self.roster.table.first(card) if card else "an unknown card"

    def _phrases(self, cards: Sequence[Card | None]) -> str:
        named, unknown = [self._phrase(card) for card in cards if card], cards.count(None)
        others = (
            [counted(unknown, "unknown card")] if unknown > 1 else [self._phrase(None)] * unknown
        )
        return listed(named + others) or "nothing"

    def _both(self, card: Card | None) -> str:
        return f"{self._phrase(card)} ({card})" if card else self._phrase(card)

    def _taking(self, played: BearPlayed, card: Card | None) -> str:
        taker = played.before.taker_of(played.move)
        spare = card in played.before.players[taker].tableau
        return f"{self.names[taker]} takes it{' into their hand' if spare else ''}."


def _wallflower(state: BearState) -> int | None:
    """A player whose wait has just become long. That happens once in each wait."""
    if state.step is not Step.ATTACK or state.variants:
        return None
    return next((seat for seat in state.still_in if state.players[seat].waited == LONG_WAIT), None)
