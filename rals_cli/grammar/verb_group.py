"""A verb with the auxiliaries, pronouns and particles that stand in a fixed order before it."""

from rals_cli.analysis.sentence import Token

HAVE = frozenset({"am", "ai", "a", "ați", "ati", "au"})
_CONDITIONAL = frozenset({"as", "ar"})
_WILL = frozenset({"voi", "vei", "va", "vom", "veti", "vor"})
_BE = frozenset(
    "fi fie fost fiind nefiind este e sunt era erau eram esti suntem sunteti fusese fusesera fim fiti "
    "fiu".split()
)
_LINKING = ("devin", "deven", "raman", "ramas", "pare", "paru", "trebui", "merit")
_CAN = frozenset("pot poti poate putem puteti putea puteau puteam putut poata putand".split())
_INSIDE = frozenset({"mai", "si", "tot", "prea", "cam"})
_PERSON_OF = {
    "am": "1", "ai": "2sg", "ati": "2pl", "as": "1sg", "voi": "1sg", "vei": "2sg", "vom": "1pl", "veti": "2pl",
    "pot": "", "poti": "2sg", "putem": "1pl", "puteti": "2pl",
}  # fmt: skip
_PERSONAL = {
    "ma": "1sg",
    "m": "1sg",
    "te": "2sg",
    "ne": "1pl",
    "va": "2pl",
    "v": "2pl",
    "imi": "1sg",
    "mi": "1sg",
    "iti": "2sg",
    "ti": "2sg",
}
_OTHER_CLITICS = frozenset({"il", "l", "o", "ii", "i", "le", "li", "ni", "vi"})


def _is_clitic(token: Token) -> bool:
    name = token.bare.strip("-")
    if name in ("se", "isi") or (name in ("s", "si") and "-" in token.key and token.pos != "CCONJ"):
        return True
    if name == "va":
        return token.key != "va" or (token.sentence.no_diacritics and token.pos == "PRON")
    return (name in _PERSONAL or name in _OTHER_CLITICS) and (name != "o" or token.pos != "DET")


def is_linking_verb(token: Token) -> bool:
    return token.bare in _BE or (token.pos == "VERB" and token.bare.startswith(_LINKING))


class VerbGroup:
    def __init__(self, verb: Token) -> None:
        self.verb = verb
        # Auxiliaries and forms of "a putea", nearest first.
        self.helpers: list[Token] = []
        self.clitics: list[Token] = []
        # The word before which a reflexive pronoun would stand.
        self.opening = verb
        token = verb.prev
        while self._is_helper(token):
            if (token.bare not in _INSIDE and token.pos != "ADV") or token.bare in _CAN:
                self.helpers.append(token)
            self.opening = token
            token = token.prev
        while (
            token.is_real
            and _is_clitic(token)
            and not (token.key.startswith("-") and token.prev.pos == "VERB")
        ):
            self.clitics.append(token)
            token = token.prev
        self.is_negated = token.bare in ("nu", "n-")
        token = token.prev if self.is_negated else token
        # "să", the "a" of the infinitive, or whatever else comes before.
        self.marker = token
        self.enclitics: list[Token] = []
        token = verb.next
        while token.key.startswith("-") and _is_clitic(token):
            self.enclitics.append(token)
            token = token.next
        self.after = token

    def _is_helper(self, token: Token) -> bool:
        bare, after = token.bare, token.next
        if bare == "a":
            return (
                after.is_participle
                or after.bare in ("fost", "putut")
                or (after.bare in _INSIDE and after.next.is_participle)
            )
        if bare in _INSIDE or (token.pos == "ADV" and bare not in _CAN and bare != "nu"):
            is_inside = bare in _INSIDE and (
                token.prev.pos == "AUX" or (bare != "si" and token.prev.pos in ("PRON", "PART"))
            )
            return is_inside or token.prev.bare in _BE | _CAN
        if bare == "va":
            return not _is_clitic(token)
        return bare in HAVE or bare in _CONDITIONAL or bare in _WILL or bare in _BE or bare in _CAN

    @property
    def _nearest(self) -> str:
        return self.helpers[0].bare if self.helpers else ""

    @property
    def has_copula(self) -> bool:
        return self._nearest in _BE

    @property
    def is_perfect(self) -> bool:
        return self._nearest in HAVE

    @property
    def may_be_perfect(self) -> bool:
        """In "ar fi construit" the participle may be active or passive."""
        if self._nearest != "fi":
            return False
        return self.helpers[1].bare in _CONDITIONAL | HAVE if self.helpers[1:] else self.is_subjunctive

    @property
    def participle_may_agree(self) -> bool:
        is_supine = (
            self.verb.prev.key == "de" and self.verb.prev.prev.pos != "ADV" and self.verb.key[-1] in "ts"
        )
        return not self.is_perfect and not is_supine

    @property
    def is_subjunctive(self) -> bool:
        marker = self.marker
        # An earlier edit may have made one token of "trebuie să".
        return marker.key.rpartition(" ")[2] in ("să", "s-") or (marker.key == "sa" and marker.pos != "DET")

    @property
    def is_infinitive(self) -> bool:
        if self.helpers:
            return not self.has_copula
        return self.marker.key.rpartition(" ")[2] == "a"

    def person(self, slot: str) -> str:
        """`1sg`, `2pl` and so on; `3` for either number; `1` for "am"; empty if nothing shows it."""
        if self.helpers and self.helpers[-1].bare == "am" and self.marker.key in ("eu", "noi"):
            return "1sg" if self.marker.key == "eu" else "1pl"
        if self.helpers:
            return _PERSON_OF.get(self.helpers[-1].bare, "3")
        person = slot.rpartition(".")[2]
        return "3" if person[:1] == "3" else person if person[:1] in "12" else ""

    def reflexive(self, slots: tuple[str, ...]) -> tuple[Token, str] | None:
        """The reflexive pronoun, and whether it is the accusative `se` or the dative `își`."""
        persons = {self.person(slot) for slot in slots} - {""}
        for clitic in (*self.clitics, *self.enclitics):
            name = clitic.bare.strip("-")
            if name in ("se", "s", "si", "isi"):
                return clitic, "se" if name in ("se", "s") else "își"
            if name in _PERSONAL and any(_PERSONAL[name].startswith(person) for person in persons):
                return clitic, "își" if name in ("imi", "mi", "iti", "ti") else "se"
        return None
