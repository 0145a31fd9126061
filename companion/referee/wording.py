"""The last step: the dialogue's acts in words. It sees the game only through the table's view."""

import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from companion.games.interface import Announcer
from companion.games.position import Moves, Played, Source
from companion.language.english import listed, sentences
from companion.language.gazetteer import NAME
from companion.language.intents import RULE, Intent, Order
from companion.language.parse import Clause
from companion.referee.dialogue import acts
from companion.referee.dialogue.acts import About, Act, Ask, Remark, Response
from companion.referee.dialogue.costs import Verdict
from companion.referee.dialogue.state import Dialogue
from companion.referee.record.log import Log
from companion.referee.record.view import View, view
from companion.referee.ruling import DONT_KNOW, YES_OR_NO, Question, Ruling

_ROUTINE = {Remark.ANNOUNCE, Remark.ANNOUNCE_ANEW, Remark.NOTED}
_FIXED = {
    Remark.NEW_GAME: "New game.",
    Remark.UNDONE: "Undone.",
    Remark.REDONE: "Redone.",
    Remark.NOTHING_TO_UNDO: "There is nothing to undo.",
    Remark.NOTHING_TO_REDO: "There is nothing to redo.",
    Remark.PAUSED: "Paused.",
    Remark.LISTENING: "Listening.",
    Remark.ONCE_MORE: "Sorry. Once more?",
    Remark.AGREED: "That's what I have.",
    Remark.UNCLEAR_REPAIR: "I can't tell what to change. Say who has what, or use Fix table.",
    Remark.NOT_UNDERSTOOD: "Sorry, I didn't get that. Ask me a rule or the score, or say “help”.",
}


@dataclass(frozen=True)
class Wording:
    dialogue: Dialogue
    before: View
    """What the table was shown until now."""
    since: int
    """The place at which that view starts."""
    last_said: str = ""

    @property
    def _log(self) -> Log:
        return self.dialogue.series.log

    @property
    def _announcer(self) -> Announcer[Any]:
        return self.dialogue.series.game.announcer(self._log.roster)

    @cached_property
    def _shown(self) -> Moves:
        return view(self._log, since=self.since).shown

    def ruling(self, response: Response) -> Ruling:
        asked = next((act for act in response.acts if isinstance(act, Ask)), None)
        said = self._statements(response, asks=asked is not None)
        nudge, request = said.pop(Remark.NUDGE, ""), response.request
        verdict = Verdict.ACCEPT if response.heeded else Verdict.IGNORE
        has_news = any(map(self._announcer.news, self._shown[-1:])) or self._log.state.turn is None
        return Ruling(
            Verdict.ASK if asked else verdict,
            statement=sentences(*said.values()),
            question=self.question(asked).text if asked else "" if response.changed else nudge,
            nudge=nudge if response.changed else "",
            changed=response.changed,
            routine=set(said) <= _ROUTINE and not has_news,
            took_back=response.took_back or Remark.OWN_UP in said,
            order=Order(request.intent) if request else None,
            guest=self._guest(request.said) if request and request.intent == Order.ARRIVE else "",
            agreed=response.agreed,
        )

    def _statements(self, response: Response, asks: bool) -> dict[Act, str]:
        """The words of each act that has any, and what must be said whatever the acts."""
        said: dict[Act, str] = {act: text for act in response.acts if (text := self._words(act))}
        state = self._log.state.seen_by(None)
        if Remark.NOTED in response.acts and set(said) <= {Remark.NUDGE}:
            said[Remark.NOTED] = "Got it."
        if not response.changed:
            return said
        if state.turn is None:
            result = self._announcer.result(state)
            if self.before.state.turn is not None and result not in sentences(*said.values()):
                said[Remark.ANNOUNCE] = result
        elif self.dialogue.lesson == self.before.state.turn_number and not asks:
            said[Remark.PROMPT] = self._announcer.prompt(state)
        return said

    def question(self, ask: Ask) -> Question:
        announcer = self._announcer
        match ask:
            case Ask(About.READING, int(place)):
                return Question(announcer.ask_reading(self._seen(place).move), YES_OR_NO)
            case Ask(About.GAP, int(place)):
                choices = announcer.gap_answers(self._seen(place)) or YES_OR_NO
                return Question(announcer.ask_gap(self._seen(place)), (*choices, DONT_KNOW))
            case Ask(About.REST_OF_MOVE):
                return Question(announcer.ask_rest(ask.hint))
            case Ask(About.LOOK):
                return Question(announcer.ask_to_look(ask.seat), (DONT_KNOW,))
            case Ask(About.WHO_STARTS):
                return Question(announcer.who_starts, announcer.names)
        long_yes = "yes, rematch" if ask.about is About.REMATCH else "referee, yes"
        advice = f"Say “{long_yes}”." if ask.needs_long_yes else ""
        return Question(sentences(self._confirmation(ask), advice), YES_OR_NO)

    def _guest(self, said: Clause) -> str:
        """Somebody who went home can come back."""
        seat = said.best(NAME)
        name = said.stranger[:1].upper() + said.stranger[1:]
        return name if seat is None else self._announcer.names[seat]

    def _confirmation(self, ask: Ask) -> str:
        if ask.about is About.REMATCH:
            return "This game isn't over. Start again?"
        if ask.about is About.OBJECTION:
            return "What's wrong? Tell me, or shall I take the last move back?"
        if ask.repair:
            (edit, mended), draft = ask.repair, self._log.draft()
            draft.add(edit)
            return sentences(_mended(draft, replace(mended, turns=())), "Is that right?")
        return f"Was that {ask.command.intent}?" if ask.command else ask.text

    def _words(self, act: Act) -> str:
        announcer, state = self._announcer, self._log.state.seen_by(None)
        match act:
            case Remark.OWN_UP:
                return self._owning_up(self._shown)
            case Remark.ANNOUNCE:
                return self._announcement(self._shown)
            case Remark.ANNOUNCE_ANEW if self._shown:
                return announcer.announce(_turns(self._shown)[-1])
            case Remark.PROMPT:
                return announcer.prompt(state)
            case Remark.NUDGE:
                return announcer.nudge(state)
            case Remark.REMIND if announcer.waiting_for(state) != self.last_said:
                return announcer.waiting_for(state)
            case Remark.STARTER:
                return f"{announcer.names[self._log.setup.deal.first]} starts."
            case acts.Retell(place):
                return _told(announcer, self._seen(place))
            case acts.Mended():
                return _mended(self._log, act)
            case acts.Refuse(error):
                return announcer.refusal((error.state or self._log.latest).seen_by(None), error)
            case acts.Warn(played):
                return announcer.caution(played.before, played.move)
            case acts.Answer():
                return self._answer(act)
        return _FIXED.get(act, "") if isinstance(act, Remark) else ""

    def _answer(self, answer: acts.Answer) -> str:
        announcer, question = self._announcer, self.dialogue.question
        state = self._log.state.seen_by(None)
        match answer.intent:
            case Order.SCORE if state.turn is None:
                return sentences(announcer.result(state), announcer.score(state))
            case Order.SCORE:
                return announcer.score(state)
            case Order.REPEAT if self.last_said:
                return self.last_said
            case Order.HELP | Order.REPEAT if question:
                return sentences(announcer.prompt(state), self.question(question).text)
            case Order.HELP | Order.REPEAT | Order.WHOSE_TURN:
                return announcer.prompt(state)
            case Order.TEACH:
                return sentences(self._rule(Order.TEACH), announcer.prompt(state))
            case Intent.ASK_LAST:
                last_turn = _turns(self.before.shown)[-1:]
                told = [_told(announcer, played) for turn in last_turn for played in turn]
                return sentences(*told) or "Nothing has happened yet."
            case intent if intent.startswith(RULE):
                return self._rule(intent.removeprefix(RULE))
        return announcer.answer(state, answer.intent, answer.said)

    def _rule(self, topic: str) -> str:
        """From the game's own answers, for the first case in play that has one of its own."""
        setup = self._log.setup
        text = (setup.definition.folder / "answers.toml").read_text(encoding="utf-8")
        answers: dict[str, str] = tomllib.loads(text)[topic]
        cases = [*sorted(setup.deal.variants), *["five-players"] * (setup.deal.players == 5)]
        cases += ["dealt"] * setup.dealt
        suited = (answer for case, answer in answers.items() if set(case.split()) <= set(cases))
        return next(suited, answers["answer"])

    def _announcement(self, shown: Moves) -> str:
        if not shown or _parting(self.before.shown, shown) == len(self.before.shown) == len(shown):
            return ""
        *earlier, last_turn = _turns(shown)
        passed_by = earlier and _parting(self.before.shown, shown) < len(shown) - len(last_turn)
        outcome = self._announcer.outcome(earlier[-1]) if passed_by else ""
        news = self._announcer.news(earlier[-1][-1]) if passed_by else ""
        return sentences(outcome, news, self._announcer.announce(last_turn))

    def _owning_up(self, shown: Moves) -> str:
        place = _parting(self.before.shown, shown)
        if place == len(self.before.shown):
            return ""
        if place == len(shown):
            return "Correction: that was no move."
        old, new = self.before.shown[place], shown[place]
        was_unknown = old.move == self.dialogue.interpreter.without_card(new)
        return "" if was_unknown else f"Correction. {_told(self._announcer, new)}"

    def _seen(self, place: int) -> Played[Any]:
        return _seen(self._log, place)


