"""A dealt game cannot be cheated from one seat, and a mishearing can still be mended."""

from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from companion.games.bear.cards import Card
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.live.session import Session
from companion.referee.automatic import people
from companion.storage.tables import load_table
from companion.web import seats
from tests.support.hosting import party
from tests.support.refereeing import hear

ANN, BEN, RUSTY = range(3)
PHRASE = load_table(None).first


@pytest.fixture
def table():
    """Ann and Ben on their phones, and a bot."""
    with party() as table:
        table.deal()
        table.ann, table.ben = table.phone("a", ANN), table.phone("b", BEN)
        yield table


def attack(screen, target, honest=True):
    """Returns the pushed card and the four others."""
    card = screen.game["scene"]["hand"][0]
    others = [other for other in Card if other != card]
    screen.play("push", card=card)
    screen.play("attack", target=target, claim=[card if honest else others[1], others[0]])
    return card, others


def say(table, words):
    return table.session.act(lambda referee: hear(referee, words)).say


def test_an_undo_across_a_seen_card_needs_the_other_players_own_yes(table):
    card, others = attack(table.ann, BEN)
    table.ben.play("guess", card=others[0])
    seen = table.log.line
    assert table.ben.do("command", order="undo") == "Ann: shall I take that back?"
    assert table.ann.game["question"]["choices"] and not table.ben.game["question"]["choices"]
    assert "for Ann to answer" in say(table, "yes")
    for impostor in (table.ben, table.laptop):
        impostor.do("answer", choice="Yes")
    table.ann.do("answer", choice="No")
    assert table.log.line == seen and table.ben.game["consent"] is None

    say(table, "undo")
    table.ben.do("answer", choice="Yes")
    assert table.log.line == seen and table.ann.game["consent"] == {"needs": [ANN], "mine": True}
    assert "has been seen" in table.ann.do("answer", choice="Yes")
    table.ben.play("guess", card=card)
    assert card in table.log.latest.players[BEN].tableau


def test_a_move_that_nobody_has_answered_is_its_makers_to_take_back(table):
    attack(table.ann, BEN)
    assert "take that back?" in table.ben.do("command", order="undo")
    assert table.ann.do("command", order="undo") == "Undone."
    assert "not yours" in table.ben.do("command", order="redo")
    assert table.log.latest.step == "attack"


def test_against_bots_only_a_spoken_move_is_taken_back_and_the_game_is_marked():
    with party() as table:
        table.deal("Ann,Rusty,Gizmo", ("Rusty", "Gizmo"))
        attack(table.laptop, 1)
        seen = table.log.line
        assert not table.laptop.game["can_undo"]
        assert "stands" in say(table, "undo") and "stands" in table.laptop.do("rewind", keep=0)
        assert table.log.line == seen

        table.deal("Ann,Rusty,Gizmo", ("Rusty", "Gizmo"))
        table.laptop.play("push", card=seen[0].move.card)
        say(table, "Rusty, {} or {}".format(*seen[1].move.claim))
        assert table.laptop.game["can_undo"]
        assert "marked" in table.laptop.do("command", order="undo")
        assert len(table.log.line) == 1
        assert table.laptop.do("saved-games")["games"][0]["second_chances"] == 1
        table.laptop.do("resume", game=2)
        assert table.laptop.game["second_chances"] == 1


@pytest.mark.parametrize("target", [BEN, RUSTY])
def test_the_program_rules_on_a_false_claim_to_a_person_or_a_bot(table, target):
    card, others = attack(table.ann, target, honest=False)
    if target == BEN:
        assert table.ben.game["scene"]["claim"] == tuple(sorted(others[:2]))
        assert table.laptop.game["scene"]["claim"] is None
        table.ben.play("guess", card=others[0])
    assert table.log.line[3].move == Reveal(card, foul=True)


def test_an_honest_claim_stands_whoever_cries_foul(table):
    _, others = attack(table.ann, BEN)
    table.ben.play("guess", card=others[0])
    seen = table.log.line
    assert not table.ben.game["scene"]["may_foul"]
    assert table.ben.do("foul") == say(table, "foul") == "No foul. The claim stands."
    assert table.log.line == seen


