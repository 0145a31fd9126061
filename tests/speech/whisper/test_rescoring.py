from companion.speech.whisper.rescoring import rescored
from companion.vocabulary import ScoredText

SLOTS = {"name": ("Ann",), "phrase": ("down", "Van Gogh")}


def test_a_lone_code_phrase_wins_a_close_call_and_not_a_clear_one():
    close = rescored([ScoredText("Van go.", 0.5), ScoredText("van gogh?", 0.3)], SLOTS)
    clear = rescored([ScoredText("Scan.", 0.98), ScoredText("down.", 0.001)], SLOTS)
    assert (close[0].text, clear[0].text) == ("van gogh?", "Scan.")


def test_a_long_shot_stays_unlikely_when_it_is_the_only_text():
    (only,) = rescored([ScoredText("down.", 1e-5)], SLOTS)
    assert only.probability < 0.05
