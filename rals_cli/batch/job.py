"""The work on one file. It is the same in a local process and on a Dask worker."""

import os
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rals_cli.batch import receipts
from rals_cli.batch.receipts import Counts, Receipt
from rals_cli.batch.tree import File
from rals_cli.errors import RalsError
from rals_cli.formats.input import STDIN
from rals_cli.settings import Settings
from rals_cli.stream.runner import Conversion, Summary, simplify_file
from rals_cli.stream.work import Simplifies

# A Dask worker may have several threads, and they share one simplifier.
_one_at_a_time = threading.Lock()


class Report(NamedTuple):
    counts: Counts = Counts()
    # The output was already there and up to date.
    skipped: bool = False
    fault: str | None = None


class SetupError(RalsError):
    """A fault that every file would meet, and that therefore ends the run."""


@dataclass(frozen=True, slots=True)
class Job:
    source: Path
    destination: Path
    settings: Settings
    # As computed where the run was started.
    settings_digest: str
    conversion: Conversion
    overwrite: bool = False

    def __call__(self, file: File) -> Report:
        path = self.source / file.source
        try:
            return self._bring_up_to_date(file)
        except SetupError:
            raise
        except RalsError as error:
            return Report(fault=str(error))
        except OSError as error:
            return Report(
                fault=f"{error.filename or path}: {error.strerror}; check the path and its permissions"
            )
        except Exception as error:  # Even a bug of ours must not cost the other files.
            return Report(
                fault=f"{path}: failed with {error!r}; run `rals` on this file alone for the details"
            )

    def _bring_up_to_date(self, file: File) -> Report:
        source, output = self.source / file.source, self.destination / file.output
        # The formats that describe edits also name the input.
        recipe = f"{self.settings_digest} {self.conversion} {source if self.conversion.to else ''}"
        input_digest = receipts.file_digest(source)
        receipt_path = receipts.receipt_path(self.destination, file.output)
        receipt = receipts.read_receipt(receipt_path)
        if (
            receipt
            and output.is_file()
            and receipt[:3] == (recipe, input_digest, receipts.file_digest(output))
        ):
            return Report(receipt.counts, skipped=True)
        if self.overwrite or receipt_path.exists() or not os.path.lexists(output):
            output.parent.mkdir(parents=True, exist_ok=True)
            done = self._simplify(source, output)
        else:
            done = self._adopt(source, output)
        counts = Counts(done.before.words, done.substitutions, done.edits, done.before.total, *done.after)
        receipts.write_receipt(
            receipt_path, Receipt(recipe, input_digest, receipts.file_digest(output), counts)
        )
        return Report(counts)

    def _adopt(self, source: Path, output: Path) -> Summary:
        """An output with no receipt is someone else's, unless a run was killed between writing the two."""
        if output.is_file():
            with TemporaryDirectory() as folder:
                trial = Path(folder, output.name)
                done = self._simplify(source, trial)
                if receipts.file_digest(trial) == receipts.file_digest(output):
                    return done
        raise RalsError(f"{output}: `rals batch` did not write this; move it away, or give --overwrite")

    def _simplify(self, source: Path, output: Path) -> Summary:
        # A `Path` drops the "./" that tells a file named "-" from standard input.
        name = f"./{STDIN}" if str(source) == STDIN else source
        with _one_at_a_time:
            return simplify_file(_load(self.settings, self.settings_digest), name, output, self.conversion)


@lru_cache(maxsize=1)
def _load(settings: Settings, digest: str) -> Simplifies:
    """The digest is part of the cache's key, because a Dask worker outlives a change to the glossary."""
    from rals_cli.simplifier import Simplifier

    try:
        if receipts.settings_digest(settings) == digest:
            return Simplifier.from_settings(settings)
    except (RalsError, OSError) as error:
        raise SetupError(str(error)) from None
    raise SetupError(
        "a worker has another version of rals, lexicon or word list than this machine; make them alike"
    )
