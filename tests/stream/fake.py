"""A simplifier that replaces a few fixed words, so that formats are tested apart from the language."""

import io
import re
import tempfile
from pathlib import Path

from rals_cli.edits import Edit, Kept, NewWord, Rated, Result
from rals_cli.formats.decoding import Encoding, Source, open_source
from rals_cli.formats.review import apply_review
from rals_cli.spelling import fold
from rals_cli.stream.runner import Conversion, simplify_stream
from rals_cli.style import detect_style, in_style

_HARD = re.compile(r"(?:\b(Acest)\s+)?\b(edificiu|achiziționat|achizitionat|survine|ulterior)\b")
_KEPT = re.compile(r"\bprolegomene\b")
_WORD = re.compile(r"[^\W\d_]+")


class FakeSimplifier:
    def __init__(self):
        self.passages = []

    def simplify_passages(self, passages, kept=True):
        self.passages += passages
        return [Result(p.text, tuple(_edits(p)), tuple(_kept(p)) if kept else ()) for p in passages]

    def tag_passages(self, passages):
        return [
            [
                Rated(*m.span(), m[0], min(len(m[0]) / 20, 1))
                for m in _WORD.finditer(p.text)
                if _is_free(p, *m.span())
            ]
            for p in passages
        ]


def _is_free(passage, start, end):
    return not any(low < end and start < high for low, high in passage.protected)


def _kept(passage):
    return [
        Kept(*m.span(), m[0], 0.9, "no synonym")
        for m in _KEPT.finditer(passage.text)
        if _is_free(passage, *m.span())
    ]


def _edits(passage):
    folded = fold(passage.text)
    style = detect_style(passage.text, passage.style)
    group = 0
    for match in _HARD.finditer(folded.text):
        start, end = folded.original_start(match.start(2)), folded.original_end(match.end(2))
        original = passage.text[start:end]
        if not _is_free(passage, start, end) or match[2] in passage.defined or not original.isprintable():
            continue
        if match[1] and match[2] == "edificiu":
            at = folded.original_start(match.start(1))
            yield Edit(at, at + 5, passage.text[at : at + 5], in_style("Această", style), "agreement", group)
        if match[2] == "survine":
            yield Edit(
                start,
                start,
                "",
                "se ",
                "clitic",
                group,
                words=(NewWord("se", "sine", "PRON", deprel="expl:pv"),),
            )
        new, *others = {
            "edificiu": ["clădire", "construcție"],
            "survine": ["întâmplă"],
            "ulterior": ["mai târziu"],
        }.get(match[2], ["obținut"])
        others = tuple(in_style(other, style) for other in others)
        yield Edit(
            start, end, original, in_style(new, style), "substitution", group, 0.6, 0.95, "core", others
        )
        group += 1


def convert(data, name="in.txt", simplifier=None, **conversion):
    """What the runner writes for a file of this name and content."""
    sink = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        simplify_stream(simplifier or FakeSimplifier(), [path], sink, Conversion(**conversion))
        return sink.getvalue().replace(f"{folder}/".encode(), b"")


def apply(records):
    """What `rals apply` writes for these bytes."""
    sink = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edits.jsonl")
        path.write_bytes(records)
        with open_source(path) as source:
            apply_review(source, sink)
    return sink.getvalue()


def source_in_blocks(text, size):
    """`text` as a pipe might give it. Like the decoder, this never parts CR from LF."""
    return Source("pipe", Encoding(), iter(re.findall(rf"(?:\r\n|.){{1,{size}}}", text, re.DOTALL)))
