import pytest

from book_runtime.notebook import verdict


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (0.693, "Right."),
        (0.694, "Not yet."),
        (0.301, "Not yet. Base 10."),
        (float("nan"), "Not yet."),
        (..., "Not answered yet."),
        ("0.693", "Cannot read this: give one number, without quotes, such as 0.25."),
        ((0, 693), "Cannot read this: give one number, without quotes, such as 0.25."),
    ],
)
def test_verdict_on_a_number(reply, expected):
    slip = {"value": 0.30103, "tolerance": 0.0005, "hint": "Base 10."}
    assert verdict(reply, {"value": 0.69315, "tolerance": 0.0005, "slips": [slip]}) == expected


def test_verdict_on_a_choice():
    key = {"choice": "up", "options": ["up", "down"]}
    assert [verdict(reply, key) for reply in ["up", "down"]] == ["Right.", "Not yet."]
    assert verdict("left", key) == "Cannot read this: give one of ['up', 'down']."
