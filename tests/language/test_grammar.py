import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.bear.cards import Card
from companion.games.bear.grammar import CardSaid, Claim, Cue, Foul
from companion.games.beets.grammar import Calling, Eating, NobodyCalls, RoleSaid, Tattling
from companion.games.beets.moves import Role
from companion.language.meanings import Answer, Command, Name, Order
from companion.language.phrase_table import PhraseTable
from tests.support.refereeing import referee_after

BEN = 1


def grammar(**options):
    return referee_after(**options).series.interpreter.grammar


BEAR = grammar()
BEETS = grammar(game="beets")


def each(texts):
    return pytest.mark.parametrize("text", [text.strip() for text in texts.split("|")])


@each("""Ben, bear or deer | BEN BEAR DEER | Deer or bear, Ben? | Ben! bare, dear. |
    Ben, it's either a bear or a deer | Ben, I've got a bear or a deer for you |
    Bear or deer for Ben | Hey Ben, is it bear or deer? | Chloe, no, Ben, bear or deer |
    Ben, this might be a bear, might be a deer | Giving this to Ben, bear or deer |
    Ben, bear or ear, no, deer | Ben, ear or tear, no, bear or deer | Ben, bear... deer |
    Ben, what do you think, bear or deer? | Ben, do you want a bear or a deer""")
def test_claims(text):
    assert BEAR.meaning(text) == (Claim((Card.BEAR, Card.DEER), (BEN,)),)


@each("""grizzly | Ummm, grizzly? | I'll go with grizzly | My guess is grizzly | gotta be grizzly |
    grizzly, final answer | Oh, that's definitely grizzly | I don't know, maybe grizzly? |
    grizzly, right? | lager, no, grizzly | lager, wait, no, grizzly | lager, or no, grizzly |
    lager, actually no, I think it's grizzly | a grizzly bear | grizzlies | Blimey, grizzly |
    I'm leaning towards grizzly | not lager, grizzly | I want to say grizzly |
    That'll be grizzly""")
def test_one_code_phrase(text):
    (said,) = BEAR.meaning(text)
    assert (said.card, said.by_phrase) == (Card.BEAR, True)


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("It was in fact a beer", Cue.ITS),
        ("It’s not grizzly, it’s lager", Cue.WRONG),
        ("Yes! Lager!", Cue.RIGHT),
        ("I changed my mind, lager", Cue.MEAN),
        ("no, I said lager", Cue.MEAN),
        ("My bonus card is a beer", Cue.BONUS),
        ("lager for the bonus", Cue.BONUS),
        ("And I got another beer", Cue.GOT),
    ],
)
def test_cues(text, cue):
    (said,) = BEAR.meaning(text)
    assert (said.card, said.cue) == (Card.BEER, cue)


@each("""Who wants a beer? | Nice headphones | Don't be such a crybaby | This lager is warm |
    Pass me a lager | My ear hurts | I'll have a lager | Bear with me | Oh dear | I like lager |
    Turn right at the lights | What's the football score | I can't undo this knot | Beer, anyone? |
    I got a bonus at work | I saw a bear and a deer at the zoo | Can I have a beer? | Dear me |
    The beer is on Ben | grizzly or lager | Was that grizzly? | Ben takes grizzly and lager. |
    um | ... | here | hair or fear | That's a great beer | I could do with a beer |
    You're a crybaby | What a crybaby""")
def test_table_talk_is_no_move(text):
    assert BEAR.meaning(text) == ()


def test_moves_in_one_breath_stay_apart():
    assert BEAR.meaning("lager ... it's lager, bonus antlers") == (
        CardSaid(Card.BEER, True),
        CardSaid(Card.BEER, True, Cue.ITS),
        CardSaid(Card.DEER, True, Cue.BONUS),
    )


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("oops, can we undo that", Command(Order.UNDO)),
        ("whose turn is it?", Command(Order.WHOSE_TURN)),
        ("let's have a rematch", Command(Order.REMATCH)),
        ("I don't know", Command(Order.DONT_KNOW)),
        ("That's correct", Answer(True, verdict=True)),
        ("No, it's not", Answer(False, verdict=True)),
        ("You got it wrong", Answer(False, verdict=True)),
        ("This is for you, Ben", Name(BEN, aimed=True)),
        ("no thanks", Answer(False)),
        ("I call foul", Foul()),
        ("I'm giving it to Ben", Name(BEN, aimed=True)),
    ],
)
def test_commands_answers_and_names(text, meaning):
    assert BEAR.meaning(text) == (meaning,)


def test_the_tables_phrase_wins_over_ordinary_wording():
    phrases = ("i think", "got it", "teddy bear", "café crème", "okay")
    table = PhraseTable("Odd", {card: (each,) for card, each in zip(Card, phrases, strict=True)})
    odd = grammar(table=table)
    for card, text in zip(
        Card, ("I think", "you got it", "Teddy-bear", "cafe creme", "okay!"), strict=True
    ):
        assert [said.card for said in odd.readings(text)[0].meanings] == [card]


@pytest.mark.parametrize(
    "name", ["José", "Zoë", "李明", "Mary Jane", "O'Brien", "Anna", "<b>", "[red]", "Will"]
)
def test_any_name_can_be_a_target(name):
    claim = Claim((Card.EAR, Card.TEAR), (2,))
    assert grammar(players=f"Ann,Ben,{name}").meaning(f"{name}, ear or tear") == (claim,)


def test_a_nickname_stands_for_its_player():
    assert grammar(players="Ann,李明=Lee,Ben").meaning("Lee") == (Name(1),)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("I'm gonna eat a beat", Eating()),
        ("I'll just eat one", Eating()),
        ("Ann eats a beet, Ben discards", Eating(BEN, discards=True)),
        ("I'm feeding the dog", RoleSaid(Role.FEED_THE_DOG)),
        ("I'll share my beets with Ben", RoleSaid(Role.SHARE, (BEN,))),
        ("I give two beets to Ben", RoleSaid(Role.SHARE, (BEN,))),
        ("I'm tattling on Ben, he has feed the dog", Tattling((BEN,), Role.FEED_THE_DOG)),
        ("Tattletale: Ben has tattletale", Tattling((BEN,), Role.TATTLETALE)),
        ("Ben plays a copy cat", RoleSaid(Role.COPYCAT, (BEN,))),
        ("Nuh uh!", RoleSaid(Role.NUH_UH)),
        ("Ben calls your bluff", Calling((BEN,))),
        ("You're bluffing", Calling()),
        ("No one calls", NobodyCalls()),
        ("Nobody's calling", NobodyCalls()),
    ],
)
def test_bad_beets_wording(text, meaning):
    assert BEETS.meaning(text) == (meaning,)


@each("""Did you feed the cat today? | My dog is sick | Let's share a pizza | Call me tomorrow |
    I hate beets | When do we eat? | Nobody likes beetroot | Give me that | Nice dog |
    Good call | I have a dog | Thanks for sharing""")
def test_table_talk_is_no_bad_beets_move(text):
    assert BEETS.meaning(text) == ()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=600))
def test_any_text_gives_well_formed_readings(text):
    for reading in (*BEAR.readings(text), *BEETS.readings(text)):
        assert reading.meanings
        assert 0 < reading.fit <= 1
