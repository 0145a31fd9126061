"""Labelled tokens to learn from, varied anew for each pass as speech and typing vary them."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.language.classifier import UNKNOWN
from companion.language.gazetteer import (
    NAME,
    ORDINAL,
    PAUSES,
    PHRASE,
    REFEREE,
    Token,
    masked,
    trimmed,
)
from companion.language.intents import REPAIR, Intent, Order
from companion.language.parse import ANY_TIME
from training.reader.replay import Replay, Truth
from training.reader.talk import Script

CARD, ROLE = "card", "role"
"""Kinds of mention that are varied in the games that have them."""
IGNORED = -1

_FILLERS = ("um", "uh", "er", "okay", "oh", "so", "well", "hmm", "ah", "and", "alright")
_NAMED_AFTER_A_ROLE = ("feed", "share", "copycat", "change-to-feed", "change-to-share")
_COMMANDS = [(ANY_TIME, order) for order in (Order.UNDO, Order.REDO, Order.PAUSE, Order.RESUME)]
_THINGS = (UNKNOWN,) * 4 + ("film", "music", "belt", "knot", "hair", "kitchen", "video", "shoes")
_NEUTRAL = ("its", "it", "is", "was", "a", "an", "the", "i", "have")
# What a recogniser writes for a mumbled card word.
_SLURS = (UNKNOWN,) * 6 + ("there", "here", "air", "hair", "year", "near", "care", "be", "fear")


class Example(NamedTuple):
    tokens: tuple[Token, ...]
    kind: tuple[str, str] | None
    """What was due and what was meant, unless the words hold several moves."""
    arguments: tuple[int, ...]
    cuts: tuple[int, ...]

    @property
    def is_talk(self) -> bool:
        return self.kind is not None and self.kind[1] == Intent.TALK


Line = list[Example]
"""One example for each move of a written line."""


def lines_of(game: str, script: Script, counts: Mapping[str, int]) -> list[Line]:
    replay = Replay(game, script, counts)
    lines = [list(map(example_of, truths)) for truths in replay]
    return [line for line in lines if all(example.tokens for example in line)]


def example_of(truth: Truth) -> Example:
    kinds = [token.kind for token in truth.tokens if token.word not in PAUSES]
    if kinds == [NAME] and truth.intent == "target":
        # A name by itself may as well answer a question, so the referee decides what it does.
        truth = truth._replace(due=ANY_TIME, intent=Intent.NAME)
    values = [(token.kind == NAME, token.value) for token in truth.tokens]
    arguments = []
    for place, (token, value) in enumerate(zip(truth.tokens, values, strict=True)):
        meant = value in truth.arguments
        # Of two mentions of the argument, only the last is sure to be the one that counts.
        unsure = truth.intent == Intent.TALK or (meant and value in values[place + 1 :])
        # The same words are a shown card at another step, where the role is the argument.
        unsure |= token.kind == ROLE and truth.intent in _NAMED_AFTER_A_ROLE
        if truth.intent == Order.ARRIVE:
            arguments.append(int((False, token.word.removesuffix("s")) in truth.arguments))
        elif token.kind in ("", REFEREE, ORDINAL) or unsure:
            arguments.append(IGNORED)
        else:
            arguments.append(int(meant))
    cuts = (0,) * len(truth.tokens)
    return Example(truth.tokens, (truth.due, truth.intent), tuple(arguments), cuts)


def varied(lines: Sequence[Line], in_order: bool, rng: random.Random) -> Iterator[Example]:
    """With `in_order`, some lines also run into the next, as they do at a lively table."""
    for place, line in enumerate(lines):
        parts = [_reworded(example, rng) for example in line]
        yield from (_garbled(example, rng) for example in parts)
        if len(parts) == 1 and _is_short_command(parts[0]) and rng.random() < 0.4:
            yield _about_something_else(parts[0], rng)
        if len(parts) == 1 and _is_repair(parts[0]) and rng.random() < 0.15:
            other = rng.choice(lines)[-1]
            if _is_repair(other):
                yield _garbled(_joined([parts[0], _continuing(other, rng)], ","), rng)
        if len(parts) > 1:
            yield _garbled(_joined(parts, ","), rng)
        if in_order and rng.random() < 0.2:
            following = lines[place + 1 : place + rng.choice((2, 2, 3))]
            run_on = [*parts, *(_reworded(each, rng) for later in following for each in later)]
            yield _garbled(_joined(run_on, rng.choice(".,")), rng)


def _is_repair(example: Example) -> bool:
    is_whole = example.kind is not None and example.kind[1].startswith(REPAIR)
    return is_whole and any(token.kind == NAME for token in example.tokens)


def _continuing(repair: Example, rng: random.Random) -> Example:
    """As the second of a line's two repairs."""
    rows = list(zip(repair.tokens, repair.arguments, strict=True))
    while rows[0][0].kind == REFEREE or rows[0][0].word in PAUSES:
        rows.pop(0)
    rows[:0] = [(Token("and"), IGNORED)] * (rng.random() < 0.6)
    tokens, arguments = zip(*rows, strict=True)
    return Example(tokens, repair.kind, arguments, (0,) * len(tokens))


def _is_short_command(example: Example) -> bool:
    return example.kind in _COMMANDS and len(example.tokens) == 1


