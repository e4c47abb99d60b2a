"""A line that says how a score was computed, so that two scores can be told to be comparable."""

from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import version


def fingerprint(*contents: bytes) -> str:
    return sha256(b"".join(contents)).hexdigest()[:8]


def signature(fields: Mapping[str, object]) -> str:
    return "|".join(f"{name}:{value}" for name, value in {**fields, "version": version("rals")}.items())
