import json
from dataclasses import dataclass, field
from random import Random

import pytest

from companion.errors import CompanionError
from companion.games.bear.cards import Card
from companion.games.bear.dealt.mumbling import SPOKEN
from companion.games.bear.moves import Guess, Reveal
from companion.live.hearing_events import Level
from companion.live.pacer import LONGEST_COURTESY
from companion.live.session import BEAT, Ruled
from companion.referee.record.view import view
from companion.referee.report import state_report
from companion.storage.games import GameStore
from companion.storage.tables import load_table
from tests.support.dealing import TWO_BOTS, dealt, push, whole
from tests.support.refereeing import hear
from tests.support.sessions import history, played, resumed

PHRASE = load_table(None).first
THREE_BOTS = {"Ann": "easy", "Ben": "normal", "Chloe": "hard"}


@dataclass
class Speaker:
    lines: list = field(default_factory=list)
    busy: bool = False
    can_mumble: bool = True

    def say(self, text, voice=0, slur=0.0):
        self.lines.append((text, voice, slur))

    def chime(self):
        pass

    def hush(self):
        self.lines.append("hush")


def others(card):
    return [other for other in Card if other is not card]


def scene(session, seat=None):
    return session.view(seat)["game"]["scene"]


def said_during(session, action):
    news = []
    session.watch(news.append)
    action()
    return " ".join(each.ruling.say for each in news if isinstance(each, Ruled))


def with_ben_to_guess():
    """Three people, so that nothing moves but the dealer."""
    session = dealt(bots={})
    card = push(session)
    return played(f"Ben, {card} or {others(card)[0]}", session), card


def test_one_person_types_a_whole_game_against_two_bots():
    session = dealt(saving=True)
    while not session.view()["game"]["over"]:
        mine = scene(session, 0)
        assert mine["due"] == 0
        if mine["targets"]:
            card, target = mine["hand"][0], ["Ann", "Ben", "Chloe"][mine["targets"][0]]
            assert session.type(f"push {card}").changed
            assert session.type(f"{target}, {card} or {others(card)[0]}").changed
        else:
            assert session.type("grizzly").changed
    store = GameStore()
    assert [record.name for record in store.standings()] == ["Ann"]
    assert {record.name for record in store.standings(bots=True)} == {"Ben", "Chloe"}
    assert session.read(lambda referee: view(referee.log).exportable)


def test_the_same_seed_gives_the_same_game_and_no_seed_another():
    games = [history(dealt(THREE_BOTS, seed=seed, first=None)) for seed in (5, 5, None, None)]
    assert games[0] == games[1] != games[2] != games[3]


def test_a_dealt_game_resumes_with_the_same_hands_even_before_its_first_move():
    session = dealt(seed=None, saving=True)
    assert whole(resumed()) == whole(session)
    card = push(session)
    played(f"Ben, {card} or {others(card)[0]}", session)
    assert whole(resumed()) == whole(session)
    assert not session.read(lambda referee: view(referee.log).exportable)


def test_only_its_own_seat_is_shown_a_hand_or_a_pushed_card():
    def seen(place, seed, seat):
        session = dealt(bots={}, seed=seed)
        push(session, place)
        return json.dumps(played("Ben, bear or deer", session).view(seat))

    assert seen(0, 1, None) == seen(-1, 2, None)
    assert seen(0, 1, 1) == seen(-1, 1, 1) != seen(0, 2, 1)
    assert seen(0, 1, 0) != seen(-1, 1, 0)


@pytest.mark.parametrize("seat", [None, 1])
def test_nobody_else_can_push_from_a_hand_or_probe_it(seat):
    session, refusals = dealt(bots={}), set()
    for card in Card:
        assert not session.type(f"push {card}").changed
        with pytest.raises(CompanionError) as refusal:
            session.play({"move": "push", "card": card}, seat)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_a_claim_needs_a_pushed_card_from_the_hand():
    session = dealt()
    missing = next(card for card in Card if card not in whole(session).hands[0])
    assert "push a card first" in session.type("Ben, bear or deer").say
    assert "not in your hand" in session.type(f"push {missing}").say
    assert history(session) == []


