"""Detection of identifiers, personal data, dates and free text. None of their values may be written to a schema."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from clinsift.data.cohort import MIN_DISCLOSED_COUNT
from clinsift.data.limits import MAX_LEVELS
from clinsift.draft.columns import MIN_DOMINANT_PROPORTION, ColumnProfile
from clinsift.draft.decisions import DecisionLog
from clinsift.draft.vocabulary import get_missing_reason, is_known_scale, make_word_set

IDENTIFIER_REASON = "Identifier: it labels a person, a place or a row"
PERSONAL_DATA_REASON = "Personal details: a name, an address or the like"
DATE_REASON = "Date or time"
FREE_TEXT_REASON = "Free text: its values do not fall into a few categories"
SYSTEM_COLUMN_REASON = "Bookkeeping: added by the program that collected the data"


_SUBJECT_WORDS = make_word_set("patient pat pt participant subject subj person respondent record study case nhs")
_FAMILY_WORDS = make_word_set("child infant baby mother")
_ID_WORDS = make_word_set("id identifier no nr num number code key # ref unique")
_RECORD_WORDS = make_word_set(
    "hospital medical chart serial sample specimen accession admission encounter row lab response episode"
)
_SUBJECT_ID_NAMES = make_word_set(
    "id mrn seqn ssn pid ptid rid uid eid patid subjid usubjid studyid patientid recordid caseid subjectid "
    "participantid personid idno idnum patno patnum childid"
)
_OTHER_ID_NAMES = make_word_set("seqno uuid guid hhid rowid rownames rowname responseid barcode")
_ROW_NUMBER = re.compile(r"unnamed: \d+|column 1|index|x|row|no\.?|#|\.\.\.1|__index_level_0__")
_CONTACT_WORDS = make_word_set(
    "phone telephone tel mobile fax email postcode zipcode zip postal ssn passport latitude longitude"
)
_NAME_WORDS = make_word_set(
    "name names surname forename firstname lastname fullname fname lname initials address street signature"
)
_ENTITY_WORDS = make_word_set(
    "drug medication test site hospital ward clinic centre center state country region treatment arm"
)
_STAFF_WORDS = make_word_set(
    "doctor dr physician clinician consultant surgeon nurse gp interviewer assessor rater midwife provider"
)
_STAFF_ROLES = make_word_set("treating attending referring responsible admitting study lead kin next of contact author")
_COMMENT_WORDS = make_word_set("note notes comment comments remark remarks specify narrative freetext memo")
_SYSTEM_COLUMN = re.compile(
    r"redcap_\w+|\w+_timestamp|complete\?|event name|repeat instrument|repeat instance|survey (?:timestamp|identifier)"
    r"|data access group"
)
_QUALTRICS_COLUMNS = make_word_set(
    "status ipaddress progress finished distributionchannel userlanguage externalreference durationinseconds"
)
_FIRST_NAMES = make_word_set(
    "adam ahmed aisha alice amy andrew ann anna anne barbara ben bob carlos carol charles chris daniel david elizabeth "
    "emily emma eve fatima george hannah helen jack james jane jennifer jessica john jose joseph juan julia karen kate "
    "laura linda lisa lucy maria mark mary matthew michael mohammed muhammad olivia patricia paul peter priya rachel "
    "richard robert sam sarah sophie stephen steven susan thomas tom william"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{2,4}}|\d\d?(?:st|nd|rd|th)?[-/ ]?{_MONTH}[-/ ,]*\d{{2,4}}"
    rf"|{_MONTH}\.?[- ](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{2,4}}|(?:19|20)\d\d-[01]\d)(?:[ t,:].*)?"
    r"|\d\d?:\d\d(?::.*| ?[ap]m)?",
    re.IGNORECASE,
)
_PERSONAL_VALUE = re.compile(r"(?:dr|mr|mrs|ms|miss|prof)\.? \w|\S+@\S+\.\w|https?://", re.IGNORECASE)
_SERIAL_NUMBER = re.compile(r"\D{0,12}\d[\d\W_]*\w?")
_NAME_PART = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")
_NAME_PARTICLES = make_word_set("al bin binti da de del den der di do dos du el ibn la le van von")
# Headings whose categories are often capitalized, and words that occur in such categories.
_CAPITALIZED_HEADINGS = make_word_set(
    "race ethnicity ethnic site centre center clinic hospital institution region state country county city district "
    "marital occupation religion arm ward diagnosis cause location drug medication treatment education insurance "
    "organism procedure department specialty language employment"
)
_NON_NAME_WORDS = make_word_set(
    "not no non never other former current type stage grade group class level care unit ward clinic hospital centre "
    "center room home school college degree high low left right upper lower north south east west central new city "
    "american african asian european hispanic islander native married time disease failure cancer cell carcinoma "
    "syndrome infection therapy surgery medicine health control standard usual acute chronic blood heart smoker and or"
)


_MAX_TEXT_LEVELS = 30


def is_subject_id(column: ColumnProfile) -> bool:
    """Whether the column's name is that of a subject id."""
    tokens = column.token_set
    if column.is_numeric and not column.is_integer:
        return False
    if tokens & _FAMILY_WORDS:
        return "id" in tokens and tokens <= _FAMILY_WORDS | _ID_WORDS
    if "".join(column.name_tokens) in _SUBJECT_ID_NAMES:
        return column.distinct_count > 2
    names_subject = bool(tokens & _SUBJECT_WORDS) and tokens <= _SUBJECT_WORDS | _ID_WORDS
    return names_subject and column.distinct_count > (2 if tokens & _ID_WORDS else 9)


