"""What lets a rerun skip a file: a receipt of what went in, what came out and under which settings.

Receipts hold no times, so that two runs over one corpus leave the same bytes.
"""

import hashlib
import json
import os
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import NamedTuple

from rals_cli.default_lexicon import load_lexicon
from rals_cli.formats.output import open_output
from rals_cli.settings import Settings
from rals_cli.table.sources import core_fingerprint

VERSION = 1
STATE_FOLDER = ".rals-batch"
SETTINGS_FILES = ("glossary", "keep", "complexity_model")


class Counts(NamedTuple):
    words: int = 0
    substitutions: int = 0
    edits: int = 0
    # The sum of the words' complexities.
    complexity: float = 0.0
    words_after: int = 0
    complexity_after: float = 0.0


class Receipt(NamedTuple):
    recipe: str
    input_digest: str
    output_digest: str
    counts: Counts
    version: int = VERSION


def file_digest(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def settings_digest(settings: Settings) -> str:
    """Stands for all that decides the edits on this machine. Files count by contents, not by path."""
    described = asdict(settings)
    described |= {name: file_digest(described[name]) for name in SETTINGS_FILES if described[name]}
    described |= {"lexicon": load_lexicon(settings.lexicon).manifest, "core": core_fingerprint()}
    return hashlib.sha256(json.dumps([version("rals"), described]).encode()).hexdigest()


def receipt_path(destination: Path, output: PurePath) -> Path:
    return destination / STATE_FOLDER / f"{hashlib.sha256(os.fsencode(output)).hexdigest()[:32]}.json"


def read_receipt(path: Path) -> Receipt | None:
    """None if it is absent, damaged or of another version: then the file is done again."""
    try:
        fields = json.loads(path.read_bytes())
        receipt = Receipt(**fields | {"counts": Counts(*fields["counts"])})
    except (OSError, ValueError, TypeError, KeyError):
        return None
    return receipt if receipt.version == VERSION else None


def write_receipt(path: Path, receipt: Receipt) -> None:
    with open_output(path) as file:
        file.write(f"{json.dumps(receipt._asdict())}\n".encode())
