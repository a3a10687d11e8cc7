"""The laboratory's Python: each preset does what its question says."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reader_core as rc
from book_runtime.laboratory.run import Run
from book_runtime.laboratory.settings import CHOICES, DEFAULTS, LIMITS, PRESETS, USUAL_STEPS

CHANGES = {preset["name"]: preset["changes"] for preset in PRESETS}


def ended(changes, digits=""):
    run = Run(DEFAULTS | changes, digits)
    run.advance(np.inf)
    return run


def test_overfitting():
    last = ended(CHANGES["Overfit"]).points[-1]
    assert last["training"] == 0
    assert last["validation"] > 80


def test_a_run_that_diverges_keeps_its_curve_and_its_last_sound_reader():
    run = ended(CHANGES["Diverge"])
    assert run.state == "diverged"
    assert run.points[-1]["objective"] > 2 * run.points[0]["objective"]
    assert run.tested()["mistakes"] > 900
    assert ended({"step": LIMITS["step"][1], "lam": LIMITS["lam"][1]}).state == "diverged"


def test_only_the_linear_reader_learns_from_zero():
    assert ended(CHANGES["Start from zero"]).points[-1]["validation"] > 650
    linear = ended(CHANGES["Start from zero"] | {"reader": "linear"})
    assert linear.points[-1]["validation"] < 60


@pytest.mark.parametrize("method", USUAL_STEPS)
def test_each_methods_usual_step_learns(method):
    run = ended({"method": method, "step": USUAL_STEPS[method], "epochs": 8})
    assert run.points[-1]["validation"] < 45


@pytest.mark.parametrize("schedule", CHOICES["schedule"])
def test_a_finished_run_goes_on_and_its_code_repeats_that(schedule):
    run = ended({"epochs": 3, "images": 200, "schedule": schedule})
    run.advance(np.inf)
    run.advance(0)
    assert [point["epoch"] for point in run.points] == list(range(6))
    assert run.points[5]["objective"] < run.points[3]["objective"]
    exec(run.code(), names := {})
    assert np.array_equal(names["epoch"].theta, run.theta)


def test_it_learns_a_digit_of_your_own():
    odd = rc.load_optdigits()[0].images[0].reshape(8, 8).T.ravel()  # a 0 on its side
    row = ",".join(str(int(16 * pixel)) for pixel in odd) + ",7\n"
    without, taught = (ended({"mine": copies, "epochs": 5}, row) for copies in (0, 20))
    assert (
        without.model.predict(without.theta, odd)
        != 7
        == taught.model.predict(taught.theta, odd)
    )


@given(
    st.fixed_dictionaries({name: st.sampled_from(values) for name, values in CHOICES.items()}),
    st.fixed_dictionaries({name: st.integers(1, 3) for name in ["layers", "units", "filters"]}),
)
def test_every_choice_makes_a_run_whose_points_are_the_packages(choices, sizes):
    run = ended(choices | sizes | {"images": 7, "epochs": 2, "step": 1e-3, "lam": 0.5})
    taught, last = run.names["taught"], run.points[-1]
    assert (run.state, last["epoch"]) == ("finished", 2)
    assert last["objective"] == pytest.approx(run.model.objective(run.theta, taught, 0.5))
    assert last["training"] == run.model.mistakes(run.theta, taught)
