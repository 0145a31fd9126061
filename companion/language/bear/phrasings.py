"""The phrasings that an engine listens for at each step. The grammar reads many more."""

from companion.games.bear.state import Step

PHRASINGS: dict[str, tuple[str, ...]] = {
    Step.ATTACK: (
        "{card} or {card}",
        "{card}, {card}",
        "{name}, {card} or {card}",
        "{card} or {card}, {name}",
        "{name}",
    ),
    Step.GUESS: ("{phrase}", "{card}", "{name}"),
    Step.REVEAL: (
        "{phrase}",
        "{card}",
        "it's {phrase}",
        "it's {card}",
        "right",
        "wrong",
        "I mean {phrase}",
    ),
    Step.BONUS: ("{phrase}", "{card}", "bonus {phrase}", "bonus {card}", "no, {phrase}", "foul"),
}

SPELLINGS: dict[str, tuple[str, ...]] = {
    "bear": ("bare",),
    "beer": ("bier",),
    "deer": ("dear",),
    "tear": ("tier", "tare"),
}
