"""The page's speaking: the system's voice, or the browser's once that has failed."""

from collections.abc import Callable

from companion.live.session import Session
from companion.speech.sounds import Line
from companion.speech.voice import Voice
from companion.web.hub import Hub


class Mouth:
    """A `Speaker`."""

    def __init__(self, hub: Hub, on_line: Callable[[Line], None], session: Session) -> None:
        self._session = session
        self._in_browser = False
        self._system_problem: str | None = None
        self._hub = hub
        self._on_line = on_line
        self._voice = Voice(on_line, self._fall_back, self._on_speaking)
        self._browser_is_speaking = False
        self._last_line = ""

    @property
    def speaking(self) -> bool:
        return self._voice.speaking or self._browser_is_speaking

    def mute(self, muted: bool) -> None:
        self._voice.muted = muted
        if muted:
            self.hush()

    def say(self, text: str) -> None:
        self._last_line = text
        if not self._in_browser:
            self._voice.say(text)
        else:
            self._ask_browser("say", text)

    def chime(self) -> None:
        self._last_line = ""
        if not self._in_browser:
            self._voice.chime()
        else:
            self._ask_browser("chime")

    def hush(self) -> None:
        self._last_line = ""
        self._voice.hush()
        if self._in_browser:
            self._hub.tell_sound_page("hush", {})

    def browser_speaks(self, text: str | None) -> None:
        """A page has started on a line or, with None, has come to its end."""
        if text:
            self._on_line(Line(text))
        self._browser_is_speaking = bool(text)
        self._hub.changed()

    def browser_has_no_voice(self) -> None:
        """Say what is wrong with the system's voice, and keep trying that: it may recover."""
        self._in_browser = False
        self._session.notice("voice", self._system_problem)

    def close(self) -> None:
        self._voice.close()

    def _on_speaking(self, _: bool) -> None:
        if self._voice.works:
            self._session.notice("voice", None)
        self._hub.changed()

    def _fall_back(self, problem: str) -> None:
        self._system_problem, self._in_browser = problem, True
        if self._last_line:
            self.say(self._last_line)

    def _ask_browser(self, sound: str, text: str = "") -> None:
        if not self._voice.muted:
            self._hub.tell_sound_page("voice", {"sound": sound, "text": text})
