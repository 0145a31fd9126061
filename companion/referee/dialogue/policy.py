"""Which hypothesis the referee goes with, and how much of it the record gets: never a guess."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from companion.games.features import Feature
from companion.games.interface import SURE
from companion.games.position import Moves, Played, Source, play, replayed
from companion.games.rules import Move
from companion.language.intents import Order
from companion.referee.dialogue.costs import Costs
from companion.referee.dialogue.state import Dialogue
from companion.referee.inference.beam import FAINTEST, WIDTH, Hypothesis, normalised, rivals, shares
from companion.referee.inference.scorer import Alternative
from companion.referee.record.log import RECENT, Edit, Entry

FOUL_STANDS = 0.3
"""The least weight of a card outside its claim. Lower mends more rhymes, and drops real fouls."""


class Policy:
    """Goes with the likeliest hypothesis, as far as the costs allow."""

    def __init__(
        self, dialogue: Dialogue, costs: Costs, hypotheses: list[Hypothesis], start: int
    ) -> None:
        self.costs, self.hypotheses, self.start = costs, hypotheses, start
        self._log, self._interpreter = dialogue.series.log, dialogue.interpreter
        self.chosen = _likeliest(hypotheses, costs.eagerness)
        words = _words(self.chosen)
        self.confidence = self.chance(lambda each: _words(each) == words)
        """That the words were the chosen move's."""
        if self.chosen.made:
            moves = self.chosen.moves
            confidences = [0.0] * (len(moves) - 1) + [self.confidence]
            if len(moves) - 2 not in dialogue.series.game.sealed(moves, confidences):
                self._weigh_by_the_claim()

    def chance(self, holds: Callable[[Hypothesis], object]) -> float:
        return sum(each.weight for each in self.hypotheses if holds(each))

    def parts(self) -> list[Alternative]:
        """A request beside a move, or a command as in "undo, undo", is ruled on by itself."""
        clauses, intents = self.chosen.clauses, {each.intent for each in self.chosen.requests}
        is_mixed = intents and (self.chosen.understood or not intents.isdisjoint(Order))
        if len(clauses) < 2 or not is_mixed:
            return []
        return [Alternative((clause,), {}) for clause in clauses]

    def write(self) -> None:
        """Bring the log into line with the chosen hypothesis."""
        self._close_implied_gaps()
        moves, logged, keep = self._without_doubtful_cards(), self._log.entries[self.start :], 0
        if len(moves) > len(logged) and not self.chosen.understood:
            return  # Talk can take a move back, but only play can show that one was made.
        while keep < min(len(moves), len(logged)) and _is_logged_as(moves[keep], logged[keep]):
            keep += 1
        if not keep == len(moves) == len(logged):
            entries = tuple(map(self._entry_for, moves[keep:]))
            self._log.add(Edit(self.start + keep, entries, self.chosen.corrected))
        elif self.chosen.confirmed:
            confirmed = replace(logged[-1], confidence=1.0, others=())
            self._log.add(Edit(self.start + keep - 1, (confirmed,)))

    def survivors(self) -> list[Hypothesis]:
        """The chosen one comes first, so that it speaks for any that merge with it."""
        shown, others = self.chosen.deed, (h for h in self.hypotheses if h is not self.chosen)
        return [
            each.weighed({Feature.SHOWN: 1}) if each.made and each.deed == shown else each
            for each in (self.chosen, *others)
        ]

    def _weigh_by_the_claim(self) -> None:
        """Now that its card has been turned up."""
        relief = max(1.0, FOUL_STANDS / self.chosen.secret)
        self.hypotheses = normalised(
            each._replace(weight=each.weight * each.secret * relief ** (each.secret != 1), secret=1)
            for each in self.hypotheses
        )
        self.chosen = _likeliest_at(self.hypotheses, _progress(self.chosen))

    def _close_implied_gaps(self) -> None:
        """Those that later play has filled, or that have held the board up for too long."""
        last = None
        for place, played in enumerate(self.chosen.moves):
            if played.source is Source.GAP:
                chances = rivals(self.hypotheses, played)
                share = _share_of(played.move, chances) / (sum(chances.values()) or 1)
                if not (self.costs.dares(share) or len(self.chosen.moves) - place > RECENT):
                    break
                last = played
        if last:
            closed = {id(each): _with_gaps_closed(each, last) for each in self.hypotheses}
            self.hypotheses, self.chosen = list(closed.values()), closed[id(self.chosen)]

    def _without_doubtful_cards(self) -> Moves:
        """The chosen moves, with an unknown card wherever the hypotheses disagree about one."""
        moves, logged, guessed_turn = self.chosen.moves, self._log.entries[self.start :], None
        if (
            moves
            and moves[-1].source is Source.INFERRED
            and self._interpreter.is_unknown(moves[-1])
        ):
            moves = moves[:-1]  # A move that went unsaid is let go only once the next is whole.
        for place, old in zip_longest(range(len(moves)), logged[: len(moves)]):
            played = moves[place]
            if played.source is Source.GAP:
                break
            if old and _is_logged_as(played, old) and played.before.turn_number != guessed_turn:
                continue
            if played.source is Source.INFERRED and self._is_a_guess(played):
                guessed_turn = played.before.turn_number
            unknown = self._interpreter.without_card(played)
            if unknown is None or unknown == played.move:
                continue
            blurred = play(played.before, unknown, played.source, played.utterance)
            # Talk alone never turns an unknown card into a named one.
            stays_unknown = old and old.move == unknown and not self.chosen.understood
            is_guess = played.before.turn_number == guessed_turn
            if stays_unknown or is_guess or self._is_doubtful(played, blurred):
                changed = replayed((*moves[:place], blurred), moves[place + 1 :])
                moves = changed if len(changed) == len(moves) else moves
        return moves

    def _is_a_guess(self, played: Played[Any]) -> bool:
        """Whether the hypotheses that have a move there disagree about it."""
        return self._chance_of(played) < SURE * self.chance(lambda each: each.rival_of(played))

    def _is_doubtful(self, played: Played[Any], blurred: Played[Any]) -> bool:
        # A card that may not have been turned up yet could give the claim away.
        may_be_secret = played.before.hushed and self._chance_of(blurred) < SURE
        return may_be_secret or not self.costs.shows_card(self._chance_of(played))

    def _chance_of(self, played: Played[Any]) -> float:
        if not self._interpreter.is_unknown(played):
            return _share_of(played.move, rivals(self.hypotheses, played))

        def agrees(hypothesis: Hypothesis) -> bool:
            """A stand-in for a right guess is no support for a wrong one with an unknown card."""
            rival = hypothesis.rival_of(played)
            told = rival and self._interpreter.without_card(replace(rival, source=Source.SPOKEN))
            return told == played.move

        return self.chance(agrees)

    def _entry_for(self, played: Played[Any]) -> Entry:
        chances = ((move, round(p, 3)) for move, p in rivals(self.hypotheses, played).items())
        others = tuple((move, chance) for move, chance in chances if chance and move != played.move)
        confidence = min(1.0, max(FAINTEST, round(self._chance_of(played), 4)))
        return Entry(played.move, played.source, played.utterance, confidence, others)


