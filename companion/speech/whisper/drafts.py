"""A text on its way to being written, and the tokens that it is scored by."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from companion.speech.whisper.lexicon import Branch, Tokens
from companion.speech.whisper.network import Decoded, Node


def chance(decoded: Decoded, tokens: Tokens) -> float:
    """The log-probability that one of the tokens comes next."""
    if len(tokens) == 1:
        return float(decoded.next[tokens[0]])
    return float(np.logaddexp.reduce(decoded.next.take(tokens)))


def prompt_node(prompt: Tokens) -> Node:
    node = Node(prompt[0])
    for token in prompt[1:]:
        node = node.child(token)
    return node


@dataclass(frozen=True, slots=True)
class Step:
    """One token, scored together with the others that would have done as well."""

    before: Node
    after: Node
    alike: Tokens

    def score(self, known: dict[Node, Decoded]) -> float:
        return chance(known[self.before], self.alike)


def steps_for(node: Node, tokens: Tokens, like_the_first: Tokens) -> tuple[Step, ...]:
    steps = [Step(node, node.child(tokens[0]), like_the_first)]
    for token in tokens[1:]:
        steps.append(Step(steps[-1].after, steps[-1].after.child(token), (token,)))
    return tuple(steps)


class Source(Enum):
    """Where a piece of a text came from."""

    RHYME = "rhyme"
    SLOT = "slot"
    TEMPLATE = "template"
    WHISPER = "whisper"
    PAUSE = "pause"
    END = "end"


@dataclass(frozen=True, slots=True)
class Piece:
    source: Source
    text: str
    steps: tuple[Step, ...]
    slot: str = ""

    def score(self, known: dict[Node, Decoded]) -> float:
        return sum(step.score(known) for step in self.steps)


@dataclass(frozen=True, slots=True, eq=False)
class Draft:
    node: Node
    branch: Branch | None
    """Where it is in the templates, until it leaves them."""

    pieces: tuple[Piece, ...] = ()
    merit: float = 0.0
    """Whisper's log-probability, plus the head starts of its words."""

    greedy: bool = False
    """Whether this is Whisper's own transcript."""

    stem: "Draft | None" = None
    """The draft that this one's last word was added to."""

    @property
    def last(self) -> Source:
        return self.pieces[-1].source if self.pieces else Source.PAUSE

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).strip(" ,.")
