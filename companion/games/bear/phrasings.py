"""The phrasings that Vosk listens for at each step. The reader reads many more."""

from companion.games.bear.state import Step

PHRASINGS: dict[str, tuple[str, ...]] = {
    Step.ATTACK: (
        "{card} or {card}",
        "{card}, {card}",
        "{name}, {card} or {card}",
        "{name}, {card}, {card}",
        "{card} or {card}, {name}",
        "it's {card} or {card}",
        "it's a {card} or a {card}",
        "okay, {card} or {card}",
        "{name}, it's {card} or {card}",
        "{name}, it's a {card} or a {card}",
        "I attack {name}, {card} or {card}",
        "this one's for {name}",
        "{name}",
    ),
    Step.GUESS: (
        "{phrase}",
        "um, {phrase}",
        "okay, {phrase}",
        "is it {phrase}",
        "I'll say {phrase}",
        "it's gotta be {phrase}",
        "I think it's {phrase}",
        "{name} says {phrase}",
        "{phrase}, no, {phrase}",
        "{phrase}, it's {phrase}",
    ),
    Step.REVEAL: (
        "{phrase}",
        "{card}",
        "it's {phrase}",
        "it's {card}",
        "it's a {card}",
        "it's an {card}",
        "nope, {phrase}",
        "nope, {card}",
        "right",
        "correct",
        "wrong",
        "I mean {phrase}",
        "it was {card}",
        "it's {phrase}, bonus {phrase}",
    ),
    Step.BONUS: (
        "{phrase}",
        "{card}",
        "bonus {phrase}",
        "bonus {card}",
        "I drew a {card}",
        "I drew {phrase}",
        "no, {phrase}",
        "foul",
    ),
}

SPELLINGS: dict[str, tuple[str, ...]] = {
    "bear": ("bare",),
    "beer": ("bier",),
    "deer": ("dear",),
    "tear": ("tier", "tare"),
}
