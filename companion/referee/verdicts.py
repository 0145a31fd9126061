"""Accepting, asking about or ignoring what may be a move, and taking the table's yes or no."""

from dataclasses import replace

from companion.language.position import Source
from companion.referee.beam import Story, narrowed, normalised, shares
from companion.referee.decision import choose, edit_for, last_implied_gap, rival, with_gaps_closed
from companion.referee.log import Edit
from companion.referee.mind import Mind
from companion.referee.occasion import Occasion
from companion.referee.readings import Readings, with_floor
from companion.referee.ruling import YES_OR_NO, Question, Ruling, Topic, self_correction, sentences
from companion.referee.table import Table
from companion.referee.thresholds import SURE_ENOUGH_TO_WARN, THRESHOLDS, Strictness, Verdict

DENIED = 1e-6
"""What is left of a story's weight when the table has said that it is not so."""

UNCHALLENGED = 1.3
"""Players who see a move and play on have vouched for it a little. This also stops dithering."""


def rule_on(
    mind: Mind, readings: Readings, talk: float, source: Source, strictness: Strictness
) -> Ruling:
    asking, thresholds, spoken = mind.asking, THRESHOLDS[strictness], source is Source.SPOKEN
    occasion = Occasion(
        mind.utterance,
        source,
        mind.table.interpreter,
        mind.table.announcer,
        asked=asking.about.move if asking and asking.about else None,
        looking_at=asking.seat if asking else None,
        last_by_hand=mind.last_by_hand,
        strict=spoken and strictness is Strictness.STRICT,
    )
    if not spoken:
        return decide(mind, occasion.extend(mind.stories(), readings, talk))
    stories = occasion.extend(mind.stories(), with_floor(readings), talk * thresholds.talk_bias)
    return decide(mind, stories, ask_below=thresholds.accept)


def decide(mind: Mind, stories: list[Story], ask_below: float = 0.0) -> Ruling:
    """Go with the best story, and say what that changes."""
    log, announcer = mind.table.log, mind.table.announcer
    shown, earlier_question = log.shown, mind.question
    chosen, confidence = choose(stories, announcer)
    changed = _commit(mind, chosen, stories)
    if not (changed or chosen.understood):
        return Ruling(Verdict.IGNORE)
    mind.asking = None
    if chosen.question:
        mind.asking = Question(Topic.REST_OF_MOVE, chosen.question)
    elif chosen.made and confidence < ask_below and log.gap is None:
        mind.asking = _about_last_move(mind.table)
    sure_of_caution = shares(stories, lambda story: story.caution)[chosen.caution]
    owning_up = "" if chosen.corrected else self_correction(shown, log.shown, announcer)
    say = sentences(
        owning_up,
        chosen.remark,
        chosen.caution if sure_of_caution >= SURE_ENOUGH_TO_WARN else "",
        "" if mind.question else mind.read_back(shown),
    )
    ruling = Ruling(Verdict.ACCEPT, say, changed, took_back=chosen.corrected or bool(owning_up))
    if chosen.remark and not changed:
        return replace(ruling, verdict=Verdict.IGNORE)
    return mind.with_question(ruling, earlier_question)


def confirm(mind: Mind) -> Ruling:
    """The table says that the last move was heard right."""
    log = mind.table.log
    mind.beam, mind.asking = narrowed(_reweighed(mind, denied=False)), None
    *earlier, entry = log.entries
    log.add(Edit(len(earlier), (replace(entry, confidence=1.0, others=()),)))
    return Ruling(Verdict.ACCEPT, mind.read_back(()), changed=True)


def deny(mind: Mind) -> Ruling:
    """The table says that it was not, so the next best reading is tried."""
    log, once_more = mind.table.log, "Sorry. Once more?"
    denied, stories = log.line[-1], _reweighed(mind, denied=True)
    if stories[0].line == log.line:
        mind.table.undo()
        return mind.changed_by_hand(once_more, took_back=True)
    chosen, _ = choose(stories, mind.table.announcer)
    _commit(mind, chosen, stories)
    ruling = Ruling(Verdict.ACCEPT, changed=True, took_back=True)
    if rival(chosen, denied) is None:
        mind.asking = None
        return replace(ruling, say=once_more)
    mind.asking = _about_last_move(mind.table)
    return mind.with_question(ruling)


def _commit(mind: Mind, chosen: Story, stories: list[Story]) -> bool:
    """Write the story into the log. Returns whether the table would notice."""
    table = mind.table
    before, line = table.outline(), chosen.line
    others = [story for story in stories if story is not chosen]
    beam = narrowed([_if_unchallenged(story, chosen, table) for story in (chosen, *others)])
    if gap := last_implied_gap(chosen, beam, table.announcer):
        line = with_gaps_closed(line, gap)
        beam = [story._replace(line=with_gaps_closed(story.line, gap)) for story in beam]
    mind.beam = beam
    if edit := edit_for(table.log, line, stories, table.announcer, by_hand=chosen.corrected):
        table.log.add(edit)
    changed = table.outline() != before
    mind.moves += changed
    return changed


def _if_unchallenged(story: Story, shown: Story, table: Table) -> Story:
    public = table.announcer.public
    agrees = shown.made and list(map(public, story.made)) == list(map(public, shown.made))
    return story._replace(weight=story.weight * UNCHALLENGED) if agrees else story


def _about_last_move(table: Table) -> Question:
    played = table.log.line[-1]
    return Question(
        Topic.READING, table.announcer.ask_reading(played.move), YES_OR_NO, about=played
    )


def _reweighed(mind: Mind, denied: bool) -> list[Story]:
    played, public = mind.table.log.line[-1], mind.table.announcer.public
    stories = []
    for story in mind.stories():
        move = rival(story, played)
        has_it = move is not None and public(move) == public(played.move)
        weight = story.weight * (DENIED if has_it == denied else 1)
        stories.append(Story(weight, story.state, story.line))
    return normalised(stories)