def is_possible_subject_id(column: ColumnProfile) -> bool:
    """Whether a column with repeated values has a patient's name, or values that resemble ids."""
    tokens, levels = column.token_set, column.metadata.levels
    if tokens & {"name", "fullname"} and tokens <= _SUBJECT_WORDS | {"name", "full", "fullname", "s"}:
        return True
    if column.answered_count > 30 * column.distinct_count or levels.keys() - set(levels.values()):
        return False
    row_values = column.expand_to_rows(column.numeric_values)
    is_counter = column.is_integer and row_values[0] == 1 and bool(np.isin(np.diff(row_values), (0, 1)).all())
    return column.name_tokens[-1:] == ["id"] or (column.distinct_count > 20 and (is_counter or _is_serial(column)))


def is_system_column(name: str, column_keys: frozenset[str]) -> bool:
    """Whether REDCap or Qualtrics added the column. `column_keys` are the normalized names of all columns."""
    key = name.strip().casefold()
    if {"responseid", "recordeddate"} <= column_keys and re.sub(r"\W", "", key) in _QUALTRICS_COLUMNS:
        return True
    is_redcap = not column_keys.isdisjoint({"record_id", "redcap_event_name", "redcap_repeat_instance"})
    return bool(_SYSTEM_COLUMN.fullmatch(key)) or (is_redcap and key.endswith("_complete"))


def get_non_predictor_reason(column: ColumnProfile) -> str | None:
    """Return an exclusion reason if the name or the values indicate an id, personal data, a date or free text."""
    if not column.answered_count:
        return None
    if _is_date(column):
        return DATE_REASON
    texts = Counter(column.metadata.levels.values()) or (Counter() if column.is_numeric else column.text_counts)
    if len(texts) <= 12 and is_known_scale(texts):
        return None
    if _is_personal_data(column, texts):
        return PERSONAL_DATA_REASON
    if _is_identifier(column):
        return IDENTIFIER_REASON
    if not column.is_numeric and column.text_counts and _is_free_text(column):
        return IDENTIFIER_REASON if _is_serial(column) else FREE_TEXT_REASON
    return None


def confirm_suspected_identifier(column: ColumnProfile, decisions: DecisionLog) -> str | None:
    """Ask about values that resemble ids or full names, and return an exclusion reason if the answer is `drop`."""
    text = "Its whole numbers never repeat, so it may be an id." if _has_id_distribution(column) else ""
    if not column.is_numeric and not column.metadata.levels and column.distinct_count > _MAX_TEXT_LEVELS:
        text = f"It has more than {_MAX_TEXT_LEVELS} different texts, which may be names or ids."
    options = {"drop": "leave it out", "keep": "use it as a predictor"}
    if text and decisions.ask_question(column.name, text, options, "drop") == "drop":
        return "May be an identifier: it has very many different values"
    text = "Its values are written like people's names."
    options = options | {"keep": "they name nobody, so the report may show them"}
    if _has_full_names(column) and decisions.ask_question(column.name, text, options, "drop") == "drop":
        return "May be personal details: its values are written like people's names"
    return None


def count_unrecognized_categories(column: ColumnProfile) -> Counter[str]:
    """Count the rows of each category, unless the categories are numbers or a known scale."""
    labels, counts = column.metadata.levels, Counter[str]()
    if labels or not column.is_numeric:
        for code, count in (column.answer_counts if labels else column.text_counts).items():
            if any(map(str.isalpha, text := labels.get(code) or code)) and not get_missing_reason(text):
                counts[text] += count
    return Counter() if is_known_scale(counts) else counts


def _has_full_names(column: ColumnProfile) -> bool:
    """Whether at least half of the categories, or any rare one, have the format of a person's full name."""
    counts = Counter() if column.token_set & _CAPITALIZED_HEADINGS else count_unrecognized_categories(column)
    name_counts = [count for text, count in counts.items() if _is_full_name(text)]
    return bool(name_counts) and (len(name_counts) >= len(counts) / 2 or min(name_counts) < MIN_DISCLOSED_COUNT)


def _is_full_name(text: str) -> bool:
    """True for `Wanjiru Kamau`, `KAMAU, Wanjiru`, `W. Kamau` and `Piet de Vries`, and False for `Arm A`."""
    parts = [part for part in text.replace(",", " ").replace(".", " ").split() if part not in _NAME_PARTICLES]
    if not (2 <= len(parts) <= 4 and all(_NAME_PART.fullmatch(part) and part[0].isupper() for part in parts)):
        return False
    words = {word for part in parts for word in part.casefold().split("-")}
    return max(map(len, parts)) > 1 and words.isdisjoint(_NON_NAME_WORDS | _CAPITALIZED_HEADINGS)


