"""What a user can set. This module imports nothing heavy, so the command line can show its defaults."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_THRESHOLD = 0.4
DEFAULT_MIN_CONFIDENCE = 0.9


@dataclass(frozen=True)
class Settings:
    """The arguments of a `Simplifier`, in a form that can be sent to another process."""

    threshold: float = DEFAULT_THRESHOLD
    lexicon: str | Path | None = None
    glossary: str | Path | None = None
    keep: str | Path | None = None
    min_confidence: float = DEFAULT_MIN_CONFIDENCE
    spacy_model: str | None = None
    complexity_model: str | Path | None = None
