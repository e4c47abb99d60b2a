"""The one exception that a user is meant to see."""


class RalsError(Exception):
    """A fault in the input or the set-up. Its message is one line that names the place, the cause and the remedy."""
