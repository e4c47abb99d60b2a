import pytest

from bench.quality import densities


@pytest.mark.shared
def test_hard_text_is_edited_and_easy_text_is_not(simplifier):
    rates = {genre: rate for genre, (_, rate) in densities(simplifier).items()}
    assert rates["law"] >= 2
    assert min(rates["news"], rates["medical"]) >= 1.2
    assert rates["stories, levels 1 and 2"] <= 0.3
    assert rates["English"] == 0
