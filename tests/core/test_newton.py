import tracemalloc
from decimal import Decimal, localcontext

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import LogisticRegression

import reader_core as rc
from reader_core.solver.hessian import CarefulHessian, Hessian
from reader_core.solver.two_classes import TwoClassHessian


def gradient_norm(theta, data, lam):
    """Computed without the package."""
    errors = softmax(data.inputs @ theta.T, axis=1) - np.eye(data.n_classes)[data.labels]
    return np.linalg.norm(errors.T @ data.inputs + lam * theta)


@pytest.mark.parametrize(
    ("lam", "expected"),
    [
        (0.001, (0, 97)),
        (0.01, (4, 87)),
        (0.1, (25, 86)),
        (10, (141, 113)),
        (100, (227, 160)),
        (3823, (432, 233)),  # The mean loss with lam left at 1.
    ],
)
def test_mistakes_at_other_lams(lam, expected, train, test):
    theta = rc.fit(train, lam).theta
    assert (rc.mistakes(theta, train), rc.mistakes(theta, test)) == expected


@pytest.mark.parametrize(("lam", "expected"), [(0.01, 133), (0.1, 113), (1, 130), (10, 168)])
def test_five_fold_validation(lam, expected, train):
    folds = [np.arange(len(train)) % 5 == k for k in range(5)]
    wrong = [rc.mistakes(rc.fit(train[~fold], lam).theta, train[fold]) for fold in folds]
    assert sum(wrong) == expected


@pytest.mark.parametrize("lam", [1, 10])
def test_scikit_learn_finds_the_same_reader(lam, train):
    peer = LogisticRegression(alpha=lam, fit_intercept=False, solver="newton-cg", tol=1e-11)
    assert_allclose(
        rc.fit(train, lam).theta, peer.fit(train.inputs, train.labels).coef_, atol=2e-6
    )


def test_every_step_reports_its_own_reader_and_goes_down(train):
    steps = list(rc.newton(train, tol=1e-9))
    assert not steps[0].theta.any()
    assert steps[-1].gradient_norm <= 1e-9 < steps[-2].gradient_norm
    assert np.diff([step.objective for step in steps]).max() < 1e-10
    assert len(steps) < 15
    for theta, value, norm in steps:
        assert value == pytest.approx(rc.objective(theta, train))
        assert norm == pytest.approx(gradient_norm(theta, train, 1), abs=1e-10)


@pytest.mark.parametrize("kind", [Hessian, CarefulHessian])
@pytest.mark.parametrize("lam", [1, 1e-6], ids=["float32", "float64"])
def test_hessian_products_match_differences_of_the_gradient(kind, lam, star, train):
    v = np.random.default_rng(0).normal(size=star.shape)
    H = kind(train, lam)
    H.move_to(rc.probabilities(star, train.images))
    up, down = (rc.gradient(star + h * v, train, lam) for h in (1e-5, -1e-5))
    assert_allclose(H.times(v), (up - down) / 2e-5, atol=1e-3)


def test_the_largest_curvature_at_zero(train):
    H, v = Hessian(train, 1), np.random.default_rng(0).normal(size=(10, 65))
    H.move_to(np.full((len(train), 10), 0.1))
    for _ in range(20):
        v = H.times(v / np.linalg.norm(v))
    assert np.linalg.norm(v) == pytest.approx(4436.80, abs=0.01)


@pytest.fixture(scope="module", params=[20, 64], ids=["narrow", "wide"])
def odd_or_even(request, train):
    return rc.Dataset(train.images[:, : request.param], train.labels % 2)


@pytest.mark.parametrize("lam", [1, 1e-6], ids=["float32", "float64"])
def test_two_class_products_match_differences_of_the_gradient(lam, odd_or_even):
    theta, v = np.random.default_rng(0).normal(size=(2, 2, odd_or_even.inputs.shape[1]))
    H = TwoClassHessian(odd_or_even, lam)
    H.move_to(rc.probabilities(theta, odd_or_even.images))
    up, down = (rc.gradient(theta + h * v, odd_or_even, lam) for h in (1e-5, -1e-5))
    assert_allclose(H.times(v), (up - down) / 2e-5, atol=1e-3)


