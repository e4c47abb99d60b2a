import gzip
import hashlib
import io
import lzma

import pytest

from dex_builder import dump as dump_module
from dex_builder.dump import read_dump
from rals_cli.errors import RalsError


def read(data):
    return read_dump(io.BytesIO(data), "d.sql")


@pytest.mark.parametrize(
    "save",
    [
        gzip.compress,
        lambda sql: gzip.compress(sql[:999]) + gzip.compress(sql[999:]),
        lambda sql: b"\xef\xbb\xbf" + sql.replace(b"\n", b"\r\n"),
        lambda sql: sql.rstrip(),
        lambda sql: sql.replace(b";\n", b"; \t\n\n"),
    ],
)
def test_ways_of_saving_give_the_same_tables(dump, save):
    saved = save(dump.sql())
    tables, digest = read(saved)
    assert tables == read(dump.sql())[0]
    assert [lexeme.formNoAccent for lexeme in tables.lexemes] == ["zăbavă", "întârziere"]
    assert digest == hashlib.sha256(saved).hexdigest()


def test_every_cut_before_the_needed_tables_end_is_refused(dump):
    sql = dump.sql()
    for length in range(0, sql.index(b"-- Dump completed"), 37):
        with pytest.raises(RalsError, match=r"^d\.sql.*--download$"):
            read(sql[:length])


@pytest.mark.parametrize(
    ("save", "message"),
    [
        (lambda sql: sql[:-60], r"d\.sql:\d+: the dump is truncated"),
        (lambda sql: gzip.compress(sql)[:-9], "gzip file is truncated"),
        (lambda sql: gzip.compress(sql)[:-8] + bytes(8), "gzip file is damaged"),
        (lambda sql: sql.decode().encode("utf-16"), "not UTF-8 SQL"),
        (lzma.compress, "not UTF-8 SQL"),
        (lambda sql: b"<html>Not found</html>", "not a dexonline dump"),
        (lambda sql: sql.replace(b"`apocope`", b"`clipped`"), "InflectedForm has no column apocope"),
    ],
)
def test_bad_files_are_named(dump, save, message):
    with pytest.raises(RalsError, match=message):
        read(save(dump.sql()))


def test_missing_and_empty_tables_are_named(dump):
    with pytest.raises(RalsError, match="tables are missing: Relation, Tag;"):
        read(dump.sql(without=("Tag", "Relation")))
    dump.rows["Meaning"].clear()
    with pytest.raises(RalsError, match="tables are empty: Meaning;"):
        read(dump.sql())


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(dump_module, "MAX_LINE_BYTES", 1 << 20)
    with pytest.raises(RalsError, match="longer than 1 MB"):
        read(b"x" * (2 << 20))
