"""Make the sentence agree with a noun whose gender changes.

The words right beside the noun are repaired from their tags. Every other word that shows the old gender must be
accounted for: it is repaired if the tree and the word order both give it to this noun, it is left if they give
it to another, and any doubt refuses the edit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from rals_cli.analysis.sentence import Token
from rals_cli.grammar.closed_class import GENITIVE_ARTICLE, ORDINALS, POSSESSIVES, WHOSE, is_genitive_article
from rals_cli.grammar.declension import declension, decline, may_agree
from rals_cli.grammar.mistagged import check_after, check_before, check_predicates
from rals_cli.grammar.noun_phrase import (
    COORDINATORS,
    earlier_nouns,
    is_adverb_of_participle,
    is_determiner,
    postmodifiers,
    premodifiers,
)
from rals_cli.grammar.plan import Plan
from rals_cli.grammar.pronouns import check_pronouns, repair_pronouns
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.subject import antecedents, is_bare_nominative, is_relative, subject_of
from rals_cli.grammar.verb_group import VerbGroup


@dataclass(frozen=True)
class GenderChange:
    plan: Plan
    first: Token
    noun: Token
    last: Token
    # Gender and number, such as `m.sg`.
    old: str
    new: str
    case: str
    is_definite: bool

    def repair(self) -> None:
        before = premodifiers(self.first, self.is_definite)
        after = postmodifiers(self.last)
        start, end = [self.first, *before][-1], [self.last, *after][-1]
        check_before(start, self.old, self.is_definite)
        check_after(start, end, after, f"{self.old}.{self.case}")
        if is_bare_nominative(self.noun):
            check_predicates(self.noun, self.old)
        for token in (*before, *after):
            self._repair_beside(token, follows=token in after)
        if WHOSE.find(start.prev) and start.prev.prev.key in ("al", "a", "ai", "ale"):
            # "al cărei scop"
            self.plan.change(start.prev.prev, GENITIVE_ARTICLE[self.new], "agreement")
        own = {*self.plan.site.tokens(), self.noun, *before, *after}
        for token in self._showing_old_gender(own):
            self._account_for(token, end)
        repair_pronouns(self.plan, self.noun, start, end, self.old, self.new)
        if self.noun.sentence.parsed:
            self._check_against_tree()
        replace(self, old=self.new, new=self.old)._check_nothing_is_captured(own, start, end)

    def _check_against_tree(self) -> None:
        """The words that were repaired from their order must be those that the tree gives to the noun."""
        for token in self.noun.sentence.edge.following():
            if is_genitive_article(token) and token.dep == "det" and not ORDINALS.find(token.next):
                owner = token.head.head
            elif token.is_modifier and token.dep in ("amod", "acl") and not token.children("cop", "aux"):
                owner = token.head
            else:
                continue
            if token in self.plan.changes:
                is_at_odds = owner is not self.noun and owner.pos == "NOUN" and self._agrees(token, owner)
            else:
                is_at_odds = owner is self.noun and self._shows_old_gender(token)
            if is_at_odds:
                raise Refusal(f"'{token.text}' may belong to another noun")

    def _check_nothing_is_captured(self, own: set[Token], start: Token, end: Token) -> None:
        """Called with the genders swapped: no word that has the new gender already may now seem to be the noun's."""
        for token in self._showing_old_gender(own):
            if self._owns(token, end) is not False:
                raise Refusal(f"'{token.text}' would seem to agree with the replacement")
        rivals = [noun for noun in self._governors() if f"{noun.gender}.{noun.number}" == self.old]
        for token in postmodifiers(self.last) if rivals else ():
            if token.is_participle or (token.is_modifier and token not in self.plan.changes):
                raise Refusal(f"'{token.text}' would seem to agree with either of two nouns")
        check_pronouns(self.plan, self.noun, start, end, self.old)

    def _showing_old_gender(self, own: set[Token]) -> Iterator[Token]:
        for token in list(self.noun.sentence.edge.following()):
            if token not in own and token not in self.plan.changes and self._shows_old_gender(token):
                yield token

    def _repair_beside(self, token: Token, follows: bool) -> None:
        agreement = f"{self.old}.{self.case}"
        if token.pos == "ADV" or token.key in ("ei", "lui", "lor"):
            return
        if follows and token.prev.is_participle and self.old == "m.sg" and token.pos == "ADJ":
            raise Refusal(f"'{token.text}' may be an adverb")
        if is_adverb_of_participle(token):
            if may_agree(token, agreement) and not may_agree(token.next, agreement):
                raise Refusal(f"'{token.text}' may agree with it")
            return
        if declension(token) is None:
            if (token.is_modifier or token.pos == "DET") and token.gender:
                raise Refusal(f"cannot make '{token.text}' agree")
            return
        if not may_agree(token, agreement):
            # It belongs to an earlier noun: "casa de piatră construite".
            if follows and any(self._agrees(token, noun) for noun in self._governors()):
                return
            raise Refusal(f"'{token.text}' does not agree with it")
        has_rival = follows and token.is_modifier and any(self._agrees(token, n) for n in self._governors())
        if has_rival and (token.is_participle or _controller(token) is not self.noun):
            raise Refusal(f"'{token.text}' may belong to another noun")
        decline(self.plan, token, agreement, f"{self.new}.{self.case}", "agreement")

    def _governors(self) -> list[Token]:
        """The earlier nouns that a word after this one could belong to."""
        if is_bare_nominative(self.noun):
            return []
        return list(earlier_nouns(self.first))[:3]

    def _shows_old_gender(self, token: Token) -> bool:
        if not (token.is_modifier or is_genitive_article(token)):
            return False
        if token.is_participle and not VerbGroup(token).participle_may_agree:
            return False
        found = declension(token)
        if found is None or (all(slot.endswith(".def") for slot in found[1]) and not token.is_definite):
            return token.is_modifier and f"{token.gender}.{token.number}" == self.old
        paradigm, slots = found
        fitting = [slot for slot in slots if slot in (f"{self.old}.nom", f"{self.old}.{self.case}")]
        return any(paradigm[slot] != paradigm[self.new + slot[4:]] for slot in fitting)

    def _owns(self, token: Token, end: Token) -> bool | None:
        if is_genitive_article(token):
            return self._owns_article(token, end)
        return self._owns_predicate(token) if _is_predicate(token) else self._owns_attribute(token)

    def _account_for(self, token: Token, end: Token) -> None:
        belongs = self._owns(token, end)
        if belongs is None:
            raise Refusal(f"'{token.text}' may agree with it")
        if belongs:
            # Only a feminine adjective that is not set off by a comma shares its noun's case.
            case = self.case if token.is_modifier and not _is_predicate(token) else "nom"
            if case == "gen" and "f.sg" in (self.old, self.new):
                raise Refusal(f"the case of '{token.text}' is unclear")
            decline(self.plan, token, f"{self.old}.{case}", f"{self.new}.{case}", "agreement")
            if is_genitive_article(token) and POSSESSIVES.find(token.next):  # "o sinteză a sa"
                decline(
                    self.plan, token.next, f"{self.old}.{self.case}", f"{self.new}.{self.case}", "agreement"
                )

    def _owns_article(self, article: Token, end: Token) -> bool | None:
        opens_clause = not article.prev.is_word or article.next.key == "cui"
        if article.start < self.noun.start and opens_clause and not ORDINALS.find(article.next):
            return None if is_bare_nominative(self.noun) else False  # "Al cui este edificiul?"
        if (
            ORDINALS.find(article.next)
            and article.start > self.noun.start
            and article.next.next.pos != "NOUN"
        ):
            return None  # "primul edificiu și al doilea"
        if article.start < self.noun.start or ORDINALS.find(article.next):
            return None if article.prev is end else False
        if article.prev.pos in ("AUX", "ADV") or article.prev.is_finite:
            return None if is_bare_nominative(self.noun) else False
        nouns = [noun for noun in earlier_nouns(article) if noun is self.noun or self._agrees(article, noun)]
        if self.noun not in nouns:
            # With no noun of its own it stands for one: "e nou, al Mariei e vechi".
            return None if not nouns and (article.prev.key in (",", "iar", "dar")) else False
        # Straight after a noun with its article, a genitive needs no "al": so this one is another noun's.
        nouns = [noun for noun in nouns if not (noun.next is article and noun.is_definite)]
        if article.prev.bare in COORDINATORS or article.prev.key == ",":
            # "edificiul primăriei și al școlii": the first of the genitives is not the owner of the second.
            nouns = [noun for noun in nouns if noun is not next(earlier_nouns(article))]
        if self.noun not in nouns:
            return False
        is_nearest = article.prev is end and (self.is_definite or is_bare_nominative(self.noun))
        return True if len(nouns) == 1 or is_nearest else None

    def _owns_predicate(self, token: Token) -> bool | None:
        if token.children("csubj") or (
            token.next.bare in ("sa", "ca") and token.pos == "ADJ" and not subject_of(token)
        ):
            return False
        subject = _controller(token)
        if subject is not None and is_relative(subject):
            nouns = [noun for noun in antecedents(subject) if noun is self.noun or self._agrees(token, noun)]
            return None if not nouns or (self.noun in nouns and len(nouns) > 1) else self.noun in nouns
        if subject is self.noun:
            is_sure = is_bare_nominative(self.noun) and not self.noun.children("conj")
            return True if is_sure and not VerbGroup(token).may_be_perfect else None
        if subject is not None and self._agrees(token, subject):
            return None if self.noun.head is subject and self.noun.dep in ("conj", "appos") else False
        # With no subject of its own it may refer back to any noun, or to one that follows as its subject.
        return None if token.start > self.noun.start or is_bare_nominative(self.noun) else False

    def _owns_attribute(self, token: Token) -> bool | None:
        if (
            token.next.pos == "NOUN"
            and not token.next.is_definite
            and token in premodifiers(token.next, False)
        ):
            return False
        # "taxa este propusă de consiliu și aprobată de senat"
        is_joined = token.prev.bare in COORDINATORS or token.prev.key == ","
        if is_joined and any(word.is_participle and word.start < token.start for word in self.plan.changes):
            return None
        controller = _controller(token)
        if token.start < self.noun.start:
            has_noun = any(self._agrees(token, noun) for noun in earlier_nouns(token))
            return (
                False
                if has_noun or (controller is not self.noun and not is_bare_nominative(self.noun))
                else None
            )
        nouns = [noun for noun in earlier_nouns(token) if noun is self.noun or self._agrees(token, noun)]
        if self.noun not in nouns:
            return False if nouns else None
        if nouns[0] is self.noun:
            rivals = [noun for noun in nouns[1:] if noun in self._governors()]
            return True if controller is self.noun and not rivals else None
        # An adjective beside another noun is that noun's. A participle may reach over it.
        beside = token in postmodifiers(nouns[0])
        between = takewhile(lambda word: word is not self.noun, nouns[0].preceding())
        is_apart = any(word.key == "," or word.is_participle for word in between)
        return (
            False
            if controller is not self.noun and beside and (not token.is_participle or is_apart)
            else None
        )

    @staticmethod
    def _agrees(token: Token, noun: Token) -> bool:
        if not (noun.gender and noun.number):
            return not is_determiner(noun)
        case = "" if noun.is_oblique else ".nom"
        return may_agree(token, f"{noun.gender}.{noun.number}{case}") or declension(token) is None


def _is_predicate(token: Token) -> bool:
    while token.dep == "conj" and token.head.is_modifier and not token.children("cop", "aux"):
        token = token.head
    return (
        VerbGroup(token).has_copula
        or bool(token.children("cop", "aux"))
        or token.dep in ("xcomp", "ccomp", "csubj")
    )


def _controller(token: Token) -> Token | None:
    """The word that the tree makes `token` agree with."""
    while token.dep == "conj" and token.head.is_modifier and not token.children("cop", "aux"):
        token = token.head
    if token.dep == "xcomp" and not token.children("cop", "aux"):
        return None if token.head.children("obj") else subject_of(token.head)
    if token.children("cop", "aux") or token.prev.bare.startswith("trebui"):
        return subject_of(token) or (subject_of(token.prev) if token.head is token.prev else None)
    return token.head if token.dep.startswith(("amod", "acl")) and token.head.is_nominal else None
