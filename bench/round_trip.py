"""Force each noun of the gold trees to another gender and back:  python -m bench.round_trip LEXICON [-v]

LEXICON is a dexonline lexicon. It gives the nouns' paradigms, and the genders of the words in the middle step.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import conllu

from bench.treebanks import HELD_OUT, bare_sentence, gold_sentence, read_treebank
from rals_cli.analysis.pipeline import Analyser
from rals_cli.analysis.sentence import Sentence, Token, spellings
from rals_cli.grammar.nouns import NounUse
from rals_cli.grammar.plan import Site
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import agreeing_gender
from rals_cli.grammar.verb_group import HAVE
from rals_cli.inflection import inflect
from rals_cli.lexicon.reader import Lexicon
from rals_cli.lexicon.records import Lexeme
from rals_cli.spelling import fold
from rals_cli.table.entries import Expression, Frame, Option

# By the gender that a noun shows: one that shows the other in both numbers.
STAND_INS = {"m": inflect("mașină", "f", ["mașini"]), "f": inflect("copac", "m", ["copaci"])}


def force(noun: Token, old: Lexeme, new: Lexeme) -> bool:
    """Replace `noun` and repair its sentence, as the filter would. False if the grammar refuses."""
    slots = tuple(slot for slot, form in old.forms.items() if form == noun.key)
    use = NounUse(Site(noun, noun, noun, slots), Expression(old.lemma, "noun", (old,), 0))
    if not use.is_plausible:
        return False
    try:
        plan = use.plan(Option(Expression(new.lemma, "noun", (new,), 0), Frame(), 1), Frame())
        plan.check_editable()
    except Refusal:
        return False
    plan.commit()
    return True


def reread(edited: Sentence) -> Sentence:
    """An edited sentence as a new one, with the annotation that the edits left."""
    chain = list(edited.edge.following())
    sentence = bare_sentence([token.text for token in chain])
    places = {token: index for index, token in enumerate(chain)}
    sentence.set_tags((token.pos, token.feats) for token in chain)
    sentence.set_tree([places.get(t.head, places[t]) for t in chain], [token.dep for token in chain])
    return sentence


def analysed(words: Sequence[str], analyser: Analyser) -> Sentence:
    sentence = bare_sentence(words)
    analyser.parse([sentence])
    return sentence


class AgreementCheck:
    """Reads agreement off the gold tree and the forms' known genders, and shares no code with the repairs."""

    def __init__(self, lexicon: Lexicon, treebank: Sequence[Sequence[conllu.Token]]) -> None:
        self._lexicon = lexicon
        self._seen: dict[str, set[str]] = defaultdict(set)
        for word in (word for gold in treebank for word in gold if word["upos"] != "NOUN"):
            gender = (word["feats"] or {}).get("Gender")
            self._seen[spellings(fold(word["form"]).text)[0]] |= {gender[0].lower()} if gender else set("mf")
        self.genders = cache(self._genders)

    def _genders(self, key: str) -> set[str]:
        slots = (slot.removeprefix("part.") for _, slot in self._lexicon.analyses(key))
        return {slot[0] for slot in slots if slot[:2] in ("m.", "f.")} or self._seen[key] or set("mf")

    def errors(self, gold: Sentence, edited: Sentence, index: int) -> Iterator[str]:
        """The words that agreed with their noun and no longer do."""
        for before, after in zip(gold.tokens, edited.tokens, strict=True):
            noun = _agrees_with(before)
            if noun and noun.gender and before.gender == noun.gender and before.number == noun.number:
                flipped = noun is gold.tokens[index]
                wanted = {"m": "f", "f": "m"}[noun.gender] if flipped else noun.gender
                if noun.gender in self.genders(before.key) and wanted not in self.genders(after.key):
                    yield after.text


