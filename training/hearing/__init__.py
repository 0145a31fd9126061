"""The scripts that make models/whisper."""
