"""A table that answers back: python -m benchmarks.table VOICES

Simulated players with real cards play whole games of Bear against the referee. Their words for
moves come from briefs that the reader never saw, and their side talk is real people's.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from companion.games.bear.cards import Card
from companion.games.bear.dealt.moves import Push
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.position import Played, Source, play
from companion.language.classifier import classifier
from companion.language.english import listed
from companion.referee.record.log import Log
from companion.referee.record.setup import new_setup
from companion.referee.referee import Referee
from companion.referee.ruling import Ruling
from companion.storage.tables import load_table
from training.reader import talk
from training.reader.asides import among, asides, surely_talk
from training.reader.examples import lines_of
from training.reader.replay import Replay

NAMES = ("Maya", "Tom", "Priya", "Jack")
UNNAMED_BONUS, UNNAMED_REVEAL, SIDE_TALK, ANSWERED = 1 / 2, 1 / 3, 0.2, 0.85
REACTION = 0.7
"""The rest of the unnamed bonuses are drawn in silence, and the next attack follows at once."""
MOST_ANSWERS, MOST_MENDS = 3, 4
TABLE = load_table(None)

Wordings = dict[str, list[str]]
Saying = Callable[[Referee, str, str], list[Ruling]]


def wordings() -> Wordings:
    """For each intent, with its cards and its player as blanks."""
    found: Wordings = defaultdict(list)
    for script in (
        each for each in talk.scripts("bear") if each.brief in talk.TESTING and each.is_game
    ):
        replay = Replay("bear", script)
        for line, truths in zip(script.lines, replay, strict=True):
            if len(truths) != 1 or not line.parts[0].label or not line.text:
                continue
            (truth,), (_, *arguments) = truths, line.parts[0].label
            text, cards = line.text, [each for each in arguments if each in tuple(Card)]
            for number, card in enumerate(cards):
                text = re.sub(rf"(?i)\b{card}\b", f"{{card{number}}}", text)
                text = re.sub(rf"(?i)\b{TABLE.first(card)}\b", f"{{phrase{number}}}", text)
            named = [replay.setup.roster.names[v] for seat, v in truth.arguments if seat]
            text = text.replace(named[0], "{name}") if named else text
            if text.count("{") == sum(
                each.kind in ("card", "phrase", "name") for each in truth.tokens
            ):
                kind = "reaction" if truth.intent == "talk" else truth.intent
                is_bare = kind in ("right", "wrong") and "{" not in text
                is_whole = kind != "attack" or "{name}" in text
                found[f"bare {kind}" if is_bare else kind] += [text] * is_whole
    return found


class Table:
    def __init__(
        self, seed: int, words: Wordings, side_talk: list[str], saying: Saying, heeds_prompts: bool
    ) -> None:
        self._rng, self._words, self._side_talk = random.Random(seed), words, side_talk
        self._saying, self._heeds_prompts = saying, heeds_prompts
        self._names = NAMES[: 3 + seed % 2]
        dealt = new_setup("bear", self._names, TABLE, self._names[0], dealt=True, seed=seed)
        self._true = dealt.definition.rules.start(dealt.deal)
        self._line: list[Played] = []
        self.referee = Referee(Log(new_setup("bear", self._names, TABLE)))
        self.counts: Counter[str] = Counter(games=1)

    def play(self) -> Counter[str]:
        while self._true.turn is not None:
            move = self._choice()
            self._line.append(play(self._true, move, Source.TYPED, 0))
            self._true = self._line[-1].after
            if isinstance(move, Push):
                continue
            is_told = self._tell(self._line[-1])
            # An unnamed bonus shows only once the next attack has let it go.
            has_ended = self._true.turn_number > self._line[-1].before.turn_number
            if has_ended and (is_told or self._true.turn is None):
                self._mend()
        shown = self.referee.log.state
        self.counts["right winner"] = (shown.turn, shown.winners) == (None, self._true.winners)
        self.counts["questions"] = self.referee.counts.questions
        return self.counts

    def _choice(self):
        moves, state = self._true.legal_moves(), self._true
        if state.has_pushed and state.step == "attack":
            moves = [each for each in moves if state.pushed_card in each.claim]
        elif state.step == "guess" and self._rng.random() < 0.9:
            moves = [each for each in moves if each.card in state.claim]
        return self._rng.choice(moves)

    def _tell(self, played: Played) -> bool:
        before, move, rng = played.before, played.move, self._rng
        if rng.random() < SIDE_TALK:
            self._say(
                rng.randrange(len(self._names)),
                among(self._names, rng.choice(self._side_talk), rng),
            )
        match move:
            case Attack(target, claim):
                self._say(before.attacker, self._worded("attack", rng.sample(claim, 2), target))
            case Guess(card):
                self._say(before.defender, self._worded("guess", [card]))
            case Reveal(card):
                kind, taker = "right" if card == before.guess else "wrong", played.after.taker
                if rng.random() < UNNAMED_REVEAL:
                    names_taker = rng.random() < 0.25 and played.after.step == "bonus"
                    kind = "takes" if names_taker else f"bare {kind}"
                self._say(before.attacker, self._worded(kind, [card], taker))
            case Bonus(card) if rng.random() < UNNAMED_BONUS:
                rulings = []
                if rng.random() < REACTION:
                    rulings = self._say(before.taker, self._worded("reaction", [card]))
                was_prompted = any("And the bonus" in each.say for each in rulings)
                answers = was_prompted and self._heeds_prompts and rng.random() < ANSWERED
                # With the game over, the table is quiet, and always answers the prompt.
                if not answers and played.after.turn is not None:
                    return False
                self._say(before.taker, f"The bonus is {TABLE.first(card)}.")
            case Bonus(card):
                self._say(before.taker, self._worded("bonus", [card]))
        return True

    def _worded(self, kind: str, cards: list[Card], seat: int = 0) -> str:
        blanks = {f"card{n}": card for n, card in enumerate(cards)}
        blanks |= {f"phrase{n}": TABLE.first(card) for n, card in enumerate(cards)}
        return self._rng.choice(self._words[kind]).format(name=self._names[seat], **blanks)

    def _say(self, seat: int, text: str, answers_left: int = MOST_ANSWERS) -> list[Ruling]:
        rulings = self._saying(self.referee, self._names[seat], text)
        asked = any(each.question for each in rulings) and self.referee.question
        if asked and answers_left and self._rng.random() < ANSWERED:
            self._say(seat, self._answer(asked.text), answers_left - 1)
        return rulings

    def _answer(self, question: str) -> str:
        def last(kind: type) -> Played | None:
            return next(
                (each for each in reversed(self._line) if isinstance(each.move, kind)), None
            )

        if question.startswith("Which cards lie"):
            return self._cards(next(n for n, name in enumerate(self._names) if name in question))
        if question.startswith("Who did") and (attack := last(Attack)):
            return self._names[attack.move.target]
        if question.startswith("What was the card") and (reveal := last(Reveal)):
            return f"It was {TABLE.first(reveal.move.card)}."
        if question.endswith("guess right?") and (reveal := last(Reveal)):
            return "Yes." if reveal.move.card == reveal.before.guess else "No."
        heard, true = self.referee.log.line[-1:], self._line[-1]
        is_so = heard and type(heard[0].move) is type(true.move) and question.startswith("Was that")
        card = getattr(heard[0].move, "card", None) if heard else None
        if is_so and card is not None:
            is_so = card == true.move.card
        elif is_so and isinstance(true.move, Attack):
            is_so = heard[0].move.target == true.move.target
        return "Yes." if is_so else "No."

    def _cards(self, seat: int) -> str:
        return (
            listed([TABLE.first(card) for card in sorted(self._true.players[seat].tableau)])
            or "nothing"
        )

    def _mend(self) -> None:
        """Between turns the players look at the board. They see tableaus, and whose turn it is."""
        for attempt in range(MOST_MENDS):
            shown, true = self.referee.log.state, self._true
            pairs = list(enumerate(zip(shown.players, true.players, strict=True)))
            if not attempt:
                self.counts["turns"] += 1
                self.counts["wrong cards"] += sum(len(a.tableau - b.tableau) for _, (a, b) in pairs)
            wrong = [
                seat
                for seat, (ours, real) in pairs
                if not (ours.tableau <= real.tableau and len(real.tableau) <= ours.may_show)
                or (ours.unknown and (true.turn is None or real.out))
            ]
            gone = [seat for seat, (ours, real) in pairs if real.out and not ours.out]
            if (shown.turn, shown.winners) == (None, true.winners) and true.turn is None:
                return
            if shown.step not in ("attack", "over", "look") and true.turn is not None:
                words = f"it's {self._names[true.turn]}'s turn"
            elif wrong:
                only = "only " * (len(true.players[wrong[0]].tableau) == 1)
                words = f"{self._names[wrong[0]]} {only}has {self._cards(wrong[0])}"
            elif gone:
                words = f"{self._names[gone[0]]} is out"
            elif true.turn not in (None, shown.turn):
                words = f"it's {self._names[true.turn]}'s turn"
            else:
                return
            self.counts["mends"] += 1
            self._say(0, f"Referee, {words}.")


def typing(referee: Referee, speaker: str, text: str) -> list[Ruling]:
    return [referee.type(text)]


def speaking(referee: Referee, speaker: str, text: str) -> list[Ruling]:
    """Each line by itself in a party's noise, in a synthetic voice, through the real listener."""
    from training.scenes.listening import utterances_in, whisper
    from training.scenes.recording import ROOMS, record
    from training.scenes.voices import random_voice, say

    voice = random_voice("kokoro", "test", np.random.default_rng(NAMES.index(speaker)))
    clip = say(re.sub(r"\b([Tt])ear\b", r"\1ier", text), voice)
    sound = record([clip], ROOMS["party"], "test", len(text) + len(referee.log.events)).audio
    return [referee.hear(each) for each in utterances_in(sound, referee.vocabulary(), whisper())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--spoken", action="store_true")
    parser.add_argument("--ignore-prompts", action="store_true", help="never name a bonus if asked")
    options = parser.parse_args()
    counts = classifier("bear").words.counts
    labelled = (line for each in talk.scripts("bear") for line in lines_of("bear", each, counts))
    side_talk = list(surely_talk("bear", asides(options.voices, "testing"), labelled, counts))
    words, total = wordings(), Counter[str]()
    saying = speaking if options.spoken else typing
    for seed in range(options.seed, options.seed + options.games):
        total += Table(seed, words, side_talk, saying, not options.ignore_prompts).play()
    games = total["games"]
    print(
        f"{total['right winner']} of {games} games end with the right winner. Each has "
        f"{total['wrong cards'] / games:.2f} wrong cards shown, {total['questions'] / games:.2f} "
        f"questions and {total['mends'] / games:.2f} lines to mend."
    )


if __name__ == "__main__":
    main()
