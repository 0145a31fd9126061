import json
import socket
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosedError

from companion.games.bear.state import DECK
from companion.games.catalogue import GAMES
from companion.web import hub, server, sockets
from companion.web.handler import LARGEST_MESSAGE
from tests.support.browser import PATIENCE, serving, wait_until
from tests.support.clients import ANN_WINS, Client, client_of, get, socket_to

pytestmark = pytest.mark.slow

ATTACK = {"move": "attack", "target": 1}

WORDS = st.sampled_from(["bear", "ear", "share", "nuh-uh", "Yes", "undo", "redo", "Ann", "\ud800"])
SMALL = st.integers(-1, 5)
ANYTHING = st.recursive(
    SMALL | WORDS | st.integers() | st.floats() | st.text(max_size=8) | st.none() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)
COUNTS = st.lists(st.integers(-1, 9), min_size=3, max_size=3)
MOVE_FIELDS = {
    **dict.fromkeys(("target", "seat", "attacker", "actor", "middle"), SMALL),
    "card": st.sampled_from(["bear", "beer", "deer", "ear", "tear"]),
    "role": st.sampled_from(["share", "nuh-uh", "copycat"]),
    "hands": COUNTS,
    "beets": COUNTS,
    "tableaus": st.lists(st.lists(st.just("ear"), max_size=2), min_size=3, max_size=3),
}
KINDS = "play correct rewind answer command talk inspect check start resume review configure say"
FIELDS = "version move index keep choice order down lineup game strictness"


def moves_of(game):
    """Moves that are nearly right get further in than noise does."""
    plausible = st.fixed_dictionaries(
        {"move": st.sampled_from(list(GAMES[game].rules.moves)), **MOVE_FIELDS}
    )
    extras = st.sampled_from([*MOVE_FIELDS, "claim", "allowed", "foul", "discarder"])
    return st.builds(dict.__or__, plausible, st.dictionaries(extras, ANYTHING, max_size=1))


def requests_of(game):
    move = moves_of(game)
    return st.one_of(
        st.fixed_dictionaries({"type": st.just("play"), "move": move}),
        st.fixed_dictionaries({"type": st.just("play"), "move": move, "button": WORDS}),
        st.fixed_dictionaries({"type": st.just("correct"), "move": move, "index": SMALL}),
        st.fixed_dictionaries({"type": st.just("command"), "order": WORDS}),
        st.fixed_dictionaries({"type": st.just("rewind"), "keep": st.integers(-1, 30)}),
        st.builds(
            lambda kind, fields: {"type": kind, **fields},
            st.sampled_from(KINDS.split()),
            st.dictionaries(st.sampled_from(FIELDS.split()), ANYTHING, max_size=3),
        ),
        st.text(),
        st.binary(),
    )


