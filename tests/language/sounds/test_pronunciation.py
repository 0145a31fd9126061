import pytest

from companion.language.sounds.pronunciation import in_english_letters, look_up, pronounce


def ways(text):
    return {" ".join(sound.rstrip("012") for sound in way) for way in pronounce(text)}


def test_a_word_has_all_its_pronunciations():
    assert ways("Tear") == {"T EH R", "T IH R"}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("7up", "seven up"),
        ("R2-D2", "are two dee two"),
        ("1984", "nineteen eighty four"),
        ("300", "three hundred"),
        ("007", "oh oh seven"),
        ("21st", "twenty first"),
        ("CAFÉ", "cafe"),
        ("boo-hoo", "boo hoo"),
        ("we’ll", "wheel"),
        ("salt & pepper", "salt and pepper"),
        ("Sgt. Pepper", "sergeant pepper"),
        ("boooo", "boo"),
        ("xkcd", "ex kay see dee"),
    ],
)
def test_digits_accents_hyphens_and_apostrophes(written, said):
    assert ways(written) & ways(said)


def test_an_accent_can_change_the_word():
    assert not ways("rosé") & ways("rose")


@pytest.mark.parametrize(
    ("word", "sounds"),
    [
        ("grizlee", "G R IH Z L IY"),
        ("phlight", "F L AY T"),
        ("zloke", "Z L OW K"),
        ("beerhorn", "B IH R HH AO R N"),
        ("antlerless", "AE N T L ER L AH S"),
        ("bambis", "B AE M B IY Z"),
    ],
)
def test_a_word_that_no_dictionary_has(word, sounds):
    assert look_up(word) == []
    assert sounds in ways(word)


def test_english_letters():
    assert all(map(in_english_letters, ["José", "Søren", "Łukasz", "Straße", "R2"]))
    assert not any(map(in_english_letters, ["李明", "медведь", "big 熊"]))
