"""Code phrases to suggest in place of one that will be misheard."""

from companion.games.bear.cards import Card

# Each brings its card to mind, and is long enough to survive some noise.
IDEAS = {
    Card.BEAR: ("grizzly", "honey pot", "panda", "koala", "marmalade", "hibernate", "goldilocks"),
    Card.BEER: ("lager", "happy hour", "pilsner", "six pack", "brewery", "hangover", "barrel"),
    Card.DEER: ("antlers", "bambi", "rudolph", "venison", "sleigh ride", "caribou", "woodland"),
    Card.EAR: ("headphones", "cotton bud", "eavesdrop", "elephant", "stethoscope", "earmuffs"),
    Card.TEAR: ("crybaby", "onion", "handkerchief", "waterworks", "sob story", "crocodile"),
}