def test_two_class_steps_go_down_and_end_on_the_printed_gradient(odd_or_even):
    steps = list(rc.newton(odd_or_even))
    assert np.diff([step.objective for step in steps]).max() < 1e-10
    assert len(steps) < 10
    for theta, value, norm in steps:
        assert value == pytest.approx(rc.objective(theta, odd_or_even))
        assert norm == pytest.approx(gradient_norm(theta, odd_or_even, 1), abs=1e-10)
    assert norm == np.linalg.norm(rc.gradient(theta, odd_or_even)) <= 1e-6


HARD = {
    "badly scaled": lambda x, y: (x * np.logspace(-5, 5, x.shape[1]), y),
    "huge": lambda x, y: (x * 1e5, y),
    "tiny": lambda x, y: (x * 1e-9, y),
    "off centre": lambda x, y: (x + 1000, y),
    "separable": lambda x, y: (x, x[:, : y.max() + 1].argmax(axis=1)),
    "duplicated columns": lambda x, y: (np.hstack([x, x, x * 0 + 1]) * 1000, y),
    "lopsided": lambda x, y: (x, np.where(np.arange(len(y)) < 8, y, 0)),
    "heavy tails": lambda x, y: (np.exp(2 * x), y),
    "an outlier": lambda x, y: (np.vstack([x[:1] * 1e6, x[1:]]), y),
    "blank": lambda x, y: (x * 0, y),
    "wider than tall": lambda x, y: (x.reshape(20, -1) * np.logspace(-2, 3, 360), y[:20]),
    "one image": lambda x, y: (x[:1], y[:1]),
}


@pytest.mark.parametrize("lam", [1e-6, 0.01, 100])
@pytest.mark.parametrize("classes", [2, 3, 8])
@pytest.mark.parametrize("kind", HARD)
def test_hard_data(kind, classes, lam):
    rng = np.random.default_rng(0)
    labels = np.arange(600) % classes
    images = rng.normal(size=(600, 12)) + rng.normal(size=(classes, 12))[labels] / 2
    data = rc.Dataset(*HARD[kind](images, labels), classes)
    assert gradient_norm(rc.fit(data, lam).theta, data, lam) < 1.1e-6


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
@pytest.mark.parametrize("lam", [1e-4, 1, 1e100])
def test_unscaled_real_data(load, lam):
    data = rc.Dataset(*load(return_X_y=True))
    assert gradient_norm(rc.fit(data, lam).theta, data, lam) < 1.1e-6


def test_large_repeated_columns_take_under_ten_steps():
    rng = np.random.default_rng(0)
    labels = np.arange(20_000) % 2
    images = rng.normal(size=(20_000, 30)) + labels[:, None] / 10
    data = rc.Dataset(np.hstack([images, images]) * 1000, labels)
    assert len(list(rc.newton(data, 0.01))) < 10


def test_separable_digits_with_almost_no_penalty(train):
    data = train[:1000]
    assert gradient_norm(rc.fit(data, 1e-20).theta, data, 1e-20) < 1.1e-6


def test_very_wide_data_needs_no_square_table():
    images = np.random.default_rng(0).normal(size=(12, 50_000))
    data = rc.Dataset(images, np.arange(12) % 3)
    tracemalloc.start()
    theta = rc.fit(data).theta
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert gradient_norm(theta, data, 1) < 1.1e-6
    assert peak < 10 * images.nbytes


def exact_minimiser(data, lam, start):
    """Return the least J and the probabilities there, in 80-digit arithmetic.

    This is Newton's method with the whole Hessian. The start only saves time: the
    result has a gradient below 1e-20, which proves it to be the minimiser.
    """
    exact = np.vectorize(Decimal, otypes=[object])
    z, theta, lam = exact(data.inputs), exact(start), Decimal(lam)
    k, width = theta.shape
    hot = np.eye(k, dtype=int).astype(object)

    def objective(theta):
        s = z @ theta.T
        s -= s.max(axis=1, keepdims=True)
        powers = np.exp(s)
        total = powers.sum(axis=1)
        loss = sum(t.ln() for t in total) - (s * hot[data.labels]).sum()
        return loss + lam / 2 * (theta**2).sum(), powers / total[:, None]

    with localcontext(prec=80):
        value, p = objective(theta)
        for _ in range(200):
            slope = (p - hot[data.labels]).T @ z + lam * theta
            if np.abs(slope).max() < 1e-20:
                return float(value), p.astype(float)
            H = np.block(
                [
                    [z.T * p[:, a] * (hot[a, b] - p[:, b]) @ z for b in range(k)]
                    for a in range(k)
                ]
            )
            table = np.column_stack([H + lam * np.eye(len(H), dtype=int), slope.ravel()])
            for i, row in enumerate(table):  # Gauss-Jordan elimination.
                pivot = row / row[i]
                table -= np.outer(table[:, i], pivot)
                table[i] = pivot
            move, ceiling = table[:, -1].reshape(k, width), value + Decimal("1e-60")
            while (trial := objective(theta - move))[0] > ceiling:
                move /= 2
            theta, (value, p) = theta - move, trial
    raise AssertionError("the reference did not converge")


