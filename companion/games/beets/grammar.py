"""The words of Bad Beets, and the shapes that its moves take."""

from dataclasses import dataclass

from companion.games.beets.moves import Role
from companion.language.common_words import COMMAND, COMMON_WORDS, ITS, MEAN, NAME, NO
from companion.language.grammar import Grammar, Shape, Span
from companion.language.lexicon import OFF_TOPIC, PADDING, Lexicon, terms
from companion.language.meanings import Meaning
from companion.language.roster import Roster


@dataclass(frozen=True, slots=True)
class Eating(Meaning):
    discarder: int | None = None
    discards: bool = False


@dataclass(frozen=True, slots=True)
class Discarding(Meaning):
    seat: int | None


@dataclass(frozen=True, slots=True)
class RoleSaid(Meaning):
    """An action, a reaction or a shown card: the step says which."""

    role: Role
    names: tuple[int, ...] = ()
    as_card: bool = False
    corrects: bool = False


@dataclass(frozen=True, slots=True)
class Tattling(Meaning):
    names: tuple[int, ...]
    role: Role
    corrects: bool = False


@dataclass(frozen=True, slots=True)
class Calling(Meaning):
    names: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class NobodyCalls(Meaning):
    pass


@dataclass(frozen=True, slots=True)
class Count(Meaning):
    beets: int


ROLE = "role"
EAT = "eat"
BEET = "beet"
HAS = "has"
CALL = "call"
NO_CALLS = "no-calls"
DISCARD = "discard"
NUMBER = "number"

_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""

_ROLES = {
    Role.FEED_THE_DOG: "feed, feeds, feeding, fed, dog, doggy, doggie",
    Role.SHARE: "share, shares, sharing, shared, give, gives, giving",
    Role.TATTLETALE: """tattletale, tattletales, tattletail, tattletaling, tattletaled, tattle,
        tattles, tattling, tattled, tell on, tells on, telling on, telltale""",
    Role.COPYCAT: "copycat, copycats, copycatting, copy, copies, copying",
    Role.NUH_UH: "nuh-uh, nah-uh, nu-uh, nuh-huh, nuh-ah, nah-ah, nuh, uh-uh, no-uh",
}

_WORDS = [
    *(entry for role, listed in _ROLES.items() for entry in terms(ROLE, listed, role)),
    *(
        entry
        for number, word in enumerate(_NUMBERS.split())
        for entry in terms(NUMBER, f"{word}, {number}", number)
    ),
    *terms(EAT, "eat, eats, eating, ate, munch, munches, munching"),
    *terms(BEET, "beet, beets, beat, beats, beetroot, my beet, my beets, my vegetables"),
    *terms(HAS, "has, have, had, got, holds, holding, is holding"),
    *terms(
        CALL,
        """call, calls, calling, called, bluff, bluffs, bluffing, liar, lying, challenge,
        challenges, don't believe you, don't believe it, don't believe that, prove it,
        doesn't believe you, doesn't believe it, doesn't believe that""",
    ),
    *terms(
        NO_CALLS,
        """no calls, no call, no callers, no bluff, no challenge, no challenges, no objections,
        no takers, nobody, no one, not calling, nobody's calling, no one's calling,
        nobody challenges, nobody objects, believe you, we believe you, go ahead, all clear,
        let it go, let it stand, don't call, won't call, no one wants to, nobody wants to""",
    ),
    *terms(
        OFF_TOPIC,
        """good call, nice call, bad call, great call, close call, your call, call me, copy that,
        good dog, have a dog, got a dog, has a dog, let's eat, time to eat, for sharing, feed me,
        give up, my share, fair share""",
    ),
    *terms(DISCARD, "discard, discards, discarding, replace, replaces, swap, swaps, good for you"),
    *terms(
        PADDING,
        """play, plays, playing, played, use, uses, using, say, says, think, thinks, guess,
        bet, reckon,
        my, your, his, her, their, you, you're, you are, you've, he, she, he's, she's, they, we,
        me, myself, some, card, cards, make, makes, must, time, left, at, of, am, from, gets,
        want to, wanna, choose to, choose, there's, are, there are""",
    ),
]


def beets_grammar(roster: Roster) -> Grammar:
    lexicon = Lexicon(roster.name_terms(), [*COMMON_WORDS, *_WORDS])
    return Grammar(lexicon, _shape, slots={ROLE, NAME})


def _shape(span: Span) -> Shape | None:
    names = tuple(span.values(NAME))
    roles = _roles(span)
    if span.has(COMMAND):
        return None
    if span.has(NO_CALLS):
        return None if roles or span.has(EAT) else Shape(NobodyCalls(), slack=1)
    if span.has(CALL):
        if roles or span.has(EAT):
            return None
        # A lone "call" is too common a word to carry strange ones.
        return Shape(Calling(names), slack=3 if names and len(span.values(CALL)) > 1 else 1)
    if roles:
        return None if span.has(EAT, DISCARD) else _with_roles(span, roles, names)
    return _eating_or_counting(span, names)


def _roles(span: Span) -> list[Role]:
    """The roles in order, with "feed" and "dog" as one."""
    roles: list[Role] = []
    for role in span.values(ROLE):
        if not (role is Role.FEED_THE_DOG and roles[-1:] == [role]):
            roles.append(role)
    return roles


def _with_roles(span: Span, roles: list[Role], names: tuple[int, ...]) -> Shape | None:
    corrects = span.has(NO, MEAN)
    if len(span.values(ROLE)) > len(roles) + 1 or len(names) > 2:
        return None
    if len(roles) == 1:
        said = RoleSaid(roles[0], names, span.has(ITS, HAS), corrects)
        sure = names or len(span.values(ROLE)) == 2 or roles[0] in (Role.COPYCAT, Role.TATTLETALE)
        return Shape(said, slack=2 if sure else 1)
    if len(roles) == 2 and Role.TATTLETALE in roles:
        named = roles[1] if roles[0] is Role.TATTLETALE else roles[0]
        fit = 1.0 if roles[0] is Role.TATTLETALE else 0.6
        return Shape(Tattling(names, named, corrects), slack=3, fit=fit if names else fit / 2)
    return None


def _eating_or_counting(span: Span, names: tuple[int, ...]) -> Shape | None:
    # In "Ann eats a beet, Ben discards", the last name is the one that counts.
    discarder = names[-1] if names and span.has(DISCARD) else None
    if len(span.values(EAT)) == 1:
        slack = 2 if span.has(BEET) else 0
        return Shape(Eating(discarder, span.has(DISCARD)), slack)
    if span.has(EAT):
        return None
    if span.has(DISCARD):
        return Shape(Discarding(discarder))
    numbers = span.values(NUMBER)
    if len(numbers) == 1:
        return Shape(Count(numbers[0]))
    return Shape(Eating(), fit=0.25) if span.only(BEET) else None
