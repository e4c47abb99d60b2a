import pytest

from rals_cli.complexity.frequency import zipf


def test_common_words_come_before_rare_ones():
    assert zipf("și") > zipf("casă") > zipf("verificarea") > zipf("bidinea") > 0


@pytest.mark.parametrize("form", ["verificareaua", "edificiuluilor", "", "123"])
def test_a_form_that_does_not_exist_is_zero(form):
    assert zipf(form) == 0


def test_diacritics_tell_forms_apart_and_encodings_do_not():
    assert zipf("țară") == zipf("Ţară") == zipf("t\u0326ara\u0306") != zipf("tara")
    assert zipf("cînd") == zipf("când")
