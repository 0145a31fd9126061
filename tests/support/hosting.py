"""The page's server without its sockets: pages that send messages, and see their state."""

import json
from contextlib import contextmanager
from itertools import count

from companion.referee.record.setup import new_setup
from companion.storage.settings import Settings
from companion.storage.tables import load_table
from companion.web.handler import reply
from companion.web.host import Host
from companion.web.hub import Page
from companion.web.presses import Presses

CHANGES = ("play", "correct", "rewind", "answer", "command", "foul", "say")


class Network:
    port = 8525
    is_open = False

    def addresses(self):
        return ["192.168.1.20"]

    def listen_on_lan(self, wanted):
        self.is_open = wanted


class Screen:
    def __init__(self, party, page):
        self.party, self.page = party, page
        party.host.hub.join(page)

    def ask(self, kind, /, **content):
        version = {"version": self.party.host.session.version} if kind in CHANGES else {}
        return reply(self.party.host, self.page, json.dumps({"type": kind, **version, **content}))

    def do(self, kind, **content):
        answer = self.ask(kind, **content)
        assert "error" not in answer, answer
        return answer["result"]

    def play(self, move, **fields):
        return self.do("play", move={"move": move, **fields})

    def close(self):
        self.party.host.part_with(self.page)

    @property
    def state(self):
        host = self.party.host
        return host.snapshot(host.seats.viewer_of(self.page))

    @property
    def game(self):
        return self.state["game"]


class Party:
    def __init__(self, lan):
        self.host, self.network = Host(Settings()), Network()
        self.session = self.host.session
        self.host.phones.attach(self.network, lan)
        self.host.presses = Presses(self.session, clock=count().__next__)
        self.laptop = self.screen()

    def screen(self):
        return Screen(self, Page(phone=False))

    def phone(self, device, seat=None):
        phone = Screen(self, Page(phone=True, device=device))
        if seat is not None:
            phone.do("take-seat", seat=seat)
        return phone

    def deal(self, players="Ann,Ben,Rusty", bots=("Rusty",), seed=1):
        names, levels = players.split(","), dict.fromkeys(bots)
        setup = new_setup(
            "bear", names, load_table(None), names[0], dealt=True, bots=levels, seed=seed
        )
        self.session.start(setup)

    @property
    def log(self):
        return self.session.read(lambda referee: referee.log)


@contextmanager
def party(lan=True):
    made = Party(lan)
    try:
        yield made
    finally:
        made.host.close()
