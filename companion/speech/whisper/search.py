"""A beam search for the ways to write an utterance down.

Each round adds a word to every draft, and one pass of the decoder scores them all. A draft may
follow a template, take the token that Whisper likes best, or take a slot's word wherever it
stands. So padding that no template has is kept, and a game word within it is still found.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.speech.whisper.drafts import Draft, Piece, Source, chance, prompt_node, steps_for
from companion.speech.whisper.impression import Impression
from companion.speech.whisper.lexicon import ANY_RHYME, Branch, Lexicon, Tokens, Word

# Wider beams and margins find more readings in noise, and cost time.
_TEMPLATE_BEAM = 5
_DUE_BEAM = 3
_LOOSE_BEAM = 3
_MARGIN = 7.0
_MOST_SWAPS = 5
_ROUNDS = 14

# Head starts in the beam, for what the game has reason to expect and Whisper has not. They only
# decide which drafts are finished. What each is worth is settled in weighing.py.
_TEMPLATE_HEAD_START = 1.5
_DUE_HEAD_START = 2.0
_RARITY_FORGIVEN = 0.4
_COMMON_WORD = -7.0  # A template's word earns a head start only for being rarer than this.

_FILLED = (Source.SLOT, Source.RHYME)


def rank(draft: Draft) -> float:
    if not draft.branch:
        return draft.merit
    return draft.merit + _TEMPLATE_HEAD_START + _DUE_HEAD_START * is_due(draft)


def is_due(draft: Draft) -> bool:
    if not draft.branch:
        return False
    return draft.branch.completes_due if draft.last is Source.END else draft.branch.due


class Search:
    def __init__(self, heard: Impression, lexicon: Lexicon, expected: Mapping[Word, float]) -> None:
        self._heard = heard
        self._known = heard.known
        self._lexicon = lexicon
        self._speller = lexicon.speller
        self._expected = expected

    def run(self) -> list[Draft]:
        """Every finished draft, and Whisper's own transcript even if it was cut short."""
        prompt = prompt_node(self._speller.prompt)
        self._heard.follow([prompt])
        start = Draft(prompt, self._lexicon.root)
        drafts = [start, Draft(prompt, None, greedy=True)]
        finished: list[Draft] = []
        for _ in range(_ROUNDS):
            finished += self._endings(drafts)
            longer = [longer for draft in drafts for longer in self._longer(draft)]
            drafts = self._scored(_pruned(longer, finished))
            if not drafts:
                break
        finished += self._other_last_words(start, finished)
        return finished + [draft for draft in drafts if draft.greedy]

    def _other_last_words(self, start: Draft, finished: list[Draft]) -> list[Draft]:
        """What the beam dropped: slots' words alone, and at the end of the best texts."""
        swapped = [
            draft
            for draft in self._with_words(start)
            if draft.last in _FILLED and draft.branch and draft.branch.complete
        ]
        filled = [draft for draft in finished if _last_word(draft) in _FILLED]
        best = [draft for draft in finished if draft.greedy] + sorted(filled, key=rank)[-1:]
        for stem in dict.fromkeys(draft.stem for draft in best):
            if stem and stem.pieces:
                others = [draft for draft in self._with_words(stem) if draft.last in _FILLED]
                swapped += sorted(others, key=rank, reverse=True)[:_MOST_SWAPS]
        done = {draft.text for draft in finished}
        floor = max(map(rank, finished), default=0) - 2 * _MARGIN
        swapped.sort(key=rank, reverse=True)
        due = [draft for draft in swapped if draft.branch and draft.branch.completes_due]
        wanted = [draft for draft in swapped if rank(draft) > floor or draft in due[:_MOST_SWAPS]]
        drafts = self._scored([draft for draft in wanted if draft.text not in done])
        paused = [self._paused(draft) for draft in drafts]
        self._scored([draft for draft in paused if rank(draft) > floor])
        return self._endings([draft for draft in drafts + paused if draft.node in self._known])

    def _favourite(self, draft: Draft) -> int:
        return int(self._known[draft.node].next[: self._speller.end + 1].argmax())

    def _endings(self, drafts: list[Draft]) -> list[Draft]:
        end = self._speller.end
        return [
            self._with_token(draft, Source.END, "", end, (end,))
            for draft in drafts
            if not draft.branch or draft.branch.complete
        ]

    def _longer(self, draft: Draft) -> Iterator[Draft]:
        yield from self._with_words(draft)
        if draft.greedy and not draft.pieces:
            yield from self._with_runner_up(draft)
        favourite = self._favourite(draft)
        if draft.last is not Source.PAUSE:
            yield self._paused(draft)
            if favourite in self._speller.pauses:
                return
        text = self._speller.text(favourite)
        may_follow = draft.greedy or text.startswith(" ") or draft.last is Source.WHISPER
        if favourite != self._speller.end and may_follow:
            free = self._with_token(draft, Source.WHISPER, text, favourite, (favourite,))
            yield replace(free, branch=None)

    def _with_runner_up(self, draft: Draft) -> Iterator[Draft]:
        """Whisper has least to go by at the first word, and one wrong word makes a move talk."""
        scores = self._known[draft.node].next[: self._speller.end]
        token = int(scores.argpartition(-2)[-2])
        text = self._speller.text(token)
        if text.startswith(" "):
            yield self._with_token(draft, Source.WHISPER, text, token, (token,))

    def _paused(self, draft: Draft) -> Draft:
        pauses = self._speller.pauses
        mark = pauses[self._known[draft.node].next.take(pauses).argmax()]
        written = "." if self._speller.text(mark) in ".!?" else ","
        return self._with_token(draft, Source.PAUSE, written, mark, pauses)

    def _with_words(self, draft: Draft) -> list[Draft]:
        if not draft.branch:
            return [self._with_word(draft, word, None) for word in self._lexicon.fillers]
        return [
            self._with_word(draft, word, branch)
            for part, branch in draft.branch.following.items()
            for word in self._lexicon.words(part)
        ]

    def _with_word(self, draft: Draft, word: Word, branch: Branch | None) -> Draft:
        decoded = self._known[draft.node]
        score = chance(decoded, word.openers)
        forms, source = word.forms, Source.TEMPLATE
        if word.slot:
            source = Source.SLOT
            score -= _RARITY_FORGIVEN * self._expected[word]
        else:
            score += _RARITY_FORGIVEN * max(0, _COMMON_WORD - self._expected[word])
        if word.text == ANY_RHYME:
            source = Source.RHYME
            opinion = self._heard.rhyme_after(draft.node)
            score = max(score, opinion.present)
            forms = self._lexicon.rhymes[opinion.which.argmax()]
        form = max(forms, key=lambda tokens: decoded.next[tokens[0]])
        piece = Piece(source, f" {word.text}", steps_for(draft.node, form, word.openers), word.slot)
        pieces = (*draft.pieces, piece)
        return Draft(piece.steps[-1].after, branch, pieces, draft.merit + score, stem=draft)

    def _with_token(
        self, draft: Draft, source: Source, text: str, token: int, alike: Tokens
    ) -> Draft:
        piece = Piece(source, text, steps_for(draft.node, (token,), alike))
        return Draft(
            piece.steps[0].after,
            draft.branch,
            (*draft.pieces, piece),
            draft.merit + piece.score(self._known),
            greedy=draft.greedy and self._favourite(draft) in alike,
            stem=draft if text.startswith(" ") else draft.stem,
        )

    def _scored(self, drafts: list[Draft]) -> list[Draft]:
        """Until now, only the first token of each draft's new word had been scored."""
        self._heard.follow(draft.node for draft in drafts)
        rests = (sum(step.score(self._known) for step in d.pieces[-1].steps[1:]) for d in drafts)
        return [replace(d, merit=d.merit + rest) for d, rest in zip(drafts, rests, strict=True)]


def _last_word(draft: Draft) -> Source | None:
    words = [piece for piece in draft.pieces if piece.source not in (Source.PAUSE, Source.END)]
    return words[-1].source if words else None


def _pruned(drafts: list[Draft], finished: list[Draft]) -> list[Draft]:
    drafts.sort(key=rank, reverse=True)
    floor = max(map(rank, (*drafts[:1], *finished)), default=0) - _MARGIN
    likely = [draft for draft in drafts if rank(draft) > floor]
    kept = [draft for draft in likely if draft.branch][:_TEMPLATE_BEAM]
    # What is due gets a wider margin, and none at all until one reading of it is complete.
    due_floor = floor - _MARGIN if any(map(is_due, finished)) else -math.inf
    due = [draft for draft in drafts if is_due(draft) and rank(draft) > due_floor]
    kept += [draft for draft in due[:_DUE_BEAM] if draft not in kept]
    taken = {draft.node for draft in kept}
    loose = [d for d in likely if not d.branch and not d.greedy and d.node not in taken]
    return kept + loose[:_LOOSE_BEAM] + [draft for draft in drafts if draft.greedy]
