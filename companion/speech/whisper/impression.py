"""One hearing of an utterance: what the model and the rhyme ear make of any text over it."""

from collections.abc import Iterable

from companion.speech.whisper.network import Decoded, Network, Node, Sound
from companion.speech.whisper.rhymes import RhymeEar, RhymeOpinion


class Impression:
    def __init__(self, network: Network, sound: Sound, ear: RhymeEar) -> None:
        self._network = network
        self._sound = sound
        self._ear = ear
        self._opinions: dict[Node, RhymeOpinion] = {}
        self.known: dict[Node, Decoded] = {}

    def follow(self, nodes: Iterable[Node]) -> None:
        """Work out what comes after each of the nodes."""
        self._network.decode(self._sound, list(nodes), self.known)

    def rhyme_after(self, node: Node) -> RhymeOpinion:
        if node not in self._opinions:
            self._opinions[node] = self._ear.listen(self._sound, self.known[node])
        return self._opinions[node]
