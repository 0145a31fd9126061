"""What the room is shown of a game so far: its last turns, and its best moments."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.games.beets.moves import Action, Call, Copycat, Eat, Show
from companion.games.beets.state import Step
from companion.games.moments import Moment
from companion.games.position import Moves
from companion.games.rules import Json
from companion.language.english import counted, how_often

CLOSE = 2
"""Beets that one more turn could have got rid of."""


def turn_picture(turn: Moves) -> Json | None:
    moves = [played.move for played in turn]
    action = next((played for played in turn if isinstance(played.move, Action)), None)
    start, end = turn[0].before, turn[-1].after
    if action is None or end.step not in (Step.ACTION, Step.OVER):
        return None
    return {
        "actor": action.before.actor,
        "action": type(action.move).__name__.lower(),
        "target": getattr(action.move, "target", None),
        "caller": next((move.seat for move in moves if isinstance(move, Call)), None),
        "shown": next((move.role for move in moves if isinstance(move, Show)), None),
        "copycats": [move.seat for move in moves if isinstance(move, Copycat)],
        "changes": [now - was for was, now in zip(start.beets, end.beets, strict=True)],
    }


def moments(moves: Moves, names: Sequence[str]) -> Iterator[Moment]:
    """A bluff that nobody called is never known, so the calls tell the story."""
    caught: Counter[tuple[int, int]] = Counter()
    lured: Counter[tuple[int, int]] = Counter()
    for played in moves:
        state = played.before
        if state.step is Step.SHOW_ACTOR and isinstance(played.move, Show):
            if played.after.beets[state.caller] > state.beets[state.caller]:
                lured[state.actor, state.caller] += 1
            else:
                caught[state.caller, state.actor] += 1
    tallies = {
        "Best nose": (caught, "{} caught {} bluffing {}."),
        "Best poker face": (lured, "{} lured {} into a wrong call {}."),
    }
    for title, (tally, deed) in tallies.items():
        for rank, (seats, times) in enumerate(tally.most_common(2)):
            text = deed.format(names[seats[0]], names[seats[1]], how_often(times))
            yield Moment("" if rank else title, text, seats)
    end = moves[-1].after
    losers = [seat for seat in range(len(names)) if seat not in (*end.winners, *end.gone)]
    seat = min(losers, key=end.beets.__getitem__, default=None)
    if end.winners and seat is not None and end.beets[seat] <= CLOSE:
        text = f"{names[seat]} had only {counted(end.beets[seat], 'beet')} to go."
        yield Moment("Closest call", text, (seat,))
    eaten = Counter(played.before.next_to_act for played in moves if isinstance(played.move, Eat))
    for seat, beets in eaten.most_common(1):
        yield Moment("", f"{names[seat]} really ate {counted(beets, 'beet')}.", (seat,))
