import numpy as np

from rals_cli.default_lexicon import SHIPPED_VECTORS, load_core, load_lexicon
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import CORE, Contents
from rals_cli.lexicon.vectors import WordVectors
from rals_cli.lexicon.writer import write_lexicon
from rals_cli.table.compile import core_fingerprint

ONE_WORD = WordVectors("toy", ["a"], np.ones((1, 2), np.float32))


def test_the_core_lexicon_holds_the_table():
    lexicon = load_lexicon("core")
    [verb] = lexicon.find("efectua", "verb")
    assert (verb, "pres.3sg") in lexicon.analyses("efectuează")
    assert {sense.labels for sense in lexicon.senses(verb)} == {(CORE,)}
    assert "face" in {lexicon.lexeme(word).lemma for sense in lexicon.senses(verb) for word in sense.synonyms}


def test_a_lexicon_from_another_version_gets_the_installed_table(tmp_path):
    write_lexicon(tmp_path, Contents(), ONE_WORD, core_hash="older", dump_hash="0")
    assert load_core(Lexicon(tmp_path)).manifest.core_hash == core_fingerprint()
    write_lexicon(tmp_path, Contents(), ONE_WORD, core_hash=core_fingerprint(), dump_hash="0")
    assert load_core(Lexicon(tmp_path)).path == tmp_path


def test_the_shipped_vectors_stay_small():
    assert SHIPPED_VECTORS.stat().st_size <= 7_000_000
