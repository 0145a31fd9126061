"""Audio in and out: the microphone, utterances, engines, models and the voice."""
