"""What the room is shown of a game so far: its last turns, and its best moments."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from companion.games.bear.cards import Card
from companion.games.bear.moves import Bonus, Reveal
from companion.games.moments import Moment
from companion.games.position import Moves
from companion.games.rules import Json
from companion.language.english import how_often, listed


def turn_picture(turn: Moves) -> Json | None:
    reveal = next((played for played in turn if isinstance(played.move, Reveal)), None)
    if reveal is None or not isinstance(move := reveal.move, Reveal):
        return None
    before = reveal.before
    return {
        "attacker": before.attacker,
        "defender": before.defender,
        "guess": before.guess,
        "card": move.card,
        "foul": move.foul,
        "taker": before.taker_of(move),
        "has_bonus": any(isinstance(each.move, Bonus) for each in turn),
        "bonus": next((each.move.card for each in turn if isinstance(each.move, Bonus)), None),
    }


def moments(moves: Moves, names: Sequence[str]) -> Iterator[Moment]:
    fooled: Counter[tuple[int, int]] = Counter()
    guesses: dict[int, list[bool]] = defaultdict(list)
    runs: Counter[int] = Counter()
    longest = (0, 0)
    save = None
    for played in moves:
        if not isinstance(played.move, Reveal) or played.move.foul:
            continue
        state, card = played.before, played.move.card
        guesses[state.defender].append(card == state.guess)
        if card == state.guess:
            runs[state.defender] += 1
            longest = max(longest, (runs[state.defender], state.defender))
            if state.players[state.attacker].tableau == set(Card) - {card}:
                save = (state.defender, state.attacker)
        else:
            runs[state.defender] = 0
            fooled[state.attacker, state.defender] += 1
    if save:
        text = f"{names[save[0]]} guessed the card that would have won it for {names[save[1]]}."
        yield Moment("Closest call", text, save)
    for seats, times in fooled.most_common(1):
        yield Moment("Best bluffer", _fooling(seats, times, names), seats)
    run, seat = longest
    if run > 1:
        yield Moment("Sharpest ears", f"{names[seat]} guessed right {run} times running.", (seat,))
    if not save and moves[-1].after.ending:
        yield from _one_card_short(moves, names)
    yield from _best_guesser(guesses, names)
    for seats, times in fooled.most_common(4)[1:]:
        yield Moment("", _fooling(seats, times, names), seats)


def _fooling(seats: tuple[int, int], times: int, names: Sequence[str]) -> str:
    return f"{names[seats[0]]} fooled {names[seats[1]]} {how_often(times)}."


def _best_guesser(guesses: dict[int, list[bool]], names: Sequence[str]) -> Iterator[Moment]:
    records = {seat: (sum(own) / len(own), sum(own)) for seat, own in guesses.items() if any(own)}
    if best := tuple(seat for seat in sorted(records) if records[seat] == max(records.values())):
        who, own = listed([names[seat] for seat in best]), guesses[best[0]]
        yield Moment("", f"Best guesser: {who}, with {sum(own)} right out of {len(own)}.", best)


def _one_card_short(moves: Moves, names: Sequence[str]) -> Iterator[Moment]:
    end = moves[-1].after
    for seat, player in enumerate(end.players):
        if seat not in end.winners and len(player.tableau) == len(Card) - 1:
            yield Moment("Closest call", f"{names[seat]} was just one card short.", (seat,))
            return
