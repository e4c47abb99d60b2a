"""The files of the core table."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

CORE_FOLDER = Path(__file__).resolve().parents[1] / "data" / "core"


class Line(NamedTuple):
    place: str
    cells: list[str]


def read_lines(kind: str, folder: Path = CORE_FOLDER) -> Iterator[Line]:
    for path in sorted((folder / kind).glob("*.t*")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                yield Line(
                    f"{kind}/{path.name}:{number}", [cell.strip() for cell in line.rstrip().split("\t")]
                )


def core_fingerprint() -> str:
    """Changes with the table, and with the code that compiles it."""
    package = CORE_FOLDER.parents[1]
    digest = sha256()
    for path in sorted(
        (*CORE_FOLDER.glob("*/*.t*"), *package.glob("table/*.py"), *package.glob("inflection/*.py"))
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
