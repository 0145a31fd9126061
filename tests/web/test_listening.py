"""Synthetic voices go through the real listener and engine while a page looks on."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from companion.errors import CompanionError
from companion.speech.engine import SAMPLE_RATE
from tests.support.browser import PATIENCE, assert_accessible, assert_tidy, wait_until
from tests.support.clients import button, expect_prompt, tableau
from tests.support.sound import demo_line, espeak, in_a_row, mix

pytestmark = pytest.mark.slow


@pytest.fixture
def say(served, whisper_engine):
    served.start_game()
    served.listen(whisper_engine)
    return lambda line: served.speak(in_a_row(demo_line(line)))


def test_a_spoken_turn_can_be_replayed_once_it_is_revealed(served, say, open_page):
    page = open_page(served.url)
    expect(page.locator(".status")).to_have_text("Listening")
    say("Ben, bear or deer?")
    expect_prompt(page, "Ben: guess")
    expect(button(page, "What did they say?")).to_be_disabled()
    say("Antlers.")
    say("Nope, it's grizzly!")
    expect(tableau(page, "Ann")).to_have_text(["bear"])

    button(page, "What did they say?").click()
    expect(page.locator(".readings li").first).to_contain_text("%It's grizzly")
    page.wait_for_function("() => document.querySelector('audio').currentTime > 0")
    button(page.locator(".lines"), "Ann attacks Ben").click()
    expect(page.locator(".readings li").first).to_contain_text("bear or deer")

    # Were this heard, it would be the bonus, and the later words would not.
    say("Bonus crybaby.")
    button(page, "Close").click()
    expect(page.locator(".status")).to_have_text("Listening")
    say("Bonus lager.")
    expect(tableau(page, "Ann")).to_have_text(["bear", "beer"])
    assert served.game()["moves"] == 4


def test_push_to_talk_hears_only_while_the_space_bar_is_down(served, say, open_page):
    served.host.configure({"push_to_talk": True})
    served.type("Ben, bear or deer")
    page = open_page(served.url)
    expect(page.locator(".status")).to_have_text("Hold to talk")
    say("Antlers.")
    page.keyboard.down("Space")
    expect(page.locator(".status")).to_have_text("Listening")
    say("Lager.")
    page.keyboard.up("Space")
    expect(page.locator(".status")).to_have_text("Hold to talk")
    expect_prompt(page, "turn it up")
    assert [line["text"] for line in served.game()["history"][1:]] == ["Ben guesses lager (beer)."]


def test_the_sound_check_guides_advises_and_makes_no_move(served, say, open_page):
    served.type("Ben, bear or deer")
    served.host.configure({"muted": True})
    page = open_page(served.url)
    button(page, "Menu").click()
    button(page, "Sound check").click()
    word = page.locator(".word")
    expect(page.get_by_role("dialog")).to_contain_text("say nothing")
    served.speak(mix(3.5))
    expect(word).to_have_text("grizzly")
    button(page, "Skip").click()
    expect(word).to_have_text("lager")
    say("Antlers.")
    expect(page.locator(".feedback")).to_have_text("“lager” sounded like “antlers”.")
    assert_tidy(page)
    assert_accessible(page)
    while not served.host.sound_check.report()["finished"]:
        served.host.sound_check.skip()
    expect(page.locator(".findings")).to_contain_text("lager")
    assert served.game()["step"] == "guess"

    button(page, "Start again").click()
    expect(word).to_have_text("Shhh…")
    page.close()
    wait_until(lambda: not served.host.audio_input.borrowed)


def test_a_name_said_in_the_lobby_becomes_a_nickname(
    served, whisper_engine, open_page, monkeypatch
):
    # The sound is pushed by this thread, which a busy machine may hold up for seconds.
    monkeypatch.setattr("companion.web.host.TIME_TO_SAY_A_NAME", PATIENCE)
    served.listen(whisper_engine)
    page = open_page(served.url)
    page.get_by_label("Player 1", exact=True).fill("Eibhlín")
    button(page, "Say Eibhlín's name aloud").click()
    expect(page.locator(".name-news")).to_contain_text("say your name now")
    wait_until(lambda: served.host.audio_input.borrowed)
    served.speak(in_a_row(espeak("Evelyn")))
    expect(page.locator(".name-news")).to_contain_text("will know that as Eibhlín")
    assert "Evelyn" in page.get_by_label("Player 1's spoken nicknames").input_value()


def test_what_the_editor_overhears_is_no_move(served, say):
    served.type("Ben, bear or deer")
    with ThreadPoolExecutor() as pool:
        overheard = pool.submit(served.host.audio_input.overhear, 60)
        wait_until(lambda: served.host.audio_input.borrowed)
        with pytest.raises(CompanionError, match="busy"):
            served.host.audio_input.overhear(1)
        say("Antlers.")
        assert len(overheard.result()) > 0.4 * SAMPLE_RATE
    say("Lager.")
    wait_until(lambda: served.game()["step"] != "guess")
    assert served.game()["scene"]["guess"] == "beer"


def test_overhearing_without_a_microphone_says_so(served):
    with pytest.raises(CompanionError, match="No microphone"):
        served.host.audio_input.overhear(1)
