from functools import partial

import numpy as np
import pytest

import reader_core as rc


@pytest.fixture(scope="module")
def data(train):
    return train[:100]


@pytest.fixture(scope="module", params=["anywhere", "at the minimum"])
def theta(request, data):
    if request.param == "anywhere":
        return np.random.default_rng(0).normal(scale=0.1, size=(10, 65))
    return rc.fit(data).theta


def check(gradient, theta, data):
    return rc.check_gradient(partial(rc.objective, data=data), gradient, theta)


def test_the_right_gradient_passes_at_the_books_reader(star, train):
    result = check(partial(rc.gradient, data=train), star, train)
    assert result
    assert result.error < 1e-6
    assert repr(result) == str(result) == result.verdict


@pytest.mark.parametrize("scale", [1, 255])
def test_the_right_gradient_passes_on_unscaled_pixels(scale, theta, data):
    data = rc.Dataset(data.images * scale, data.labels)
    assert check(partial(rc.gradient, data=data), theta.ravel() / scale, data)


@pytest.mark.parametrize(
    ("slip", "verdict"),
    [
        (lambda loss, theta: loss, "The penalty looks missing, or too weak."),
        (lambda loss, theta: loss + 2 * theta, "The penalty looks doubled."),
        (lambda loss, theta: loss / 100 + theta, "averaged, over about 100 images."),
    ],
)
def test_the_usual_slips_are_named(slip, verdict, theta, data):
    result = check(lambda t: slip(rc.gradient(t, data, lam=0), t), theta, data)
    assert not result
    assert result.verdict.endswith(verdict)


def test_a_small_error_in_one_entry_is_found_and_not_misnamed(theta, data):
    error = np.zeros((10, 65))
    error[3, 40] = 1e-4
    result = check(lambda t: rc.gradient(t, data) + error, theta, data)
    assert result.verdict.startswith("Failed: entry [3, 40]")
    assert "looks" not in result.verdict
    assert result.error == pytest.approx(1e-4, rel=1e-3)


def test_a_pass_at_zero_warns_that_the_penalty_went_unseen(data):
    result = check(partial(rc.gradient, data=data, lam=0), np.zeros(650), data)
    assert result
    assert "try elsewhere" in result.verdict


@pytest.mark.parametrize(
    ("function", "gradient", "point"),
    [
        (lambda x: x**2, lambda x: 2 * x, 3),
        (lambda x: np.sum(x**3), lambda x: 3 * x**2, [0, 1]),
        (lambda x: np.sum(x**2), lambda x: 2 * x, [1e9, -2e9]),
        (lambda x: np.log(x).sum(), lambda x: 1 / x, [0.001, 5]),
        (lambda x: np.sin(1000 * x).sum(), lambda x: 1000 * np.cos(1000 * x), [1, 2]),
    ],
)
def test_other_smooth_functions(function, gradient, point):
    assert rc.check_gradient(function, gradient, point)
    assert not rc.check_gradient(function, lambda x: 1.01 * gradient(x), point)


def test_a_reversed_sign_is_named():
    assert "sign" in rc.check_gradient(rc.penalty, np.negative, [1, 2]).verdict


def test_functions_that_write_to_their_argument_do_no_harm():
    theta = np.array([1.0, 2.0])
    assert rc.check_gradient(
        lambda x: np.square(x, out=x).sum(), lambda x: np.multiply(x, 2, out=x), theta
    )
    assert theta.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("function", "gradient", "cause"),
    [
        (np.sum, np.transpose, r"gradient has shape \(3, 2\)"),
        (np.sum, lambda x: x * np.nan, "gradient must be finite"),
        (np.square, np.ones_like, "one finite number"),
        (lambda x: np.inf, np.ones_like, "one finite number"),
    ],
)
def test_unusable_answers_are_refused(function, gradient, cause):
    with pytest.raises(ValueError, match=cause):
        rc.check_gradient(function, gradient, np.ones((2, 3)))
