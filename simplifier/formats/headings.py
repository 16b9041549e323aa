"""What the names of columns and JSON keys mean, in English, Spanish and Portuguese."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Column = Literal["gold", "candidates"]

_NUMBERED = r"(?: ?\d+)?"
_ROLES = {
    "sentence": r"(?:(?:\w+ ){0,2}sentences?|context[o]?|text[o]?|frases?|oracion(?:es)?|sentenca"
    r"|enunciado)(?: original)?",
    "target": r"(?:target|complex|difficult)(?: words?)?|words?|token|term|termino|objetivo"
    r"|pala[bv]ras?(?: objetivo| compleja| dificil| alvo| complexa)?",
    "start": r"start(?: offset)?|offset|inicio",
    "gold": r"(?:gold(?: \w+)?|su[b]?stitu\w+|synonyms?|sinonimos?|(?:mturk )?labels?|votes?|votos?"
    r"|annotat\w+|anota\w+|answers?|respuestas?|alternativ\w+|references?|referencias?"
    r"|suggestions?|sugerencias?|simplifica\w+|replacements?|reemplazos?)" + _NUMBERED,
    "candidates": r"(?:candidat\w+|predic\w+|outputs?|salidas?)" + _NUMBERED,
}
_PATTERN = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _ROLES.items()))
_LONGEST = 60


def plain(heading: str) -> str:
    """Lower case, without accents or punctuation: `Sinónimo_1:` is `sinonimo 1`."""
    letters = unicodedata.normalize("NFKD", heading[:_LONGEST].casefold())
    return " ".join(re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f]", "", letters)))


@lru_cache(maxsize=1024)
def _role(heading: str) -> str | None:
    match = _PATTERN.fullmatch(plain(heading))
    return match.lastgroup if match else None


def role(heading: str) -> str | None:
    return _role(heading[:_LONGEST])


def is_header(cells: list[str]) -> bool:
    return {"sentence", "target"} <= set(map(role, cells))
