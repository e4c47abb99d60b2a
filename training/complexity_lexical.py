"""What the teacher knows about a word form from counts, its family, other languages and static vectors."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import numpy as np
import simplemma
import spacy
import Stemmer
import wordfreq
from numpy.typing import NDArray
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from tokenizers import Tokenizer

from rals_cli.spelling import fold, strip_diacritics, word_key
from training.complexity_counts import ROMANIAN_WORD, blended, rates

Matrix = NDArray[np.float32]

# The endings that a Romanian loan trades for those of its English or French cognate.
COGNATE_ENDINGS = {
    "en": "tie:tion iune:ion itate:ity ism:ism ist:ist iv:ive bil:ble os:ous ie:y ic:ical iza:ize nta:nce "
    "a:ate are:ation a:e a: e: u: iu:y iu:e ar:ary at:ed :e :",
    "fr": "tie:tion iune:ion itate:ité ism:isme ist:iste iv:if bil:ble os:eux ic:ique iza:iser nta:nce "
    "a:er are:ation a:e i:ir iu:e ar:aire at:é or:eur :e :",
}
RAREST = 1.0


def to_zipf(share: float) -> float:
    return math.log10(share * 1e9 + 10**RAREST)


def summed(shares: Mapping[str, float], group: Mapping[str, str]) -> dict[str, float]:
    totals: defaultdict[str, float] = defaultdict(float)
    for form, share in shares.items():
        if form in group:
            totals[group[form]] += share
    return dict(totals)


class Lexical:
    def __init__(self) -> None:
        vocabulary = spacy.load("ro_core_news_md").vocab
        self.static = np.asarray(vocabulary.vectors.data)
        self.row: dict[str, int] = {}
        web: defaultdict[str, float] = defaultdict(float)
        self.capitalised: defaultdict[str, float] = defaultdict(float)
        # The vectors' keys are in order of frequency in a web crawl, which Zipf's law turns into shares.
        for rank, (key, row) in enumerate(vocabulary.vectors.key2row.items()):
            written = vocabulary.strings[key]
            form = word_key(fold(written).text)
            if ROMANIAN_WORD.fullmatch(form):
                share = 0.08 / (rank + 3) / math.sqrt(1 + rank / 20_000)
                web[form] += share
                self.capitalised[form] += share * written[0].isupper()
                self.row.setdefault(form, row)
        self.shares = rates() | {"blend": blended(), "web": dict(web)}
        overall = Counter(self.shares["blend"]) + Counter(self.shares["web"])
        # The commonest spelling of each form that is typed with no diacritics.
        self.usual: dict[str, str] = {}
        for form, _ in overall.most_common():
            self.usual.setdefault(strip_diacritics(form), form)
        self._stem = Stemmer.Stemmer("romanian").stemWord
        spelling = {form: self.spell(form) for form in overall}
        groups = (
            spelling,
            *({form: of(usual) for form, usual in spelling.items()} for of in (self.lemma, self.stem)),
        )
        self.counts = [[summed(shares, group) for shares in self.shares.values()] for group in groups]
        self.forms_seen = Counter(map(self.lemma, self.usual.values()))
        prefixes = {form: strip_diacritics(form)[:6] for form in overall}
        self.by_prefix = summed(overall, prefixes)

    def vocabulary(self) -> list[str]:
        """The forms to score in advance, one for each spelling with no diacritics, commonest first.

        They are the attested forms, less rare names, misprints and words joined to a clitic, and then
        every other form of the common lemmas.
        """
        listed = DefaultDictionaryFactory().get_dictionary("ro")

        def earns_place(form: str) -> bool:
            if "-" in form and min(map(len, form.split("-"))) < 3:
                return False
            web = self.shares["web"].get(form, 0)
            is_name = self.capitalised.get(form, 0) > 0.9 * web > 0
            use = to_zipf(max(web, self.shares["blend"].get(form, 0)))
            return form in listed or use > (3 if is_name or not web or "-" in form else 1.75)

        chosen = {bare: form for bare, form in self.usual.items() if earns_place(form)}
        lemma_shares = self.counts[1][list(self.shares).index("blend")]
        for form in sorted(listed):
            if ROMANIAN_WORD.fullmatch(form) and to_zipf(lemma_shares.get(self.lemma(form), 0)) > 3.7:
                chosen.setdefault(strip_diacritics(form), self.spell(form))
        return list(chosen.values())

    def spell(self, form: str) -> str:
        return self.usual.get(strip_diacritics(form), form)

    @staticmethod
    @cache
    def lemma(form: str) -> str:
        return word_key(fold(simplemma.lemmatize(form, "ro")).text)

    def stem(self, form: str) -> str:
        return strip_diacritics(self._stem(self.lemma(form)))

    @cached_property
    def _subwords(self) -> Tokenizer:
        return Tokenizer.from_pretrained("FacebookAI/xlm-roberta-base")

    @cached_property
    def _foreign(self) -> dict[str, dict[str, float]]:
        return {language: wordfreq.get_frequency_dict(language) for language in COGNATE_ENDINGS}

    def _cognate(self, lemma: str, language: str) -> float:
        bare = strip_diacritics(lemma)
        trades = (trade.split(":") for trade in COGNATE_ENDINGS[language].split())
        guesses = [bare.removesuffix(ours) + theirs for ours, theirs in trades if bare.endswith(ours)]
        return to_zipf(max(self._foreign[language].get(guess, 0) for guess in guesses))

    def _shape(self, word: str) -> list[float]:
        pieces = self._subwords.encode(word, add_special_tokens=False).ids
        syllables = len(re.findall("[aeiouăâî]+", word))
        return [min(len(word), 20), syllables, len(pieces), math.log(max(pieces)), math.log(pieces[0] + 1)]

    def frequencies(self, words: Sequence[str]) -> Matrix:
        """For the form, its lemma and its stem, the frequency in each register."""
        return np.array(
            [
                [
                    to_zipf(counts.get(key, 0))
                    for key, registers in zip(
                        (word, self.lemma(word), self.stem(word)), self.counts, strict=True
                    )
                    for counts in registers
                ]
                for word in words
            ],
            dtype=np.float32,
        )

    def traits(self, words: Sequence[str]) -> Matrix:
        rows = []
        for word in words:
            lemma = self.lemma(word)
            rows.append(
                [
                    *self._shape(word),
                    *self._shape(lemma),
                    *(self._cognate(lemma, language) for language in COGNATE_ENDINGS),
                    to_zipf(self._foreign["en"].get(word, 0)),
                    to_zipf(self.by_prefix.get(strip_diacritics(word)[:6], 0)),
                    math.log1p(self.forms_seen[lemma]),
                    self.capitalised.get(word, 0) / self.shares["web"].get(word, 1),
                    simplemma.is_known(word, "ro"),
                    word == lemma,
                    word.isascii(),
                    "-" in word,
                ]
            )
        return np.array(rows, dtype=np.float32)

    def vectors(self, words: Sequence[str]) -> Matrix:
        """The mean direction of the static vectors of the form and its lemma."""
        matrix = np.zeros((len(words), self.static.shape[1]), dtype=np.float32)
        for index, word in enumerate(words):
            for form in (word, self.lemma(word)):
                if form in self.row:
                    vector = self.static[self.row[form]]
                    matrix[index] += vector / np.linalg.norm(vector) / 2
        return matrix
