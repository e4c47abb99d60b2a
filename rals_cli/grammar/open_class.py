"""Inflect words that no table lists, by trying each pattern and keeping the one whose forms are in use."""

import re
from functools import lru_cache
from itertools import islice, product

from rals_cli.analysis.sentence import Token
from rals_cli.complexity.frequency import zipf
from rals_cli.inflection.nominal import decline_adjective, soften

_IRREGULAR_ADJECTIVES = """
nou nouă noi noi; vechi veche vechi vechi; greu grea grei grele; rău rea răi rele; tânăr tânără tineri tinere;
negru neagră negri negre; roșu roșie roșii roșii; gol goală goi goale; întreg întreagă întregi întregi;
sfânt sfântă sfinți sfinte; proaspăt proaspătă proaspeți proaspete; sătul sătulă sătui sătule; beat beată beți bete;
mic mică mici mici; adânc adâncă adânci adânci; lung lungă lungi lungi; larg largă largi largi; drag dragă dragi dragi;
stâng stângă stângi stângi; sec seacă seci seci; mare mare mari mari; tare tare tari tari; dulce dulce dulci dulci;
verde verde verzi verzi; rece rece reci reci; subțire subțire subțiri subțiri; limpede limpede limpezi limpezi;
moale moale moi moi; iute iute iuți iuți; fierbinte fierbinte fierbinți fierbinți; cuminte cuminte cuminți cuminți;
terț terță terți terțe; prim primă primi prime; fost fostă foști foste; propriu proprie proprii proprii
"""
_INVARIABLE = (
    "eficace vivace tenace perspicace atroce feroce precoce "
    "roz gri maro bej anume asemenea cumsecade standard"
)
# The endings of the masculine, the feminine, and their plurals.
_ADJECTIVE_PATTERNS = [
    tuple(ending.strip("-") for ending in pattern.split())
    for pattern in (
        "os oasă oși oase; tor toare tori toare; esc ească ești ești; iu ie ii ii; ean eană eni ene; "
        "ian iană ieni iene; or oară ori oare; eț eață eți ețe; ept eaptă epți epte; es easă eși ese; "
        "ers earsă erși erse; ez ează eji eze; ort oartă orți oarte; ors oarsă orși oarse; opt oaptă "
        "opți oapte; ost oastă oști oaste; iert iartă ierți ierte; st stă ști ste; t tă ți te; d dă "
        "zi de; s să și se; x xă cși xe; eu ee ei ee; u ă i e; - ă i e"
    ).split(";")
]
_PRODUCTIVE = re.compile(r"(?:[aiuâ]t|al|iv|ic|ar|[ae]nt|bil|os|tor|ist|esc)$")
_GENITIVE_ENDINGS = [
    ("ului", "ul"), ("elui", "ele"), ("ării", "area"), ("ății", "atea"), ("ărții", "artea"), ("ieții", "iața"),
    ("iei", "ia"), ("ții", "tea"), ("zii", "da"), ("ii", "ea"), ("ii", "a"), ("eii", "eia"),
    ("ei", "a"), ("elei", "eaua"),
]  # fmt: skip
_IRREGULAR_GENITIVES = {
    "țării": "țara", "mării": "marea", "pieței": "piața", "școlii": "școala", "bolii": "boala", "băncii": "banca",
    "zilei": "ziua", "mesei": "masa", "fetei": "fata", "feței": "fața", "nopții": "noaptea", "morții": "moartea",
    "păcii": "pacea", "căii": "calea", "serii": "seara", "verii": "vara", "iernii": "iarna", "plății": "plata",
    "judecății": "judecata", "pedepsei": "pedeapsa", "dovezii": "dovada", "erorii": "eroarea", "valorii": "valoarea",
    "ideii": "ideea", "mărfii": "marfa", "străzii": "strada", "scării": "scara", "gării": "gara", "sălii": "sala",
    "porții": "poarta", "mărcii": "marca", "hărții": "harta", "bucății": "bucata", "vămii": "vama", "tatălui": "tatăl",
}  # fmt: skip
_LETTERS = {"a": "aăâ", "i": "iî", "s": "sș", "t": "tț"}

_KNOWN_ADJECTIVES = {
    form: paradigm
    for parts in (
        *map(str.split, _IRREGULAR_ADJECTIVES.split(";")),
        *([word] * 4 for word in _INVARIABLE.split()),
    )
    for paradigm in [decline_adjective(*parts)]
    for form in paradigm.values()
}


