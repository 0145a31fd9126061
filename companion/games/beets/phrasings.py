"""The phrasings that Vosk listens for at each step. The reader reads many more."""

from companion.games.beets.moves import Role
from companion.games.beets.state import Step

ROLE_NAMES = {
    Role.FEED_THE_DOG: "feed the dog",
    Role.SHARE: "share",
    Role.TATTLETALE: "tattletale",
    Role.COPYCAT: "copycat",
    Role.NUH_UH: "nuh-uh",
}

_ACTIONS = (
    "eat a beet",
    "I eat a beet",
    "feed the dog",
    "I'm feeding the dog",
    "share with {name}",
    "sharing with {name}",
    "tattletale {name}, {role}",
    "tattletale {name} has {role}",
    "eat a beet, {name} discards",
)
_REACTIONS = (
    "no calls",
    "nobody calls",
    "bluff",
    "{name} calls bluff",
    "{name} copycat",
    "{name} plays copycat",
)
_SHOWN = ("{role}", "it's {role}", "I have {role}")

PHRASINGS: dict[str, tuple[str, ...]] = {
    Step.ACTION: _ACTIONS,
    Step.REACT: (*_REACTIONS, *_SHOWN, *_ACTIONS),
    Step.SHOW_ACTOR: _SHOWN,
    Step.SHOW_TARGET: _SHOWN,
    Step.SHOW_DISCARD: _SHOWN,
}

SPELLINGS: dict[str, tuple[str, ...]] = {
    "tattletale": ("tattle tale", "tattletail"),
    "beet": ("beat",),
    "plays": ("place",),
    # Before a consonant, "and" loses its d.
    "Ann": ("and",),
    "Anne": ("and",),
    "copycat": ("copy cat",),
    "nuh-uh": ("nuh uh", "nah-uh"),
}
