"""Every kind of message from every kind of client, while Ben is to guess in a dealt game."""

import pytest

from companion.games.bear.moves import Attack
from companion.web.handler import KINDS
from tests.support.browser import lineup
from tests.support.hosting import party

ANN, BEN, CHLOE, DEV, RUSTY = range(5)
LINEUP = lineup(["Ann", "Ben", "Chloe"]).model_dump()
GUESS = {"move": "guess", "card": "ear"}

LAPTOP = {"laptop", "follower"}
SEATED = {"attacker", "defender"}
UNSEATED = {"watcher", "leaver"}

# A message, and the clients from which it is taken.
RIGHTS = [
    ("ping", {}, LAPTOP | SEATED | UNSEATED),
    ("play", {"move": GUESS}, {"defender"}),
    ("play", {"move": {"move": "leave", "seat": ANN}}, LAPTOP | {"attacker"}),
    ("play", {"move": {"move": "leave", "seat": RUSTY}}, set()),
    ("play", {"move": {"move": "take-over", "seat": BEN, "level": "easy"}}, set()),
    ("correct", {"index": 1, "move": GUESS}, set()),
    ("rewind", {"keep": 0}, LAPTOP),
    ("answer", {"choice": "Yes"}, LAPTOP | SEATED),
    ("command", {"order": "undo"}, LAPTOP | SEATED),
    ("foul", {}, LAPTOP | SEATED),
    ("say", {"text": "grizzly"}, LAPTOP),
    ("talk", {"down": True}, LAPTOP | SEATED),
    ("mumble-again", {}, LAPTOP | SEATED),
    ("take-seat", {"seat": CHLOE}, UNSEATED),
    ("leave", {}, SEATED),
    ("fill-seat", {"seat": DEV, "by": "bot"}, LAPTOP | SEATED),
    ("fill-seat", {"seat": DEV, "by": "laptop"}, LAPTOP),
    ("give-seat", {"seat": ANN, "yes": True}, LAPTOP),
    ("peek", {"seat": CHLOE}, {"laptop"}),
    ("peek", {"seat": BEN}, set()),
    ("speaking", {"text": None}, {"laptop"}),
    ("no-voice", {}, {"laptop"}),
    ("free-seat", {"seat": BEN}, LAPTOP),
    ("arrive", {"name": "Priya"}, LAPTOP),
    ("depart", {"name": "Zed"}, LAPTOP),
    ("say-name", {"name": "Niamh"}, LAPTOP),
    ("record", {"on": False}, LAPTOP),
    ("edit", {"dialog": None}, LAPTOP),
    ("inspect", {"index": 0}, LAPTOP),
    ("check", {"lineup": LINEUP}, LAPTOP),
    ("start", {"lineup": LINEUP}, LAPTOP),
    ("play-now", {}, LAPTOP),
    ("next-game", {"players": LINEUP["players"], "first": 0}, LAPTOP),
    ("phones", {"action": "show"}, LAPTOP),
    ("configure", {"brief": True}, LAPTOP),
    ("sound-check", {"action": "stop"}, LAPTOP),
    *((kind, {"game": 9999}, LAPTOP) for kind in ("resume", "review", "delete", "restore")),
    *((kind, {}, LAPTOP) for kind in ("choices", "saved-games", "put-away", "lead")),
    *((kind, {}, LAPTOP) for kind in ("retry", "rescan")),
]

# These refusals are about the moment, and come only once the right to ask is settled.
BAD_MOMENTS = ("no longer open", "no foul to call", "isn't over", "game 9999", "speech model")


def test_the_table_has_every_kind_of_message():
    assert set(KINDS) == {kind for kind, _, _ in RIGHTS}


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("-press", {}),
        ("host", {}),
        ("ping", {"self": 1}),
        ("record", {}),
        ("record", {"on": "yes"}),
        ("inspect", {"index": -1}),
        ("configure", {"muted": "yes"}),
        ("configure", {"phones": None}),
        ("configure", {"self": None}),
    ],
)
def test_a_malformed_message_changes_nothing(kind, content):
    with party() as table:
        before = table.laptop.state
        assert "did not understand" in table.laptop.ask(kind, **content)["error"]
        assert table.laptop.state == before


@pytest.mark.slow
def test_the_server_decides_who_may_do_what(monkeypatch):
    with party() as table:
        # Neither the engine nor a microphone is wanted here.
        monkeypatch.setattr(table.host.loader, "load", lambda *_: None)
        monkeypatch.setattr(table.host.audio_input, "rescan", lambda *_: None)
        clients = {"laptop": table.laptop, "follower": table.screen()}
        clients |= {name: table.phone(name) for name in (*SEATED, *UNSEATED)}
        rival = table.phone("rival")

        def lay_the_table():
            table.host.put_away()
            table.host.archive.saving = False
            table.deal("Ann,Ben,Chloe,Dev,Rusty,Zed", ["Rusty"])
            table.host.hub.lead(table.laptop.page)
            for seat in (ANN, BEN, CHLOE, DEV):
                table.laptop.ask("free-seat", seat=seat)
            for name, seat in (("attacker", ANN), ("defender", BEN), ("leaver", DEV)):
                clients[name].do("take-seat", seat=seat)
            clients["leaver"].do("leave")
            rival.do("take-seat", seat=ANN)
            table.session.play({"move": "push", "card": table.log.latest.hands[ANN][0]}, ANN)
            table.session.act(lambda referee: referee.play(Attack(BEN, allowed=True)))

        lay_the_table()
        for kind, content, allowed in RIGHTS:
            taken = set()
            for name, client in clients.items():
                before = table.laptop.state
                error = client.ask(kind, **content).get("error")
                if error is None or any(moment in error for moment in BAD_MOMENTS):
                    taken.add(name)
                if table.laptop.state != before:
                    assert error is None, (kind, name)
                    lay_the_table()
            assert taken == allowed, (kind, content)


def test_a_second_page_on_the_laptop_follows_and_never_shows_a_hand_unasked():
    with party() as table:
        table.deal("Ann,Rusty,Gizmo", ("Rusty", "Gizmo"))
        tv = table.screen()
        assert table.host.hub.sound_page is table.laptop.page
        table.laptop.close()
        assert (tv.game["scene"]["hand"], tv.state["has_main"]) == (None, False)
        reloaded = table.screen()
        assert reloaded.game["scene"]["hand"]
        tv.do("lead")
        assert tv.game["scene"]["hand"] and reloaded.game["scene"]["hand"] is None
