"""The changes that one substitution needs. Nothing happens to the sentence until all of them are known."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rals_cli.analysis.sentence import Rewrite, Token
from rals_cli.edits import EditKind, NewWord
from rals_cli.grammar.refusal import Refusal
from rals_cli.grammar.slots import UPOS, feature_text, realise, slot_features
from rals_cli.spelling import match_case
from rals_cli.table.entries import Expression


class Site(NamedTuple):
    """The tokens to replace, and the slots that the form of their head allows."""

    first: Token
    head: Token
    last: Token
    slots: tuple[str, ...]

    def tokens(self) -> list[Token]:
        tokens = [self.first]
        while tokens[-1] is not self.last:
            tokens.append(tokens[-1].next)
        return tokens


class Change(NamedTuple):
    text: str
    kind: EditKind
    feats: Mapping[str, str]
    words: tuple[NewWord, ...] = ()


class Plan:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.words: tuple[NewWord, ...] = ()
        self.changes: dict[Token, Change] = {}
        # Each new word, with the token that it goes before.
        self.insertions: list[tuple[Token, NewWord, EditKind]] = []
        self._pos = site.head.pos
        self._feats: Mapping[str, str] = {}
        self._reinflect: Callable[[str], tuple[NewWord, ...]] | None = None

    def substitute(self, expression: Expression, slot: str) -> None:
        self.words = realise(expression, slot, self.site.head)
        if expression.pos in ("prep", "conj"):
            self._pos = UPOS[expression.pos]
        self._feats = slot_features(expression, slot, self.site.head)
        if expression.head:
            participle = slot[: slot.index("part") + 4] + "." if "part" in slot else ""
            head = self.site.head
            self._reinflect = lambda other: realise(expression, participle + other, head)

    def change(self, token: Token, text: str, kind: EditKind, **features: str) -> None:
        self.changes[token] = Change(text, kind, {**token.feats, **features})

    def reinflect(self, token: Token, slot: str, kind: EditKind, **features: str) -> None:
        """Put an earlier substitution in another slot."""
        assert token.reinflect
        words = token.reinflect(slot)
        self.changes[token] = Change(spell(words), kind, {**token.feats, **features}, words)

    def remove(self, token: Token, kind: EditKind) -> None:
        self.change(token, "", kind)

    def insert(self, word: NewWord, before: Token, kind: EditKind) -> None:
        self.insertions.append((before, word, kind))

    @property
    def text(self) -> str:
        first = self.site.first
        return match_case(spell(self.words), _case_model(first), title=first.sentence.is_title)

    def check_editable(self) -> None:
        tokens = self.site.tokens()
        changed = (token for token, change in self.changes.items() if change.text != token.key)
        if any(token.after_markup for token in tokens[1:]) or any(
            token.locked for token in (*tokens, *changed)
        ):
            raise Refusal("markup runs through the words to change")
        for token, change in self.changes.items():
            if not change.text and token.after_markup and token.next.after_markup:
                raise Refusal(f"removing '{token.text}' would leave empty markup")
            is_name = token.text[:1].isupper() and token.prev.is_word and not token.sentence.is_title
            if change.text != token.key and is_name and change.kind == "agreement":
                raise Refusal(f"'{token.text}' is part of a name")

    def same_repairs(self, other: "Plan") -> bool:
        def repairs(plan: Plan) -> object:
            changed = {
                token: change.text for token, change in plan.changes.items() if change.text != token.key
            }
            return plan.site, changed, plan.insertions

        return repairs(self) == repairs(other)

    def commit(self) -> Rewrite:
        """Rewrite the sentence, and return the record of the substitution."""
        first, head, last, _ = self.site
        sentence = head.sentence
        group = 1 + max((token.change.group for token in sentence.rewritten if token.change), default=-1)
        # An edit that builds on an earlier one cannot stand without it.
        joined = {token.change.group for token in (*self.site.tokens(), *self.changes) if token.change}
        for token in sentence.rewritten:
            if token.change and token.change.group in joined:
                token.change.group = group
        text = self.text
        for token in self.site.tokens():
            if token is not head:
                token.unlink()
                token.change = None
        head.start, head.end = first.start, last.end
        head.pos, head.feats, head.reinflect = self._pos, self._feats, self._reinflect
        substitution = Rewrite("substitution", group, self.words)
        _record(head, text, substitution)
        for token, change in self.changes.items():
            _apply(token, change, group)
        for before, word, kind in self.insertions:
            _insert(word, before, Rewrite(kind, group, (word,)))
        return substitution


def spell(words: tuple[NewWord, ...]) -> str:
    return " ".join(word.form for word in words).replace("- ", "-").replace(" -", "-")


def _case_model(token: Token) -> str:
    """A word in the token's letter case. One letter cannot show whether the text is in capitals."""
    letters = token.text.strip("-")
    neighbour = token.next if token.next.is_word else token.prev
    return (
        letters * 2 if len(letters) == 1 and neighbour.text.isupper() and token.sentence.is_title else letters
    )


def _record(token: Token, text: str, rewrite: Rewrite) -> None:
    token.write(text)
    token.change = rewrite
    if token not in token.sentence.rewritten:
        token.sentence.rewritten.append(token)


def _apply(token: Token, change: Change, group: int) -> None:
    token.feats = change.feats
    text = match_case(change.text, _case_model(token), title=token.sentence.is_title)
    if token.change and token.change.kind == "substitution":
        token.change.words = change.words or token.change.words
        token.change.alternatives = ()
        token.write(text)
        return
    # Only the ending changes in "Romano-Catolice".
    kept = (old if old.lower() == new else new for old, new in zip(token.text, text, strict=False))
    text = "".join(kept) + text[len(token.text) :]
    if not text:
        if token.text[:1].isupper() and token.next.text[:1].islower():
            _recase(token.next, token.next.text[0].upper() + token.next.text[1:], Rewrite(change.kind, group))
        token.unlink()
    words = (NewWord(change.text, feats=feature_text(change.feats)),) if text else ()
    _record(token, text, Rewrite(change.kind, group, words))


def _insert(word: NewWord, before: Token, rewrite: Rewrite) -> None:
    leans_back = word.form.startswith("-")
    offset = before.prev.end if leans_back or not before.is_real else before.start
    token = Token(before.sentence, "", offset, offset)
    token.pos = word.upos
    token.prev, token.next = before.prev, before
    token.prev.next = before.prev = token
    model = _case_model(token.prev if leans_back else before)
    opens = model[:1].isupper() and not leans_back and not token.prev.is_word
    _record(
        token,
        match_case(word.form, model) if opens or (model.isupper() and token.sentence.is_title) else word.form,
        rewrite,
    )
    if opens and not token.sentence.is_title:
        _recase(before, before.text[0].lower() + before.text[1:], Rewrite(rewrite.kind, rewrite.group))


def _recase(token: Token, text: str, rewrite: Rewrite) -> None:
    rewrite.words = (NewWord(text),)
    _record(token, text, token.change or rewrite)