def test_a_paused_game_takes_no_move_and_no_rule_is_waived(table):
    table.ann.play("push", card=table.ann.game["scene"]["hand"][0])
    for claim, allowed in (([], False), (["bear", "ear"], True)):
        move = {"move": "attack", "target": RUSTY, "claim": claim, "allowed": allowed}
        assert "error" in table.ann.ask("play", move=move)
    table.ann.play("attack", target=BEN)
    table.ann.do("command", order="pause")
    assert "paused" in table.ben.ask("play", move={"move": "guess", "card": "ear"})["error"]


def test_a_bot_plays_on_for_somebody_who_leaves_and_the_rematch_is_without_them(table):
    attack(table.ann, BEN)
    assert "not vacant" in table.ann.ask("fill-seat", seat=BEN, by="bot")["error"]
    table.ben.do("leave")
    assert table.laptop.game["vacant"] == [{"seat": BEN, "why": "left"}]
    assert table.ben.game["scene"]["hand"] is None and "error" in table.laptop.ask("peek", seat=BEN)
    table.ann.do("fill-seat", seat=BEN, by="bot")
    assert table.log.latest.turn_number and table.ann.game["players"][BEN]["bot"]
    resumed = Session()
    resumed.resume()
    assert resumed.read(lambda referee: referee.log.line) == table.log.line
    say(table, "rematch")
    say(table, "yes, rematch")
    assert [(each.name, bool(each.bot)) for each in table.log.setup.guests] == [
        ("Ann", False),
        ("Gizmo", True),
        ("Rusty", True),
    ]


def test_a_spoken_going_home_offers_the_seat_too(table):
    say(table, "referee, Ben is going home")
    assert table.laptop.game["vacant"] == [{"seat": BEN, "why": "left"}]
    table.laptop.do("fill-seat", seat=BEN, by="bot")
    assert len(table.log.latest.hands[BEN]) == 5 and table.log.latest.bots[BEN]


def test_a_rematch_never_has_only_bots():
    with party() as table:
        table.deal("Ann,Rusty,Gizmo,Pixel", ("Rusty", "Gizmo", "Pixel"))
        table.laptop.play("leave", seat=ANN)
        table.laptop.do("command", order="rematch")
        assert table.log.roster.names == ("Ann", "Rusty", "Gizmo", "Pixel")


def test_a_hand_whose_phone_is_gone_or_shut_out_stays_hidden_until_the_table_decides(
    table, monkeypatch
):
    table.ben.close()
    assert table.laptop.game["vacant"] == []
    monkeypatch.setattr(seats, "GONE_AFTER", 0)
    assert table.laptop.game["vacant"] == [{"seat": BEN, "why": "gone"}]
    table.laptop.do("phones", action="shut-out")
    assert "Ann or Ben" in table.laptop.state["ruling"]["say"]
    assert "error" in table.laptop.ask("peek", seat=ANN)
    table.laptop.do("fill-seat", seat=ANN, by="laptop")
    assert table.laptop.do("peek", seat=ANN)["hand"]
    table.laptop.do("fill-seat", seat=BEN, by="nobody")
    assert table.laptop.game["leavers"] == [BEN] and table.laptop.game["vacant"] == []


def test_play_now_deals_no_hand_to_a_phone_that_is_not_there(table):
    table.ann.close()
    table.laptop.do("play-now", name="Ann")
    assert table.laptop.game["scene"]["hand"]


def test_a_seat_is_taken_back_with_one_yes_on_the_laptop(table):
    private_tab = table.phone("new")
    for yes in (False, True):
        assert private_tab.do("take-seat", seat=BEN) == "asked"
        assert table.laptop.game["seat_requests"] == private_tab.game["seat_requests"] == [BEN]
        assert private_tab.game["seat"] is None
        table.laptop.do("give-seat", seat=BEN, yes=yes)
    assert (private_tab.game["seat"], table.ben.game["seat"]) == (BEN, None)


