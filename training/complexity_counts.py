"""Count word forms by register, and write rals_cli/data/frequency.bin.

python -m training.complexity_counts
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import wordfreq
from charset_normalizer import from_bytes

from rals_cli.complexity.frequency import FREQUENCIES
from rals_cli.complexity.table import WordTable
from rals_cli.spelling import fold, word_key
from training.corpus import GENRES, paragraphs, read_archive

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
ROMANIAN_WORD = re.compile(r"[a-zăâîșț]+(?:-[a-zăâîșț]+)*")
# Each register's share of the blended frequency. Law is much of the text, and little of what people read.
SHARES = {"wordfreq": 0.5, "fiction": 0.2, "plain": 0.03, "general": 0.12, "learned": 0.1, "law": 0.05}
PLAIN_FOLDERS = ("Spoken", "Basme", "Teatru")
LEARNED_FOLDERS = ("Cercetari", "Philosophy", "Istorie-History")


def documents() -> Iterator[tuple[str, str]]:
    """The register and text of each document. What the corpus sets aside for judging is not counted."""
    for genre in GENRES:
        yield "law" if genre == "law" else "general", "\n".join(paragraphs(genre))
    for path, content in read_archive("balanced"):
        register = "fiction"
        if any(folder in path for folder in PLAIN_FOLDERS):
            register = "plain"
        elif any(folder in path for folder in LEARNED_FOLDERS):
            register = "learned"
        yield register, str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1250"]).best() or "")


def count_forms(text: str) -> Counter[str]:
    """A word with hyphens counts whole and in its parts, since *dându-i* attests *dându*."""
    unwrapped = re.sub(r"-\r?\n", "", fold(text).text)
    counts: Counter[str] = Counter()
    for word, count in Counter(WORD.findall(unwrapped)).items():
        key = word_key(word)
        if ROMANIAN_WORD.fullmatch(key):
            for form in {key, *key.split("-")}:
                counts[form] += count
    return counts


@cache
def rates() -> dict[str, dict[str, float]]:
    """By register, each form's share of the words. Under `spread` is its share of the documents."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for register, text in documents():
        forms = count_forms(text)
        counts[register].update(forms)
        counts["spread"].update(forms.keys())
    shares = {}
    for register, forms in counts.items():
        total = forms.total()
        shares[register] = {form: count / total for form, count in forms.items()}
    listed: defaultdict[str, float] = defaultdict(float)
    for form, share in wordfreq.get_frequency_dict("ro").items():
        if ROMANIAN_WORD.fullmatch(form):
            listed[word_key(form)] += share
    return shares | {"wordfreq": dict(listed)}


def blended() -> dict[str, float]:
    """Each form's share of all words, commonest first."""
    blend: defaultdict[str, float] = defaultdict(float)
    for register, weight in SHARES.items():
        for form, share in rates()[register].items():
            blend[form] += weight * share
    return dict(sorted(blend.items(), key=lambda entry: (-entry[1], entry[0])))


if __name__ == "__main__":
    table = WordTable.build({form: math.log10(share) + 9 for form, share in blended().items()}, step=1 / 32)
    table.save(FREQUENCIES)
    print(f"{len(table.hashes):,} forms in {FREQUENCIES}")
