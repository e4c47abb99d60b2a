"""Check the values of a system's options, which arrive as text."""

import math
from contextlib import suppress
from typing import TypeVar

from rals_cli.errors import RalsError

Number = TypeVar("Number", int, float)


def positive_number(option: str, value: str, kind: type[Number]) -> Number:
    with suppress(ValueError):
        if 0 < (number := kind(value)) < math.inf:
            return number
    raise RalsError(f"the option {option} is {value!r}; give a {'whole ' * (kind is int)}number above 0")
