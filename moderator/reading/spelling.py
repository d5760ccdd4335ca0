"""One name's many spellings: case, spacing, look-alike letters, Russian endings, two alphabets."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# A pair is listed if either its capitals or its small letters look alike.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕԁαβεζικμορτυχ", "abekmhopctyxijsdabezikmoptyx")
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_WORD = re.compile(r"\d+|[^\W\d_]+")

# How a word ends, and what takes that ending's place in the other cases. All that fit apply.
_DECLENSIONS = {
    "а": "ы и е у ой ей ою",
    "я": "и е ю ей",
    "ь": "я ю ем е и ью",
    "й": "я ю ем е и",
    "о": "а у ом е",
    "е": "я ю ем а у и",
    "ы": "ов ам ами ах",
    "и": "ов ев ей ам ям ами ями",
    "ый": "ого ому ым ом",
    "ой": "ого ому ым им ом",
    "ий": "ого его ому ему им ом ем",
    "ая": "ой ей ую",
    "яя": "ей юю",
    "ое": "ого ому ым им ом",
    "ые": "ых ым ыми",
    "ие": "их им ими",
    "ок": "ка ку ком ке",
    "ек": "ка ку ком ке ька ьку ьком ьке",
    "ец": "ца цу цом цем це ьца ьцу ьцом ьцем ьце йца йцу йцом йце",
    "ел": "ла лу лом ле",
    "ень": "ня ню нем не",
    "лев": "льва льву львом льве",
}
_AFTER_A_CONSONANT = ("а", "у", "ом", "ем", "ым", "е")

_CASE_ENDING = re.compile(r"(?:ом|ем|ой|[аеиуыюя])$", re.IGNORECASE)

_ROMAN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia"}
    | {"ъ": "", "ь": ""}
)
_SAME_SOUNDS = {
    "dzh": "i", "ch": "ch", "ck": "k", "ee": "i", "kh": "h", "oo": "u", "ph": "f",
    "ce": "se", "ci": "si", "c": "k", "j": "i", "q": "k", "w": "v", "x": "ks", "y": "i",
}  # fmt: skip
_SOUND = re.compile("|".join(_SAME_SOUNDS))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The letters and digits alone, with case, accents and look-alike letters evened out."""
    return "".join(words(text)).translate(_LOOK_ALIKES)


def unadorned(text: str) -> str:
    """The text without accents and invisible characters, in the plain form of each letter."""
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFKD", text).replace("и\u0306", "й").replace("И\u0306", "Й")
    return "".join(c for c in apart if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def words(text: str) -> list[str]:
    """In small letters, parted at spaces, punctuation, digits and the humps of CamelCase."""
    found = []
    for run in _WORD.findall(unadorned(text).replace("&", " and ")):
        humps = [at for at in range(1, len(run)) if _is_hump(run, at)]
        found += [run[a:b].casefold() for a, b in zip([0, *humps], [*humps, None], strict=True)]
    return found


def _is_hump(run: str, at: int) -> bool:
    return run[at].isupper() and (run[at - 1].islower() or run[at + 1 : at + 2].islower())


def is_russian(text: str) -> bool:
    return _CYRILLIC.search(text) is not None


@lru_cache(maxsize=4096)
def cases(word: str) -> frozenset[str]:
    """A word from `words`, in each of the Russian cases that it may have, folded."""
    forms = {word}
    for ending, others in _DECLENSIONS.items():
        if word.endswith(ending) and len(word) > 2:
            forms.update(word.removesuffix(ending) + other for other in others.split())
    if word[-1] not in "аеиоуыэюяйь" and not word.isdigit() and len(word) > 1:
        forms.update(word + ending for ending in _AFTER_A_CONSONANT)
    return frozenset(map(fold, forms))


def declines(name: Sequence[str], folded: str) -> bool:
    """Whether `folded` is the words of `name`, each in some Russian case."""
    rests = {folded}
    for word in name:
        rests = {rest[len(f) :] for rest in rests for f in cases(word) if rest.startswith(f)}
    return "" in rests


def sounds_like(text: str, name: str) -> bool:
    """Whether the text is the name as the other alphabet would spell it, in any Russian case."""
    heard = {_sound(text), _sound(_CASE_ENDING.sub("", text))}
    meant = {_sound(name), re.sub("[ae]$", "", _sound(name))}
    return any(len(sound) >= 3 for sound in heard & meant)


@lru_cache(maxsize=4096)
def _sound(text: str) -> str:
    roman = "".join(words(text)).translate(_ROMAN)
    return re.sub(r"(.)\1+", r"\1", _SOUND.sub(lambda match: _SAME_SOUNDS[match[0]], roman))
