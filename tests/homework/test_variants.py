import dataclasses
import re

import numpy as np
import pytest

from book.exercises.variants import IN_THE_BOOK, Recipe, filled
from book.homework.problems import ON_A_SHEET
from book.homework.sources import book

SQUARE = Recipe(
    model="",
    examples=">>> a = 3\n>>> area = a**2\n>>> area\n9\n>>> print(area == a * a)\nTrue\n",
    draw="a = rng.integers(1, 40)\nassert a != 7",
    questions=[{"variable": "area", "form": "answer", "pairs": [["2 * a", "Not twice."]]}],
    slots=[{"text": r"\var{a}"}],
)


def sides(variants):
    return [int(each.texts[0]) for each in variants]


def test_keys_and_slips_follow_the_numbers():
    first, *others = SQUARE.in_the_book("square")
    assert (first.texts, first.answers, len(others)) == (["3"], ["9"], IN_THE_BOOK)
    for side, (key,) in zip(sides(others), (each.keys for each in others), strict=True):
        assert [key["value"], *(x["value"] for x in key["slips"])] == [
            side**2,
            2 * side,
            -(side**2),
        ]


def test_a_seed_gives_the_same_numbers_and_another_seed_others():
    one, again, other = (sides(SQUARE.variants(seed, 10, [])) for seed in "aab")
    assert one == again != other


def test_rejected_known_and_ambiguous_numbers_are_left_out():
    found = sides(SQUARE.variants("seed", 100, [SQUARE.first()]))
    assert sorted(found) == [a for a in range(1, 40) if a not in (2, 3, 7)]  # 2 * 2 is 2**2


def test_a_check_that_holds_only_for_the_first_numbers_is_an_error():
    lucky = dataclasses.replace(SQUARE, examples=SQUARE.examples.replace("a * a", "3 * a"))
    with pytest.raises(ValueError, match="is not True"):
        lucky.in_the_book("square")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"slots": []}, "does not show"),
        ({"slots": [{"text": r"\var{b}"}]}, "line does not set b"),
        ({"draw": "b = 1"}, "does not set a"),
    ],
)
def test_a_number_that_is_not_drawn_or_not_shown_is_an_error(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        dataclasses.replace(SQUARE, **change).refuse_gaps()


@pytest.mark.parametrize(
    ("field", "value", "prose", "maths"),
    [
        ("x", 0.1 + 0.2, "0.3", "0.3"),
        ("x", -0.0, "0", "0"),
        ("x:,", 3823, "3,823", "3{,}823"),
        ("x:.0%", 0.05, "5%", r"5\%"),
        ("x", np.array([2.0, -1.5]), "2, −1.5", "2, -1.5"),
        ("x[1]", [4, 2e-5], "2\xa0×\xa010⁻⁵", r"2 \times 10^{-5}"),
        ("x", np.eye(2), "1, 0, 0, 1", r"1 & 0 \\ 0 & 1"),
    ],
)
def test_numbers_are_written_for_prose_and_for_maths(field, value, prose, maths):
    slot = {"text": rf"\var{{{field}}}"}
    assert filled(slot, {"x": value}) == prose
    assert filled(slot | {"maths": {}}, {"x": value}) == maths


@pytest.mark.slow
def test_the_books_calculations_have_fresh_numbers_for_a_class_and_a_second_route():
    drawn = {label: x for label, x in book().exercises.items() if x["recipe"]}
    assert sum(each["kind"] == "calculation" for each in drawn.values()) >= 15
    for label, noted in drawn.items():
        recipe = Recipe(**noted["recipe"])
        assert re.search(r"(?m)^True( True)*$", recipe.examples), label
        public = recipe.in_the_book(label)
        assert public[0].keys == noted["keys"]
        assert len(recipe.variants("a secret", ON_A_SHEET, public)) >= 40, label
