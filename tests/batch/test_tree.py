import os
from pathlib import Path

import pytest

from rals_cli.batch.run import claim
from rals_cli.batch.tree import scan
from rals_cli.errors import RalsError

SOURCE = Path("src")


def outputs(tree):
    return sorted(str(file.output) for file in tree.files)


def test_reads_known_formats_and_counts_the_rest(corpus):
    for name in ("photo.png", "README", ".git/x.txt", ".hidden.txt", "out/a.txt", "c.TXT.gz"):
        corpus.write(name, "")
    os.mkfifo("src/pipe.txt")
    os.symlink("..", "src/loop")
    os.symlink("absent", "src/broken.txt")
    tree = scan(SOURCE, Path("src/out"), (), None)
    assert (outputs(tree), tree.ignored) == (["a.txt", "c.TXT.gz", "deep/er/b.md"], 4)
    assert [fault.split(":")[0] for fault in tree.faults] == ["src/broken.txt"]
    assert outputs(scan(SOURCE, Path("dst"), ["README", "*.md"], None)) == ["README", "deep/er/b.md"]


def test_another_format_adds_its_extension_and_may_not_clash(corpus):
    corpus.write("c.txt.gz", "")
    assert outputs(scan(SOURCE, Path("dst"), (), "diff")) == [
        "a.txt.diff",
        "c.txt.diff.gz",
        "deep/er/b.md.diff",
    ]
    corpus.write("a.txt.jsonl", "")
    with pytest.raises(RalsError, match="same output"):
        scan(SOURCE, Path("dst"), (), "jsonl")


@pytest.mark.parametrize("destination", ["src", ".", "src/deep/.."])
def test_the_source_is_never_the_destination(corpus, destination):
    with pytest.raises(RalsError, match="write to another"), claim(SOURCE, Path(destination), [], True):
        pass


def test_files_that_it_did_not_write_need_overwrite(corpus):
    files = scan(SOURCE, Path("dst"), (), None).files
    Path("dst").mkdir()
    Path("dst/a.txt").write_text("original")
    with pytest.raises(RalsError, match="--overwrite"), claim(SOURCE, Path("dst"), files, False):
        pass
    assert corpus.contents("dst") == {"a.txt": b"original"}


def test_one_run_at_a_time(corpus):
    first, second = (claim(SOURCE, Path("dst"), [], False) for _ in range(2))
    with first, pytest.raises(RalsError, match="another `rals batch`"), second:
        pass
