import json
import re

import pytest

from rals_cli.errors import RalsError
from rals_cli.formats.views import page
from rals_cli.formats.views.diff import ColourDiff
from rals_cli.formats.views.findings import Findings, FixableFindings, Tags
from rals_cli.formats.views.records import TagRecords
from tests.stream.fake import convert

HOSTILE = "\x1b[2J\x9b\u202e\u2028</script><img src=x onerror=alert(1)> $name edificiu\x07\n"


def test_diff_shows_edits_in_place():
    assert (
        convert("Ce survine.\r\nNimic.\r\n", to="diff").decode()
        == "Ce {+se +}[-survine-]{+întâmplă+}.\nNimic.\n"
    )
    assert (
        convert("edificiu", to=ColourDiff).decode() == "\x1b[31m[-edificiu-]\x1b[0m\x1b[32m{+clădire+}\x1b[0m"
    )


@pytest.mark.parametrize("to", ["diff", "html", "jsonl", Findings, Tags, TagRecords])
def test_control_characters_stay_inert(to):
    shown = convert(HOSTILE, "a\x1b.txt", to=to).decode()
    assert "edificiu" in shown
    assert not re.search("[\x1b\x9b\x07\u202e\u2028]", shown)


def test_markup_stays_text_in_the_page():
    shown = convert(HOSTILE, "<i>.txt", to="html").decode()
    assert "<img" not in shown and "<i>" not in shown
    assert shown.count("</script>") == 2
    assert not re.search(r"""(?:src|href)=["']|url\(|@import""", shown)


def test_the_page_marks_edits_and_kept_words_and_gives_difficulty():
    shown = convert("edificiu prolegomene", to="html").decode()
    assert "<del>edificiu</del><ins>clădire</ins>" in shown
    assert 'no synonym">prolegomene</mark>' in shown
    assert "<td>0.475</td><td>0.450</td>" in shown


def test_a_text_too_long_for_a_page_is_refused(monkeypatch):
    monkeypatch.setattr(page, "MAX_PAGE_CHARACTERS", 10)
    with pytest.raises(RalsError, match=r"in\.txt:2: a review page holds up to 10"):
        convert("Un rând.\nAlt rând.\n", to="html")


def test_findings_name_line_and_column():
    text = "Titlu\r\n\r\nAcest\r\n  edificiu are prolegomene.\r\n"
    fixable = "in.txt:4:3: edificiu (0.60) -> clădire, construcție\n"
    assert convert(text, to=FixableFindings).decode() == fixable
    assert (
        convert(text, to=Findings).decode() == fixable + "in.txt:4:16: prolegomene (0.90) kept: no synonym\n"
    )


def test_tags():
    assert convert("Un\nom.\n", to=Tags) == b"Un\t0.100\tin.txt:1:1\nom\t0.100\tin.txt:2:1\n"
    second = json.loads(convert("Un\nom.\n", to=TagRecords).splitlines()[1])
    assert (second["line"], second["words"]) == (2, [{"start": 0, "end": 2, "word": "om", "complexity": 0.1}])


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_line_that_was_cut_is_one_record_with_its_own_offsets(end):
    line = "Acest edificiu are prolegomene. " * 2000
    (record,) = map(json.loads, convert(line + end, to="jsonl").splitlines())
    assert record["text"] == line
    assert record["simplified"] == line.replace("Acest edificiu", "Această clădire")
    assert [edit["group"] for edit in record["edits"][::2]] == list(range(2000))
    assert all(line[edit["start"] : edit["end"]] == edit["original"] for edit in record["edits"])
    assert line[record["kept"][-1]["start"] :] == "prolegomene. "
    assert f"in.txt:1:{len(line) - 12}: prolegomene".encode() in convert(line + end, to=Findings)
