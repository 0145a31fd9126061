"""Keeps a dealt game fair: nobody chooses again once they have seen what came of a choice.

It judges what an action did to the log, and not how it was asked for. So a tap, a typed line and
any spoken wording meet the same rules. What it does not allow, it retracts.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.errors import CompanionError
from companion.games.position import Moves, Played, Source
from companion.games.rules import Leave, Move
from companion.language.english import sentences
from companion.referee import automatic
from companion.referee.consent import Proposal
from companion.referee.dialogue.costs import COSTS, Verdict
from companion.referee.record.log import Edit, Log, Redo, Retract, Undo
from companion.referee.referee import Referee
from companion.referee.ruling import Ruling

SEEN = "Mind you, that card has been seen, and it stays the same."
UNCLEAR = "I didn't catch that card in the claim. Was it a foul?"
MARKED = "That is a second chance, and the game is marked with it."
STANDS = "That move stands. Against bots I take back only what I may have misheard."

Action = Callable[[Referee], Ruling]


class _Before:
    """How things stood before an action."""

    def __init__(self, referee: Referee) -> None:
        self.log, self.logs = referee.log, referee.series.logs
        self.line: Moves = tuple(self.log.line)
        self.state: Any = self.log.latest
        self.people = automatic.people(self.log)
        self.events = {log: len(log.events) for log in self.logs}

    def made(self, kind: type) -> list[Any]:
        """The events of this kind that the game has gained since."""
        return [each for each in self.log.events[self.events[self.log] :] if isinstance(each, kind)]

    def parting(self) -> int:
        """The place of the first move that is no longer there."""
        pairs = enumerate(zip(self.line, self.log.line, strict=False))
        shorter = min(len(self.line), len(self.log.line))
        return next((place for place, (old, new) in pairs if old.move != new.move), shorter)


class FairPlay:
    """A `seat` is that of the phone which acts. It is None for the laptop and for the voice."""

    def __init__(self, referee: Referee, phones: Callable[[Log], set[int]]) -> None:
        self._referee = referee
        self._phones = phones
        self._dealer = automatic.dealer(referee.log)
        self._proposal: Proposal | None = None
        self._answered = {referee.log: len(referee.log.line)}
        """How many of a game's moves have had another's move after them, even one since undone."""
        self._unclear: Played[Any] | None = None
        """The last card to be turned up, if the claim before it was not clearly heard."""

    @property
    def proposal(self) -> Proposal | None:
        proposal = self._proposal
        return proposal if proposal and proposal.is_open(self._referee.log) else None

    def may_answer(self, seat: int | None) -> bool:
        proposal = self.proposal
        return bool(proposal and proposal.voters(seat, self._phones(proposal.log)))

    def may_undo(self) -> bool:
        log = self._referee.log
        if len(automatic.people(log)) > 1:
            return self._referee.series.can_undo
        for place in reversed(range(len(log.line))):
            if self._maker(log.line[place]) is not None:
                is_free = place >= self._answered.get(log, 0)
                return is_free or log.line[place].source is Source.SPOKEN
        return False

    def may_call_foul(self, seat: int | None) -> bool:
        log = self._referee.log
        call = self._dealer.foul(log.line)
        if call is None or log.line[call[0]] != self._unclear or len(automatic.people(log)) < 2:
            return False
        return bool(seat != log.line[call[0]].before.turn)

    def check_press(self, move: Move, seat: int | None) -> None:
        """A tapped move of this seat's, or with None of the laptop's own."""
        if self._referee.paused:
            raise CompanionError("The game is paused. Resume it first.")
        if objection := self._dealer.objection(self._referee.log.latest, move, seat):
            raise CompanionError(objection)

    def call_foul(self) -> Ruling:
        correction = self._dealer.foul(self._referee.log.line)
        if correction is None:
            raise CompanionError("There is no foul to call now.")
        return self._referee.correct(*correction)

    def act(self, action: Action, seat: int | None) -> Ruling:
        before = _Before(self._referee)
        ruling = action(self._referee)
        if ruling.agreed is not None and self.proposal:
            return self._count_answer(self.proposal, ruling, seat)
        self._go_on_to_a_decision(before)
        place = before.parting()
        if objected := self._objection(before, place, ruling, seat):
            return objected
        self._note_answers(before.log, place)
        return ruling

    def move_automatically(self) -> Ruling:
        log = self._referee.log
        seat = self._dealer.due(log.latest)
        if seat is None:
            ruling = self._turn_up(log)
        else:
            ruling = self._referee.play(automatic.bot_move(log, seat))
        self._answered[log] = len(log.line)
        return ruling

    def _turn_up(self, log: Log) -> Ruling:
        odds = self._dealer.claim_odds(log.line, lambda place: log.entries[place].readings)
        automatic.settle(log)
        is_sure = COSTS[self._referee.strictness].dares
        ruling = self._referee.play(self._dealer.turn_up(log.latest, is_sure(odds.false)))
        if is_sure(max(odds)):
            return ruling
        self._unclear = log.line[-1]
        # Mumbling is the game, so the table is asked about a claim only if it was probably false.
        if odds.false < 0.5 or not self.may_call_foul(None):
            return ruling
        others = automatic.people(log) - {log.line[-1].before.turn}
        return self._put_foul(ruling, UNCLEAR, others)

    def _go_on_to_a_decision(self, before: _Before) -> None:
        """An undo or a redo passes over the dealer's and the bots' moves, which would recur."""
        log = before.log
        was_leaving = before.line and isinstance(before.line[-1].move, Leave)
        if before.made(Undo) and not was_leaving:
            while log.can_undo and automatic.is_due(log):
                log.add(Undo())
            if automatic.is_due(log) and self._referee.log is log:
                self._referee.series.undo()
        elif before.made(Redo):
            while log.can_redo and automatic.is_due(log):
                log.add(Redo())

    def _objection(
        self, before: _Before, place: int, ruling: Ruling, seat: int | None
    ) -> Ruling | None:
        """The ruling to give instead, if the action that changed this place may not just stand."""
        dropped, added = before.line[place:], before.log.line[place:]
        logs = self._referee.series.logs
        if len(logs) < len(before.logs):
            if len(before.people) < 2:
                return self._refuse(before, ruling, "There is nothing to undo.")
            return self._ask(before, ruling, "go back to the last game?", before.people, seat)
        if logs != before.logs and before.log.latest.turn is not None and len(before.people) > 1:
            return self._ask(before, ruling, "give this game up, and deal?", before.people, seat)
        if added and (before.made(Redo) or (before.made(Undo) and not dropped)):
            is_own = seat in (None, self._maker(added[0]))
            return None if is_own else self._refuse(before, ruling, "That move is not yours.")
        if added and isinstance(leave := added[-1].move, Leave) and not before.made(Undo):
            objection = self._dealer.objection(before.state, leave, seat)
            return self._refuse(before, ruling, objection) if objection else None
        if dropped and added and self._dealer.foul(before.line) == (place, added[0].move):
            return self._judge_foul(before, ruling, seat)
        if not dropped or self._is_free(before, place, seat):
            return None
        return self._judge_undo(before, dropped, ruling, seat)

    def _is_free(self, before: _Before, place: int, seat: int | None) -> bool:
        """Whether nothing has been learnt from the moves that were dropped."""
        makers = {self._maker(played) for played in before.line[place:]}
        by_hand = before.made(Undo) or any(edit.by_hand for edit in before.made(Edit))
        if not by_hand or before.line[place].source is Source.GAP:
            return None not in makers  # The referee has changed its mind about what it heard.
        is_own = makers == {seat} or seat is None
        return is_own and place >= self._answered.get(before.log, 0)

    def _judge_undo(
        self, before: _Before, dropped: Moves, ruling: Ruling, seat: int | None
    ) -> Ruling:
        choices = [played for played in dropped if self._maker(played) is not None]
        if not choices and automatic.is_due(before.log) and not before.log.line:
            return self._refuse(before, ruling, "There is nothing to undo.")
        if len(before.people) > 1:
            concerned = self._dealer.concerned(dropped) & before.people
            concerned = concerned if len(concerned) > 1 else before.people
            return self._ask(before, ruling, "shall I take that back?", concerned, seat)
        if not choices or any(played.source is not Source.SPOKEN for played in choices):
            return self._refuse(before, ruling, STANDS)
        log = before.log
        log.setup = replace(log.setup, second_chances=log.setup.second_chances + 1)
        self._answered[log] = len(log.line)
        return self._referee.reword(ruling, sentences(ruling.say, MARKED))

    def _judge_foul(self, before: _Before, ruling: Ruling, seat: int | None) -> Ruling:
        self._retract(before)
        if not self.may_call_foul(seat):
            return self._referee.overrule(ruling, "No foul. The claim stands.", changed=False)
        ruling = self._referee.overrule(ruling, "", changed=False)
        return self._put_foul(ruling, "was that a foul?", before.people - {seat})

    def _put_foul(self, ruling: Ruling, question: str, askable: set[int]) -> Ruling:
        """Those who have no stake in the card decide, if there are any."""
        log = self._referee.log
        assert self._unclear is not None
        stakes = self._dealer.concerned((self._unclear,))
        needs = askable - stakes or askable & {self._unclear.before.turn} or askable
        proposal = Proposal(
            question, frozenset(needs), self.call_foul, "No foul.", log, len(log.events), False
        )
        return self._propose(proposal, ruling)

    def _ask(
        self, before: _Before, ruling: Ruling, question: str, concerned: set[int], seat: int | None
    ) -> Ruling:
        referee, log = self._referee, before.log
        saw_card = any(
            self._dealer.due(each.before) is None for each in before.line[before.parting() :]
        )
        say = sentences(ruling.say, SEEN if saw_card else "")
        put_back = self._retract(before)

        def carry_out() -> Ruling:
            put_back()
            return referee.overrule(Ruling(Verdict.ACCEPT), say, changed=True)

        # To ask at the laptop is to agree there, but it takes a second word if nobody has a phone.
        needs = concerned & self._phones(log) or concerned if seat is None else concerned - {seat}
        proposal = Proposal(question, frozenset(needs), carry_out, "Play on.", log, len(log.events))
        return self._propose(proposal, referee.overrule(ruling, "", changed=False))

    def _propose(self, proposal: Proposal, ruling: Ruling) -> Ruling:
        self._proposal = proposal
        return self._referee.ask_table(ruling, proposal.text)

    def _count_answer(self, proposal: Proposal, ruling: Ruling, seat: int | None) -> Ruling:
        try:
            rest = proposal.answered_by(seat, self._phones(proposal.log))
        except CompanionError as error:
            return self._referee.reword(replace(ruling, verdict=Verdict.IGNORE), str(error))
        self._proposal = None
        if not ruling.agreed:
            self._unclear = self._unclear if proposal.unanimous else None
            return self._referee.overrule(ruling, proposal.refused, changed=False)
        if rest.needs:
            return self._propose(rest, self._referee.overrule(ruling, "", changed=False))
        ruling = proposal.carry_out()
        self._answered[self._referee.log] = len(self._referee.log.line)
        return ruling

    def _refuse(self, before: _Before, ruling: Ruling, say: str) -> Ruling:
        self._retract(before)
        return self._referee.overrule(ruling, say, changed=False)

    def _retract(self, before: _Before) -> Callable[[], None]:
        """Void all that the action did. Returns what does it again."""
        series = self._referee.series
        logs, made = series.logs, {log: log.events[n:] for log, n in before.events.items()}
        series.logs = before.logs
        for log in filter(made.get, before.logs):
            log.add(Retract(before.events[log]))

        def put_back() -> None:
            for log, events in made.items():
                for event in events:
                    log.add(event)
            series.logs = logs

        return put_back

    def _note_answers(self, log: Log, place: int) -> None:
        """Only the last player's own run of moves has had no answer."""
        start = len(log.line)
        maker = self._maker(log.line[-1]) if start else None
        while maker is not None and start and self._maker(log.line[start - 1]) == maker:
            start -= 1
        self._answered[log] = max(start, min(place, self._answered.get(log, 0)))

    def _maker(self, played: Played[Any]) -> int | None:
        """The person whose choice a move was."""
        if isinstance(played.move, Leave):
            return played.move.seat
        return self._dealer.person_due(played.before)
