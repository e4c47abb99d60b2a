"""The verb forms that no rule gives."""

_PERSONS = ("1sg", "2sg", "3sg", "1pl", "2pl", "3pl")


def tense(name: str, forms: list[str]) -> dict[str, str]:
    return {f"{name}.{person}": form for person, form in zip(_PERSONS, forms, strict=True)}


def _verb(parts: str, prefix: str = "", **others: str) -> tuple[list[str], dict[str, str]]:
    overrides: dict[str, str] = {}
    for name, text in others.items():
        forms = [prefix + form for form in text.split()]
        overrides |= tense(name, forms) if len(forms) > 1 else {name.replace("_", "."): forms[0]}
    return [prefix + part for part in parts.split()], overrides


def _take(prefix: str) -> tuple[list[str], dict[str, str]]:
    return _verb("iau ia ia luat", prefix, pres="iau iei ia luăm luați iau", subj="iau iei ia luăm luați ia")


# Infinitive: its principal parts, and the forms that differ from what those would give.
IRREGULAR_VERBS = {
    "fi": _verb(
        "sunt este fie fost",
        pres="sunt ești este suntem sunteți sunt",
        subj="fiu fii fie fim fiți fie",
        impf="eram erai era eram erați erau",
        perf="fusei fuseși fu fuserăm fuserăți fură",
        plup="fusesem fuseseși fusese fuseserăm fuseserăți fuseseră",
        imp_2sg="fii",
    ),
    "avea": _verb(
        "am are aibă avut",
        pres="am ai are avem aveți au",
        subj="am ai aibă avem aveți aibă",
        plup="avusesem avuseseși avusese avuseserăm avuseserăți avuseseră",
        imp_2sg="ai",
    ),
    "da": _verb(
        "dau dă dea dat",
        pres="dau dai dă dăm dați dau",
        subj="dau dai dea dăm dați dea",
        impf="dădeam dădeai dădea dădeam dădeați dădeau",
        perf="dădui dăduși dădu dădurăm dădurăți dădură",
        plup="dădusem dăduseși dăduse dăduserăm dăduserăți dăduseră",
    ),
    "sta": _verb(
        "stau stă stea stat",
        pres="stau stai stă stăm stați stau",
        subj="stau stai stea stăm stați stea",
        impf="stăteam stăteai stătea stăteam stăteați stăteau",
        perf="stătui stătuși stătu stăturăm stăturăți stătură",
        plup="stătusem stătuseși stătuse stătuserăm stătuserăți stătuseră",
        imp_2sg="stai",
    ),
    "reda": _verb("redau redă redea redat", pres_2sg="redai", subj_2sg="redai", pres_3pl="redau"),
    "lua": _take(""),
    "relua": _take("re"),
    "prelua": _take("pre"),
    "bea": _verb("beau bea bea băut", pres_2sg="bei", subj_2sg="bei", ger="bând"),
    "vrea": _verb(
        "vreau vrea vrea vrut",
        pres="vreau vrei vrea vrem vreți vor",
        subj_2sg="vrei",
        impf="voiam voiai voia voiam voiați voiau",
    ),
    "ști": _verb("știu știe știe știut", pres_3pl="știu", impf="știam știai știa știam știați știau"),
    "mânca": _verb("mănânc mănâncă mănânce mâncat"),
    "usca": _verb("usuc usucă usuce uscat"),
    "trebui": _verb("trebuiesc trebuie trebuiască trebuit", pres_3pl="trebuie"),
}

# The singular imperative is the "el" form, apart from these endings of the infinitive, and whole infinitives.
IMPERATIVE_ENDINGS = {"face": "fă", "duce": "du", "zice": "zi", "veni": "vino"}
IMPERATIVE_AS_SECOND_PERSON = frozenset(
    "trece pieri decădea tăcea cădea ședea merge rămâne fugi dormi adormi ieși sări muri râde plânge "
    "auzi apărea dispărea".split()
)