def _has_id_distribution(column: ColumnProfile) -> bool:
    """Whether the values are unique integers that are ascending, or large and uniform, as few measurements are."""
    values = column.numbers
    if not (column.is_integer and 20 <= len(values) >= 0.98 * column.answered_count and values[0] >= 0):
        return False
    is_ascending = (np.diff(column.expand_to_rows(column.numeric_values)) > 0).all()
    is_uniform = np.ptp(np.quantile(values, [0.25, 0.75])) > 0.4 * np.ptp(values)  # a measurement has lighter tails
    return bool(is_ascending or (is_uniform and values[len(values) // 4] >= 10_000))


def _compute_match_proportion(counts: Counter[str], match: Callable[[str], object]) -> float:
    """Return the proportion of rows that `match` accepts, among those with one of the 500 most frequent texts."""
    frequent = dict(counts.most_common(500))
    return sum(count for text, count in frequent.items() if match(text)) / max(1, sum(frequent.values()))


def _is_serial(column: ColumnProfile) -> bool:
    """Whether the values resemble `P-017`."""
    proportion = _compute_match_proportion(column.text_counts, _SERIAL_NUMBER.fullmatch)
    return not column.is_numeric and proportion >= MIN_DOMINANT_PROPORTION


def _is_date(column: ColumnProfile) -> bool:
    if column.has_datetime_dtype or not column.is_numeric:
        return column.has_datetime_dtype or _compute_match_proportion(column.text_counts, _DATE.fullmatch) >= 0.5
    date_tokens = column.token_set & {"date", "dob", "dod", "dt", "datetime", "timestamp"}
    has_date_name = date_tokens or re.search(r"(?<!up)date\d*$", column.name.casefold())
    return bool(has_date_name and column.distinct_count > 8 and np.median(np.abs(column.numbers)) > 1000)


def _is_personal_data(column: ColumnProfile, texts: Counter[str]) -> bool:
    tokens = column.token_set
    is_precise = not column.is_numeric or column.numbers[-1] > 999 or tokens & {"latitude", "longitude"}
    if tokens & _CONTACT_WORDS and len(tokens) <= 3 and column.distinct_count > 2 and is_precise:
        return True
    if not texts:
        return False
    has_name_heading = tokens & _NAME_WORDS and len(tokens) <= 5 and not tokens & _ENTITY_WORDS
    has_staff_heading = tokens & (_STAFF_WORDS | {"kin"}) and tokens <= _STAFF_WORDS | _STAFF_ROLES
    if has_name_heading or has_staff_heading or column.name_tokens[1:] == ["by"]:
        return True
    first_name_count = sum(text.partition(" ")[0].casefold() in _FIRST_NAMES for text in texts)
    return first_name_count >= len(texts) / 2 or _compute_match_proportion(texts, _PERSONAL_VALUE.match) >= 0.2


def _is_identifier(column: ColumnProfile) -> bool:
    tokens, key, distinct_count = column.token_set, "".join(column.name_tokens), column.distinct_count
    if is_subject_id(column) or (distinct_count > 2 and key in _OTHER_ID_NAMES):
        return True
    if column.is_numeric and not column.is_integer:
        return False
    has_id_name = column.name_tokens[-1:] == ["id"] or tokens & {"mrn", "identifier"}
    if has_id_name and distinct_count > 2 and len(tokens) <= 5:
        return True
    is_nearly_unique = distinct_count >= 0.9 * column.answered_count
    names_record = tokens & _ID_WORDS and tokens & (_RECORD_WORDS | {"id"})
    if names_record and tokens <= _ID_WORDS | _RECORD_WORDS | _SUBJECT_WORDS:
        return distinct_count > 20 or is_nearly_unique
    if not (column.is_integer and distinct_count == column.answered_count):
        return "id" in tokens and is_nearly_unique
    if "id" in tokens or key == "obs" or _ROW_NUMBER.fullmatch(column.name.strip().casefold()):
        return True
    # A measurement that covered its range so densely would have ties.
    count, span = len(column.numbers), np.ptp(column.numbers) + 1
    return bool(count**2 > 20 * span or (count >= 10 and (span == count or column.numbers[0] >= 1e7)))


def _is_free_text(column: ColumnProfile) -> bool:
    counts, levels = np.array(list(column.answer_counts.values())), column.metadata.levels
    if len(counts) > MAX_LEVELS or not _COMMENT_WORDS.isdisjoint(column.name_tokens[-2:]):
        return True
    if levels.keys() != set(levels.values()):
        return False
    if any(count < MIN_DISCLOSED_COUNT and len(text.split()) > 8 for text, count in column.answer_counts.items()):
        return True
    is_rare = counts < 3
    return bool(counts[is_rare].sum() > counts.sum() / 2 or ((counts == 1).sum() >= 5 and is_rare.mean() > 0.5))