@pytest.mark.parametrize("game", GAMES)
def test_any_message_gets_a_result_or_one_line_and_leaves_a_legal_game(served, game):
    served.start_game(game=game)
    moves_made = []
    with client_of(served.url) as client:

        @settings(
            max_examples=300,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(requests_of(game))
        def try_one(request):
            if isinstance(request, dict):
                changes = request["type"] in ("play", "correct", "command", "rewind", "answer")
                version = {"version": client.state["version"]} if changes else {}
                request = json.dumps(version | request)
            before = client.state["version"]
            reply = client.send(request)
            if "error" in reply:
                assert reply["error"].strip() and "\n" not in reply["error"]
                assert client.state["version"] == before
            moves_made.append(client.state["version"] != before)
            assert_legal(served.host.session.read(lambda referee: referee.log.state))
            last = len(client.state["game"]["history"]) - 1
            assert last < 0 or "result" in client.ask("inspect", index=last)

        try_one()
    assert sum(moves_made) > 5


def assert_legal(state):
    assert state.turn is None or state.legal_moves()
    if hasattr(state, "beets"):
        assert min(state.beets) >= 0
    else:
        held = sum(player.hand + len(player.tableau) for player in state.players)
        assert held + state.middle + state.pushed + state.aside == DECK


@pytest.mark.parametrize("text", ["", "{", "[" * 5000, '{"type": "ping", "x": 1}', "1" * 9000])
def test_a_malformed_message_is_answered_and_the_page_stays(served, text):
    with client_of(served.url) as client:
        assert "Reload" in client.send(text)["error"]
        assert "error" not in client.ask("ping")


def test_an_oversized_message_closes_only_its_own_socket(served):
    with client_of(served.url) as other, client_of(served.url) as client:
        with pytest.raises(ConnectionClosedError, match="1009"):
            client.send("x" * (LARGEST_MESSAGE + 1))
        assert "error" not in other.ask("ping")


@pytest.mark.parametrize("rate", [0, 10**9])
def test_a_microphone_with_an_impossible_rate_is_refused(served, rate):
    served.host.audio_input.use("browser")
    with (
        socket_to(served.url, f"microphone?rate={rate}") as microphone,
        pytest.raises(ConnectionClosedError, match="cannot be used"),
    ):
        microphone.recv(PATIENCE)


def test_fifty_pages_click_at_once_and_make_one_move(served):
    served.start_game(game="beets")
    with ExitStack() as stack:
        clients = [stack.enter_context(client_of(served.url)) for _ in range(50)]
        eat = {"type": "play", "version": clients[0].state["version"], "move": {"move": "eat"}}
        for client in clients:
            client.socket.send(json.dumps(eat))
        replies = [each.until(lambda message: message["type"] == "reply") for each in clients]
        assert sorted(reply.get("stale", False) for reply in replies) == [False] + [True] * 49
        for client in clients:
            assert [player["beets"] for player in client.state["game"]["players"]] == [7, 8, 8]


def test_a_page_beyond_the_limit_is_told_so_and_phones_leave_room_for_the_laptop():
    with serving(lan=True) as served, ExitStack() as stack:
        as_phone = f"socket?token={served.host.phones.token}"
        for path, count in ((as_phone, hub.MOST_PAGES - 4), ("socket", 4)):
            for _ in range(count):
                stack.enter_context(client_of(served.url, path))
            with pytest.raises(ConnectionClosedError, match="Too many pages"):
                stack.enter_context(client_of(served.url, path))


def test_a_flood_of_connections_is_refused_at_once_and_play_goes_on(monkeypatch):
    # The real limit is more files than some systems let one process open at both ends.
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 20)
    with serving() as served, client_of(served.url) as client:
        with ExitStack() as stack:
            for _ in range(20):
                stack.enter_context(socket.create_connection(("127.0.0.1", served.server.port)))
            assert get(served.url).status == 503
            assert "error" not in client.ask("ping")
        wait_until(lambda: get(served.url).status == 200)


def test_a_client_that_never_reads_holds_nobody_up_and_is_dropped(served, monkeypatch):
    monkeypatch.setattr(sockets, "PATIENCE", 1.0)
    served.start_game()
    served.type(*ANN_WINS)
    with client_of(served.url) as reader, socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", served.server.port))
        deaf.sendall(
            f"GET /socket?secret={served.server.secret.value} HTTP/1.1\r\n".encode()
            + b"Host: 127.0.0.1\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        wait_until(lambda: len(served.host.hub.pages) == 2)
        # Large states fill the system's buffers sooner than thousands of moves would.
        for number in range(40):
            served.host.session.notice("filler", f"{number}" + "x" * 300_000)
            assert "error" not in reader.ask("ping")
        served.host.session.notice("filler", None)
        assert "error" not in reader.change("command", order="undo")
        assert not reader.state["game"]["over"]
        wait_until(lambda: len(served.host.hub.pages) == 1)


def test_only_the_newest_state_waits_for_a_slow_page():
    page = hub.Page(phone=True)
    for number in range(1000):
        page.post("state", str(number))
    page.post("reply", "done")

    def next_message():
        with pytest.raises(StopIteration) as returned:
            page.next_message().send(None)
        return returned.value.value

    assert [next_message(), next_message()] == ["999", "done"]


def test_nobody_else_moves_while_fix_table_is_open_and_a_closed_page_lets_go(served):
    served.start_game()
    with client_of(served.url) as other:
        with socket_to(served.url) as line:
            Client(line).ask("edit", dialog="Fix table")
            assert "Fix table is open" in other.change("play", move=ATTACK)["error"]
        other.until_state(lambda state: state["held"] is None)
        assert "error" not in other.change("play", move=ATTACK)
