import pytest

from companion.live.demo import unsaved_session
from companion.utterance import Utterance
from companion.vocabulary import ScoredText

OPENING = ("Ben, bear or deer", "grizzly", "it's grizzly")
TALK = (
    "The train was late again on Tuesday.",
    "We walked along the river until it got dark.",
    "Her brother is painting the kitchen.",
    "The museum closes early in the winter.",
)


@pytest.mark.parametrize("moves", [1, 2, 3])
def test_a_long_conversation_in_mid_turn_does_not_add_up_to_a_move(moves):
    session = unsaved_session()
    for line in OPENING[:moves]:
        session.type(line)
    for text in TALK * 15:
        said = Utterance([ScoredText(text, 0.95), ScoredText("It's antlers.", 0.01)])
        assert not session.act(lambda referee, said=said: referee.hear(said)).changed
