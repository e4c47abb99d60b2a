"""Which files of a corpus to read, and what their outputs are called."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from rals_cli.errors import RalsError
from rals_cli.formats.choose import format_by_extension


class File(NamedTuple):
    """Paths are relative to the source and the destination folder."""

    source: PurePath
    output: PurePath
    size: int


@dataclass(slots=True)
class Tree:
    # The largest first, so that no worker is left with one when the others have finished.
    files: list[File] = field(default_factory=list)
    # How many files are of other kinds.
    ignored: int = 0
    # One message for each file or folder that could not be looked at.
    faults: list[str] = field(default_factory=list)


def scan(source: Path, destination: Path, patterns: Sequence[str], to: str | None) -> Tree:
    """The files that match one of `patterns` or, with none, have the extension of a format that we read."""
    tree = Tree()

    def unreadable(error: OSError) -> None:
        tree.faults.append(
            f"{error.filename}: cannot read it: {error.strerror}; check the path and its permissions"
        )

    real_destination = destination.resolve()
    for folder, subfolders, names in os.walk(source, onerror=unreadable):
        tree.ignored += sum(Path(folder, name).is_symlink() for name in subfolders)
        subfolders[:] = [
            name for name in subfolders if name[0] != "." and Path(folder, name).resolve() != real_destination
        ]
        for path in (Path(folder, name) for name in names if name[0] != "."):
            relative = path.relative_to(source)
            wanted = any(map(relative.match, patterns)) if patterns else format_by_extension(path.name)
            try:
                size = path.stat().st_size if wanted else 0
            except OSError as error:
                unreadable(error)
                continue
            # Reading a pipe would never end.
            if wanted and path.is_file():
                tree.files.append(File(relative, output_name(relative, to), size))
            else:
                tree.ignored += 1
    tree.files.sort(key=lambda file: (-file.size, file.source))
    _refuse_clashes(source, tree.files)
    return tree


def output_name(name: PurePath, to: str | None) -> PurePath:
    """Another format adds its extension, so that `a.txt` and `a.md` stay apart.

    >>> str(output_name(PurePath("a.txt.gz"), "jsonl")), str(output_name(PurePath("a.txt"), "text"))
    ('a.txt.jsonl.gz', 'a.txt')
    """
    if to in (None, format_by_extension(name.name)):
        return name
    plain = name.name.removesuffix(".gz")
    return name.with_name(f"{plain}.{'txt' if to == 'text' else to}{name.name[len(plain) :]}")


def _refuse_clashes(source: Path, files: Sequence[File]) -> None:
    writers: dict[PurePath, PurePath] = {}
    for file in files:
        if (other := writers.setdefault(file.output, file.source)) != file.source:
            raise RalsError(f"{source / file.source}: it would have the same output as {other}; rename one")
