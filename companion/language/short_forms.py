"""What friends make of a name: "Ash" for Ashley, "Bob" for Robert."""

_SHORTEST = 3

# The short forms that are not simply the start of the name.
_IRREGULAR = {
    "andrew": "andy drew",
    "anthony": "tony",
    "catherine": "kate katie cathy",
    "charles": "charlie chuck",
    "david": "dave davey",
    "deborah": "debbie",
    "edward": "ed eddie ted",
    "elizabeth": "liz lizzie beth betty",
    "henry": "harry hank",
    "james": "jim jimmy jamie",
    "joseph": "joe joey",
    "joanna": "jo",
    "katherine": "kate katie kathy",
    "margaret": "maggie meg peggy",
    "michael": "mike mikey mick",
    "nicholas": "nick nicky",
    "oliver": "ollie",
    "olivia": "liv",
    "rebecca": "becky becca",
    "richard": "rick ricky dick",
    "robert": "bob bobby",
    "stephen": "steve",
    "susan": "sue susie",
    "thomas": "tom tommy",
    "victoria": "vicky tori",
    "william": "bill billy",
    "grandma": "granny nana",
    "grandpa": "grandad granddad",
    "mum": "mom mummy mam",
    "mom": "mum mommy",
}


def short_forms(name: str) -> set[str]:
    """The name is one lower-case word."""
    starts = {name[:length] for length in range(_SHORTEST, len(name) + 1)}
    stems = [start for start in starts if len(start) <= 5 and start[-1] not in "aeiouy"]
    pet_names = {
        stem + doubled + ending
        for stem in stems
        for doubled in ("", stem[-1])
        for ending in ("y", "ie")
    }
    return (starts | pet_names | set(_IRREGULAR.get(name, "").split())) - {name}
