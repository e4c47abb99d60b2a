"""Join the core table and the shipped word vectors to the lexicon store."""

from functools import cache
from pathlib import Path

from rals_cli.lexicon.locate import open_cached, open_lexicon
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import CORE, Contents, Sense
from rals_cli.table.sources import core_fingerprint

SHIPPED_VECTORS = Path(__file__).parent / "data" / "word-vectors.npz"


def load_lexicon(choice: str | Path | None = None) -> Lexicon:
    """The lexicon in a folder, the `"core"` one, or by default the best that is installed."""
    return open_lexicon(choice, _core_lexicon)


def load_core(lexicon: Lexicon) -> Lexicon:
    """The lexicon to read `.core()` from: this one, unless it was built with another version of the table."""
    return lexicon if lexicon.manifest.core_hash == core_fingerprint() else _core_lexicon()


def core_contents() -> Contents:
    """The core table as a lexicon's records."""
    from rals_cli.table.compile import compile_core

    core = compile_core()
    contents = Contents(lexemes=list(core.lexemes), core=core.records)
    for lexeme_id, note, replacements in core.synonyms:
        contents.senses.setdefault(lexeme_id, []).append(Sense(note, replacements, (CORE,)))
    return contents


@cache
def _core_lexicon() -> Lexicon:
    # The size of the compressed vectors stands for their contents, which take longer to hash than to open.
    return open_cached(f"{core_fingerprint()[:16]}-{SHIPPED_VECTORS.stat().st_size}", _write_core)


def _write_core(folder: Path) -> None:
    from rals_cli.lexicon.vectors import load_word_vectors
    from rals_cli.lexicon.writer import write_lexicon

    write_lexicon(folder, core_contents(), load_word_vectors(SHIPPED_VECTORS), core_hash=core_fingerprint())
