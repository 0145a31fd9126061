"""The one kind of error that players are meant to see."""


class CompanionError(Exception):
    """Bad input or a missing part. The message is one line that names the cause and the cure."""
