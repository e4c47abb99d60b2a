import pytest

from rals_cli.dictionary.frames import shared_frames
from rals_cli.dictionary.graph import Graph
from rals_cli.lexicon.reader import Lexicon
from tests.toy_lexicon import write_toy_lexicon

TRANSITIVE = [{"tr", "act"}, {"tr", "part"}]


@pytest.mark.parametrize(
    ("mine", "its", "judged", "marks"),
    [
        (("tr",), ("tr",), [], TRANSITIVE),
        (("tr",), ("intr",), [], []),
        (("refl",), ("refl",), [], []),
        (("refl",), ("refl",), ["se"], [{"se"}]),
        ((), (), [], [*TRANSITIVE, {"intr"}]),
    ],
)
def test_verbs_stand_for_each_other_only_in_a_frame_of_both(tmp_path, mine, its, judged, marks):
    words = ["trudi, v, trudesc", "munci, v, muncesc"]
    write_toy_lexicon(tmp_path, words, {"trudi": ["munci"]}, {"trudi": mine, "munci": its})
    assert [frame.marks for frame in shared_frames(Graph(Lexicon(tmp_path)), 0, 1, judged)] == marks
