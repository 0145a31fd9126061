import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.bear.cards import Card
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.beets import moves as beets
from companion.games.beets.moves import Role
from companion.language.gazetteer import NUMBER, Gazetteer
from companion.language.intents import Order
from companion.language.phrase_table import PhraseTable
from tests.support.refereeing import referee_after

BEN = 1
ATTACKED = "Ben, bear or beer"
GUESSED = f"{ATTACKED} | grizzly"
REVEALED = f"{GUESSED} | right"


def each(texts):
    return pytest.mark.parametrize("text", [text.strip() for text in texts.split("|")])


def moves_of(text, after="", **options):
    """The moves that a line adds or changes."""
    referee = referee_after(after, **options)
    earlier = referee.log.line
    referee.type(text)
    return [played.move for played in referee.log.line if played not in earlier]


def table_of(*phrases):
    return PhraseTable("Odd", {card: (each,) for card, each in zip(Card, phrases, strict=True)})


@each("""Ben, bear or deer | BEN BEAR DEER | Deer or bear, Ben? | Ben! bare, dear. |
    Ben, it's either a bear or a deer | Ben, I've got a bear or a deer for you |
    Bear or deer for Ben | Hey Ben, is it bear or deer? | Chloe, no, Ben, bear or deer |
    Ben, this might be a bear, might be a deer | Giving this to Ben, bear or deer |
    Ben, bear or ear, no, deer | Ben, ear or tear, no, bear or deer | Ben, bear... deer |
    Ben, what do you think, bear or deer? | Ben, do you want a bear or a deer""")
def test_claims(text):
    assert moves_of(text) == [Attack(BEN, (Card.BEAR, Card.DEER))]


@each("Ben, bleh or dweh | Ben, it's a mwah or a deer")
def test_a_claim_that_is_slurred_past_hearing_is_an_attack(text):
    assert moves_of(text) == [Attack(BEN)]


@each("""grizzly | Ummm, grizzly? | I'll go with grizzly | My guess is grizzly | gotta be grizzly |
    grizzly, final answer | Oh, that's definitely grizzly | I don't know, maybe grizzly? |
    grizzly, right? | lager, no, grizzly | lager, wait, no, grizzly | lager, or no, grizzly |
    lager, actually no, I think it's grizzly | a grizzly bear | grizzlies | Blimey, grizzly |
    I'm leaning towards grizzly | not lager, grizzly | I want to say grizzly |
    That'll be grizzly""")
def test_guesses(text):
    assert moves_of(text, ATTACKED) == [Guess(Card.BEAR)]


@each("""Was it grizzly? | What did grizzly mean? | Go on, tell her lager! |
    Ben, you should say antlers |
    Did you say bear or beer? | Is the word for beer lager?""")
def test_questions_and_advice_are_no_guess(text):
    assert not any(isinstance(move, Guess) for move in moves_of(text, ATTACKED))


@each("""It was in fact a beer | It’s not grizzly, it’s lager | Ha, hard luck, that one's a beer |
    Nope, beer, and you looked so sure of yourself""")
def test_reveals(text):
    assert moves_of(text, GUESSED) == [Reveal(Card.BEER)]


@each("That's correct | Yes! Grizzly! | Ugh, how could you tell? | Fine, take it")
def test_a_right_guess_is_conceded_in_any_words(text):
    assert moves_of(text, GUESSED) == [Reveal(Card.BEAR)]


@each("I changed my mind, lager | sorry, I meant lager")
def test_a_changed_guess(text):
    assert moves_of(text, GUESSED) == [Guess(Card.BEER)]


@each("""My bonus card is a beer | lager for the bonus | And I got another beer |
    Let's see what the middle has for me, oh lovely, a beer""")
def test_bonuses(text):
    assert moves_of(text, REVEALED) == [Bonus(Card.BEER)]


@each("""Who wants a beer? | Nice headphones | Don't be such a crybaby | This lager is warm |
    Pass me a lager | My ear hurts | I'll have a lager | Bear with me | Oh dear | I like lager |
    Turn right at the lights | What's the football score | I can't undo this knot | Beer, anyone? |
    I got a bonus at work | I saw a bear and a deer at the zoo | Can I have a beer? | Dear me |
    The beer is on Ben | grizzly or lager | Was that grizzly? | Ben takes grizzly and lager. |
    it could be, er, wait |
    um | ... | here | hair or fear | That's a great beer | I could do with a beer |
    You're a crybaby | What a crybaby""")
def test_table_talk_is_no_move(text):
    for script in ("", ATTACKED, GUESSED, REVEALED):
        assert moves_of(text, script) == [], script


@pytest.mark.parametrize(
    ("text", "after", "moves"),
    [
        ("lager ... it's lager, bonus antlers", ATTACKED, [Guess, Reveal, Bonus]),
        ("No, it's a beer, and I pulled an ear", GUESSED, [Reveal, Bonus]),
        ("It's a beer! A beer, I told you", GUESSED, [Reveal]),
    ],
)
def test_one_line_may_hold_several_moves(text, after, moves):
    assert list(map(type, moves_of(text, after))) == moves


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("oops, can we undo that", Order.UNDO),
        ("whose turn is it?", Order.WHOSE_TURN),
        ("let's have a rematch", Order.REMATCH),
        ("what am I meant to say?", Order.HELP),
        ("no undo", None),
        ("please don't pause", None),
        ("not a rematch, surely", None),
    ],
)
def test_commands_and_their_negations(text, order):
    assert referee_after(ATTACKED).type(text).order == order


