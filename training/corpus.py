"""The texts in ../shared, with a fifth of each source set aside for judging and timing."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from rals_cli.analysis.segment import split_sentences
from rals_cli.spelling import fold

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Genre: the archive, and the folders in it. `balanced` is absent: its licence allows only tests and counts.
GENRES = {
    "law": ("laws", ("laws/",)),
    "news": ("general", ("general/news-",)),
    "encyclopedia": ("general", ("general/wikipedia-",)),
    "parliament": ("general", ("general/parliament/",)),
    "health": ("general", ("general/health-",)),
    "captions": ("general", ("general/ro-sts/",)),
    "guides": ("markdown", ("markdown/markdown-guides/",)),
}


def read_archive(name: str, folders: tuple[str, ...] = ("",)) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each text in `../shared/texts/NAME.tar.xz`."""
    with tarfile.open(SHARED / "texts" / f"{name}.tar.xz") as archive:
        for member in archive:
            path = member.name.removeprefix("./")
            if path.startswith(folders) and not path.endswith("SOURCE.txt") and member.isfile():
                file = archive.extractfile(member)
                assert file is not None
                yield path, file.read()


def paragraphs(genre: str, set_aside: bool = False) -> Iterator[str]:
    """The lines of a genre, as saved. Laws are set aside as whole documents, the other sources by line."""
    for path, content in read_archive(*GENRES[genre]):
        for line in content.decode("utf-8-sig").splitlines():
            unit = path if genre == "law" else line
            if line.strip() and (crc32(unit.encode()) % 5 == 0) == set_aside:
                yield line


def sentences(genre: str, set_aside: bool = False) -> list[str]:
    """The distinct sentences of a genre, folded."""
    folded = (fold(paragraph).text for paragraph in paragraphs(genre, set_aside))
    return list(
        dict.fromkeys(text[start:end].strip() for text in folded for start, end in split_sentences(text))
    )
