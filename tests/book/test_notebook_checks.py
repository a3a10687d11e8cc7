import pytest

from book.exercises.keys import key_of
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


def test_verdict_on_several_options():
    asked = {
        "variable": "x",
        "form": "choice",
        "pairs": [[x, x] for x in "abc"],
        "several": None,
    }
    key = key_of(asked, {"x": ("c", "a")}) | {"options": [*"abc"]}
    replies = [["a", "c"], {"C", "a"}, "a", [*"abc"]]
    assert [verdict(x, key) for x in replies] == ["Right.", "Right.", "Not yet.", "Not yet."]
    assert "give a list of some of" in verdict("a, c", key)
    for right, complaint in ([], "none of these"), (["a", "d"], "'d' is none"):
        with pytest.raises(ValueError, match=complaint):
            key_of(asked, {"x": right})