@lru_cache(maxsize=1024)
def adjective_paradigm(form: str) -> dict[str, str] | None:
    """The paradigm of an adjective or participle, from any of its forms.

    >>> adjective_paradigm("frumoasele")["m.sg.nom"]
    'frumos'
    """
    if form in _KNOWN_ADJECTIVES:
        return _KNOWN_ADJECTIVES[form]
    if "-" in form:
        prefix, _, last = form.rpartition("-")
        paradigm = adjective_paradigm(last) if prefix.endswith(("o", "al", "st", "rd", "ud")) else None
        return paradigm and {slot: f"{prefix}-{word}" for slot, word in paradigm.items()}
    best: tuple[tuple[int, float], dict[str, str]] | None = None
    for pattern in _ADJECTIVE_PATTERNS:
        for ending in set(decline_adjective(*("~" + ending for ending in pattern)).values()):
            stem = form.removesuffix(ending[1:])
            parts = [stem + ending for ending in pattern]
            if len(stem) < 1 or not form.endswith(ending[1:]) or not _is_well_formed(parts):
                continue
            frequencies = [zipf(part) for part in parts]
            productive = bool(_PRODUCTIVE.search(parts[0]))
            # A form with an article reads as a plain one only if all else fails: "utile" is no plural of "ut".
            score = sum(map(bool, frequencies)) + productive, sum(frequencies)
            if (score[0] >= 3 or (productive and len(stem) > 4)) and (best is None or score > best[0]):
                best = score, decline_adjective(*parts)
    return best[1] if best and form in best[1].values() else None


def _is_well_formed(parts: list[str]) -> bool:
    masculine, feminine, masculines, _ = parts
    if masculine[-1] in "aăeiî" or (
        masculine.endswith("u") and not re.search("(?:[^aeiou][lr]|[iue])u$", masculine)
    ):
        return False
    if masculine.endswith(("os", "tor", "esc")) and feminine == masculine + "ă":
        return False
    return masculine[-1] not in "tds" or masculines == soften(masculine)


def nominative_of(form: str, gender: str, number: str) -> str | None:
    """The nominative of a noun in the genitive, both with their article.

    >>> nominative_of("semnării", "f", "sg"), nominative_of("actelor", "f", "pl")
    ('semnarea', 'actele')
    """
    if form in _IRREGULAR_GENITIVES:
        return _IRREGULAR_GENITIVES[form]
    if form.endswith("lor"):
        plural = form[:-3]
        if not plural.endswith("i") or (plural.endswith(("uri", "ări", "ăți", "iuni")) and gender != "m"):
            return plural + "le"
        # "copii" is in use either way, so only the feminine can be checked.
        feminine = zipf(plural + "le") > 0
        return (
            plural + "le"
            if feminine and gender == "f"
            else plural + "i"
            if gender == "m" and not feminine
            else None
        )
    options = [form.removesuffix(old) + new for old, new in _GENITIVE_ENDINGS if form.endswith(old)]
    if options and (form.endswith(("ului", "elui", "ării", "ității", "iei"))):
        return options[0]
    known = sorted(((_noun_frequency(option), option) for option in options), reverse=True)
    if known and known[0][0] and (len(known) == 1 or known[0][0] - known[1][0] > 0.7):
        return known[0][1]
    return options[0] if form.endswith(("irii", "erii", "iunii")) and len(form) > 7 else None


def genitive_of(form: str, gender: str, number: str) -> str | None:
    """The reverse of `nominative_of`.

    >>> genitive_of("legea", "f", "sg"), genitive_of("normele", "f", "pl")
    ('legii', 'normelor')
    """
    if number == "pl":
        return form[: -2 if form.endswith("le") else -1] + "lor" if form.endswith(("le", "ii")) else None
    options = [genitive for genitive, nominative in _IRREGULAR_GENITIVES.items() if nominative == form]
    options = options or [
        form.removesuffix(new) + old for old, new in _GENITIVE_ENDINGS if form.endswith(new)
    ]
    best = max(options, key=zipf, default=None)
    return best if best and zipf(best) and nominative_of(best, gender, number) == form else None


def _noun_frequency(definite: str) -> float:
    """A true noun is in use without its article too."""
    plain = definite[:-1] if definite.endswith(("ea", "ua")) else definite[:-1] + "ă"
    return min(zipf(definite), zipf(plain)) or zipf(definite) / 2


def without_article(form: str) -> str | None:
    """
    >>> without_article("semnarea"), without_article("cadrul"), without_article("copiii")
    ('semnare', 'cadru', 'copii')
    """
    if form.endswith("ul"):
        keeps_u = re.search("(?:[^aeiouăâr][lr]|[aeoău]|[^aeiouă]i)ul$", form) and form != "ochiul"
        return form[:-1] if keeps_u else form[:-2]
    if form.endswith("ia"):
        return form[:-1] + "e"
    if form.endswith(("ea", "ii")):
        return form[:-1]
    if form.endswith(("le", "ua")):
        return form[:-2]
    return form[:-1] + "ă" if form.endswith("a") else None


@lru_cache(maxsize=1024)
def spellings_in_use(bare: str) -> dict[str, float]:
    """The words that are typed as `bare` without diacritics, with their frequencies."""
    letters = [
        _LETTERS.get(letter, letter) if letter != "i" or index in (0, 2) else letter
        for index, letter in enumerate(bare)
    ]
    words = map("".join, islice(product(*letters), 3000))
    return {word: frequency for word in words if (frequency := zipf(word))}


def full_spelling(token: Token) -> str:
    """The token's key, with the diacritics that its text leaves out."""
    if not token.sentence.no_diacritics or token.change:
        return token.key
    known = spellings_in_use(token.bare)
    if token.bare.endswith("a"):
        known = {word: value for word, value in known.items() if word.endswith("a") == token.is_definite}
    # Text without diacritics is counted too, so a bare spelling must win clearly.
    return max(known, key=lambda word: known[word] - (word == token.bare), default=token.key)
