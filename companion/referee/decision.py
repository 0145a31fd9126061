"""Choosing one story out of the beam, and writing it into the log."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.games.interface import Announcer
from companion.games.position import Moves, Played, Source
from companion.games.rules import Move
from companion.referee.beam import Story, shares
from companion.referee.log import Edit, Entry, Log, shared_start
from companion.referee.thresholds import GAP_IMPLIED

LONGEST_HOLD = 9
"""After this many moves behind a gap, a marked guess serves the table better than a stale view."""
STORIES_COUNTED = 300
MOST_OTHER_READINGS = 9
FAINTEST_OTHER_READING = 0.001


def choose(stories: Sequence[Story], announcer: Announcer[Any]) -> tuple[Story, float]:
    """The story to show, and the chance that it has the words of the latest utterance right.

    An attack spreads its weight over many claims, so the strongest single story would favour
    table talk. The choice is made in stages instead: how far play has got, and then by what move.
    """

    def progress(story: Story) -> tuple[int, str, bool, bool]:
        return story.state.turn_number, story.state.step, bool(story.made), story.understood

    def deed(story: Story) -> tuple[Move, ...]:
        return tuple(move.public() for move in story.made)

    def words(story: Story) -> tuple[str, ...]:
        # Asking "Was that grizzly?" cannot tell a guess from a reveal, so they count as one.
        return tuple(announcer.ask_reading(move) for move in story.made[-1:])

    likeliest = next(iter(shares(stories, progress)))
    alike = [story for story in stories if progress(story) == likeliest]
    made = next(iter(shares(alike, deed)))
    chosen = next(story for story in alike if deed(story) == made)
    return chosen, shares(stories, words)[words(chosen)]


def rival(story: Story, played: Played[Any]) -> Move | None:
    """What the story has in place of this move, if that utterance made one at that point."""
    for other in reversed(story.line):
        if other.utterance < played.utterance:
            break
        if _place(other) == _place(played):
            return other.move
    return None


def _place(played: Played[Any]) -> tuple[int, int, str]:
    return played.utterance, played.before.turn_number, played.before.step


def _readings(stories: Sequence[Story], played: Played[Any]) -> dict[Move, float]:
    chances: dict[Move, float] = defaultdict(float)
    for story in stories[:STORIES_COUNTED]:
        if (move := rival(story, played)) is not None:
            chances[move] += story.weight
    return chances


def _share_of(move: Move, chances: dict[Move, float], announcer: Announcer[Any]) -> float:
    public = move.public()
    return sum(chance for other, chance in chances.items() if other.public() == public)


def last_implied_gap(
    chosen: Story, beam: Sequence[Story], announcer: Announcer[Any]
) -> Played[Any] | None:
    """The gap up to which the referee need wait no longer."""
    implied = None
    for index, played in enumerate(chosen.line):
        if played.source is not Source.GAP:
            continue
        chances = _readings(beam, played)
        agreed = _share_of(played.move, chances, announcer) >= GAP_IMPLIED * sum(chances.values())
        overdue = len(chosen.line) - index > LONGEST_HOLD or chosen.state.turn is None
        if not (agreed or overdue or chosen.closes_gaps):
            break
        implied = played
    return implied


def with_gaps_closed(line: Moves, last: Played[Any]) -> Moves:
    """The line with its gaps taken as inferred, up to and including the one like `last`."""
    closed = list(line)
    for index, played in enumerate(line):
        if played.utterance > last.utterance:
            break
        if played.source is Source.GAP:
            closed[index] = replace(played, source=Source.INFERRED)
            if _place(played) == _place(last):
                break
    return tuple(closed)


def edit_for(
    log: Log, line: Moves, stories: Sequence[Story], announcer: Announcer[Any], by_hand: bool
) -> Edit | None:
    """The event that turns the logged moves into this line, unless they are the same."""
    keep = shared_start(line, log.entries)
    if keep == len(line) == len(log.entries):
        return None
    entries = tuple(_entry(played, stories, announcer) for played in line[keep:])
    return Edit(keep, entries, by_hand)


def _entry(played: Played[Any], stories: Sequence[Story], announcer: Announcer[Any]) -> Entry:
    chances = _readings(stories, played)
    confidence = max(FAINTEST_OTHER_READING, min(1.0, _share_of(played.move, chances, announcer)))
    ranked = sorted(chances.items(), key=lambda item: -item[1])
    others = [
        (move, round(chance, 4))
        for move, chance in ranked
        if move != played.move and chance >= FAINTEST_OTHER_READING
    ]
    return Entry(
        played.move,
        played.source,
        played.utterance,
        round(confidence, 4),
        tuple(others[:MOST_OTHER_READINGS]),
    )
