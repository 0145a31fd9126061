"""A beam search for the ways to write an utterance down.

Each round adds a word to every draft, and one pass of the decoder scores them all. A draft may
follow a template, take the token that Whisper likes best, or take a slot's word wherever it
stands. So padding that no template has is kept, and a game word within it is still found.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.speech.whisper.drafts import Draft, Piece, Source, chance, prompt_node, steps_for
from companion.speech.whisper.lexicon import ANY_RHYME, Branch, Lexicon, Tokens, Word
from companion.speech.whisper.network import Decoded, Network, Node, Sound
from companion.speech.whisper.rhymes import RhymeEar, RhymeOpinion

# Wider beams and margins find more readings in noise, and cost time.
_TEMPLATE_BEAM = 6
_LOOSE_BEAM = 3
_MARGIN = 8.0
_ROUNDS = 14

# Head starts in the beam, for what the game has reason to expect and Whisper has not. They only
# decide which drafts are finished. What each is worth is settled in weighing.py.
_TEMPLATE_HEAD_START = 1.5
_DUE_HEAD_START = 2.0
_RARITY_FORGIVEN = 0.4


def rank(draft: Draft) -> float:
    if not draft.branch:
        return draft.merit
    return draft.merit + _TEMPLATE_HEAD_START + _DUE_HEAD_START * is_due(draft)


def is_due(draft: Draft) -> bool:
    if not draft.branch:
        return False
    return draft.branch.completes_due if draft.last is Source.END else draft.branch.due


class Search:
    def __init__(
        self,
        network: Network,
        sound: Sound,
        lexicon: Lexicon,
        expected: Mapping[Word, float],
        ear: RhymeEar,
    ) -> None:
        self._network = network
        self._sound = sound
        self.lexicon = lexicon
        self._speller = lexicon.speller
        self._expected = expected
        self._ear = ear
        self._opinions: dict[Node, RhymeOpinion] = {}
        self.known: dict[Node, Decoded] = {}

    def run(self) -> list[Draft]:
        """Every finished draft, and Whisper's own transcript even if it was cut short."""
        start = prompt_node(self._speller.prompt)
        self._network.decode(self._sound, [start], self.known)
        drafts = [Draft(start, self.lexicon.root), Draft(start, None, greedy=True)]
        finished: list[Draft] = []
        for _ in range(_ROUNDS):
            longer = [longer for draft in drafts for longer in self._longer(draft)]
            finished += [draft for draft in longer if draft.last is Source.END]
            unfinished = [draft for draft in longer if draft.last is not Source.END]
            drafts = self._scored(_pruned(unfinished, finished))
            if not drafts:
                break
        return finished + [draft for draft in drafts if draft.greedy]

    def rhyme_after(self, node: Node) -> RhymeOpinion:
        if node not in self._opinions:
            self._opinions[node] = self._ear.listen(self._sound, self.known[node])
        return self._opinions[node]

    def _longer(self, draft: Draft) -> Iterator[Draft]:
        if draft.branch:
            for part, branch in draft.branch.following.items():
                for word in self.lexicon.words(part):
                    yield self._with_word(draft, word, branch)
        else:
            for word in self.lexicon.fillers:
                yield self._with_word(draft, word, None)

        end, pauses = self._speller.end, self._speller.pauses
        following = self.known[draft.node].next
        favourite = int(following[: end + 1].argmax())
        if not draft.branch or draft.branch.complete:
            ended = self._with_tokens(draft, Source.END, "", (end,), (end,))
            yield replace(ended, greedy=draft.greedy and favourite == end)
        may_pause = draft.last is not Source.PAUSE
        if may_pause:
            mark = max(pauses, key=lambda token: following[token])
            written = "." if self._speller.text(mark) in ".!?" else ","
            paused = self._with_tokens(draft, Source.PAUSE, written, (mark,), pauses)
            yield replace(paused, greedy=draft.greedy and favourite in pauses)
        if favourite == end or (favourite in pauses and may_pause):
            return
        text = self._speller.text(favourite)
        if draft.greedy or text.startswith(" ") or draft.last is Source.WHISPER:
            free = self._with_tokens(draft, Source.WHISPER, text, (favourite,), (favourite,))
            yield replace(free, branch=None, greedy=draft.greedy)

    def _with_word(self, draft: Draft, word: Word, branch: Branch | None) -> Draft:
        decoded = self.known[draft.node]
        score = chance(decoded, word.openers)
        forms, source = word.forms, Source.TEMPLATE
        if word.fills_slot:
            source = Source.SLOT
            score -= _RARITY_FORGIVEN * self._expected[word]
        if word.text == ANY_RHYME:
            source = Source.RHYME
            opinion = self.rhyme_after(draft.node)
            score = max(score, opinion.present)
            forms = self.lexicon.rhymes[opinion.which.argmax()]
        form = max(forms, key=lambda tokens: decoded.next[tokens[0]])
        piece = Piece(source, f" {word.text}", steps_for(draft.node, form, word.openers))
        return Draft(piece.steps[-1].after, branch, (*draft.pieces, piece), draft.merit + score)

    def _with_tokens(
        self, draft: Draft, source: Source, text: str, tokens: Tokens, alike: Tokens
    ) -> Draft:
        piece = Piece(source, text, steps_for(draft.node, tokens, alike))
        merit = draft.merit + piece.score(self.known)
        return Draft(piece.steps[-1].after, draft.branch, (*draft.pieces, piece), merit)

    def _scored(self, drafts: list[Draft]) -> list[Draft]:
        """Until now, only the first token of each draft's new word had been scored."""
        self._network.decode(self._sound, [draft.node for draft in drafts], self.known)
        rests = (sum(step.score(self.known) for step in d.pieces[-1].steps[1:]) for d in drafts)
        return [replace(d, merit=d.merit + rest) for d, rest in zip(drafts, rests, strict=True)]


def _pruned(drafts: list[Draft], finished: list[Draft]) -> list[Draft]:
    drafts.sort(key=rank, reverse=True)
    floor = max(map(rank, (*drafts[:1], *finished)), default=0) - _MARGIN
    likely = [draft for draft in drafts if rank(draft) > floor]
    kept = [draft for draft in likely if draft.branch][:_TEMPLATE_BEAM]
    if not any(map(is_due, finished)):
        # The best reading of what is due is wanted, however unlikely.
        kept += [draft for draft in list(filter(is_due, drafts))[:2] if draft not in kept]
    taken = {draft.node for draft in kept}
    loose = [d for d in likely if not d.branch and not d.greedy and d.node not in taken]
    return kept + loose[:_LOOSE_BEAM] + [draft for draft in drafts if draft.greedy]
