"""English words for missing answers, for yes and no, and for the levels of common scales."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from clinsift.data.names import normalize_name


def make_word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def normalize_phrase(text: str) -> str:
    """Convert `text` to the spelling used in these lists."""
    return normalize_name(text.replace("_", " "))


_MISSING_PHRASES = {
    "don't know": "don't know, dont know, do not know, dk, not sure, unsure, don't know/not sure, i don't know, asku",
    "refused": "refused, refusal, declined, prefer not to say, prefer not to answer, declined to answer, no answer",
    "unknown": "unknown, unk, not known, ?, ??, ???",
    "not applicable": "not applicable, does not apply, inapplicable, n.a",
    "not done": "not done, nd, n/d, n.d., not tested, not measured, not performed, not assessed, not asked, nask",
    "not recorded": "missing, not recorded, not available, not stated, not reported, not documented, no data, navu, "
    "-, --, ---, *, #value!, #div/0!, #null!, #num!, #ref!",
}
_MISSING_REASONS = {phrase: reason for reason, text in _MISSING_PHRASES.items() for phrase in text.split(", ")}


def get_missing_reason(text: str) -> str | None:
    return _MISSING_REASONS.get(normalize_phrase(text)) if len(text) < 30 else None


# Each level lists its synonyms. In a binary scale, the second is the event.
_BINARY_SCALES = (
    "no, n, false, f, 0, unchecked < yes, y, true, t, 1, checked",
    "negative, neg, -ve, not detected, no growth < positive, pos, +ve, +, detected, growth",
    "absent < present",
    "normal < abnormal",
    "alive, survived, lived, survivor < dead, died, deceased, death",
    "control, controls < case, cases",
    "benign < malignant",
    "healthy, well < diseased, disease, ill, sick",
)
_ORDINAL_SCALES = (
    "never < almost never, very rarely < rarely, seldom, hardly ever < occasionally < sometimes < fairly often "
    "< often, frequently < very often < usually, most of the time < almost always < always, all of the time",
    "strongly disagree < disagree < somewhat disagree, slightly disagree "
    "< neutral, neither agree nor disagree, neither, undecided < somewhat agree, slightly agree < agree "
    "< strongly agree",
    "very dissatisfied < dissatisfied < somewhat dissatisfied < neutral, neither satisfied nor dissatisfied "
    "< somewhat satisfied < satisfied < very satisfied",
    "very poor, very bad < poor, bad < fair, average < good < very good, vgood < excellent",
    "none, absent, no, normal < minimal, trace < slight < mild < some < moderate < moderately severe < marked "
    "< severe < very severe < extreme, critical",
    "none < very low, lowest < low < medium, moderate, middle, mid, intermediate, normal, average < high "
    "< very high, highest",
    "not at all < a little, a little bit, slightly < somewhat < moderately < quite a bit < a lot, very, very much "
    "< extremely",
    "not at all < several days < more than half the days < nearly every day",
    "none of the time < a little of the time < some of the time < most of the time < all of the time",
    "never < yearly < less than monthly < monthly < weekly < some days < daily, every day",
    "very much worse < much worse < worse, worsened < a little worse, slightly worse, somewhat worse, minimally worse "
    "< same, the same, about the same, unchanged, no change, stable "
    "< a little better, slightly better, somewhat better, minimally improved < better, improved "
    "< much better, much improved < very much better, very much improved",
    "very unlikely < unlikely < neutral < likely < very likely",
    "underweight < normal, normal weight, healthy weight < overweight < obese",
    "none < primary < secondary < tertiary, higher, university",
    "none < small < medium < large",
    "none, never < light < moderate < heavy",
    "negative, neg < trace < 1+, + < 2+, ++ < 3+, +++ < 4+, ++++",
    "0 < i < ii < iii < iv < v < vi",
    "cn, normal < smc < emci < mci < lmci < ad, dementia",
)
_SEX_SCALE = "f, female, woman < m, male, man"


_STAGE_PREFIX = re.compile("^(?:stage|grade|class) ")
_BAND = re.compile(
    r"(?P<under><=?|≤|under|less than|below|up to)?(?P<over>>=?|≥|over|more than|above)? ?[\[($£€]?"
    r"(?P<number>\d[\d,]*(?:\.\d+)?)(?P<rest>.*)"
)
_RANGE_SUFFIX = re.compile(
    r"\s*(?:(?:-|to|,)\s*[$£€]?[\d,.]+\]?|\+|or (?:more|over|older|less|under)|and (?:over|older))"
)


@cache
def _parse_scale(scale: str) -> dict[str, int]:
    return {phrase: rank for rank, level in enumerate(scale.split(" < ")) for phrase in level.split(", ")}


def _match_scale(texts: Collection[str], scales: Sequence[str]) -> dict[str, int] | None:
    """Return each text's rank, in ascending order, on the first of `scales` that contains all `texts`."""
    keys = {text: _STAGE_PREFIX.sub("", normalize_phrase(text)) for text in texts}
    for ranks in map(_parse_scale, scales):
        if all(key in ranks for key in keys.values()):
            return {text: ranks[key] for text, key in sorted(keys.items(), key=lambda pair: ranks[pair[1]])}
    return None


def match_binary_scale(texts: Collection[str]) -> dict[str, int] | None:
    """Return 0 or 1 for each text, if all are synonyms of no or yes, negative or positive, or a similar pair."""
    return _match_scale(texts, _BINARY_SCALES)


def match_binary_synonyms(texts: Collection[str]) -> dict[str, int] | None:
    """Like `match_binary_scale`, but also match sex, as in `M`, `male` and `F`."""
    return _match_scale(texts, [_SEX_SCALE, *_BINARY_SCALES])


def is_known_scale(texts: Collection[str]) -> bool:
    return bool(texts and (match_binary_synonyms(texts) or sort_by_scale(texts)))


def sort_by_scale(texts: Collection[str]) -> list[str] | None:
    """Return `texts` in ascending order, if they are distinct levels of a known scale or numeric bands."""
    ranks = _match_scale(texts, _ORDINAL_SCALES) or _parse_bands(texts)
    return sorted(ranks, key=ranks.__getitem__) if ranks and len(set(ranks.values())) == len(ranks) else None


def _parse_bands(texts: Collection[str]) -> dict[str, Any] | None:
    """Return a sort key for each text, if all are bands of one unit, such as `<18`, `18-39` and `40+`."""
    sort_keys, units, has_range = {}, set(), False
    for text in texts:
        phrase, prefix_count = _STAGE_PREFIX.subn("", normalize_phrase(text))
        if not (band := _BAND.fullmatch("0" if phrase == "none" else phrase)):
            return None
        suffix = _RANGE_SUFFIX.match(band["rest"])
        has_range |= bool(prefix_count or suffix or band["under"] or band["over"])
        units.add(band["rest"][suffix.end() if suffix else 0 :].strip().removesuffix("s"))
        number = float(re.split(r",(?!\d{3}\b)", band["number"])[0].replace(",", ""))
        sort_keys[text] = number, bool(band["over"]) - bool(band["under"])
    return sort_keys if has_range and len(units - {""}) <= 1 else None
