"""How the grammar says no."""


class Refusal(Exception):
    """A replacement cannot be made safely. The message is the reason that `kept` reports."""