def _likeliest(hypotheses: list[Hypothesis], eagerness: float) -> Hypothesis:
    """`eagerness` multiplies the odds that the words were part of play.

    An attack spreads its weight over many claims, so the strongest single hypothesis would favour
    talk. The choice is made in stages: how far play has got, by what deed, and after what others.
    """
    progress = shares(hypotheses, _progress)
    best = max(progress, key=lambda key: progress[key] * (eagerness if key[-1] else 1))
    return _likeliest_at(hypotheses, best)


def _likeliest_at(hypotheses: list[Hypothesis], progress: Hashable) -> Hypothesis:
    alike = [each for each in hypotheses if _progress(each) == progress][:WIDTH]
    for stage in (lambda each: bool(each.requests), lambda each: each.deed, _recent_play):
        best = next(iter(shares(alike, stage)))
        alike = [each for each in alike if stage(each) == best]
    return alike[0]


def _progress(hypothesis: Hypothesis) -> tuple[int, str, bool, bool]:
    state = hypothesis.state
    return state.turn_number, state.step, bool(hypothesis.made), hypothesis.understood


def _recent_play(hypothesis: Hypothesis) -> Hashable:
    """The same however its gaps are filled, and whatever was claimed."""
    return tuple(
        played.before.step if played.source is Source.GAP else played.move.public()
        for played in hypothesis.moves[-RECENT:]
    )


def _words(hypothesis: Hypothesis) -> list[Hashable]:
    """A guess and a reveal of one card sound the same."""
    return [getattr(move, "card", None) or move.public() for move in hypothesis.made[-1:]]


def _share_of(move: Move, chances: dict[Move, float]) -> float:
    return sum(chance for rival, chance in chances.items() if rival.public() == move.public())


def _is_logged_as(played: Played[Any], entry: Entry) -> bool:
    same_origin = played.source is entry.source and played.utterance == entry.utterance
    return same_origin and played.move == entry.move


def _with_gaps_closed(hypothesis: Hypothesis, last: Played[Any]) -> Hypothesis:
    """With its gaps taken as inferred, up to and including the one like `last`."""
    moves = list(hypothesis.moves)
    for place, played in enumerate(moves):
        if played.utterance > last.utterance:
            break
        if played.source is Source.GAP:
            moves[place] = replace(played, source=Source.INFERRED)
            if played.moment == last.moment:
                break
    return hypothesis._replace(moves=tuple(moves))
