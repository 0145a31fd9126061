"""Training the encoder's correction in companion/speech/whisper/focus.py."""