def assert_fitted(data, lam, atol):
    best = rc.fit(data, lam)
    least, p = exact_minimiser(data, lam, best.theta)
    assert_allclose(rc.probabilities(best.theta, data.images), p, atol=atol, rtol=0)
    assert best.objective == pytest.approx(least, abs=10 * atol)
    # What it reports is true of the caller's axes, not the rotated ones.
    assert best.gradient_norm == np.linalg.norm(rc.gradient(best.theta, data, lam))


def clusters(classes, seed):
    rng = np.random.default_rng(seed)
    labels = np.arange(48) % classes
    return rng.normal(size=(48, 3)) + rng.normal(size=(classes, 3))[labels], labels


NOW = 1.7e9  # In Unix seconds.
LARGE = {
    "seconds over a year": lambda x: x * [1e7, 1, 1] + [NOW, 0, 0],
    "seconds over a minute": lambda x: x * [10, 1, 1] + [NOW, 0, 0],
    "a start and an end": lambda x: x @ [[1e7, 1e7, 0], [0, 100, 0], [0, 0, 1]] + [NOW, NOW, 0],
    "the same seconds twice": lambda x: x[:, [0, 0, 1]] * [1e7, 1e7, 1] + [NOW, NOW, 0],
    "a missing time as 0": lambda x: np.vstack([[0, NOW, 0], x[1:] * 100 + [NOW, NOW, 0]]),
    "nanoseconds": lambda x: x * [1, 1e15, 1e15] + [0, NOW * 1e9, NOW * 1e9],
    "near 2e8": lambda x: x + 2e8,
    "constants of 2e8": lambda x: x * [0, 1, 0] + 2e8,
    "times 2e8": lambda x: x * 2e8,
    "times 1e20": lambda x: x * 1e20,
}


@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kind", LARGE)
def test_large_offsets_and_scales(kind, classes, lam):
    for seed in range(2):
        images, labels = clusters(classes, seed)
        assert_fitted(rc.Dataset(LARGE[kind](images), labels), lam, atol=1e-5)


@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
@pytest.mark.parametrize("scale", [2e8, 1e14])
def test_large_scales_with_a_separable_class(scale, lam):
    images, labels = load_iris(return_X_y=True)
    for first in range(3):
        rows = slice(first, None, 3)
        assert_fitted(rc.Dataset(images[rows, :2] * scale, labels[rows]), lam, atol=1e-8)


@pytest.mark.parametrize("size", [1e12, 1e16, 1e20])
@pytest.mark.parametrize("seed", range(4))
def test_a_plateau_is_not_taken_for_the_minimum(seed, size):
    """J stops falling for many steps while the odd image's probability dies away."""
    images, labels = clusters(2, seed)
    images = images * [size / 1e10, size / 1e10, 1] + [size, size, 0]
    images[0, 0] = 0
    assert_fitted(rc.Dataset(images, labels), 1, atol=1e-4)


def test_a_reader_that_float64_cannot_hold_is_an_error():
    images, labels = clusters(3, seed=0)
    with pytest.raises(ValueError, match=r"moves a probability by .*centre"):
        rc.fit(rc.Dataset(images + 1e15, labels))


def test_a_tolerance_out_of_reach_is_an_error():
    with pytest.raises(ValueError, match=r"cannot reach tol=.*rounding"):
        rc.fit(rc.Dataset(*load_iris(return_X_y=True)), tol=1e-30)


def test_the_steps_are_limited(monkeypatch):
    monkeypatch.setattr("reader_core.solver.newton_cg.MOST_STEPS", 16)
    with pytest.raises(ValueError, match="still falling slowly after 16 steps"):
        rc.fit(rc.Dataset([[-1], [1]], [0, 1]), lam=1e-100, tol=1e-90)