def _about_something_else(command: Example, rng: random.Random) -> Example:
    """A command's word with an object is table talk: "pause the film"."""
    words = [rng.choice(("the", "your", "my", "his", "this")), rng.choice(_THINGS)]
    words += rng.choice(([], [], ["first"], ["please"], ["for", "me"]))
    tokens = (*command.tokens, *map(Token, words))
    return Example(tokens, (ANY_TIME, Intent.TALK), (IGNORED,) * len(tokens), (0,) * len(tokens))


def _joined(parts: Sequence[Example], pause: str) -> Example:
    tokens: list[Token] = []
    arguments: list[int] = []
    cuts: list[int] = []
    moves = [part for part in parts if not part.is_talk]
    for place, part in enumerate(parts):
        if tokens and tokens[-1].word not in PAUSES:
            tokens, arguments, cuts = [*tokens, Token(pause)], [*arguments, IGNORED], [*cuts, 0]
        follows_a_move = any(not earlier.is_talk for earlier in parts[:place])
        tokens += part.tokens
        cuts += [int(follows_a_move and not part.is_talk), *part.cuts[1:]]
        arguments += part.arguments if not part.is_talk else _beside(part, moves)
    kind = None if len(moves) > 1 else (moves or parts)[0].kind
    return Example(tuple(tokens), kind, tuple(arguments), tuple(cuts))


def _beside(talk: Example, moves: Sequence[Example]) -> list[int]:
    """What talk mentions is no argument, unless a move beside it mentions the same."""
    mentioned = {token.value for move in moves for token in move.tokens}
    return [
        0 if moves and token.kind and token.value not in mentioned else IGNORED
        for token in talk.tokens
    ]


def _reworded(example: Example, rng: random.Random) -> Example:
    """The same move, with its cards named in another way."""
    due, intent = example.kind or ("", "")
    chance = rng.random()
    if intent in (Intent.RIGHT, Intent.WRONG) and _only_names_a_card(example.tokens):
        example = example._replace(kind=(due, rng.choice((Intent.RIGHT, Intent.WRONG))))
    if intent in ("attack", "guess") and example.tokens[-1].kind and rng.random() < 0.15:
        example = _with_a_question_mark(example)
    if intent in ("attack", "again"):
        if chance < 0.12:
            return _slurred(example, rng)
        swaps = {CARD: PHRASE} if chance > 0.98 else {}
    elif intent == "guess":
        swaps = {PHRASE: CARD} if chance < 0.04 else {}
    elif example.is_talk and due == "guess":
        swaps = {}
    else:
        swaps = {CARD: PHRASE} if chance < 0.2 else {PHRASE: CARD} if chance < 0.4 else {}
    tokens = [
        masked(swaps[token.kind], token.value) if token.kind in swaps else token
        for token in example.tokens
    ]
    return example._replace(tokens=tuple(tokens))


def _with_a_question_mark(example: Example) -> Example:
    """An engine writes one wherever the voice rises."""
    tokens, arguments = (*example.tokens, Token("?")), (*example.arguments, IGNORED)
    return Example(tokens, example.kind, arguments, (*example.cuts, 0))


def _only_names_a_card(tokens: Sequence[Token]) -> bool:
    """Writers seldom give such words to a right guess, but they say nothing either way."""
    cards = [token for token in tokens if token.kind and token.kind != NAME]
    return bool(cards) and all(token in cards or token.word in _NEUTRAL for token in tokens)


def _slurred(example: Example, rng: random.Random) -> Example:
    tokens, arguments = list(example.tokens), list(example.arguments)
    named = any(token.kind == NAME for token in tokens)
    places = [place for place, token in enumerate(tokens) if token.kind == CARD]
    # With neither a name nor a card word left, nothing would tell it from talk.
    for place in rng.sample(places, min(len(places), rng.choice((1, 2)) if named else 1)):
        tokens[place], arguments[place] = Token(rng.choice(_SLURS)), IGNORED
    return example._replace(tokens=tuple(tokens), arguments=tuple(arguments))


def _garbled(example: Example, rng: random.Random) -> Example:
    rows = list(zip(example.tokens, example.arguments, example.cuts, strict=True))
    if rng.random() < 0.15:
        rows = [row for row in rows if row[0].word not in PAUSES]
    elif rng.random() < 0.3:
        rows = [(_repunctuated(token, rng), argument, cut) for token, argument, cut in rows]
    if len(rows) > 3:
        rows = [row for row in rows if row[0].kind or row[2] or rng.random() > 0.02]
        rows = [
            (token if token.kind or rng.random() > 0.03 else Token(UNKNOWN), argument, cut)
            for token, argument, cut in rows
        ]
    is_any_time = example.kind is not None and example.kind[0] == ANY_TIME
    if is_any_time and rng.random() < (0.01 if example.is_talk else 0.1):
        if all(token.kind != REFEREE for token in example.tokens):
            rows[:0] = [(Token(REFEREE, REFEREE), IGNORED, 0), (Token(","), IGNORED, 0)]
    elif rng.random() < 0.06:
        rows[:0] = [(Token(rng.choice(_FILLERS)), IGNORED, 0), (Token(","), IGNORED, 0)]
    tokens, arguments, cuts = zip(*rows, strict=True) if rows else ((), (), ())
    if not tokens or trimmed(tokens) != tokens:
        return example
    return Example(tokens, example.kind, arguments, cuts)


def _repunctuated(token: Token, rng: random.Random) -> Token:
    return Token(rng.choice(",.")) if token.word in (",", ".") else token