def test_the_pushed_card_never_sways_how_a_guess_is_heard():
    rulings = []
    for place in (0, -1):
        session = dealt(bots={})
        push(session, place)
        played("Ben, bear or deer", session)
        hand = whole(dealt(bots={})).hands[0]
        texts = {PHRASE(hand[0]): 0.5, PHRASE(hand[-1]): 0.45}
        rulings.append(session.read(lambda referee, texts=texts: hear(referee, texts)))
        rulings.append(session.view()["game"]["history"])
    assert rulings[:2] == rulings[2:]


def test_at_one_screen_an_undo_across_a_seen_card_takes_a_second_word():
    session, card = with_ben_to_guess()
    before = whole(session)
    after = whole(played(PHRASE(card), session))
    assert session.type("undo").say.startswith("Ann and Ben: shall I take that back?")
    assert whole(session) == after
    assert "has been seen" in session.type("referee, yes").say
    assert "has been seen" in session.read(state_report)["said"][-1]
    assert whole(session) == before
    assert whole(played("redo", session)) == after


def test_undo_takes_back_the_bots_moves_too_and_they_play_the_same_again():
    session = dealt()
    card = push(session)
    claim, pushed = f"Ben, {card} or {others(card)[0]}", whole(session)
    session.act(lambda referee: hear(referee, claim))
    after = history(session)
    assert whole(played("undo", session)) == pushed
    assert history(played(claim, session)) == after


def foul(session, texts):
    card = push(session)
    false = others(card)
    claims = {text.format(*false, true=card): chance for text, chance in texts.items()}
    session.act(lambda referee: hear(referee, claims))
    return said_during(session, lambda: session.type(PHRASE(false[0])))


def takers(session):
    return [seat for seat, player in enumerate(whole(session).players) if player.tableau]


def test_a_clearly_heard_foul_is_ruled_without_a_question():
    session = dealt(bots={})
    assert "not claimed! Foul." in foul(session, {"Ben, {0} or {1}": 0.99})
    assert takers(session) == [1]


@pytest.mark.parametrize(("answer", "taker"), [("yes", 1), ("no", 0), ("hmm", 0)])
def test_a_claim_that_was_probably_false_is_put_to_those_with_no_stake(answer, taker):
    session = dealt(bots={})
    said = foul(session, {"Ben, {0} or {1}": 0.7, "Ben, {0} or {true}": 0.29})
    assert "Chloe: I didn't catch that card" in said
    assert takers(played(answer, session)) == [taker]


def test_a_claim_that_was_probably_true_brings_no_question_until_somebody_calls_foul():
    session = dealt(bots={})
    assert "foul" not in foul(session, {"Ben, {0} or {true}": 0.7, "Ben, {0} or {1}": 0.29})
    assert scene(session, 1)["may_foul"] and not scene(session, 0)["may_foul"]
    assert session.call_foul(seat=1).say.startswith("Chloe: was that a foul?")
    assert takers(session) == [0]
    session.answer("Yes")
    assert takers(session) == [1]


def test_a_bot_guesses_from_what_the_engine_heard_and_says_so_afterwards():
    session = dealt()
    first, second, *_ = others(push(session))
    misheard = f"Ben, {first} or {second}"
    said = said_during(session, lambda: session.act(lambda referee: hear(referee, misheard)))
    guess = session.read(lambda referee: referee.log.line[2].move)
    assert guess in (Guess(first), Guess(second))
    assert f"Ben heard “{first} or {second}”." in said


def with_a_bot_to_mumble():
    """Ben attacks to his left, where Ann sits."""
    session = dealt(players="Ben,Ann,Chloe", first="Ben", rules=["left-neighbour"])
    session.speaking.speaker = Speaker()
    return session


def test_a_bots_claim_is_for_the_voice_alone_and_is_said_again_on_request():
    session = with_a_bot_to_mumble()
    session.type("say that again")
    ((text, voice, slur),) = session.speaking.speaker.lines
    assert all(SPOKEN[card] in text for card in whole(session).claim) and voice and slur
    for seat in (None, 1):
        shown = session.view(seat)["game"]
        assert "·" in shown["scene"]["smudged"]
        assert shown["history"][-1]["move"]["claim"] == ()


