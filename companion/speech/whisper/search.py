"""A beam search for the ways to write an utterance down.

Each round adds a word to every draft, and one pass of the decoder scores them all. A draft may
follow a template, take the token that Whisper likes best, or take a slot's word wherever it
stands. So padding that no template has is kept, and a game word within it is still found.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from companion.speech.whisper.lexicon import Branch, Lexicon, Tokens, Word
from companion.speech.whisper.network import Decoded, Network, Node, Sound

# Wider beams and margins find more readings in noise, and cost time.
_TEMPLATE_BEAM = 5
_LOOSE_BEAM = 3
_MARGIN = 8.0
_ROUNDS = 16

# Head starts in the beam, in nats, for what Whisper has no reason to expect and the game has.
_TEMPLATE_HEAD_START = 2.0
_DUE_HEAD_START = 2.0


@dataclass(frozen=True)
class Step:
    """A token, with the others that would have done as well."""

    node: Node
    alike: Tokens


@dataclass(frozen=True)
class Draft:
    node: Node
    branch: Branch | None
    """Where it is in the templates, until it leaves them."""

    pieces: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    score: float = 0.0
    head_start: float = 0.0
    greedy: bool = False
    """Whether this is Whisper's own transcript."""

    paused: bool = True
    mid_word_allowed: bool = False
    finished: bool = False

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip(" ,")

    @property
    def rank(self) -> float:
        rank = self.score + self.head_start
        if self.branch:
            due = self.branch.completes_due if self.finished else self.branch.due
            rank += _TEMPLATE_HEAD_START + _DUE_HEAD_START * due
        return rank


def chance(decoded: Decoded, tokens: Tokens) -> float:
    """The log-probability that one of the tokens comes next."""
    if len(tokens) == 1:
        return float(decoded.next[tokens[0]])
    return float(np.logaddexp.reduce(decoded.next[list(tokens)]))


def prompt_node(prompt: Tokens) -> Node:
    node = Node(prompt[0])
    for token in prompt[1:]:
        node = Node(token, node)
    return node


class Search:
    def __init__(
        self, network: Network, sound: Sound, lexicon: Lexicon, rarity: Callable[[Word], float]
    ) -> None:
        self._network = network
        self._sound = sound
        self._lexicon = lexicon
        self._speller = lexicon.speller
        self._rarity = rarity
        self.known: dict[Node, Decoded] = {}

    def run(self) -> list[Draft]:
        """Every finished draft, and Whisper's own transcript even if it was cut short."""
        start = prompt_node(self._speller.prompt)
        self._network.decode(self._sound, [start], self.known)
        drafts = [Draft(start, self._lexicon.root), Draft(start, None, greedy=True)]
        finished: list[Draft] = []
        for _ in range(_ROUNDS):
            finished += [self._ended(draft) for draft in drafts if self._may_end(draft)]
            longer = [longer for draft in drafts for longer in self._longer(draft)]
            drafts = self._scored(_pruned(longer, finished))
            if not drafts:
                break
        return finished + [draft for draft in drafts if draft.greedy]

    def _may_end(self, draft: Draft) -> bool:
        return draft.branch is None or draft.branch.complete

    def _ended(self, draft: Draft) -> Draft:
        end = self._speller.end
        ended = self._with_tokens(draft, (end,), (end,), "")
        greedy = draft.greedy and self._favourite(draft) == end
        return replace(ended, finished=True, greedy=greedy)

    def _favourite(self, draft: Draft) -> int:
        return int(self.known[draft.node].next[: self._speller.end + 1].argmax())

    def _longer(self, draft: Draft) -> Iterator[Draft]:
        favourite = self._favourite(draft)
        pauses = self._speller.pauses
        if not draft.paused:
            mark = max(pauses, key=lambda token: self.known[draft.node].next[token])
            paused = self._with_tokens(draft, (mark,), pauses, ",")
            yield replace(paused, paused=True, greedy=draft.greedy and favourite in pauses)
        if draft.branch:
            for part, branch in draft.branch.following.items():
                for word in self._lexicon.words(part):
                    yield self._with_word(draft, word, branch)
        else:
            for word in self._lexicon.fillers:
                yield self._with_word(draft, word, None)
        if favourite == self._speller.end or (favourite in pauses and not draft.paused):
            return
        piece = self._speller.text(favourite)
        if draft.greedy or piece.startswith(" ") or draft.mid_word_allowed:
            free = self._with_tokens(draft, (favourite,), (favourite,), piece)
            yield replace(free, branch=None, greedy=draft.greedy, mid_word_allowed=True)

    def _with_word(self, draft: Draft, word: Word, branch: Branch | None) -> Draft:
        following = self.known[draft.node].next
        form = max(word.forms, key=lambda tokens: following[tokens[0]])
        alike = tuple(dict.fromkeys(tokens[0] for tokens in word.forms))
        longer = self._with_tokens(draft, form, alike, f" {word.text}")
        head_start = draft.head_start + (self._rarity(word) if word.fills_slot else 0)
        return replace(longer, branch=branch, head_start=head_start)

    def _with_tokens(self, draft: Draft, tokens: Tokens, alike: Tokens, piece: str) -> Draft:
        """The draft with more tokens. Only the first of them is scored yet."""
        steps = [Step(draft.node.child(tokens[0]), alike)]
        for token in tokens[1:]:
            steps.append(Step(steps[-1].node.child(token), (token,)))
        return Draft(
            steps[-1].node,
            draft.branch,
            (*draft.pieces, piece),
            (*draft.steps, *steps),
            draft.score + chance(self.known[draft.node], alike),
            draft.head_start,
            paused=False,
        )

    def _scored(self, drafts: list[Draft]) -> list[Draft]:
        self._network.decode(self._sound, [draft.node for draft in drafts], self.known)
        return [replace(draft, score=score_of(draft.steps, self.known)) for draft in drafts]


def score_of(steps: tuple[Step, ...], known: dict[Node, Decoded]) -> float:
    return sum(chance(known[step.node.parent], step.alike) for step in steps if step.node.parent)


def _pruned(drafts: list[Draft], finished: list[Draft]) -> list[Draft]:
    drafts.sort(key=lambda draft: -draft.rank)
    templated = [draft for draft in drafts if draft.branch]
    floor = max((draft.rank for draft in (*drafts[:1], *finished)), default=0) - _MARGIN
    kept = [draft for draft in drafts if draft.greedy]
    kept += [draft for draft in templated[:_TEMPLATE_BEAM] if draft.rank > floor]
    if not any(draft.branch and draft.branch.completes_due for draft in finished):
        # The best reading of what is due is wanted, however unlikely.
        due = [draft for draft in templated if draft.branch and draft.branch.due]
        kept += [draft for draft in due[:2] if draft not in kept]
    taken = {draft.node for draft in kept if draft.branch}
    loose = [
        draft
        for draft in drafts
        if not draft.branch and not draft.greedy and draft.node not in taken and draft.rank > floor
    ]
    return kept + loose[:_LOOSE_BEAM]
