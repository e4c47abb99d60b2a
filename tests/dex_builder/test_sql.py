import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dex_builder.sql import NULL, DumpError, read_rows
from tests.small_dump import table_sql

CREATE = (
    "CREATE TABLE `T` (\n  `text` text,\n  `other` blob,\n  `id` int,\n  KEY `id` (`id`)\n) ENGINE=InnoDB;\n"
)
TRICKY_TEXT = st.text("ab'\\\"(),;\n\r\0`ș ", max_size=12) | st.text(max_size=5)


def read(sql):
    lines = io.BytesIO(sql if isinstance(sql, bytes) else sql.encode())
    return [row for _, rows in read_rows(lines, {"T": {"id": int, "text": str}}) for row in rows]


@pytest.mark.parametrize(
    "inserts",
    [
        "INSERT INTO `T` VALUES ('a',NULL,1),('b',1.5e-3,2);\n",
        "INSERT INTO `T` VALUES\n('a',0x1F,1),\n('b',_binary '),(',2);\n",
        "INSERT INTO `T` VALUES ('a','',1);\r\nINSERT  IGNORE INTO `T` VALUES ('b',b'1',2);",
        "REPLACE INTO `T` (`id`, `text`) VALUES (1, 'a'), (2, 'b');\n",
        "INSERT INTO `U` VALUES ('\\nINSERT INTO `T` (0);');\nINSERT INTO t VALUES ('a',0,1),('b',0,2);\n",
    ],
)
def test_dialects_give_the_same_rows(inserts):
    assert read(CREATE + inserts) == [(1, "a"), (2, "b")]


def test_a_table_created_on_one_line():
    create = "CREATE TABLE `T` (`id` int, `text` varchar(9), KEY `k` (`id` DESC,`text`));\n"
    assert read(create + "INSERT INTO `T` VALUES (1,'a');") == [(1, "a")]


def test_escapes_and_nulls():
    sql = CREATE + r"INSERT INTO `T` VALUES ('l\'a''b\\n\n\"\t',0,-7),(NULL,0,NULL),('NULL',0,0);"
    assert read(sql) == [(-7, "l'a'b\\n\n\"\t"), (NULL, ""), (0, "NULL")]


@pytest.mark.parametrize(
    ("sql", "cause", "line"),
    [
        (CREATE + "INSERT INTO `T` VALUES ('a',0,1),('b',0);\n", "does not fit its 3 columns", 7),
        (CREATE + "INSERT INTO `T` VALUES ('a',0,'x');\n", "does not fit", 7),
        (CREATE + "INSERT INTO `T` VALUES ('a',0,1),('b", "truncated", 7),
        (CREATE + "INSERT INTO `U` VALUES\n('a',0,1),\n", "truncated", 8),
        (CREATE + "LOCK TABLES `T` WRITE;\nINSERT INTO `T` VALUES ('a',0,1);\n", "truncated", 8),
        ("-- MariaDB dump\n" + CREATE + "-- MariaDB dump\n-- Dump completed\n", "cut short", 8),
        ("INSERT INTO `T` VALUES ('a',0,1);\n", "no CREATE TABLE", 1),
        (CREATE.replace("`text`", "`txt`") + "INSERT INTO `T` VALUES ('a',0,1);\n", "no column text", 7),
        (CREATE.encode() + b"INSERT INTO `T` VALUES ('\xe3',0,1);\n", "not in UTF-8", 7),
    ],
)
def test_faults_are_placed(sql, cause, line):
    with pytest.raises(DumpError, match=cause) as fault:
        read(sql)
    assert fault.value.line == line


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(TRICKY_TEXT, st.none() | TRICKY_TEXT, st.integers(0, 2**63)), max_size=5))
def test_any_rows_survive(rows):
    assert read(table_sql("T", ["text", "other", "id"], rows)) == [(i, text) for text, _, i in rows]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.integers(0, 190), st.integers(0, 6), st.binary(max_size=4) | TRICKY_TEXT.map(str.encode))
def test_mangled_sql_gives_typed_rows_or_a_dump_error(start, length, junk):
    sql = (CREATE + "INSERT INTO `T` VALUES ('a\\'',NULL,1),('b','),(',22),('',0.5,3);\n").encode()
    with suppress(DumpError):
        rows = read(sql[:start] + junk + sql[start + length :])
        assert all(tuple(map(type, row)) == (int, str) for row in rows)
