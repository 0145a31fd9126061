"""One press is one move, and two players' presses both count while both still make sense."""

import json

import pytest
from playwright.sync_api import expect

from companion.web.handler import reply
from companion.web.hub import Page
from companion.web.presses import REACTION_TIME, Presses
from tests.support.browser import PHONE
from tests.support.clients import button, click, client_of, expect_prompt, settle

pytestmark = pytest.mark.slow

EAT, FEED, NO_CALLS = ({"move": name} for name in ("eat", "feed", "no-calls"))
BEN_COPIES, CHLOE_COPIES = ({"move": "copycat", "seat": seat} for seat in (1, 2))
BEN_CALLS, CHLOE_CALLS = ({"move": "call", "seat": seat} for seat in (1, 2))


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [
        (BEN_COPIES, CHLOE_COPIES, True),
        (BEN_COPIES, CHLOE_CALLS, True),
        (NO_CALLS, EAT, True),
        (BEN_COPIES, BEN_COPIES, False),
        (BEN_CALLS, CHLOE_CALLS, False),
        (EAT, EAT, False),
        (EAT, FEED, False),
        (FEED, BEN_CALLS, False),
    ],
)
def test_presses_that_cross_after_the_dog_is_fed(served, first, second, counts):
    served.start_game(game="beets")
    with client_of(served.url) as one, client_of(served.url) as other:
        one.change("play", move=FEED)
        seen = one.state["version"]
        assert "result" in one.ask("play", version=seen, move=first)
        reply = other.ask("play", version=seen, move=second)
        assert reply.get("stale", False) != counts
        assert (other.state["version"] == seen + 2) == counts


def test_a_late_press_is_void_after_an_undo_but_a_late_pause_is_not(served):
    served.start_game(game="beets")
    with client_of(served.url) as client:
        client.change("play", move=FEED)
        seen = client.state["version"]
        client.change("command", order="undo")
        client.change("play", move={"move": "share", "target": 1})
        assert client.ask("play", version=seen, move=BEN_CALLS)["stale"]
        assert client.ask("command", version=seen, order="undo")["stale"]
        client.ask("command", version=seen, order="pause")
        assert client.state["game"]["paused"]


def test_a_second_person_on_the_same_button_is_not_a_second_move(served):
    served.start_game(game="beets")
    now = 0.0
    served.host.presses = Presses(served.host.session, lambda: now)
    first, second = Page(True), Page(True)

    def eats(page):
        version = served.host.session.version
        press = {"type": "play", "version": version, "move": EAT, "button": "eat"}
        return "result" in reply(served.host, page, json.dumps(press))

    assert [eats(first), eats(second), eats(first)] == [True, False, True]
    now += REACTION_TIME
    assert eats(second)


def press_twice(target, between, apart):
    """The presses are stamped `apart` seconds, however long a busy machine takes over them."""
    page, box = target.page, target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    mouse = page.context.new_cdp_session(page)
    page.wait_for_timeout(400)
    now = page.evaluate("Date.now()") / 1000
    for count, time in enumerate((now, now + apart), 1):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": count, "timestamp": time}
            mouse.send("Input.dispatchMouseEvent", event | spot)
        if count == 1:
            expect_prompt(page, between)
    settle(page)


def test_a_double_click_is_one_move_and_two_deliberate_clicks_are_two(served, open_page):
    served.start_game()
    page = open_page(served.url)
    click(page, "Attack Ben", "Ben:")
    press_twice(button(page, "grizzly"), "turn it up", apart=0.15)
    assert served.game()["step"] == "reveal"
    press_twice(button(page, "Undo"), "Ben:", apart=0.15)
    assert served.game()["step"] == "attack"
    click(page, "Attack Ben", "Ben:")
    press_twice(button(page, "grizzly"), "turn it up", apart=0.45)
    assert served.game()["step"] == "bonus"

    served.start_game(game="beets")
    expect_prompt(page, "Ann: look")
    press_twice(button(page, "Eat a beet"), "Ben: look", apart=0.2)
    assert [player["beets"] for player in served.game()["players"]] == [7, 8, 8]


def test_a_half_made_reaction_outlives_another_players(served, open_page):
    served.start_game(["Ann", "Ben", "Chloe", "Dev"], game="beets")
    served.type("feed the dog")
    page = open_page(served.url)
    button(page.locator(".moves"), "Copycat").click()
    served.type("Ben copycat")
    expect(page.locator(".last-word")).to_contain_text("Ben plays copycat")
    button(page, "Pick Chloe").click()
    expect(page.locator(".last-word")).to_contain_text("Chloe plays copycat")


def test_nothing_moves_while_talk_is_held(served, open_page):
    served.host.phones.open()
    served.host.configure({"push_to_talk": True})
    served.start_game()
    served.listen(object())
    phone = open_page(served.phone_url, PHONE)
    status, tools = phone.locator(".status"), phone.locator(".bar button")
    for width in (360, 375, 390):
        phone.set_viewport_size({"width": width, "height": 667})
        expect(status).to_have_text("Hold to talk")
        places = [tool.bounding_box() for tool in tools.all()]
        button(phone, "Talk").hover()
        phone.mouse.down()
        expect(status).to_have_text("Listening")
        assert [tool.bounding_box() for tool in tools.all()] == places
        settle(phone)
        assert status.text_content() == "Listening"
        button(phone, "Pause").hover()
        phone.mouse.up()
        expect(status).to_have_text("Hold to talk")
    assert not served.game()["paused"]
    styles = phone.evaluate("fetch('/static/styles/table.css').then((sheet) => sheet.text())")
    assert "-webkit-user-select: none" in styles, "Safari knows only this spelling"
