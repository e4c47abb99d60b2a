import gzip
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rals_cli.errors import RalsError
from rals_cli.formats.decoding import (
    Encoding,
    arriving_lines,
    open_source,
    read_lines,
    read_text,
)
from rals_cli.formats.input import BLOCK_BYTES
from tests.stream.fake import convert, source_in_blocks

TEXT = "Ştiinţa şi ţara în această zi.\r\nA doua „linie”.\r\n"


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "in").write_bytes(data)
        return tmp_path / "in"

    return save


@pytest.mark.parametrize("repeats", [1, 5000])
@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "encoding",
    [Encoding(), Encoding("cp1250"), *(Encoding(name, True) for name in ("utf-8", "utf-16-le", "utf-16-be"))],
    ids=str,
)
def test_encodings_are_told_apart(saved, encoding, compress, repeats):
    data = ("\ufeff" * encoding.bom + TEXT * repeats).encode(encoding.name)
    with open_source(saved(compress(data))) as source:
        assert source.encoding == encoding
        assert "".join(source.blocks) == TEXT * repeats


@pytest.mark.parametrize("text", ["în", "mâine\n", "ţă", "Aşa."])
def test_a_few_bytes_are_enough(saved, text):
    assert read_text(saved(text.encode("cp1250"))) == text


@pytest.mark.parametrize("text", ["ION ÎŞI CÂŞTIGA BANII", "În ce \u200b\u200bsat"])
def test_a_short_odd_line_of_utf8_stays_utf8(saved, text):
    assert read_text(saved(text.encode())) == text


def test_utf16_with_no_mark_has_to_be_named(saved):
    with pytest.raises(RalsError, match="--encoding utf-16"):
        read_text(saved("Un rand.\n".encode("utf-16-le")))
    assert read_text(saved(TEXT.encode("utf-16-le")), "utf-16") == TEXT


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_any_utf8_is_read_as_utf8(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode())
    assert read_text(path) == text


@pytest.mark.parametrize("start", ["", "a"])
def test_a_character_may_straddle_the_first_block(saved, start):
    text = start + "î" * BLOCK_BYTES
    assert read_text(saved(text.encode())) == text


def test_crlf_may_straddle_two_blocks(saved):
    first = "a" * (BLOCK_BYTES - 1) + "\r\n"
    assert list(read_lines(saved(f"{first}b\rc\x0cd".encode()))) == [first, "b\r", "c\x0cd"]


def test_a_named_encoding_wins(saved):
    assert read_text(saved("é".encode()), "latin-1") == "Ã©"
    assert read_text(saved("ţ".encode("utf-16")), "UTF16") == "ţ"
    assert read_text(saved("ţ".encode("utf-8-sig")), "utf-8-sig") == "ţ"


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13"])
def test_an_unknown_encoding_is_refused(saved, name):
    with pytest.raises(RalsError, match="unknown encoding"):
        read_text(saved(b"a"), name)


@pytest.mark.parametrize("lines", [2, 20_000])
@pytest.mark.parametrize("line", ["Această țară.\n", "Și în țara lui.\n"])
def test_a_bad_byte_in_utf8_is_refused_with_its_line(saved, line, lines):
    with pytest.raises(RalsError, match=rf"in:{lines + 1}: byte 0xfe is not valid utf-8.*--encoding"):
        read_text(saved(line.encode() * lines + b"\xfeara\n"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "docx"),
        (b"%PDF-1.7\n1 0 obj\n", "pdftotext"),
        (b"{\\rtf1\\ansi text}", "RTF"),
        (b"\x7fELF\x02\x01\x01" + bytes(40), "binary"),
        (b"one line\nand a\0NUL in the next\n", "in:2: a NUL"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
    ],
)
def test_what_is_not_text_is_refused(saved, data, cause):
    with pytest.raises(RalsError, match=cause):
        read_text(saved(data))


@pytest.mark.parametrize("dash", ["-", Path("-")])
def test_a_dash_is_standard_input(dash, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert read_text(dash) == TEXT


def test_unreadable_paths_are_named(tmp_path):
    with pytest.raises(RalsError, match="gone: cannot read it: No such file"):
        read_text(tmp_path / "gone")
    with pytest.raises(RalsError, match="is a folder"):
        read_text(tmp_path)


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(RalsError, match="pipe:2: the line is over 50"):
        list(arriving_lines(source_in_blocks("a\n" + "b" * 99, 10), limit=50))


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=40), st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\x1f\x8b"]))
def test_any_bytes_are_refused_or_come_back_the_same(data, start):
    try:
        written = convert(start + data)
    except RalsError as error:
        assert "in.txt" in str(error)
    else:
        assert written == start + data
