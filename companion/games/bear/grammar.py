"""The words of Bear Beer Deer Ear Tear, and the shapes that its moves take."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.games.bear.cards import Card
from companion.games.bear.phrasings import SPELLINGS
from companion.language.common_words import COMMAND, COMMON_WORDS, ITS, MEAN, NAME, NO, YES
from companion.language.grammar import Grammar, Shape, Span
from companion.language.lexicon import OFF_TOPIC, UNKNOWN, Lexicon, Term, singular_and_plural, terms
from companion.language.meanings import Answer, Meaning, Name
from companion.language.roster import Roster


class Cue(Enum):
    """The words around a card, which tell what the card is for."""

    BARE = auto()
    HUNCH = auto()
    GUESS = auto()
    ITS = auto()
    RIGHT = auto()
    WRONG = auto()
    MEAN = auto()
    ACTUALLY_ITS = auto()
    GOT = auto()
    BONUS = auto()
    BONUS_AGAIN = auto()


@dataclass(frozen=True, slots=True)
class Claim(Meaning):
    cards: tuple[Card, ...]
    names: tuple[int, ...] = ()
    corrects: bool = False


@dataclass(frozen=True, slots=True)
class CardSaid(Meaning):
    card: Card
    by_phrase: bool
    cue: Cue = Cue.BARE
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class CardList(Meaning):
    """What lies in front of a player."""

    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class Foul(Meaning):
    pass


@dataclass(frozen=True, slots=True)
class _Mention:
    card: Card
    by_phrase: bool


CARD = "card"
OR = "or"
NOT = "not"
ATTACK = "attack"
HUNCH = "hunch"
GUESS = "guess"
RIGHT = "right"
WRONG = "wrong"
GOT = "got"
BONUS = "bonus"
FOUL = "foul"
NOTHING = "nothing"

_WORDS = [
    *terms(OR, "or, either, or else, versus"),
    *terms(NOT, "not, isn't, wasn't"),
    *terms(
        ATTACK,
        """attack, attacks, attacking, this one's for, this one is for, this is for, this one's to,
        this one goes to, this goes to, it's for, that's for, one for, over to, goes to, target,
        targeting, push, pushing, passing to, pass to, challenge, coming for, going for, at, claim,
        take this, try this, your turn, you're up, give, gives, giving, send, sending, slide,
        sliding, offer, offering, catch, here comes, playing, play, going after, go after,
        my target""",
    ),
    *terms(
        HUNCH,
        """think, thinks, thinking, reckon, believe, suspect, bet, maybe, perhaps, probably, is it,
        could be, might be, must be, has to be, gotta be, got to be, sounds like, sounded like,
        looks like, feel like, feeling, how about, what about, pretty sure, i'm sure, i heard,
        i hear, leaning, leaning towards, leaning toward, my gut, my hunch, hunch, smells like,
        seems like, seems, imagine, assume, figure, surely, likely, most likely""",
    ),
    *terms(
        GUESS,
        """say, says, saying, guess, guesses, guessing, guessed, my guess, my answer, answer,
        go with, going with, goes with, go for, pick, picks, choose, chooses, try, i'll take,
        my money's on, my money is on, vote, call, calling, lock in, locking in, put me down for,
        plump for, settle on, stick with, sticking with, my pick, my choice, my bet, my vote""",
    ),
    *terms(
        RIGHT,
        """right, correct, you're right, you are right, you got it, got it, you got me, spot on,
        that's it, that's the one, well done, good guess, nice guess, exactly, bingo, true,
        nailed it, you nailed it, you guessed it, guessed right""",
    ),
    *terms(
        WRONG,
        """wrong, incorrect, you're wrong, you are wrong, not right, not correct, not quite,
        afraid not, false, missed, you missed, bad guess, fooled you, gotcha, got you,
        got it wrong, you got it wrong, not this time, guessed wrong""",
    ),
    *terms(
        GOT,
        """got, get, gets, have, has, had, found, plus, flip, flipped, turned up, turned over, take,
        takes, took, got another, it's another, and another, second one, second one's""",
    ),
    *terms(
        BONUS,
        """bonus, my bonus, bonus card, my bonus card, drew, draw, draws, drawing, drawn,
        picked up, pick up, picks up, pulled, pull, extra, extra card, second card,
        from the middle, from the line, from the middle line, off the middle, from your hand,
        middle card, top card, next card, free card, from her hand, from his hand,
        from their hand""",
    ),
    *terms(FOUL, "foul, fouls, fouled, fowl, foul play"),
    *terms(NOTHING, "nothing, none, no cards, empty"),
    *terms(OFF_TOPIC, "i'll have"),
    *terms(UNKNOWN, "oh dear, my dear"),
]

# The first kind of word that is present names the cue.
_CUES = (
    (BONUS, Cue.BONUS),
    (MEAN, Cue.MEAN),
    (WRONG, Cue.WRONG),
    (NO, Cue.WRONG),
    (GUESS, Cue.GUESS),
    (HUNCH, Cue.HUNCH),
    (GOT, Cue.GOT),
    (RIGHT, Cue.RIGHT),
    (YES, Cue.RIGHT),
    (ITS, Cue.ITS),
)


def bear_grammar(roster: Roster) -> Grammar:
    phrases = [
        (phrase, Term(CARD, _Mention(card, by_phrase=True)))
        for card, listed in roster.table.phrases.items()
        for phrase in listed
    ]
    cards = [
        (spelling, Term(CARD, _Mention(card, by_phrase=False)))
        for card in Card
        for spelling in (card.value, *SPELLINGS.get(card, ()))
    ]
    teardrop = ("teardrop", Term(CARD, _Mention(Card.TEAR, by_phrase=False)))
    inflected = [
        (form, term) for said, term in phrases + cards for form in singular_and_plural(said)
    ]
    own = [*phrases, *cards, *roster.name_terms()]
    ordinary = [teardrop, *inflected, *COMMON_WORDS, *_WORDS]
    return Grammar(Lexicon(own, ordinary), _shape, slots={CARD, NAME})


def _shape(span: Span) -> Shape | None:
    span = _without_denied_cards(span)
    mentions: list[_Mention] = span.values(CARD)
    if span.has(NOT) and span.has(NO, ITS) and span.only(NOT, NO, ITS):
        return Shape(Answer(yes=False, verdict=True))
    if span.has(COMMAND, NOT):
        return None
    if span.has(FOUL):
        return None if mentions else Shape(Foul(), slack=1)
    if span.has(NOTHING):
        return None if mentions else Shape(CardList(frozenset()))
    if not mentions:
        return _without_a_card(span)
    if len(mentions) == 1 or _grizzly_bear(span, mentions):
        return _one_card(span, mentions[0])
    in_card_words = not any(mention.by_phrase for mention in mentions)
    is_pair = len(mentions) == 2 and not span.has(BONUS) and _side_by_side(span)
    if is_pair and (in_card_words or span.has(OR)):
        return _claim(span, mentions)
    if len({mention.card for mention in mentions}) == len(mentions) and span.only(CARD, NAME, GOT):
        return Shape(CardList(frozenset(mention.card for mention in mentions)), fit=0.3)
    return None


def _without_denied_cards(span: Span) -> Span:
    """Shorten "not grizzly" to "wrong"."""
    kept: list[Term] = []
    for term in span.terms:
        if term.kind == CARD and kept and kept[-1].kind == NOT:
            kept[-1] = Term(WRONG)
        else:
            kept.append(term)
    return Span(tuple(kept), span.unbroken)


def _without_a_card(span: Span) -> Shape | None:
    names = span.values(NAME)
    if span.has(RIGHT) != span.has(WRONG) and not span.has(ATTACK, BONUS, OR):
        # "Right, Ben" starts an attack as often as it praises a guess.
        return Shape(Answer(span.has(RIGHT), verdict=True), slack=1, fit=0.7 if names else 1.0)
    if names and span.has(ATTACK, GUESS) and not span.has(BONUS, OR):
        return Shape(Name(names[-1], aimed=True, corrects=span.has(NO, MEAN)), slack=2)
    return None


def _one_card(span: Span, mention: _Mention) -> Shape | None:
    names = span.values(NAME)
    if len(names) > 1 or (mention.by_phrase and span.has(OR) and not span.has(NO, MEAN)):
        return None
    cue = next((cue for kind, cue in _CUES if span.has(kind)), Cue.BARE)
    if cue is Cue.BONUS and span.has(NO, MEAN):
        cue = Cue.BONUS_AGAIN
    elif cue is Cue.MEAN and span.has(ITS):
        cue = Cue.ACTUALLY_ITS
    # A last word such as "right" or "it's" may well be the start of the next move.
    trailing = span.terms[-1].kind in (RIGHT, WRONG, YES, NO, OR, ITS)
    if trailing and span.terms[0].kind == CARD and cue is Cue.RIGHT:
        cue = Cue.BARE
    said = CardSaid(mention.card, mention.by_phrase, cue, names[0] if names else None)
    slack = 3 if cue in (Cue.BONUS, Cue.GUESS) else 2
    return Shape(said, slack, fit=0.55 if trailing else 1.0)


def _grizzly_bear(span: Span, mentions: list[_Mention]) -> bool:
    """Whether this is a code phrase with its own card word tacked on."""
    card = mentions[0].card
    tacked_on = mentions == [_Mention(card, by_phrase=True), _Mention(card, by_phrase=False)]
    return tacked_on and span.unbroken and _side_by_side(span)


def _side_by_side(span: Span) -> bool:
    """Whether the two cards belong together, unlike those of "lager, it's lager"."""
    places = [index for index, term in enumerate(span.terms) if term.kind == CARD]
    between = Span(span.terms[places[0] + 1 : places[1]])
    return not between.terms or (between.has(OR, HUNCH) and between.only(OR, ITS, HUNCH))


def _claim(span: Span, mentions: list[_Mention]) -> Shape:
    cards = tuple(sorted(mention.card for mention in mentions))
    claim = Claim(cards, tuple(span.values(NAME)), corrects=span.has(NO, MEAN))
    if any(mention.by_phrase for mention in mentions):
        # Claims are made of card words, so without a name this is thinking aloud.
        return Shape(claim, fit=0.6 if span.has(NAME) else 0.1)
    if not span.has(OR):
        return Shape(claim, slack=3)
    return Shape(claim, slack=20 if span.has(NAME) else 8)
