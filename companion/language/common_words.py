"""The wording that every game shares: commands, answers and padding."""

from companion.language.lexicon import OFF_TOPIC, PADDING, SMALL, Term, terms
from companion.language.meanings import Order

NAME = "name"
COMMAND = "command"
YES = "yes"
NO = "no"
MEAN = "mean"
ITS = "its"

_COMMANDS = {
    Order.UNDO: """undo, undo that, undo the last move, undo last move, undo the last one,
    undo that last one,
        undo that last bit, undo it,
        take that back, take it back, go back, scratch that, cancel that""",
    Order.REDO: "redo",
    Order.PAUSE: "pause, pause the game, pause game, time out, stop listening, take a break",
    Order.RESUME: """resume, resume the game, resume game, unpause, carry on, continue, play on,
        start listening, we're back""",
    Order.SCORE: """score, scores, what's the score, what is the score, what are the scores,
        tell me the score, tell us the score, score check, who's winning, who is winning""",
    Order.WHOSE_TURN: """whose turn, who's turn, whose go, who's next, who is next, who's up,
        whose turn is it, whose go is it, whose move, is it my turn, who goes next""",
    Order.REMATCH: """rematch, have a rematch, want a rematch, new game, play again, another game,
        one more game, play another, start over, start again""",
    Order.DONT_KNOW: """don't know, do not know, dunno, no idea, no clue, not sure, can't remember,
        don't remember, we don't know, we forgot, forgot, nobody knows""",
}

_PADDING = """
    a, an, the, i, i'm, i am, i'll, i will, i'd, i would, i've, let's, let me, let's see,
    let me see, let me think,
    is, was, be, it, that, this, one, and, but, so, then, now, just, well, like, to,
    for, with, on, go, going, gonna, do, did, does, will, would, can, could, can we, can you,
    okay, ok, kay, alright, all right, right then, righto, fine, cool, sure, for sure, of course,
    please, thanks, thank you, hey, hi, yo, hello, look, listen, referee, ref, companion,
    guys, folks, everyone, everybody, mate, man, dude, buddy, pal, my friend, bro, sir,
    oh, ooh, ah, aha, huh, ugh, argh, aw, wow, whoa, yay, woo, hooray, oops, whoops, ta da, boom,
    phew, gosh, god, my god, oh no, oh boy, damn, dang, darn, dammit, bloody, flipping, freaking,
    wait, hang on, hold on, come on, go on, anyway, you know, i suppose, i'm afraid, afraid,
    here, here we go, here goes, here you go, there you go, there we go, again, too, also, as well,
    this time, for me, for you, to you, for the win, no doubt, why not, kind of, sort of, kinda,
    easy, unlucky, bad luck, good luck, nice try, nice one, my turn, my go, final answer, next,
    in fact, after all, at last, in that case, for once, no less, for certain, once more, very well,
    must, may, might, should, shall, have to, has to, gotta, i'm gonna, wanna, only, even, still,
    quite, pretty, ready, you ready, are you ready, listen up, heads up, want to, i want to,
    hope, to me, for a bit, for a second, for a sec, for a minute, for a moment, for now,
    ooh la la, drum roll, surprise, voila, tough one, tricky, shucks, geez, jeez
"""

_OFF_TOPIC = """
    anyone, anybody, someone, somebody, who, whose, where, where's, when, why, was that,
    want, wants, need, needs, grab, fetch, bring, pass, drink, fridge, spilled, spilt, seen,
    i like, i love, i hate, i'd like, i would like, can i have, can i get, could i have,
    could i get, may i have, can you get, get me, give me, hand me, is there, are there, is on,
    could do with, could go for, let's get, i'll get, time for, you're a, you are a, with me,
    cheers, such a, what a, some more, do you, did you, have you, are you
"""

COMMON_WORDS: list[tuple[str, Term]] = [
    *terms(PADDING, _PADDING),
    *terms(SMALL, "you, you're, yours, what, there, that'll, it'll, this one's"),
    *terms(OFF_TOPIC, _OFF_TOPIC),
    *terms(YES, "yes, yeah, yep, yup, yea, aye, uh huh, indeed"),
    *terms(NO, "no, nope, nah, no way"),
    *terms(
        MEAN,
        """mean, meant, actually, sorry, rather, or rather, said, correction, make that, make it,
        change that to, change it to, change to, change my guess to, change my mind,
        changed my mind, instead, on second thought, on second thoughts, no wait, wait no,
        should be, should have been, switch to""",
    ),
    *terms(
        ITS,
        """it's, it is, it was, that's, that is, that was, this is, here's, here is, card is,
        card was, card's, my card is, my card was, turns out, turned out, reveal, reveals,
        revealed, revealing, show, shows, showed, showing, behold""",
    ),
    *(entry for order, listed in _COMMANDS.items() for entry in terms(COMMAND, listed, order)),
]

COMMON_PHRASINGS = (
    "yes",
    "no",
    "{name}",
    "what's the score",
    "who's turn",  # As an engine spells "whose turn".
    *(order.value for order in Order if order is not Order.REDO),
)
