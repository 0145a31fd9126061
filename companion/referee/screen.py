"""What a screen draws of the game in play, as JSON. All of it comes through the view."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from companion.errors import CompanionError
from companion.games.moments import best_moments, last_turns
from companion.games.position import Played, Source
from companion.games.rules import IllegalMoveError, Json, Move
from companion.referee.dialogue.costs import Strictness
from companion.referee.fair_play import FairPlay
from companion.referee.record.codec import move_to_json
from companion.referee.record.log import Edit, Log, Undo
from companion.referee.record.match import changeover, leavers, match_report, rematch_setup
from companion.referee.record.view import view
from companion.referee.referee import Referee
from companion.referee.report import history, standing
from companion.referee.ruling import YES_OR_NO, Ruling

# This many undos among the latest events suggest that table talk is being taken for moves.
MANY_UNDOS = 3
UNDO_WINDOW = 16


def screen(referee: Referee, seat: int | None = None, fair_play: FairPlay | None = None) -> Json:
    log, announcer, question = referee.log, referee.announcer, referee.question
    seen, seats = view(log, seat), range(len(log.roster.names))
    state, turn_began = seen.state, log.state_at(log.start_of_turn(len(seen.shown))).seen_by(seat)
    moments = best_moments(seen.game, seen.shown, seen.roster.names) if state.turn is None else []
    undos = sum(isinstance(event, Undo) for event in log.events[-UNDO_WINDOW:])
    game: Json = {
        **standing(log),
        **referee.counts._asdict(),
        **_settled(log),
        "seat": seat,
        "step": state.step,
        "turn": state.turn,
        "turn_number": state.turn_number + 1,
        "scene": announcer.scene(state) | announcer.repair_aids(turn_began, seen.shown),
        "holdings": [announcer.holdings(state, each) for each in seats],
        "prompt": announcer.prompt(state),
        "click_prompt": announcer.click_prompt(state),
        "question": question and question._asdict(),
        "consent": None,
        "paused": referee.paused,
        "strictness": referee.strictness,
        "offer_strict": referee.strictness is not Strictness.STRICT and undos >= MANY_UNDOS,
        "can_undo": fair_play.may_undo() if fair_play else referee.series.can_undo,
        "can_redo": referee.series.can_redo,
        "history": history(seen),
        "last_turns": last_turns(seen.game, seen.shown),
        "moments": [moment._asdict() for moment in moments],
    }
    if fair_play:
        game["scene"]["may_foul"] = fair_play.may_call_foul(seat)
        if proposal := fair_play.proposal:
            mine = fair_play.may_answer(seat)
            game["consent"] = {"needs": sorted(proposal.needs), "mine": mine}
            game["question"] = {"text": proposal.text, "choices": YES_OR_NO if mine else ()}
    return game


def _settled(log: Log) -> Json:
    """What changes only from game to game."""
    setup, game, next_up = log.setup, log.setup.definition, None
    if log.state.turn is None:
        next_up = dict(zip(("in", "out"), changeover(setup, rematch_setup(log)), strict=True))
    bench = [{"name": each.name, "nickname": each.given_nickname} for each in setup.bench.waiting]
    return {
        "title": game.rules.title,
        "variants": sorted(setup.deal.variants),
        "cards": game.cards,
        "table": asdict(log.roster.table),
        "dealt": setup.dealt,
        "second_chances": setup.second_chances,
        "nicknames": [log.roster.called(seat) for seat in range(setup.deal.players)],
        "fewest": game.rules.player_counts[0],
        "seats": setup.seats,
        "bench": bench,
        "leavers": leavers(log),
        "next_up": next_up,
        "match": match_report(log),
    }


def inspect_line(log: Log, index: int) -> Json:
    """One line of the history: how it was heard, and what else could have been played there."""
    seen = view(log)
    if index >= len(seen.moves):
        raise CompanionError("That line is no longer in the history.")
    played, sealed = seen.moves[index], seen.hides(index)

    def described(move: Move, like: Played[Any], **more: float) -> list[Json]:
        with suppress(IllegalMoveError):
            other = replace(like, move=move, after=like.before.apply(move))
            text = seen.announcer_at(index).describe(other)
            return [{"text": text, "move": move_to_json(move, seen.game.rules), **more}]
        return []

    readings, alternatives = [], []
    if played.source is Source.SPOKEN and not sealed:
        for move, chance in seen.entries[index].readings.items():
            readings += described(move, played, probability=chance)
    legal = () if log.setup.dealt else played.before.legal_moves()
    for move in dict.fromkeys(each.public() for each in legal):
        if move != played.move.public() or played.source is Source.GAP:
            alternatives += described(move, replace(played, source=Source.CLICKED))
    return {"index": index, "sealed": sealed, "readings": readings, "alternatives": alternatives}


def moves_made(log: Log, events: int, ruling: Ruling) -> tuple[str, ...]:
    """In plain words. The log had this many `events` before the ruling."""
    edited = [event.keep for event in log.events[events:] if isinstance(event, Edit)]
    if not (ruling.changed and edited):
        return ()
    since = log.start_of_turn(min(*edited, len(log.shown)))
    seen = view(log, since=since)
    new = seen.shown[min(edited) - since :]
    made = [played for played in new if played.utterance == ruling.utterance]
    return tuple(map(seen.announcer.describe, made))
