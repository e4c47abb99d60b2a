import pytest

from rals_cli.errors import RalsError
from rals_cli.formats import markdown
from tests.stream.fake import FakeSimplifier, convert


def simplified(text):
    return convert(text, "in.md").decode()


@pytest.mark.parametrize(
    "template",
    [
        "# Un {} #\n",
        "Un {}\n===\n",
        "> - un *{0}*, un __{0}__ și un ~~{0}~~\n",
        "1. un {0}\n\n   alt {0}\n",
        "- [x] {}\n",
        '[{}](edificiu.md "edificiu")\n',
        "[{}][edificiu]\n\n[edificiu]: http://x.ro/edificiu\n",
        "| a | {0} |\n|---|---|\n| {0} | `edificiu` |\n",
        'un <b title="edificiu">{}</b>\n',
        "un&nbsp;{0}<br>{0}[^edificiu]\n",
        "---\ntitle: edificiu\n\nx: un edificiu\n---\nun {}\n",
        "+++\r\ntitle = 'edificiu'\r\n+++\r\nun {}\r\n",
        "---\n\nUn {} nou.\n\n---\n",
        "costă 5$ un {} și 7$ altul\n",
    ],
)
def test_prose_is_edited(template):
    assert simplified(template.format("edificiu")) == template.format("clădire")


@pytest.mark.parametrize(
    "text",
    [
        "```\nun edificiu\n\nedificiu\n```\n",
        "- a\n\n  ~~~\n  edificiu\n  ~~~\n",
        "    edificiu\n",
        "un `edificiu` și ``a ` edificiu``\n",
        "> un `cod\n> edificiu` lung\n",
        "![edificiu](edificiu.png)\n",
        "[a](<un edificiu.md>) [b](x/(edificiu)/y) [c [d] e](edificiu) [f](javascript:edificiu)\n",
        "<http://x.ro/edificiu> și https://x.ro/edificiu\n",
        "[edificiu] și [edificiu][]\n\n[edificiu]: /a 'edificiu'\n",
        "<div>\nun edificiu\n</div>\n",
        "<!--\n\nedificiu\n\n-->\n",
        "un <code>edificiu</code> și <!-- edificiu -->\n",
        "re**edificiu** un_edificiu edificiu&#537;\n",
        "{{ edificiu }} {% edificiu %} $edificiu$ {#edificiu}\n",
    ],
)
def test_what_is_not_prose_is_untouched(text):
    assert simplified(text) == text


def test_a_sentence_is_whole_across_markup_and_lines():
    assert simplified("> Acest\n> **[edificiu](a)** e nou.\n") == "> Această\n> **[clădire](a)** e nou.\n"


def test_cells_are_separate_passages():
    simplifier = FakeSimplifier()
    convert("| Acest | edificiu |\n|-|-|\n", "in.md", simplifier)
    assert [passage.text.strip() for passage in simplifier.passages] == ["Acest", "edificiu"]


def test_a_block_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(markdown, "MAX_BLOCK_LINES", 10)
    with pytest.raises(RalsError, match=r"in\.md:1: .*--from text"):
        simplified("- a\n" * 11)
