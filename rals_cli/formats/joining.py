"""Several documents in one output, which has to stay in one encoding and one format."""

from rals_cli.formats.decoding import Encoding, count_line_ends
from rals_cli.formats.output import Sink

# How many line ends close a record, in the formats that do not mix with others.
_CLOSING_LINE_ENDS = {"jsonl": 1, "conllu": 2}
_TAIL_CHARACTERS = 64


class CannotJoin(Exception):
    """A document does not fit those before it. Whoever knows its name reports it."""


class Joiner:
    """The first document with any output decides the encoding and the byte order mark."""

    def __init__(self, sink: Sink, errors: str = "strict") -> None:
        self._sink = sink
        self._errors = errors
        self._output_encoding: Encoding | None = None
        self._output_format: str | None = None
        self._tail = ""
        self.start(Encoding(), "text")

    def start(self, encoding: Encoding, format: str) -> None:
        """Begin a document that, written alone, would have this encoding and format."""
        self._encoding, self._format, self._is_new = encoding, format, True

    def write(self, text: str) -> None:
        if text and self._is_new:
            text = self._separator() + text
            self._output_format, self._is_new = self._format, False
        self._tail = (self._tail + text[-_TAIL_CHARACTERS:])[-_TAIL_CHARACTERS:]
        if self._output_encoding is None:
            if not (text or self._encoding.bom):
                return
            self._output_encoding = self._encoding
            text = "\ufeff" * self._encoding.bom + text
        name = self._output_encoding.name
        may_lose = name != self._encoding.name and not name.startswith("utf")
        if may_lose and not self._output_encoding.can_write(text):
            raise CannotJoin(
                f"an earlier input made the output {name}, which lacks some characters of this one; "
                "give each its own output, or save them all as UTF-8"
            )
        self._sink.write(text.encode(name, self._errors))

    def _separator(self) -> str:
        """What the last record of the document before lacks, without which it would run into this one."""
        if self._output_format is None:
            return ""
        formats = {self._output_format, self._format}
        if len(formats) > 1 and not formats.isdisjoint(_CLOSING_LINE_ENDS):
            raise CannotJoin(
                f"{self._format} cannot follow {self._output_format} in one output; "
                "give each input its own output, or run rals on them with --to text"
            )
        closing = self._tail[len(self._tail.rstrip()) :]
        line_end = "\r\n" if closing.endswith("\r\n") else "\n"
        return line_end * (_CLOSING_LINE_ENDS.get(self._format, 0) - count_line_ends(closing))
