from functools import partial
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import reader_core as rc


def test_one_pass_of_the_perceptron(train, test):
    updates = list(rc.perceptron(train))
    theta = updates[-1].theta
    assert (len(updates), rc.mistakes(theta, train), rc.mistakes(theta, test)) == (
        562,
        241,
        161,
    )
    assert all(update.guess != train.labels[update.row] for update in updates)


def test_the_soft_perceptron_steps_down_each_loss(train):
    theta, updates = np.zeros((10, 65)), list(rc.perceptron(train[:5], 2, soft=True))
    assert [(u.epoch, u.row) for u in updates] == list(np.ndindex(2, 5))
    for update in updates:
        theta = theta - rc.gradient(theta, train[update.row], lam=0)
        assert_allclose(update.theta, theta, atol=1e-12)


def test_descent(train):
    values = [step.objective for step in rc.descend(train)]
    assert len(values) == 1001
    assert_allclose([values[100], values[1000]], [944.149, 609.248], atol=1e-3)


def test_descent_may_bounce(train):
    values = [step.objective for step in rc.descend(train, step_size=0.01)]
    assert len(values) == 1001
    assert max(values) > 10 * values[0]


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("step_size", [1, 1e10, 1e60, 1e308])
def test_a_blow_up_names_the_step_size(step_size, lam, train):
    with pytest.raises(ValueError, match=r"step_size=1\S* is too large"):
        list(rc.descend(train, lam, step_size))


@pytest.mark.parametrize(
    ("loop", "name", "values"),
    [
        (rc.descend, "step_size", [0, -1, np.nan, np.inf, "0.1"]),
        (rc.descend, "steps", [-1, 2.5]),
        (rc.descend, "lam", [-1, np.nan]),
        (rc.perceptron, "epochs", [-1, 2.5]),
        (rc.newton, "lam", [0, -1, np.nan]),
        (rc.newton, "tol", [0, -1, np.nan]),
        (rc.fit, "lam", [0]),
    ],
)
def test_bad_arguments_are_refused_at_the_call(loop, name, values, train):
    for value in values:
        with pytest.raises((ValueError, TypeError), match=f"^{name} "):
            loop(train, **{name: value})
    with pytest.raises(TypeError, match="must be a Dataset"):
        loop((train, train))


@pytest.mark.parametrize(
    "loop", [rc.descend, rc.newton, rc.perceptron, partial(rc.perceptron, soft=True)]
)
def test_each_yielded_theta_is_the_callers_own(loop, train):
    kept = list(islice(loop(train[:200]), 4))
    for expected, item in zip(kept, islice(loop(train[:200]), 4), strict=True):
        assert_array_equal(item.theta, expected.theta)
        item.theta[:] = 99
