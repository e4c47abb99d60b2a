import subprocess
import time
from pathlib import Path

import pytest

from tests.cli.running import COMMAND, move_in

SENTENCES = "Medicul a efectuat o investigație. Ulterior, el a solicitat ajutor.\n"


class Corpus:
    """A small tree in `src`, and ways to run `rals batch` on it."""

    def __init__(self):
        self.write("a.txt", SENTENCES)
        self.write("deep/er/b.md", f"# Titlu\n\n{SENTENCES}\n    a efectuat\n")

    def write(self, name, text):
        path = Path("src", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def enlarge(self, files=12):
        for number in range(files):
            self.write(
                f"many/{number}.txt", "".join(f"În ziua {day}: {SENTENCES}" for day in range(100 + number))
            )

    def start(self, destination, *options):
        command = [*COMMAND, "batch", "src", destination, "--lexicon", "core", "--json"]
        return subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def finish(self, process):
        """The exit status, stdout and stderr. Both close only when the workers have ended too."""
        try:
            output = process.communicate(timeout=180)
        finally:
            process.kill()
        return process.returncode, *output

    def run(self, destination, *options):
        return self.finish(self.start(destination, *options))

    def wait_for_output(self, process, destination):
        while not list(Path(destination).glob("many/*.txt")):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.005)

    def contents(self, folder):
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.fixture
def corpus(tmp_path_factory, monkeypatch):
    move_in(tmp_path_factory, monkeypatch)
    return Corpus()