CARDS, SEATS = st.sampled_from(Card), st.integers(0, 3)
MOVES = st.fixed_dictionaries(
    {
        "move": st.sampled_from(["push", "attack", "guess", "reveal", "leave", "take-over"]),
        **{"card": CARDS, "claim": st.lists(CARDS, max_size=2), "foul": st.booleans()},
        **{"target": SEATS, "seat": SEATS, "level": st.just("easy")},
    }
)
ORDERS = st.sampled_from(["undo", "undo", "undo", "redo", "rematch", "pause", "resume"])
WORDS = (
    "undo",
    "undo, undo",
    "redo",
    "yes",
    "yes, rematch",
    "foul",
    "I mean lager",
    "that's wrong",
)
TRIES = st.one_of(
    st.tuples(st.just("command"), st.fixed_dictionaries({"order": ORDERS})),
    st.tuples(st.just("words"), st.sampled_from(WORDS)),
    st.tuples(st.just("answer"), st.just({"choice": "Yes"})),
    st.sampled_from(
        [("foul", {}), ("rewind", {"keep": 0}), ("fill-seat", {"seat": 1, "by": "bot"})]
    ),
    st.tuples(st.just("play"), st.fixed_dictionaries({"move": MOVES})),
    st.tuples(st.just("correct"), st.fixed_dictionaries({"move": MOVES, "index": SEATS})),
)


def play_on(table, phones, random, aloud):
    """The move that is due, from whoever it is. Nobody here ever agrees to anything."""
    state = table.log.latest
    if state.due is None or state.bots[state.due]:
        table.session.pacer.tick(0)
        return table.session.pacer.tick(60)
    card, decoy = random.sample(list(Card), 2)
    if state.step == "guess":
        move, words = {"move": "guess", "card": card}, PHRASE(card)
    elif state.has_pushed:
        target = random.choice(state.targets())
        move = {"move": "attack", "target": target, "claim": [card, decoy]}
        words = f"{table.log.roster.names[target]}, {card} or {decoy}"
    else:
        move, words = {"move": "push", "card": random.choice(state.hands[state.due])}, None
    return say(table, words) if aloud and words else phones[state.due].ask("play", move=move)


def choices(line):
    """A claim's words are left out, as the referee may come to hear them better."""
    return [each.move.public() if isinstance(each.move, Attack) else each.move for each in line]


def answered(line):
    """The moves up to the last card that was turned up, or that another's guess answered."""
    ends = [0]
    for place, played in enumerate(line):
        if isinstance(played.move, Reveal | Bonus):
            ends.append(place + 1)
        elif isinstance(played.move, Guess) and played.before.defender != ANN:
            ends.append(place)
    return choices(line[: ends[-1]])


@pytest.mark.slow
@pytest.mark.parametrize("bots", [("Dev",), ("Ben", "Chloe", "Dev")])
def test_no_messages_from_one_seat_let_it_choose_again_after_seeing_a_card(bots, monkeypatch):
    tried_after_seeing = []

    @settings(
        max_examples=25,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 999), st.lists(TRIES, min_size=25, max_size=25))
    def try_to_cheat(seed, tries):
        table.deal("Ann,Ben,Chloe,Dev", bots, seed)
        for seat, phone in phones.items():
            phone.ask("take-seat", seat=seat)
        random, log, known = Random(seed), table.log, []
        for kind, content in tries:
            for _ in range(random.randrange(3)):
                play_on(table, phones, random, aloud=random.random() < 0.5)
            known = max(known, answered(log.line), key=len)
            marks, was_over = log.setup.second_chances, log.latest.ending
            say(table, content) if kind == "words" else phones[ANN].ask(kind, **content)
            if table.log is not log:
                assert was_over or len(phones) == 1, "the game was dealt anew without consent"
                log, known = table.log, []
            elif log.setup.second_chances > marks:
                assert len(phones) == 1
                known = []
            elif ANN not in people(log):
                break
            else:
                assert choices(log.line[: len(known)]) == known
            tried_after_seeing.append(bool(known))

    with party() as table:
        table.host.archive.saving = False
        monkeypatch.setattr(type(table.session.pacer), "running", True)
        phones = {seat: table.phone(f"phone-{seat}") for seat in range(4 - len(bots))}
        try_to_cheat()
    assert sum(tried_after_seeing) > 100
