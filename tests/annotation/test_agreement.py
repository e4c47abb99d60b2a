import pytest

from rals_cli.annotation.agreement import krippendorff_alpha, nominal, quadratic

# The four observers and twelve units of Krippendorff's "Computing Krippendorff's Alpha-Reliability" (2011).
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = [[int(value) for value in unit if value != "."] for unit in zip(*OBSERVERS, strict=True)]


@pytest.mark.parametrize(("distance", "published"), [(nominal, 0.743), (quadratic, 0.849)])
def test_the_published_worked_example(distance, published):
    assert round(krippendorff_alpha(UNITS, distance), 3) == published


def test_systematic_disagreement_is_below_zero():
    assert krippendorff_alpha([[0, 1], [1, 0]], nominal) == pytest.approx(-0.5)


@pytest.mark.parametrize("units", [[], [[1], [2]], [[1, 1], [1, 1]]])
def test_is_undefined_without_pairs_or_variation(units):
    assert krippendorff_alpha(units, quadratic) is None