def _agrees_with(token: Token) -> Token | None:
    if token.key in ("al", "a", "ai", "ale"):
        owner = token.head.head
        return owner if token.dep == "det" and token.head.dep == "nmod" and owner.pos == "NOUN" else None
    if token.pos not in ("ADJ", "DET", "NUM") and not token.is_participle:
        return None
    # The treebanks hang these on a noun that they do not agree with: "al cărui scop", "mii de oameni".
    if token.key in ("cărui", "cărei") or (token.pos == "NUM" and token.next.key == "de"):
        return None
    relations = {child.dep for child in token.children()}
    if any(child.key in HAVE for child in token.children("aux")) and not relations & {"cop", "aux:pass"}:
        return None
    if subjects := token.children("nsubj"):
        is_relative = subjects[0].key in ("care", "ce") and token.dep == "acl"
        noun = token.head if is_relative else subjects[0]
        return noun if noun.pos == "NOUN" and not noun.children("conj") else None
    if token.dep == "conj" and token.head.is_modifier:
        return _agrees_with(token.head)
    is_attribute = token.dep in ("amod", "det", "nummod", "acl") and not token.children("mark", "aux", "cop")
    return token.head if is_attribute and token.head.pos == "NOUN" else None


def run(lexicon: Lexicon, analyser: Analyser | None, verbose: bool = False, every: int = 1) -> Counter[str]:
    """With no `analyser`, both steps use the gold annotation."""
    treebank = [gold for name in HELD_OUT for gold in read_treebank(name)]
    check = AgreementCheck(lexicon, treebank)
    counts: Counter[str] = Counter()
    for gold in treebank[::every]:
        truth = gold_sentence(gold)
        words = [token.text for token in truth.tokens]
        read = analysed(words, analyser) if analyser else truth
        for index, noun in enumerate(truth.tokens):
            old = _paradigm(lexicon, noun, gold[index]["lemma"])
            if old is None:
                continue
            counts["nouns"] += 1
            new = STAND_INS[noun.gender]
            middle = reread(read)
            if not force(middle.tokens[index], old, new):
                continue
            counts["edited"] += 1
            errors = list(check.errors(truth, middle, index))
            counts["with a new error"] += bool(errors)
            chain = list(middle.edge.following())
            back = analysed([token.text for token in chain], analyser) if analyser else reread(middle)
            is_forced = force(back.tokens[chain.index(middle.tokens[index])], new, old)
            is_restored = [token.text for token in back.edge.following()] == words
            outcome = "restored" if is_restored else "changed" if is_forced else "refused on the way back"
            counts[outcome] += 1
            if verbose and (errors or not is_restored):
                shown = (f"[{t.original}→{t.text}]" if t.change else t.text for t in chain)
                print(outcome, errors, *shown, [t.text for t in back.rewritten], file=sys.stderr)
    return counts


def _paradigm(lexicon: Lexicon, noun: Token, lemma: str) -> Lexeme | None:
    if noun.pos != "NOUN" or not noun.number:
        return None
    for word in map(lexicon.lexeme, lexicon.find(spellings(fold(lemma).text)[0], "noun")):
        fits = any(form == noun.key and slot[:2] == noun.number for slot, form in word.forms.items())
        if fits and agreeing_gender(word.gender, noun.number) == noun.gender:
            return word
    return None


def main(lexicon: str, *flags: str) -> None:
    columns = ("restored", "refused on the way back", "changed", "with a new error")
    print("| Trees | Nouns | Edited |", *(f"{name.capitalize()} |" for name in columns))
    print("|---" * 7 + "|")
    for name, analyser in (("gold", None), ("our parser's", Analyser())):
        counts = run(Lexicon(lexicon), analyser, verbose="-v" in flags)
        shares = (f"{counts[column] / counts['edited']:.1%} |" for column in columns)
        print(f"| {name} | {counts['nouns']:,} | {counts['edited']:,} |", *shares)


if __name__ == "__main__":
    main(*sys.argv[1:])