def test_the_tables_phrase_wins_over_ordinary_wording():
    table = table_of("i think", "got it", "teddy bear", "café crème", "okay")
    said = ("I think", "I'll say got it", "Teddy-bear", "cafe creme", "okay!")
    for card, text in zip(Card, said, strict=True):
        assert moves_of(text, ATTACKED, table=table) == [Guess(card)]


def test_digits_and_short_forms_match_their_spoken_words():
    table = table_of("mr. big", "route 66", "fish & chips", "catch twenty-two", "3rd base")
    said = ("mister big", "route sixty six", "fish and chips", "Catch-22", "third base")
    for card, text in zip(Card, said, strict=True):
        assert moves_of(text, ATTACKED, table=table) == [Guess(card)]
    assert moves_of("I say Mr. Big.", ATTACKED, table=table) == [Guess(Card.BEAR)]


@pytest.mark.parametrize(
    ("name", "called"),
    [
        *((name, name) for name in ("José", "Zoë", "李明", "O'Brien", "Anna", "<b>", "[red]")),
        *(("Mary Jane", called) for called in ("Mary Jane", "Mary", "Jane")),
        ("Will", "will"),
        ("Ashley", "Ash"),
        ("Samantha", "Sammy"),
        ("Robert", "Bob"),
        ("李明=Lee", "Lee"),
        ("Robert=Dad/Pops", "Pops"),
        ("Robert=Dad/Pops", "Robert"),
    ],
)
def test_what_people_call_each_other(name, called):
    made = moves_of(f"{called}, ear or tear", players=f"Ann,Ben,{name}")
    assert made == [Attack(2, (Card.EAR, Card.TEAR))]


@pytest.mark.parametrize("players", ["Ann,Ben,Will", "Ann,Ben,Theo", "Ann,Ben,Andrew"])
def test_an_ordinary_word_is_not_taken_for_a_name(players):
    made = moves_of("And the next I will give to Ben, ear or tear", players=players)
    assert made == [Attack(BEN, (Card.EAR, Card.TEAR))]


def test_a_word_that_two_names_share_stands_for_neither():
    referee = referee_after("Jones, ear or tear", players="Ann,Ben Jones,Chloe Jones")
    assert referee.question.text == "Who did Ann attack?"


@pytest.mark.parametrize(
    ("after", "text", "move"),
    [
        ("", "I'm gonna eat a beat", beets.Eat()),
        ("", "I'll just eat one", beets.Eat()),
        ("", "I'm feeding the dog", beets.Feed()),
        ("", "I'll share my beets with Ben", beets.Share(BEN)),
        ("", "I give two beets to Ben", beets.Share(BEN)),
        ("", "I'm tattling on Ben, he has feed the dog", beets.Tattletale(BEN, Role.FEED_THE_DOG)),
        ("", "Tattletale: Ben has tattletale", beets.Tattletale(BEN, Role.TATTLETALE)),
        ("feed the dog", "Ben plays a copy cat", beets.Copycat(BEN)),
        ("tattletale Ben, share", "Nuh uh!", beets.Show(Role.NUH_UH)),
        ("feed the dog", "Ben calls your bluff", beets.Call(BEN)),
        ("feed the dog", "You're bluffing", beets.Call(BEN)),
        ("feed the dog", "No one calls", beets.NoCalls()),
        ("feed the dog", "Nobody's calling", beets.NoCalls()),
    ],
)
def test_bad_beets_wording(after, text, move):
    assert moves_of(text, after, game="beets", players="Ann,Ben") == [move]


@each("""Did you feed the cat today? | My dog is sick | Let's share a pizza | Call me tomorrow |
    I hate beets | When do we eat? | Nobody likes beetroot | Give me that | Nice dog |
    Good call | I have a dog | Thanks for sharing""")
def test_table_talk_is_no_bad_beets_move(text):
    for script in ("", "feed the dog"):
        assert moves_of(text, script, game="beets") == [], script


def test_the_one_name_in_a_reaction_is_its_player():
    assert moves_of("Chloe has copycat", "feed the dog", game="beets") == [beets.Copycat(2)]


READERS = [referee_after(game=game).interpreter.reader for game in ("bear", "beets")]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=600))
def test_any_text_gives_well_formed_readings(text):
    for reader in READERS:
        readings = reader.parses(text)
        assert all(reading.clauses for reading in readings)
        assert sum(reading.probability for reading in readings) <= 1.001


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("61 beets", [61]),
        ("sixty-one beets", [61]),
        ("-3", [-3]),
        ("minus three", [-3]),
        ("150", [150]),
        ("one hundred and five", [105]),
        ("two five", [2, 5]),
        ("twenty and three", [20, 3]),
    ],
)
def test_numbers(text, numbers):
    ((tokens, _),) = Gazetteer([], {}).tokenizations(text)
    assert [token.value for token in tokens if token.kind == NUMBER] == numbers
