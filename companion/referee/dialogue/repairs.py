"""Putting the board right by voice: mend the old move that best explains it, or override it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from companion.games.interface import Interpreter
from companion.games.position import Amendment, Fact, Moves, Position, Repair, Source, play
from companion.games.rules import IllegalMoveError, Leave, Move, State
from companion.language.gazetteer import NAME
from companion.language.intents import Intent
from companion.language.parse import ANY_TIME
from companion.referee.dialogue.acts import IGNORED, About, Ask, Mended, Refuse, Remark, Response
from companion.referee.dialogue.costs import Costs
from companion.referee.dialogue.state import Dialogue
from companion.referee.inference.beam import Request
from companion.referee.inference.scorer import odds
from companion.referee.record import edits
from companion.referee.record.log import Log
from companion.referee.record.view import view

MOVES_SEARCHED = 40
"""Searching further back finds older mishearings, and more explanations that are only chance."""


def repaired(
    dialogue: Dialogue, requests: Sequence[Request], addressed: bool, chance: float, costs: Costs
) -> Response:
    """Unless it was invited to, the referee asks before it changes more than the last move."""
    log, question = dialogue.series.log, dialogue.question
    is_answer = question is not None and question.about in (About.LOOK, About.OBJECTION)
    seat = question.seat if question and question.about is About.LOOK else dialogue.speaker
    invited, mending = addressed or is_answer, _Mending(dialogue, log.draft(), costs)
    try:
        repairs = list(filter(None, (mending.take(request, seat) for request in requests)))
    except IllegalMoveError as error:
        return Response((Refuse(error),), heeded=False) if invited else IGNORED
    if not repairs:
        return Response((Remark.UNCLEAR_REPAIR,) * addressed, heeded=False)
    if mending.log.line is log.line:
        dialogue.asking = None if is_answer else dialogue.asking
        return Response((Remark.AGREED,)) if invited else IGNORED
    edit = edits.edit_to(log, mending.log.line)
    is_fresh = all(_is_fresh(log, repair, mending.interpreter) for repair in repairs)
    if not (costs.acts_on(chance) and (invited or is_fresh)):
        return Response((dialogue.ask(Ask(About.REPAIR, repair=(edit, mending.act))),))
    log.add(edit)
    return dialogue.changed_by_hand(mending.act)


def _is_fresh(log: Log, repair: Repair, interpreter: Interpreter[Any]) -> bool:
    """Whether it is about the last move, or only tells what the referee did not know."""
    if isinstance(repair, Fact):
        return repair.is_news
    if repair.place is None:
        return False
    old = log.line[repair.place]
    return old.source is Source.GAP or interpreter.is_unknown(old) or old is log.line[-1]


class _Mending:
    """One line's repairs, made on a draft."""

    def __init__(self, dialogue: Dialogue, draft: Log, costs: Costs) -> None:
        self._costs = costs
        self.log, self.act = draft, Mended()
        self.interpreter: Interpreter[Any] = dialogue.interpreter
        self._utterance = dialogue.utterance
        self._facts: list[Fact] = []

    def take(self, request: Request, seat: int | None) -> Repair | None:
        """`seat` is whom it is about if it names nobody."""
        intent, said = request
        seat = seat if said.best(NAME) is None else said.best(NAME)
        repair: Repair | None
        if intent in (Intent.LEAVE, Intent.OUT) and seat is not None:
            # "Ben's out" can be either. In doubt he keeps his seat for the next game.
            home, out = (said.at(ANY_TIME).get(each, 0.0) for each in (Intent.LEAVE, Intent.OUT))
            repair = Amendment(Leave(seat, goes_home=self._costs.dares(home / (home + out))))
        else:
            position = Position(self.log.latest, self.log.line)
            repair = self.interpreter.repair(position, intent, said, seat)
        if isinstance(repair, Amendment):
            self._amend(*repair)
        elif repair:
            self._facts.append(repair)
            self._establish(repair)
        return repair

    def _amend(self, move: Move, place: int | None) -> None:
        if place is None:
            self._write(edits.appended(self.log, move, self._utterance))
            self.act = replace(self.act, places=(*self.act.places, len(self.log.line) - 1))
            return
        old = self.log.line[place]
        if old.source is Source.GAP or old.move.public() != move.public():
            moves, dropped = edits.corrected(self.log, place, move)
            self._write(moves)
            self.act = replace(self.act, places=(*self.act.places, place), dropped=dropped)

    def _establish(self, fact: Fact) -> None:
        log, before = self.log, self.log.latest
        if fact.holds(before) and not log.gap:
            return
        explains = fact.seat is not None and (log.gap or not fact.is_news)
        if fact.holds(before):
            self._write(edits.without_gaps(log))
        elif explains and (explanation := self._explanation(fact)):
            place, move = explanation
            turn = log.line[place].before.turn_number
            self._write(edits.corrected(log, place, move)[0])
            self.act = replace(self.act, turns=(*self.act.turns, turn))
        else:
            self._write(
                self._unsaid_end(fact) or edits.appended(log, fact.override, self._utterance)
            )
        seats = [] if fact.seat is None else [fact.seat, *_changed(before, log.latest, fact.seat)]
        self.act = replace(self.act, seats=tuple(dict.fromkeys([*self.act.seats, *seats])))

    def _unsaid_end(self, fact: Fact) -> Moves | None:
        """The turn may have passed because its last move went unheard."""
        log = self.log
        if fact.seat is None and log.start_of_turn(len(log.line)) < len(log.line):
            for each in self.interpreter.unheard(Position(log.latest, log.line)):
                if each.move and fact.holds(log.latest.apply(each.move)):
                    source = Source.GAP if each.leaves_gap else Source.CLICKED
                    return (*log.line, play(log.latest, each.move, source, self._utterance))
        return None

    def _explanation(self, fact: Fact) -> tuple[int, Move] | None:
        """The change of one old move after which the facts hold and all later play still fits."""
        log, now, found = self.log, self.log.latest, []
        for place, move in self._other_moves():
            moves, dropped = edits.refitted(log.line, place, move)
            old, after = log.line[place], moves[-1].after
            if dropped or after.turn not in (now.turn, None):
                continue
            others, is_gap = _changed(now, after, fact.seat), old.source is Source.GAP
            is_slip = is_gap or not others or type(move) is type(old.move)
            if is_slip and all(each.holds(after) for each in self._facts):
                was_offered = move in dict(log.entries[place].others)
                found.append(((is_gap, -len(others), was_offered, place), moves[place]))
        if not found:
            return None
        rank, best = max(found, key=lambda each: each[0])
        # Of several cards that would do for another player, none is shown on a guess.
        is_guess = rank[1] and sum(each == rank for each, _ in found) > 1
        return rank[-1], (is_guess and self.interpreter.without_card(best)) or best.move

    def _other_moves(self) -> Iterator[tuple[int, Move]]:
        """What each recent move could have been, without a card that was very unlikely."""
        log, sealed = self.log, view(self.log).sealed
        for place in range(max(0, len(log.line) - MOVES_SEARCHED), len(log.line)):
            played = log.line[place]
            for move in () if played.move.has_secret else played.before.legal_moves():
                features = dict(self.interpreter.features(played.before, move))
                if place not in sealed:
                    features |= self.interpreter.secret_features(played.before, move)
                is_far_fetched = self._costs.dares(1 - odds(features))
                if not is_far_fetched and (played.source is Source.GAP or move != played.move):
                    yield place, move

    def _write(self, moves: Moves) -> None:
        self.log.add(edits.edit_to(self.log, moves))


def _changed(now: State, after: State, seat: int | None) -> list[int]:
    """The other players whose holdings differ."""
    pairs = zip(now.summary()["players"], after.summary()["players"], strict=True)
    return [other for other, (old, new) in enumerate(pairs) if other != seat and old != new]
