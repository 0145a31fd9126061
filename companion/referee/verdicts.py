"""Accepting, asking about or ignoring what may be a move, and taking the table's yes or no."""

from dataclasses import replace

from companion.games.position import Source
from companion.referee.beam import Story, narrowed, normalised, shares
from companion.referee.belief import Belief
from companion.referee.decision import choose, edit_for, last_implied_gap, rival, with_gaps_closed
from companion.referee.log import Edit
from companion.referee.occasion import Occasion
from companion.referee.readings import Readings, with_floor
from companion.referee.ruling import YES_OR_NO, Question, Ruling, Topic, self_correction, sentences
from companion.referee.series import Series
from companion.referee.thresholds import SURE_ENOUGH_TO_WARN, THRESHOLDS, Strictness, Verdict

DENIED = 1e-6
"""What is left of a story's weight when the table has said that it is not so."""

UNCHALLENGED = 1.3
"""Players who see a move and play on have vouched for it a little. This also stops dithering."""


def rule_on(
    belief: Belief, readings: Readings, talk: float, source: Source, strictness: Strictness
) -> Ruling:
    asking, thresholds, spoken = belief.asking, THRESHOLDS[strictness], source is Source.SPOKEN
    occasion = Occasion(
        belief.utterance,
        source,
        belief.series.interpreter,
        belief.series.announcer,
        asked=asking.about.move if asking and asking.about else None,
        looking_at=asking.seat if asking else None,
        last_by_hand=belief.last_by_hand,
        strict=spoken and strictness is Strictness.STRICT,
    )
    if not spoken:
        return decide(belief, occasion.extend(belief.stories(), readings, talk))
    stories = occasion.extend(belief.stories(), with_floor(readings), talk * thresholds.talk_bias)
    return decide(belief, stories, ask_below=thresholds.accept)


def decide(belief: Belief, stories: list[Story], ask_below: float = 0.0) -> Ruling:
    """Go with the best story, and say what that changes."""
    log, announcer = belief.series.log, belief.series.announcer
    shown, earlier_question = log.shown, belief.question
    chosen, confidence = choose(stories, announcer)
    changed = _commit(belief, chosen, stories)
    if not (changed or chosen.understood):
        return Ruling(Verdict.IGNORE)
    belief.asking = None
    if chosen.question:
        belief.asking = Question(Topic.REST_OF_MOVE, chosen.question)
    elif chosen.made and confidence < ask_below and log.gap is None:
        belief.asking = _about_last_move(belief.series)
    sure_of_caution = shares(stories, lambda story: story.caution)[chosen.caution]
    owning_up = "" if chosen.corrected else self_correction(shown, log.shown, announcer)
    say = sentences(
        owning_up,
        chosen.remark,
        chosen.caution if sure_of_caution >= SURE_ENOUGH_TO_WARN else "",
        "" if belief.question else belief.read_back(shown),
    )
    ruling = Ruling(Verdict.ACCEPT, say, changed, took_back=chosen.corrected or bool(owning_up))
    if chosen.remark and not changed:
        return replace(ruling, verdict=Verdict.IGNORE)
    return belief.with_question(ruling, earlier_question)


def confirm(belief: Belief) -> Ruling:
    """The table says that the last move was heard right."""
    log = belief.series.log
    belief.beam, belief.asking = narrowed(_reweighed(belief, denied=False)), None
    *earlier, entry = log.entries
    log.add(Edit(len(earlier), (replace(entry, confidence=1.0, others=()),)))
    return Ruling(Verdict.ACCEPT, belief.read_back(()), changed=True)


def deny(belief: Belief) -> Ruling:
    """The table says that it was not, so the next best reading is tried."""
    log, once_more = belief.series.log, "Sorry. Once more?"
    denied, stories = log.line[-1], _reweighed(belief, denied=True)
    if stories[0].line == log.line:
        belief.series.undo()
        return belief.changed_by_hand(once_more, took_back=True)
    chosen, _ = choose(stories, belief.series.announcer)
    _commit(belief, chosen, stories)
    ruling = Ruling(Verdict.ACCEPT, changed=True, took_back=True)
    if rival(chosen, denied) is None:
        belief.asking = None
        return replace(ruling, say=once_more)
    belief.asking = _about_last_move(belief.series)
    return belief.with_question(ruling)


def _commit(belief: Belief, chosen: Story, stories: list[Story]) -> bool:
    """Write the story into the log. Returns whether the table would notice."""
    series = belief.series
    before, line = series.outline(), chosen.line
    others = [story for story in stories if story is not chosen]
    beam = narrowed([_if_unchallenged(story, chosen) for story in (chosen, *others)])
    if gap := last_implied_gap(chosen, beam, series.announcer):
        line = with_gaps_closed(line, gap)
        beam = [story._replace(line=with_gaps_closed(story.line, gap)) for story in beam]
    belief.beam = beam
    if edit := edit_for(series.log, line, stories, series.announcer, by_hand=chosen.corrected):
        series.log.add(edit)
    changed = series.outline() != before
    belief.moves += changed
    return changed


def _if_unchallenged(story: Story, shown: Story) -> Story:
    agrees = shown.made and [move.public() for move in story.made] == [
        move.public() for move in shown.made
    ]
    return story._replace(weight=story.weight * UNCHALLENGED) if agrees else story


def _about_last_move(series: Series) -> Question:
    played = series.log.line[-1]
    return Question(
        Topic.READING, series.announcer.ask_reading(played.move), YES_OR_NO, about=played
    )


def _reweighed(belief: Belief, denied: bool) -> list[Story]:
    played = belief.series.log.line[-1]
    stories = []
    for story in belief.stories():
        move = rival(story, played)
        has_it = move is not None and move.public() == played.move.public()
        weight = story.weight * (DENIED if has_it == denied else 1)
        stories.append(Story(weight, story.state, story.line))
    return normalised(stories)
