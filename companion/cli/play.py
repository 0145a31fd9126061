"""`companion play`: a game in the terminal."""

import json
import re
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from rich.console import Console
from typer import Option

from companion.cli.engine import EngineName, ModelFolder, loaded
from companion.cli.scripts import STANDARD_INPUT, script_lines
from companion.cli.terminal.transcript import Transcript
from companion.errors import CompanionError
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.language.sounds.names import roster_warnings
from companion.live.session import Session
from companion.referee.automatic import people
from companion.referee.dialogue.costs import Strictness
from companion.referee.record.log import ChangePhrases, Log
from companion.referee.record.setup import new_setup
from companion.referee.report import state_report
from companion.speech.engine import Engine
from companion.speech.engines import DEFAULT_ENGINE
from companion.storage.tables import load_table

VARIANTS = ", ".join(name for game in GAMES.values() for name in game.rules.variants)


def command(
    players: Annotated[
        str | None,
        Option(help="Names in seating order: Ann,Ben,Chloe. Name=nickname gives a spoken name."),
    ] = None,
    game: Annotated[str | None, Option(help=" or ".join(GAMES), show_default=DEFAULT_GAME)] = None,
    first: Annotated[
        str | None, Option(help="Who starts.", show_default="the first name, or by the cards")
    ] = None,
    seats: Annotated[
        int | None, Option(help="How many play at a time. The rest take turns.", show_default="5")
    ] = None,
    rule: Annotated[list[str] | None, Option(help=f"A variant: {VARIANTS}.")] = None,
    phrases: Annotated[str | None, Option(help="A phrase table's name or file.")] = None,
    deal: Annotated[bool, Option("--deal", help="The program holds the cards.")] = False,
    bot: Annotated[
        list[str] | None,
        Option(help="Give a seat to a bot: Ben, or Ben:easy, :normal or :hard. Implies --deal."),
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same deal and bots.")] = None,
    resume: Annotated[bool, Option("--resume", help="Carry on the last unfinished game.")] = False,
    strictness: Annotated[Strictness, Option(help="How readily talk counts.")] = Strictness.NORMAL,
    engine: EngineName = DEFAULT_ENGINE,
    model: ModelFolder = None,
    device: Annotated[str | None, Option(help="A microphone's name or number.")] = None,
    script: Annotated[
        str | None, Option(help="Typed lines: a file, or - for the keyboard.")
    ] = None,
    audio: Annotated[Path | None, Option(help="A recording, in place of the microphone.")] = None,
    mute: Annotated[bool, Option("--mute", help="No spoken rulings.")] = False,
    brief: Annotated[
        bool, Option("--brief", help="Chime for each card, and speak only questions and results.")
    ] = False,
    record: Annotated[bool, Option("--record", help="Keep the sound, beside the game.")] = False,
    as_json: Annotated[bool, Option("--json", help="End with the state as JSON.")] = False,
) -> None:
    """Referee a game in the terminal."""
    if record and script is not None and audio is None:
        raise CompanionError("A typed game has no sound to record. Leave out --record or --script.")
    session = Session()
    session.has_one_screen = True
    session.set_strictness(strictness)
    session.speaking.brief = brief
    if resume and (players or game or first or seats or rule or deal or bot or seed is not None):
        raise CompanionError("--resume keeps the saved players, game and rules. Leave those out.")
    if resume:
        log = session.archive.open(session.archive.last_unfinished())
        if phrases:
            log.add(ChangePhrases(load_table(phrases, log.setup.definition)))
    elif players:
        game = game or DEFAULT_GAME
        table, names = load_table(phrases, GAMES.get(game)), re.split("[,，;]", players)
        bots, rules = _bots(bot or (), names), rule or ()
        setup = new_setup(
            game, names, table, first, rules, dealt=deal, bots=bots, seed=seed, seats=seats
        )
        log = Log(setup)
    else:
        raise CompanionError("Who is playing? Add --players Ann,Ben,Chloe, or --resume.")
    if log.setup.dealt and len(people(log)) + len(log.setup.bench.waiting) > 1:
        raise CompanionError(
            "The terminal can show only one person's hand. Give the other seats to bots with "
            "--bot NAME, or run `companion` and use phones."
        )

    console = Console(stderr=as_json, highlight=False)
    at_terminal = console.is_terminal and not as_json and bool(sys.stdin) and sys.stdin.isatty()
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    def begin(ears: Engine | None = None) -> None:
        """Nothing is dealt or saved until every input has been checked."""
        cards, can_hear = log.setup.definition.cards, ears.can_hear if ears else None
        for number, warning in enumerate(roster_warnings(log.roster, cards, can_hear)):
            session.notice(f"setup-{number}", warning)
        session.record(record)
        session.carry_on(log)

    with suppress(KeyboardInterrupt), ExitStack() as cleanup:
        cleanup.callback(session.record, False)
        if script is None and audio is None:
            from companion.cli.live_play import checked_microphone, listen

            microphone, ears = checked_microphone(device), loaded(engine, model)
            listen(session, ears, microphone, mute, cleanup)
            _play_live(session, partial(begin, ears), console, at_terminal, listening=True)
        elif script == STANDARD_INPUT and audio is None and at_terminal:
            _play_live(session, begin, console, at_terminal, listening=False)
        else:
            _play_files(session, begin, console, script, audio, partial(loaded, engine, model))
    if not session.has_game:
        return
    if as_json:
        print(json.dumps(session.read(state_report)))
    else:
        Transcript(session, console).show_table()


def _bots(asked: Iterable[str], names: list[str]) -> dict[str, str | None]:
    """Each is NAME or NAME:LEVEL, and a name may itself hold a colon."""
    bots: dict[str, str | None] = {}
    for each in asked:
        name, colon, level = each.rpartition(":")
        bots |= {name: level} if colon and each not in names else {each: None}
    return bots


def _play_files(
    session: Session,
    begin: Callable[[], None],
    console: Console,
    script: str | None,
    audio: Path | None,
    ears: Callable[[], Engine],
) -> None:
    lines = script_lines(script) if script is not None else ()
    hear_recording = None
    if audio is not None:
        from companion.live.listener import Listener
        from companion.speech.audio_files import Recording

        recording = Recording(audio)
        listener = Listener(ears(), session.vocabulary, session.on_hearing)
        listener.on_sound = session.on_sound
        hear_recording = partial(listener.run, recording)
    Transcript(session, console).follow()
    begin()
    for line in lines:
        session.type(line)
    if hear_recording:
        hear_recording()


def _play_live(
    session: Session, begin: Callable[[], None], console: Console, screen: bool, listening: bool
) -> None:
    """On the full screen, or else as a transcript."""
    transcript = Transcript(session, console)
    if not screen:
        transcript.follow()
    session.pacer.start()
    try:
        begin()
        if screen:
            from companion.cli.terminal.screen import Screen

            Screen(session, listening).run()
        else:
            from companion.cli.live_play import wait_for_the_end

            transcript.show_table()
            console.print("Listening, and recording." if session.recording else "Listening.")
            wait_for_the_end(session)
    finally:
        session.pacer.stop()
