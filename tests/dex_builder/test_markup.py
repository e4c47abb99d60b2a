import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dex_builder.markup import example_text, plain_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("@Casă@ $mare$, %veche%, #fig.#", "Casă mare, veche, fig."),
        ("Casă{{o notă $lungă$/12}} mică{{alta}}.", "Casă mică."),
        ("casă[12], masă[[3]], ac[4*], ață[5**]", "casă, masă, ac, ață"),
        ("Vezi |@casa@|casă| de aici", "Vezi casa de aici"),
        ("ac^1, H_{2}O, m^{2}", "ac, HO, m"),
        ("se vede ▶nu se vede◀ iar", "se vede iar"),
        (r"10\% \$ \\ \@", r"10% $ \ @"),
        ("c'asă [mare]", "casă [mare]"),
        ("aşa\n\x1b[2J", "așa [2J"),
    ],
)
def test_plain_text(markup, text):
    assert plain_text(markup) == text


def test_an_example_loses_its_citation():
    assert example_text("[Ei] $plecau la$ (sic) $cîmp.$ AUTOR, O. 12.") == "plecau la cîmp."
    assert example_text("Fără cursive.") == "Fără cursive."


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("a1 @$%#{}[]*|^_▶◀\\'\n\x1b", max_size=30))
def test_any_markup_gives_one_printable_line(markup):
    assert plain_text(markup).isprintable()
    assert example_text(markup).isprintable()
