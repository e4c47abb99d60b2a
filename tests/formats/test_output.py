import gzip
import os
import subprocess
import sys

import pytest

from rals_cli.errors import RalsError
from rals_cli.formats.output import open_output


@pytest.fixture
def existing(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    return tmp_path / "a.txt"


def test_a_failure_leaves_the_old_file_and_nothing_else(existing):
    with pytest.raises(KeyboardInterrupt), open_output(existing) as sink:
        sink.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in existing.parent.iterdir()] == [b"old"]


def test_a_link_and_the_permissions_stay(existing):
    existing.chmod(0o600)
    link = existing.with_name("link")
    link.symlink_to(existing)
    with open_output(link) as sink:
        sink.write(b"new")
    assert (link.is_symlink(), existing.read_bytes(), existing.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


@pytest.mark.parametrize("make_link", [os.link, os.symlink])
def test_an_input_is_never_the_output(existing, make_link):
    make_link(existing, existing.with_name("other"))
    with (
        pytest.raises(RalsError, match="also the output"),
        open_output(existing.with_name("other"), [existing]),
    ):
        pass


def test_gzip_bytes_depend_on_the_text_alone(tmp_path):
    for name, pieces in (("a.gz", [b"one two"]), ("b.gz", [b"one ", b"two"])):
        with open_output(tmp_path / name) as sink:
            for piece in pieces:
                sink.write(piece)
                sink.flush()
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == b"one two"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(RalsError, match="no/a: cannot write it: No such"), open_output(tmp_path / "no" / "a"):
        pass


@pytest.mark.parametrize("mode", ["ab", "wb"])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/{}"])
def test_a_descriptor_is_written_to_and_its_file_stays(tmp_path, name, mode):
    script = (
        "import sys; from rals_cli.formats.output import open_output\n"
        "with open_output(sys.argv[1]) as sink: sink.write(b'new ')"
    )
    with open(tmp_path / "log", mode, buffering=0) as log:
        log.write(b"before ")
        stream = {"pass_fds": [log.fileno()]} if "fd" in name else {name.removeprefix("/dev/"): log}
        subprocess.run([sys.executable, "-c", script, name.format(log.fileno())], check=True, **stream)
        log.write(b"after")
    assert (tmp_path / "log").read_bytes() == b"before new after"
