"""`companion demo`: a recorded game through the real pipeline."""

from rich.console import Console
from rich.text import Text

from companion.cli.engine import EngineName, ModelFolder, loaded
from companion.cli.terminal.transcript import Transcript, heard
from companion.live import demo
from companion.live.session import News, Ruled
from companion.speech.engines import DEFAULT_ENGINE


def command(
    engine: EngineName = DEFAULT_ENGINE,
    model: ModelFolder = None,
) -> None:
    """Referee a short recorded game. It needs no microphone."""
    from companion.live.listener import Listener
    from companion.speech.audio_files import Recording

    ears = loaded(engine, model)
    console = Console(highlight=False)

    def show_words(news: News) -> None:
        if isinstance(news, Ruled):
            console.print(Text(f"  Heard {heard(news.ruling)}", "dim"))

    session = demo.unsaved_session()
    transcript = Transcript(session, console)
    session.watch(show_words)
    transcript.follow()
    console.print("Listening to a recording of three synthetic voices.\n")
    Listener(ears, session.vocabulary, session.on_hearing).run(Recording(demo.RECORDING))
    console.print()
    transcript.show_table()
    console.print("\nTo play for real, run [bold]companion[/].")