def _mended(log: Log, mended: acts.Mended) -> str:
    seen = view(log, since=log.recent)
    announcer, now = seen.announcer, log.latest.seen_by(None)
    parts = [announcer.inventory(now, seat) for seat in mended.seats]
    for place in mended.places:
        played = _seen(log, min(place, len(log.line) - 1))
        is_old = played.before.turn_number < now.turn_number - 1
        parts += [f"Turn {played.before.turn_number + 1}:" * is_old, _told(announcer, played)]
    if mended.turns:
        parts.append(f"That changes turn {listed([str(turn + 1) for turn in mended.turns])}.")
    if mended.dropped:
        told = _told(announcer, mended.dropped)
        parts.append(f"This no longer fits, so the game goes on from just before it: {told}")
    if seen.shown and not seen.gap and seen.shown[-1].source is Source.CLICKED:
        parts.append(announcer.news(seen.shown[-1]))
    if mended == acts.Mended() and now.turn is not None and not seen.gap:
        parts.append(f"{announcer.names[now.turn]}'s turn.")
    return sentences(*parts)


def _seen(log: Log, place: int) -> Played[Any]:
    start = log.start_of_turn(min(place, len(log.shown)))
    return view(log, since=start).moves[place - start]


def _told(announcer: Announcer[Any], played: Played[Any]) -> str:
    """Nobody needs an old claim read out."""
    return announcer.describe(replace(played, move=played.move.public()))


def _turns(moves: Moves) -> list[list[Played[Any]]]:
    return [list(turn) for _, turn in groupby(moves, lambda each: each.before.turn_number)]


def _parting(old: Moves, new: Moves) -> int:
    for place, (one, other) in enumerate(zip(old, new, strict=False)):
        if one.move.public() != other.move.public():
            return place
    return min(len(old), len(new))
