"""The phrasings that an engine listens for at each step. The grammar reads many more."""

from companion.games.beets.moves import Role
from companion.games.beets.state import Step

ROLE_NAMES = {
    Role.FEED_THE_DOG: "feed the dog",
    Role.SHARE: "share",
    Role.TATTLETALE: "tattletale",
    Role.COPYCAT: "copycat",
    Role.NUH_UH: "nuh-uh",
}

_ACTIONS = ("eat a beet", "feed the dog", "share with {name}", "tattletale {name}, {role}")
_SHOWN = ("{role}", "it's {role}")

PHRASINGS: dict[str, tuple[str, ...]] = {
    Step.ACTION: _ACTIONS,
    Step.REACT: ("no calls", "{name} calls bluff", "bluff", "{name} copycat", *_SHOWN, *_ACTIONS),
    Step.SHOW_ACTOR: _SHOWN,
    Step.SHOW_TARGET: _SHOWN,
    Step.SHOW_DISCARD: _SHOWN,
}

SPELLINGS: dict[str, tuple[str, ...]] = {
    "tattletale": ("tattle tale", "tattletail"),
    "copycat": ("copy cat",),
    "nuh-uh": ("nuh uh", "nah-uh"),
}
