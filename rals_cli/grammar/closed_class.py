"""Articles, determiners, numerals and pronouns that show gender or case."""

from rals_cli.analysis.sentence import Token
from rals_cli.spelling import strip_diacritics

_SLOTS = [
    f"{gender}.{number}.{case}" for case in ("nom", "gen") for number in ("sg", "pl") for gender in "mf"
]

# Masculine and feminine, singular then plural; then the same in the genitive. A dash is a missing form.
_BEFORE_NOUN = """
un o - - unui unei - -
- - unii unele - - unor unor
acest această acești aceste acestui acestei acestor acestor
acel acea acei acele acelui acelei acelor acelor
același aceeași aceiași aceleași aceluiași aceleiași acelorași acelorași
celălalt cealaltă ceilalți celelalte celuilalt celeilalte celorlalți celorlalte
cel cea cei cele celui celei celor celor
alt altă alți alte altui altei altor altor
anumit anumită anumiți anumite anumit anumite anumitor anumitor
tot toată toți toate - - tuturor tuturor
mult multă mulți multe - - multor multor
puțin puțină puțini puține - - puținor puținor
câtva câtăva câțiva câteva - - câtorva câtorva
cât câtă câți câte - - câtor câtor
atât atâta atâția atâtea - - atâtor atâtor
destul destulă destui destule - - - -
niciun nicio - - niciunui niciunei - -
vreun vreo - - vreunui vreunei vreunor vreunor
fiecare fiecare - - fiecărui fiecărei - -
orice orice orice orice oricărui oricărei oricăror oricăror
- - doi două - - doi două
- - doisprezece douăsprezece - - doisprezece douăsprezece
- - ambii ambele - - ambilor ambelor
- - amândoi amândouă - - - -
însuși însăși înșiși înseși însuși înseși înșiși înseși
"""
_POSSESSIVES = """
meu mea mei mele meu mele mei mele
tău ta tăi tale tău tale tăi tale
său sa săi sale său sale săi sale
nostru noastră noștri noastre nostru noastre noștri noastre
vostru voastră voștri voastre vostru voastre voștri voastre
"""
_PRONOUNS = """
acesta aceasta aceștia acestea acestuia acesteia acestora acestora
acela aceea aceia acelea aceluia aceleia acelora acelora
ăsta asta ăștia astea ăstuia ăsteia ăstora ăstora
ăla aia ăia alea ăluia ăleia ălora ălora
unul una unii unele unuia uneia unora unora
altul alta alții altele altuia alteia altora altora
niciunul niciuna - - niciunuia niciuneia - -
vreunul vreuna - - vreunuia vreuneia - -
fiecare fiecare - - fiecăruia fiecăreia - -
oricare oricare oricare oricare oricăruia oricăreia oricărora oricărora
care care care care căruia căreia cărora cărora
el ea ei ele lui ei lor lor
"""
_ORDINALS = [
    f"{masculine} {feminine} - - {masculine} {feminine} - -"
    for masculine, feminine in [
        ("doilea", "doua"),
        ("treilea", "treia"),
        ("patrulea", "patra"),
        ("cincilea", "cincea"),
        ("șaselea", "șasea"),
        ("șaptelea", "șaptea"),
        ("optulea", "opta"),
        ("nouălea", "noua"),
        ("zecelea", "zecea"),
    ]
]

Paradigm = dict[str, str]


class WordClass:
    def __init__(self, lines: str) -> None:
        self._paradigms: dict[str, list[Paradigm]] = {}
        for line in lines.strip().splitlines():
            paradigm = {slot: form for slot, form in zip(_SLOTS, line.split(), strict=True) if form != "-"}
            for form in set(paradigm.values()):
                self._paradigms.setdefault(strip_diacritics(form), []).append(paradigm)

    def find(self, token: Token) -> tuple[Paradigm, list[str]] | None:
        """The token's paradigm, and the slots that its form fills."""
        for paradigm in self._paradigms.get(token.bare, ()):
            if slots := [slot for slot, form in paradigm.items() if is_spelled(token, form)]:
                return paradigm, slots
        return None


def is_spelled(token: Token, form: str) -> bool:
    return token.key == form or (token.sentence.no_diacritics and token.bare == strip_diacritics(form))


DETERMINERS = WordClass(_BEFORE_NOUN)
POSSESSIVES = WordClass(_POSSESSIVES)
PRONOUNS = WordClass(_PRONOUNS)
ORDINALS = WordClass("\n".join(_ORDINALS))
GENITIVE_ARTICLES = WordClass("al a ai ale al a ai ale")
WHOSE = WordClass("- - - - cărui cărei căror căror")
GENITIVE_ARTICLE = {"m.sg": "al", "f.sg": "a", "m.pl": "ai", "f.pl": "ale"}


def is_genitive_article(token: Token) -> bool:
    """`a` and `ai` are also auxiliaries, and `a` marks the infinitive."""
    return token.key in ("al", "ale") or (token.key in ("a", "ai") and token.pos in ("DET", "ADP", "PRON"))
