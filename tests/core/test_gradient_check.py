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
        (lambda loss, theta: loss, "The penalty looks missing."),
        (lambda loss, theta: loss + 100 * theta, "The penalty looks multiplied by 100."),
        (lambda loss, theta: loss + theta / 2, "The penalty looks multiplied by 0.5."),
        (lambda loss, theta: loss - theta, "The penalty looks multiplied by -1."),
        (lambda loss, theta: loss + 2 * theta, "The penalty looks doubled."),
        (lambda loss, theta: loss / 100 + theta, "averaged, over about 100 images."),
    ],
)
def test_the_usual_slips_are_named(slip, verdict, theta, data):
    result = check(lambda t: slip(rc.gradient(t, data, lam=0), t), theta, data)
    assert not result
    assert result.verdict.endswith(verdict)


def test_a_factor_on_the_whole_gradient_is_named(data):
    theta = np.random.default_rng(0).normal(scale=0.1, size=(10, 65))  # At the minimum it is 0.
    result = check(lambda t: rc.gradient(t, data) / 2, theta, data)
    assert result.verdict.endswith("Every entry looks multiplied by 0.5.")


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


def small_problem(seed, scale=1.0):
    """Three classes and three features, of which the first has the given scale."""
    rng = np.random.default_rng(seed)
    data = rc.Dataset(rng.normal(size=(60, 3)) * [scale, 1, 1], np.arange(60) % 3)
    return data, rng.normal(scale=0.3, size=(3, 4))


def off_by(error, gradient, entry):
    return lambda theta: (
        gradient(theta) + error * np.eye(theta.size)[entry].reshape(theta.shape)
    )


@pytest.mark.parametrize("lam", [0.01, 3, 100])
def test_the_penaltys_factor_is_relative_to_lam(lam):
    data, theta = small_problem(0)
    for factor, words in (0, "missing."), (2, "doubled."), (7, "multiplied by 7."):
        slope = partial(rc.gradient, data=data, lam=factor * lam)
        result = rc.check_gradient(partial(rc.objective, data=data, lam=lam), slope, theta)
        assert result.verdict.endswith(words)


def test_no_factor_is_guessed_when_lam_cannot_be_measured():
    A = np.random.default_rng(0).normal(size=(20, 4))
    A /= np.linalg.norm(A, axis=0)  # Every axis now bends alike, as under a penalty.
    result = rc.check_gradient(
        lambda x: (np.sum((A @ x) ** 2) + x @ x) / 2,
        lambda x: A.T @ A @ x + 3 * x,
        [1, 2, 3, 4],
    )
    assert "The gap looks like 2 times theta" in result.verdict


def test_one_huge_entry_does_not_decide_the_diagnosis():
    w = np.array([1e6, 1, 2, 3])
    result = rc.check_gradient(lambda x: w @ x, lambda x: w * [-1, 1, 1, 1], [1, 2, 4, 3])
    assert result.verdict.startswith("Failed")
    assert "looks" not in result.verdict


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scale", [1e4, 1e5, 1e6, 1e9, 1e12])
def test_a_large_feature_never_gets_a_false_verdict(scale, seed):
    data, theta = small_problem(seed, scale)
    right = partial(rc.gradient, data=data)
    for point in 0 * theta, theta, theta / [1, scale, 1, 1]:
        result = check(right, point, data)
        assert result or (scale > 1e5 and not result.conclusive)
        for entry in 1, 2:
            assert not check(off_by(0.01, right, entry), point, data)
            wrong = check(off_by(100, right, entry), point, data)
            assert not wrong
            assert wrong.conclusive or scale > 1e6


def loss_in_float32(theta, data):
    s = data.inputs.astype(np.float32) @ theta.astype(np.float32).T
    return np.sum(np.log(np.exp(s).sum(axis=1)) - s[np.arange(len(s)), data.labels])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "objective",
    [
        lambda t, data: loss_in_float32(t, data) + np.float32(rc.penalty(t)),
        lambda t, data: float(loss_in_float32(t, data)) + rc.penalty(t),
        lambda t, data: float(np.float32(rc.objective(t, data))),
        lambda t, data: np.float16(rc.objective(t, data)),
    ],
)
def test_low_precision_is_named_and_a_gross_error_still_fails(objective, seed):
    data, theta = small_problem(seed)
    J, right = partial(objective, data=data), partial(rc.gradient, data=data)
    for point in theta, rc.fit(data).theta:
        result = rc.check_gradient(J, right, point)
        assert (result.passed, result.conclusive) == (False, False)
        assert result.verdict.startswith("Cannot tell")
        assert "float32" in result.verdict
        assert rc.check_gradient(J, off_by(100, right, 5), point).verdict.startswith("Failed")


def test_a_rounded_value_does_not_fail_a_right_gradient():
    result = rc.check_gradient(lambda x: round(rc.penalty(x), 1), np.copy, [0.3, 1.2])
    assert not result.conclusive


@pytest.mark.parametrize(("factor", "shift"), [(1e-12, 0), (1e12, 0), (1, 1e12), (1, -60)])
def test_the_functions_units_cause_no_false_verdict(factor, shift):
    data, theta = small_problem(0)

    def verdict(lam):
        return rc.check_gradient(
            lambda t: factor * rc.objective(t, data) + shift,
            lambda t: factor * rc.gradient(t, data, lam),
            theta,
        ).verdict

    assert not verdict(lam=1).startswith("Failed")
    assert not verdict(lam=0).startswith("Passed")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("bias", [1, 1e-6, 1e-12, 0])
def test_a_kink_does_not_fail_a_right_gradient(bias, seed):
    rng = np.random.default_rng(seed)
    z, v, y = rng.normal(size=(40, 4)), rng.normal(size=5), rng.normal(size=40)
    z[:5], z[:, 0] = 0, 1  # On a blank image, a ReLU with no bias sits on its kink.
    theta = rng.normal(size=(5, 4)) * [bias, 1, 1, 1]

    def J(w):
        return np.sum((np.maximum(z @ w.T, 0) @ v - y) ** 2) / 2

    def right(w):
        return (np.outer(np.maximum(z @ w.T, 0) @ v - y, v) * (z @ w.T > 0)).T @ z

    result = rc.check_gradient(J, right, theta)
    assert result or (bias < 1 and "kink" in result.verdict)
    assert rc.check_gradient(J, off_by(0.1, right, 2), theta).verdict.startswith("Failed")


@pytest.mark.parametrize(("lam", "calls_per_entry"), [(1, 2.3), (0, 4.6)])
def test_an_ordinary_check_is_cheap(lam, calls_per_entry, theta, data):
    calls = []

    def J(t):
        calls.append(None)
        return rc.objective(t, data)

    rc.check_gradient(J, partial(rc.gradient, data=data, lam=lam), theta)
    assert len(calls) < calls_per_entry * theta.size
