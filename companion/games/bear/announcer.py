"""What the referee says and shows in Bear Beer Deer Ear Tear."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.games.bear.cards import Card
from companion.games.bear.counting import chances, unseen
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal, Rule, SetTable
from companion.games.bear.state import DECK, BearState, Ending, Step
from companion.games.bear.terms import CARD, BearIntent
from companion.games.interface import Announcer
from companion.games.position import Played, Source
from companion.games.rules import IllegalMoveError, Leave, Move
from companion.language.gazetteer import NAME, PHRASE
from companion.language.intents import Intent
from companion.language.reading import Segment
from companion.language.wording import counted, how_often, listed, sentences

BearPlayed = Played[BearState]

LONG_WAIT = 5
"""After this many turns without a part, the referee puts in a word for a player."""

REFUSALS = {
    Rule.TWO_WORDS: "A claim is two different words. Say it again.",
    Rule.NOT_YOURSELF: "{name} is the attacker. Pick {targets}.",
    Rule.PLAYER_OUT: "{name} is out. Pick {targets}.",
    Rule.NO_ATTACKING_BACK: "{name} just attacked you. Pick {targets}.",
    Rule.LEFT_NEIGHBOUR: "Attacks go to the left. Pick {targets}.",
    Rule.NO_NEIGHBOURS: "{name} is your neighbour. Pick {targets}.",
    Rule.NO_WALLFLOWERS: "No wallflowers! Pick {targets}.",
    Rule.CARD_COUNT: f"Those counts cannot be: the deck has {DECK} cards.",
    Rule.EMPTY_HAND: "{name} has no card to attack with.",
}

ENDINGS = {
    Ending.FIVE_KINDS: "{name} wins with all five kinds!",
    Ending.MOST_CARDS: "{name} wins with the larger tableau!",
    Ending.TIE_BREAK: "{name} wins the tie-break!",
    Ending.LAST_STANDING: "{name} is the last one standing, and wins!",
    Ending.NO_WINNER: "Still level. Nobody wins!",
}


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
        return f"{self._result(state)} Say “rematch” to play again."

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
            case Leave(seat):
                return f"{self.names[seat]} goes home."
        return "The table is set to match the real cards."

    def announce(self, turn: Sequence[BearPlayed]) -> str:
        last = turn[-1]
        after = last.after
        if isinstance(last.move, Reveal) and last.move.foul and after.step is Step.BONUS:
            return f"Foul. {self.names[after.taker]} takes it."
        if after.step not in (Step.ATTACK, Step.OVER):
            return ""
        parts = [] if isinstance(last.move, SetTable | Leave) else [self.outcome(turn)]
        for seat in last.before.still_in:
            if after.players[seat].out:
                parts.append(f"{self.names[seat]} is out.")
        if after.ending:
            return sentences(*parts, self._result(after))
        if after.tie_break is not None and last.before.tie_break is None:
            parts.append("Tie-break! One attack each, and the larger tableau wins.")
        parts.append(f"{self.names[after.attacker]}'s turn.")
        if (wallflower := _wallflower(after)) is not None:
            parts.append(f"Don't forget {self.names[wallflower]}!")
        return sentences(*parts)

    def outcome(self, turn: Sequence[BearPlayed]) -> str:
        cards = [each.move.card for each in turn if isinstance(each.move, Reveal | Bonus)]
        return f"{self.names[_taker(turn[-1])]} takes {self._phrases(cards)}." if cards else ""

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
        return self._result(state)

    def waiting_for(self, state: BearState) -> str:
        awaited = {
            Step.ATTACK: f"{self.names[state.attacker]}'s attack",
            Step.GUESS: f"{self.names[state.defender]}'s guess",
            Step.REVEAL: "the card",
            Step.BONUS: f"{self.names[state.taker]}'s bonus",
        }
        return f"Waiting for {awaited[state.step]}." if state.step in awaited else ""

    def help(self, state: BearState, intent: str, said: Segment) -> str:
        match intent:
            case BearIntent.WORD_FOR:
                cards = [card] if (card := said.best(CARD, PHRASE)) else list(Card)
                return " ".join(f"For {card}, say {self._phrase(card)}." for card in cards)
            case Intent.TARGETS if state.step is Step.ATTACK:
                targets = self.list_names(state.targets(), "or")
                return f"{self.names[state.attacker]} can attack {targets}."
            case Intent.TARGETS:
                return self.prompt(state)
            case Intent.NEEDS:
                seat = state.attacker if said.best(NAME) is None else said.best(NAME)
                missing = [card for card in Card if card not in state.players[seat].tableau]
                if state.players[seat].out:
                    return f"{self.names[seat]} is out."
                return f"{self.names[seat]} needs {self._phrases(missing)}."
        return ""

    def inventory(self, state: BearState, seat: int) -> str:
        return f"{self.names[seat]} has {self._phrases(sorted(state.players[seat].tableau))}."

    def forbid(self, state: BearState, error: IllegalMoveError) -> str:
        name = "" if error.seat is None else self.names[error.seat]
        targets = self.list_names(state.targets(), "or")
        return REFUSALS[Rule(error.rule)].format(name=name, targets=targets)

    def caution(self, state: BearState, move: Move) -> str:
        match move:
            case Reveal(card, foul=False) if state.claim and card not in (
                *state.claim,
                state.guess,
            ):
                return "That card wasn't claimed. If I heard right, you can call foul."
            case Bonus(card) if state.middle and not unseen(state)[card]:
                return f"That makes six {card}s. Was an earlier card misheard?"
            case Reveal(card) | Bonus(card) if not chances(state)[card]:
                return "That doesn't fit my count. Was an earlier card misheard?"
        return ""

    def ask_reading(self, move: Move) -> str:
        match move:
            case Attack(target):
                return f"Was that an attack on {self.names[target]}?"
            case Reveal(foul=True):
                return "Was that a foul?"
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
            case Reveal():
                return "What was the card?"
        return f"What was {self.names[before.taker]}'s bonus?"

    def gap_answers(self, gap: BearPlayed) -> dict[str, Move]:
        match gap.move:
            case Attack(_, claim):
                return {self.names[seat]: Attack(seat, claim) for seat in gap.before.targets()}
            case Reveal() | Bonus():
                return {self._both(card): replace(gap.move, card=card) for card in Card}
        return {}

    def ask_to_look(self, gap: BearPlayed) -> tuple[int, str]:
        seat = gap.before.taker if isinstance(gap.move, Bonus) else gap.before.defender
        if isinstance(gap.move, Attack):
            seat = gap.move.target
        return seat, f"Which cards lie in front of {self.names[seat]} now?"

    def holdings(self, state: BearState, seat: int) -> str:
        player = state.players[seat]
        if player.out:
            return "out"
        if len(player.tableau) == len(Card) - 1:
            (missing,) = set(Card) - player.tableau
            return f"four kinds, needs {self._phrase(missing)}"
        return counted(len(player.tableau), "kind") if player.tableau else "nothing yet"

    def scene(self, state: BearState) -> dict[str, Any]:
        exchanging = state.step in (Step.GUESS, Step.REVEAL, Step.BONUS)
        drawing = state.step is Step.BONUS
        return {
            "defender": state.defender if exchanging else None,
            "taker": state.taker if drawing else None,
            "giver": state.giver if drawing and not state.middle else None,
            "targets": state.targets() if state.step is Step.ATTACK else [],
            "guess": state.guess,
            "tie_break": state.tie_break is not None,
            "wallflower": _wallflower(state),
            "aside": state.aside,
            "result": self._result(state) if state.ending else None,
        }

    def recap(self, line: Sequence[BearPlayed]) -> list[str]:
        faced: Counter[int] = Counter()
        right: Counter[int] = Counter()
        fooled: Counter[tuple[int, int]] = Counter()
        for played in line:
            if isinstance(played.move, Reveal) and not played.move.foul:
                before = played.before
                faced[before.defender] += 1
                if played.move.card is before.guess:
                    right[before.defender] += 1
                else:
                    fooled[before.attacker, before.defender] += 1
        lines = []
        if right:
            rate = {seat: (right[seat] / faced[seat], right[seat]) for seat in right}
            best = [seat for seat in sorted(rate) if rate[seat] == max(rate.values())]
            tally = f"{right[best[0]]} right out of {faced[best[0]]}"
            lines.append(f"Best guesser: {self.list_names(best)}, with {tally}.")
        for (attacker, defender), times in fooled.most_common(4):
            often = how_often(times)
            lines.append(f"{self.names[attacker]} fooled {self.names[defender]} {often}.")
        return lines

    def _pile(self, state: BearState) -> str:
        return "the middle" if state.middle else f"{self.names[state.giver]}'s hand"

    def _phrase(self, card: Card) -> str:
        return self.roster.table.first(card)

    def _phrases(self, cards: Sequence[Card]) -> str:
        return listed([self._phrase(card) for card in cards]) or "nothing"

    def _both(self, card: Card) -> str:
        return f"{self._phrase(card)} ({card})"

    def _taking(self, played: BearPlayed, card: Card) -> str:
        taker = _taker(played)
        spare = card in played.before.players[taker].tableau
        return f"{self.names[taker]} takes it{' into their hand' if spare else ''}."

    def _result(self, state: BearState) -> str:
        return ENDINGS[state.ending or Ending.NO_WINNER].format(name=self.list_names(state.winners))


def _taker(played: BearPlayed) -> int:
    before, move = played.before, played.move
    if isinstance(move, Reveal):
        return before.defender if move.foul or move.card is before.guess else before.attacker
    return before.taker


def _wallflower(state: BearState) -> int | None:
    """A player whose wait has just become long. That happens once in each wait."""
    if state.step is not Step.ATTACK or state.variants:
        return None
    return next((seat for seat in state.still_in if state.players[seat].waited == LONG_WAIT), None)
