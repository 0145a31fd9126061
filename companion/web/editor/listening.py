"""The editor's routes that use the engine."""

import json
from collections.abc import AsyncIterator, Generator
from contextlib import closing, suppress
from dataclasses import asdict

from fastapi import APIRouter
from fastapi.concurrency import iterate_in_threadpool
from fastapi.responses import StreamingResponse

from companion.errors import CompanionError
from companion.games.rules import Json
from companion.language.phrase_table import PhraseTable
from companion.language.roster import split_nicknames
from companion.language.tables.validation import finished
from companion.live.probe import Probe, ProbedStep
from companion.speech.engine import Engine
from companion.speech.synthesis import Synthesiser
from companion.web.editor.forms import TableForm, review
from companion.web.editor.trial import Trial, TrialClip, weakest_pair
from companion.web.host import Host

_SECONDS_TO_SPEAK = 6.0


def listening_routes(host: Host) -> APIRouter:
    router = APIRouter()

    @router.post("/check")
    def check(form: TableForm) -> Json:
        can_hear = None
        with suppress(CompanionError):  # Everything else can be checked while a model downloads.
            can_hear = host.engine().can_hear
        return review(form, split_nicknames("/".join(host.players())), can_hear)

    @router.post("/say")
    def say_it(form: TableForm) -> Json:
        table, engine = _playable(form), host.engine()
        audio = host.audio_input.overhear(_SECONDS_TO_SPEAK)
        if audio is None:
            raise CompanionError("I heard nothing. Press the button, then say a phrase.")
        probe = Probe(ProbedStep.GUESS, table, host.players())
        hearing = probe.rule(engine.hear(audio, probe.vocabulary))
        chances = dict.fromkeys(table.phrases, 0.0) | {cards[0]: p for cards, p in hearing.ranked}
        ranked = sorted(chances.items(), key=lambda reading: -reading[1])
        return {"verdict": hearing.verdict, "ranked": ranked}

    @router.post("/test")
    def test_table(form: TableForm) -> StreamingResponse:
        lines = _as_lines(_trial_reports(_playable(form), host.engine()))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    return router


def _playable(form: TableForm) -> PhraseTable:
    return finished(form.draft(), "Fix this first")


def _trial_reports(table: PhraseTable, engine: Engine) -> Generator[Json, None, None]:
    clips: list[TrialClip] = []
    try:
        with closing(Synthesiser()) as synthesiser:
            trial = Trial(table, engine, synthesiser.render)
            for clip in trial.clips():
                clips.append(clip)
                yield {"done": len(clips), "total": trial.length, "phrase": clip.phrase}
    except CompanionError as error:
        yield {"problem": str(error)}
        return

    def tally(card: str) -> Json:
        own = [clip for clip in clips if clip.card == card]
        return {"card": card, "tries": len(own), "right": sum(a.is_right for a in own)}

    yield {"cards": list(map(tally, table.phrases)), "weakest": asdict(weakest_pair(table, clips))}


async def _as_lines(reports: Generator[Json, None, None]) -> AsyncIterator[str]:
    # Closing it ends the voice's process when the page goes away in mid-test.
    with closing(reports):
        async for item in iterate_in_threadpool(reports):
            yield json.dumps(item) + "\n"
