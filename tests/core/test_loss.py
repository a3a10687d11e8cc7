import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime

import reader_core as rc

ZERO = np.zeros((10, 65))


def test_the_zero_reader(train):
    value, slope = rc.objective_and_gradient(ZERO, train)
    assert value == pytest.approx(3823 * np.log(10))
    assert np.linalg.norm(slope) == pytest.approx(1724.30589)
    assert rc.mistakes(ZERO, train) == 3447
    assert np.argmin(np.cumprod(np.exp(-rc.losses(ZERO, train))) > 0) + 1 == 324


def test_the_best_reader(star, train, test):
    losses = rc.losses(star, train)
    assert rc.objective(star, train) == pytest.approx(593.0345817, abs=1e-7)
    assert losses.sum() == pytest.approx(357.1319224, abs=1e-5)
    assert rc.penalty(star) == pytest.approx(235.9026593, abs=1e-5)
    assert_allclose(losses[:4], [0.0113004, 0.000279534, 0.000295116, 0.934753], rtol=1e-5)
    assert_allclose(np.exp(-losses.sum()), 7.94e-156, rtol=1e-3)
    assert (rc.mistakes(star, train), rc.mistakes(star, test)) == (75, 92)


@pytest.mark.parametrize(("t", "loss"), [(0.5, 1184.066), (2, 244.802), (3, 289.633)])
def test_scaling_changes_the_loss_but_no_prediction(t, loss, star, train):
    assert rc.losses(t * star, train).sum() == pytest.approx(loss, abs=1e-3)
    assert rc.mistakes(t * star, train) == 75


def test_a_confident_mistake_costs_its_full_price():
    data = rc.Dataset([[1.0]], [0], n_classes=3)
    assert rc.losses([[0, 0], [1000, 0], [0, 0]], data).tolist() == [1000]


def test_results_are_plain_numbers_and_shaped_like_theta(star, train):
    assert type(rc.mistakes(star, train)) is int
    assert type(rc.objective(star, train, np.float32(2))) is float
    assert_array_equal(rc.gradient(star.ravel(), train), rc.gradient(star, train).ravel())


@pytest.mark.parametrize("judge", [rc.mistakes, rc.losses, rc.objective, rc.gradient])
def test_a_reader_that_does_not_suit_the_data_is_refused(judge, train):
    for theta, cause in [
        (ZERO[:9], "9 classes, but the data have 10"),
        (np.zeros(11 * 65), "11 classes"),
        (ZERO.T, "transposed"),
        (ZERO + np.nan, "theta must be finite"),
        (ZERO + 1e300, "theta must stay within"),
    ]:
        with pytest.raises(ValueError, match=cause):
            judge(theta, train)
    with pytest.raises(TypeError, match="must be a Dataset"):
        judge(ZERO, train.images)


@pytest.mark.parametrize("judge", [rc.objective, rc.gradient])
@pytest.mark.parametrize("lam", [-1, np.nan, np.inf, "1", None])
def test_a_bad_lam_is_refused(judge, lam, train):
    with pytest.raises((ValueError, TypeError), match="lam must be"):
        judge(ZERO, train, lam)


def tables(*shape):
    return arrays(float, shape, elements=st.floats(-5, 5), fill=st.nothing())


seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
readers, lams = tables(3, 3), st.floats(0, 10)
labels = arrays(int, 5, elements=st.integers(0, 2))
datasets = st.builds(rc.Dataset, tables(5, 2), labels, st.just(3))


@seeded
@given(readers, tables(3), datasets)
def test_a_common_shift_changes_no_probability(theta, shift, data):
    p = rc.probabilities(theta, data.images)
    assert_allclose(rc.probabilities(theta + shift, data.images), p)
    own = p[np.arange(5), data.labels]
    assert_allclose(rc.losses(theta + shift, data), -np.log(own), atol=1e-12)


@seeded
@given(readers, readers, datasets, lams)
def test_the_objective_is_at_least_as_convex_as_its_penalty(a, b, data, lam):
    chord = (rc.objective(a, data, lam) + rc.objective(b, data, lam)) / 2
    assert rc.objective((a + b) / 2, data, lam) <= chord - rc.penalty(a - b, lam) / 4 + 1e-9


@seeded
@given(readers, datasets, lams)
def test_the_objective_is_a_sum_not_a_mean(theta, data, lam):
    twice = rc.objective(theta, data[np.tile(np.arange(5), 2)], 2 * lam)
    assert twice == pytest.approx(2 * rc.objective(theta, data, lam))


@seeded
@given(readers, datasets, lams)
def test_the_gradient_matches_finite_differences(theta, data, lam):
    measured = approx_fprime(theta.ravel(), rc.objective, 1e-7, data, lam)
    value, slope = rc.objective_and_gradient(theta, data, lam)
    assert_allclose(slope.ravel(), measured, atol=1e-4)
    assert value == rc.objective(theta, data, lam)