def test_a_spoken_repair_is_refused_since_the_program_holds_the_cards():
    session = dealt()
    ruling = session.type("Referee, Ben has a bear and a deer")
    assert (ruling.say, ruling.changed) == ("I hold the cards, so they are as shown.", False)
    assert session.type("Ben has a bear and a deer").say == ""


def test_nobody_speaks_or_clicks_for_a_bot():
    session = with_a_bot_to_mumble()
    before = whole(session)
    assert whole(played("Ann, ear or tear | it's a bear", session)) == before
    for move, seat in [
        ({"move": "guess", "card": "ear"}, 0),
        ({"move": "reveal", "card": "ear"}, 1),
    ]:
        with pytest.raises(CompanionError):
            session.play(move, seat)


def test_the_pacer_waits_for_a_beat_the_voice_the_table_and_a_pause(monkeypatch):
    session = dealt()
    session.speaking.speaker, pacer = Speaker(), session.pacer
    monkeypatch.setattr(type(pacer), "running", True)
    card = push(session)
    played(f"Ben, {card} or {others(card)[0]}", session)

    def moves_in(seconds):
        before = len(history(session))
        pacer.tick(0)
        pacer.tick(seconds)
        return len(history(session)) - before

    assert (moves_in(BEAT / 2), moves_in(BEAT / 2)) == (0, 1)
    session.speaking.speaker.busy = True
    assert moves_in(60) == 0
    session.speaking.speaker.busy, pacer.someone_speaks = False, True
    assert (moves_in(BEAT), moves_in(LONGEST_COURTESY)) == (0, 1)
    session.type("pause")
    assert moves_in(60) == 0
    session.type("resume")
    pacer.held = True
    assert moves_in(60) == 0
    pacer.held = False
    assert moves_in(60) == 1


ANY_WORDS = [
    "push bear",
    "push tear",
    "push deer",
    "Ben, bear or deer",
    "Ann, ear or tear",
    "beer or deer",
    "Chloe",
    "grizzly",
    "lager",
    "I mean antlers",
    "it's a bear",
    "bonus lager",
    "right",
    "yes",
    "no",
    "foul",
    "undo",
    "redo",
    "don't know",
    "referee, Ben has bear and deer",
    "referee, Dev is going home",
    "that's wrong",
    "yes, rematch",
    "rematch",
]


@pytest.mark.parametrize("seed", range(6))
def test_no_words_change_a_card_that_was_turned_up_without_saying_so(seed):
    random, bots = Random(seed), [{}, {"Ben": "easy"}, TWO_BOTS | {"Dev": "easy"}][seed % 3]
    session = dealt(bots, "Ann,Ben,Chloe,Dev", seed)
    for _ in range(120):
        state = whole(session)
        if state.step == "attack" and not state.has_pushed and random.random() < 0.7:
            push(session, random.randrange(len(state.hands[state.attacker])))
        log = session.read(lambda referee: referee.log)
        shown = [each.move.card for each in log.line if isinstance(each.move, Reveal)]
        texts = dict(zip(random.sample(ANY_WORDS, 2), (0.8, 0.15), strict=True))
        ruling = session.act(lambda referee, texts=texts: hear(referee, texts))
        now = [each.move.card for each in log.line if isinstance(each.move, Reveal)]
        assert now[: len(shown)] == shown or "seen" in ruling.say or "marked" in ruling.say
        assert session.view()["game"]["scene"]["hand"] is None


def test_against_bots_undo_never_goes_back_over_a_deal():
    session = dealt(players="Ben,Ann,Chloe", first="Ben", saving=True)
    for _ in range(2):
        game = whole(session)
        assert session.type("undo").say == "There is nothing to undo."
        assert whole(session) == game == whole(resumed())
        assert whole(played("rematch | yes, rematch", session)).seed != game.seed


def test_a_players_sound_does_not_cut_a_bots_claim_short():
    session = with_a_bot_to_mumble()
    session.mumble_again()
    session.speaking.speaker.busy = True
    session.on_hearing(Level(0.5, True, quiet=0.0, interrupts=True))
    assert "hush" not in session.speaking.speaker.lines
