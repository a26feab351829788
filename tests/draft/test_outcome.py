"""The outcome's classes."""

import pytest

from clinsift.errors import InputError
from drafts import decode_with_draft, get_questions_by_column, make_draft, make_draft_input


def draft_classes(cells, *answers, **options):
    return list(make_draft(make_draft_input(y=cells), *answers, **options).schema.outcome.classes.values())


def test_labels_that_imply_the_event_need_no_option():
    assert draft_classes(["Positive", "pos", "negative", "unknown"]) == [["negative"], ["pos", "Positive"]]
    assert draft_classes(["better", "worse", "same"]) == [["worse"], ["same"], ["better"]]


@pytest.mark.parametrize("cells", [[1, 2], ["left", "right"], [1, 2, 3], ["a", "b", "c"]])
def test_an_event_or_an_order_is_never_guessed(cells):
    assert list(get_questions_by_column(make_draft(make_draft_input(y=cells), accept=True))) == ["y"]


def test_the_event_comes_last_and_codes_are_missing():
    assert draft_classes([1, 2, 1, 2, 9], event="1") == [["2"], ["1"]]
    assert draft_classes([0, 1], event="0") == [["1"], ["0"]]


def test_a_third_value_is_merged_or_omitted_only_on_request():
    cells = ["positive", "negative", "negative", "contaminated"]
    assert "y" in get_questions_by_column(make_draft(make_draft_input(y=cells), event="positive", accept=True))
    assert draft_classes(cells, ("y", "merge"), event="positive") == [["contaminated", "negative"], ["positive"]]
    merged = draft_classes(cells, classes=["negative+contaminated", "positive"])
    assert merged == [["negative", "contaminated"], ["positive"]]
    assert "y" in get_questions_by_column(make_draft(make_draft_input(y=cells), classes=["negative", "positive"]))
    cohort = decode_with_draft(make_draft_input(y=cells), ("y", "omit"), classes=["negative", "positive"])
    assert cohort.exclusions[0].row_count == 50


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ([0, 1], {"outcome": "yy"}, "no column called 'yy'"),
        (["positive", "negative"], {"event": "postive"}, "Did you mean 'positive'"),
        ([1], {"event": "1"}, "one class only"),
        ([None], {}, "is empty"),
        (list(range(100)), {}, "100 different values"),
        ([0, 1], {"classes": ["0", "0"]}, "each value in one"),
        ([0, 1], {"classes": ["0", "1"], "event": "0"}, "names another"),
    ],
)
def test_an_invalid_outcome_is_rejected(cells, options, message):
    with pytest.raises(InputError, match=message):
        make_draft(make_draft_input(y=cells), **options)
