"""Networks, against autograd, finite differences and the linear reader."""

import json
import pickle
import subprocess
import sys
import tracemalloc
import warnings

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from autograd.misc.optimizers import adam, sgd
from autograd.scipy.signal import convolve
from autograd.scipy.special import logsumexp
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates

import reader_core as rc
from reader_core import network as nn
from reader_core.network import Convolution, Dense, MaxPool, ReLU
from reader_core.network.distortion import ink_at
from tests.support.hosting import RELEASED

TRAIN, TEST = rc.load_optdigits()
FEW = TRAIN[:6]
DESIGNS = {
    "linear": [Dense(64, 10)],
    "two hidden": [Dense(64, 5), ReLU(), Dense(5, 4), ReLU(), Dense(4, 10)],
    "filters": [Convolution(1, 2), Dense(128, 10)],
    "pooled": [Convolution(1, 3), MaxPool(), ReLU(), Dense(48, 10)],
    "bent, then pooled": [Convolution(1, 2), ReLU(), MaxPool(), Dense(32, 10)],
    "stacked": [
        Convolution(1, 2),
        ReLU(),
        Convolution(2, 3),
        MaxPool(),
        MaxPool(),
        Dense(12, 10),
    ],
    "pooled first": [ReLU(), MaxPool(), Convolution(1, 2), Dense(32, 10)],
    "four maps": [Convolution(4, 2), ReLU(), Dense(32, 10)],
}
every_design = pytest.mark.parametrize("layers", DESIGNS.values(), ids=DESIGNS)


class Gain:
    """A layer of a student's own: each number is multiplied by one of its own."""

    shape = (1, 10)

    def forward(self, table, x):
        return x * table, x

    def backward(self, table, x, r):
        return r * table

    def gradient(self, x, r):
        return np.sum(r * x, axis=0, keepdims=True)


class Forgetful(ReLU):
    def forward(self, table, x):
        return x


class Misshapen(Gain):
    def gradient(self, x, r):
        return np.sum(r * x, axis=0)


class Last(Dense):
    pass


def reference_scores(layers, theta, images):
    """Written from the docstrings, with maps as (image, map, row, column)."""
    x, used = images, 0
    maps = next((each.inputs for each in layers if type(each) is Convolution), 1)
    for layer in layers:
        if type(layer) in (Convolution, MaxPool) and x.ndim == 2:
            side = round((x.shape[1] / maps) ** 0.5)
            x = x.reshape(-1, maps, side, side)
        if type(layer) is ReLU:
            x = anp.where(x > 0, x, 0)
        elif type(layer) is MaxPool:
            n, m, side, _ = x.shape
            x = anp.max(x.reshape(n, m, side // 2, 2, side // 2, 2), axis=(3, 5))
        else:
            width = 1 + layer.inputs * (9 if type(layer) is Convolution else 1)
            table = theta[used : used + layer.outputs * width].reshape(-1, width)
            used += table.size
            if type(layer) is Dense:
                x = table[:, 0] + x.reshape(len(x), -1) @ table[:, 1:].T
                continue
            flipped = table[:, 1:].reshape(layer.outputs, -1, 3, 3)[:, :, ::-1, ::-1]
            full = convolve(x, flipped, axes=([2, 3], [2, 3]), dot_axes=([1], [1]))
            x = table[:, 0, None, None] + full[:, :, 1:-1, 1:-1]
    return x


@every_design
def test_the_objective_and_its_gradient_agree_with_autograd(layers):
    model, data = nn.Network(*layers), TRAIN[:140]  # more than are read at once

    def objective(theta):
        s = reference_scores(layers, theta, data.images)
        return anp.sum(logsumexp(s, axis=1) - s[np.arange(140), data.labels]) + theta @ theta

    theta = model.initial(seed=1)
    value, slope = model.objective_and_gradient(theta, data, lam=2)
    assert value == pytest.approx(objective(theta)) == model.objective(theta, data, 2)
    np.testing.assert_allclose(slope, autograd.grad(objective)(theta), atol=1e-9)


@every_design
def test_the_gradient_agrees_with_finite_differences(layers):
    model = nn.Network(*layers)
    check = rc.check_gradient(
        lambda theta: model.objective(theta, FEW),
        lambda theta: model.objective_and_gradient(theta, FEW)[1],
        model.initial(seed=2),
    )
    assert check.passed, check


@given(st.sampled_from(list(DESIGNS)), st.integers(1, 12), st.integers(0, 99))
def test_a_batch_is_read_as_its_images_are_one_by_one(design, count, seed):
    model = nn.Network(*DESIGNS[design])
    theta, images = model.initial(seed), TRAIN.images[seed : seed + count]
    for read in model.scores, model.probabilities, model.predict:
        singly = [read(theta.tolist(), image.tolist()) for image in images]
        np.testing.assert_allclose(read(theta, images), singly, atol=1e-12)


@every_design
def test_the_slopes_in_the_pixels_agree_with_autograd(layers):
    model = nn.Network(*layers)
    theta = model.initial(seed=1)
    data = rc.Dataset(np.random.default_rng(0).normal(size=(6, 64)), FEW.labels, 10)  # no ties

    def loss(images):
        s = reference_scores(layers, theta, images)
        return anp.sum(logsumexp(s, axis=1) - s[np.arange(6), data.labels])

    expected = autograd.grad(loss)(np.array(data.images))
    np.testing.assert_allclose(model.pixel_gradient(theta, data), expected, atol=1e-9)


@pytest.mark.parametrize(
    "layers", [[Dense(64, 10), Gain()], [Dense(64, 10), Gain(), Last(10, 10)]]
)
def test_a_layer_of_ones_own_is_checked_and_taught(layers):
    model = nn.Network(*layers)
    assert rc.check_gradient(
        lambda theta: model.objective(theta, FEW),
        lambda theta: model.objective_and_gradient(theta, FEW)[1],
        model.initial(),
    ).passed
    *_, last = nn.train(model, TRAIN, epochs=5)
    assert model.mistakes(last.theta, TRAIN) < 0.1 * len(TRAIN)


def test_a_theta_of_an_earlier_release_gives_the_same_scores():
    for name, saved in json.loads((RELEASED / "networks.json").read_bytes()).items():
        scores = nn.Network(*DESIGNS[name]).scores(saved["theta"], TEST.images[:2])
        np.testing.assert_allclose(scores, saved["scores"], atol=1e-12)


@pytest.mark.parametrize(
    ("shape", "maps", "words"),
    [
        ((8, 8, 3), 3, "colours first"),
        ((8, 18), 1, "to a square"),
        ((4, 6, 6), 1, "one square"),
    ],
)
def test_images_that_would_be_scrambled_are_refused(shape, maps, words):
    images = np.zeros((4, *shape))
    data, pixels = rc.Dataset(images, [0, 1, 0, 1])[:3], images[0].size
    model = nn.Network(Convolution(maps, 1), Dense(pixels // maps, 2))
    for attempt in [
        lambda: nn.train(model, data),
        lambda: model.predict(model.initial(), images),
        lambda: nn.train(nn.Network(Dense(pixels, 2)), data, augment=nn.distort),
        lambda: nn.distort(images, 0),
    ]:
        with pytest.raises(ValueError, match=words):
            attempt()


def test_stacks_of_maps_are_read_as_they_lie():
    model, images = nn.Network(*DESIGNS["four maps"]), FEW.images
    stacked = rc.Dataset(images.reshape(-1, 4, 4, 4), FEW.labels, 10)
    assert model.objective(model.initial(), stacked) == model.objective(model.initial(), FEW)


def test_the_recipe_says_what_it_needs():
    for scale in 16, 255:
        with pytest.raises(ValueError, match=f"divide the images by {scale}"):
            nn.fit_digits(rc.Dataset(TRAIN.images * scale, TRAIN.labels))
    with pytest.raises(TypeError, match=r"rc.Dataset\(images, labels\)"):
        nn.fit_digits(TRAIN.images, TRAIN.labels)
    with pytest.raises(ValueError, match="at least 1"):
        Dense(64, 0)


@pytest.mark.parametrize(("method", "size"), [(nn.SGD(), 0.001), (nn.Adam(), 1)])
def test_a_run_in_which_every_unit_dies_says_so(method, size):
    model = nn.Network(Dense(64, 32), ReLU(), Dense(32, 10))
    with pytest.warns(UserWarning, match=f"no better than guessing. step_size={size}"):
        list(nn.train(model, TRAIN, 8, step_size=size, method=method))
    with warnings.catch_warnings(action="error"):
        list(nn.train(model, TRAIN, 1))


def test_one_dense_layer_is_the_linear_reader():
    model, best = nn.Network(Dense(64, 10)), rc.fit(TRAIN)
    value, slope = model.objective_and_gradient(best.theta.ravel(), TRAIN)
    assert value == pytest.approx(593.0345817)
    assert np.linalg.norm(slope) < 1e-5
    assert (model.mistakes(best.theta, TRAIN), model.mistakes(best.theta, TEST)) == (75, 92)
    assert model.predict(np.zeros(650), TEST.images[1]) == 0
    *_, last = nn.train(model, TRAIN, epochs=30, step_size=0.1)
    assert rc.objective(last.theta, TRAIN) < best.objective + 3


def test_whole_batches_of_sgd_are_descent():
    *_, exact = rc.descend(TRAIN, lam=3, steps=10)
    model, plain = nn.Network(Dense(64, 10)), {"method": nn.SGD(), "shrink": False}
    *_, last = nn.train(model, TRAIN, 10, len(TRAIN), 4e-4, 3, start=np.zeros(650), **plain)
    np.testing.assert_allclose(last.theta, exact.theta.ravel(), atol=1e-5)


def test_adam_and_momentum_agree_with_autograds():
    def slope(x, step=None):
        return np.array([1, 30, 1e-7]) * x

    # Its momentum has 1 − β in front of the gradient.
    for method, peer, size in (nn.Adam(), adam, 0.01), (nn.Momentum(), sgd, 0.1):
        x = np.ones(3)
        for _ in range(50):
            x = x + method.move(slope(x), 0.01)
        np.testing.assert_allclose(x, peer(slope, np.ones(3), num_iters=50, step_size=size))


def test_the_same_seed_gives_the_same_reader_and_nothing_is_changed():
    model, method = nn.Network(*DESIGNS["pooled"]), nn.Momentum()
    start = model.initial(5)

    def run(seed):
        options = {"method": method, "start": start, "augment": nn.distort, "seed": seed}
        return list(nn.train(model, TRAIN[:200], 2, step_size=1e-4, **options))

    first, again, other = run(0), run(0), run(1)
    assert [epoch.number for epoch in first] == [1, 2]
    assert np.array_equal(first[1].theta, again[1].theta)
    assert not np.array_equal(first[1].theta, other[1].theta)
    assert not np.array_equal(first[0].theta, first[1].theta)
    assert np.array_equal(start, model.initial(5))
    assert pickle.loads(pickle.dumps(model)).mistakes(start, FEW) == model.mistakes(start, FEW)


@pytest.mark.parametrize(
    ("method", "size"),
    [(nn.SGD(), 5.0), (nn.Momentum(), 0.5), (nn.Adam(), 300.0), (None, 1e38)],
)
@pytest.mark.parametrize("batch_size", [64, 500])
def test_a_run_that_diverges_names_its_step_size(method, size, batch_size):
    model = nn.Network(*DESIGNS["two hidden"])
    with pytest.raises(ValueError, match=f"step_size={size}".replace("+", r"\+")):
        list(nn.train(model, TRAIN[:500], 3, batch_size, size, method=method))


@pytest.mark.parametrize(
    ("layers", "words"),
    [
        ([Dense(64, 30), ReLU(), Dense(32, 10)], r"layer 2, Dense\(inputs=32.*the 30 inputs"),
        ([Convolution(1, 4), Convolution(3, 4), Dense(256, 10)], "layer 1, Convolution"),
        ([Dense(64, 16), MaxPool(), Dense(4, 10)], "MaxPool.*the 16 inputs"),
        ([Convolution(1, 10), ReLU()], "last layer, ReLU.*a score for each"),
        ([], "no layers"),
        ([Dense(64, 10), object()], "not a layer, for it has no `forward`"),
        ([Forgetful(), Dense(64, 10)], "layer 0.*and what it keeps"),
        ([Dense(64, 10), Misshapen()], r"shape \(1, 10\) from `gradient`"),
        ([Dense(64, 5), ReLU, Dense(5, 10)], "brackets"),
        ([[Dense(64, 10)]], "one by one"),
        ([Dense(64, 10**6), Dense(10**6, 10)], "limit"),
        ([Dense(65, 10)], "64 pixels, layer 0.*64 inputs"),
        ([Convolution(1, 16), MaxPool(), Dense(1024, 10)], "layer 2.*256 inputs"),
        ([Convolution(3, 2), Dense(128, 10)], "3 square maps"),
        ([MaxPool()] * 4 + [Dense(1, 10)], r"layer 3.*\(1, 1, 1\)"),
        ([Dense(64, 9)], "10 classes.*outputs=9"),
    ],
)
def test_layers_that_do_not_fit_are_refused_by_name(layers, words):
    with pytest.raises((TypeError, ValueError), match=words):
        nn.train(nn.Network(*layers), FEW)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"epochs": -1}, "epochs"),
        ({"batch_size": 0}, "batch_size"),
        ({"step_size": 0}, "step_size"),
        ({"step_size": np.nan}, "step_size"),
        ({"lam": -1}, "lam"),
        ({"seed": None}, "seed"),
        ({"method": "adam"}, "method"),
        ({"method": nn.SGD}, "method"),
        ({"method": nn.SGD()}, "needs a step_size"),
        ({"augment": True}, "augment"),
        ({"augment": lambda x, rng: x[1:]}, "augment must return"),
        ({"augment": lambda x, rng: x * np.nan}, "augment returns"),
        ({"start": np.zeros(3)}, "shape"),
        ({"data": rc.Dataset([[1e12] * 64], [0], 10)}, "rescale"),
        ({"data": (FEW.images, FEW.labels)}, "Dataset"),
    ],
)
def test_bad_settings_are_refused(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        list(nn.train(nn.Network(Dense(64, 10)), **{"data": FEW} | options))


def test_bad_images_are_refused():
    model = nn.Network(Dense(64, 10))
    for images, words in (
        ([np.nan] * 64, "finite"),
        (np.zeros((2, 8, 9)), "72 inputs"),
        ([], "no"),
    ):
        with pytest.raises(ValueError, match=words):
            model.predict(model.initial(), images)
    with pytest.raises(ValueError, match="square"):
        nn.distort(np.zeros((2, 63)), 0)


def test_a_distorted_image_is_its_original_moved_a_little():
    images = TRAIN.images[:900]
    copies = nn.distort(images, np.random.default_rng(0))
    assert 0.25 < (copies == images).all(axis=1).mean() < 0.4
    assert 0 <= copies.min() <= copies.max() <= 1 + 1e-12
    places = np.indices((8, 8)).reshape(2, -1).T
    moves = np.subtract(*(x @ places / x.sum(axis=1, keepdims=True) for x in (copies, images)))
    assert 0.2 < np.abs(moves).mean() < 0.6
    assert np.abs(moves.mean(axis=0)).max() < 0.1
    assert nn.distort(np.ones(784), 0).shape == (784,)


def test_looking_between_pixels_agrees_with_scipy():
    image, places = TRAIN.images[:1], np.random.default_rng(0).uniform(-3, 11, (2, 500))
    expected = map_coordinates(image.reshape(8, 8), places, order=1, mode="grid-constant")
    np.testing.assert_allclose(ink_at(image, *places[:, None])[0], expected, atol=1e-12)


def test_memory_grows_only_by_one_small_copy_of_the_images():
    model = nn.Network(*DESIGNS["pooled"])

    def peak(rows):
        data = TRAIN[np.arange(rows) % len(TRAIN)]
        tracemalloc.start()
        (last,) = nn.train(model, data, epochs=1, augment=nn.distort)
        model.mistakes(last.theta, data)
        model.objective_and_gradient(last.theta, data)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # The shuffled order and the predictions take a few bytes a row, and the copy 256.
    assert peak(11_000) - peak(1000) < 290 * 10_000


def test_the_recipe_beats_nearest_neighbour_and_reads_slid_digits():
    model, theta = nn.fit_digits(TRAIN, seed=7)
    slid = rc.Dataset(np.roll(TEST.images.reshape(-1, 8, 8), -1, axis=2), TEST.labels)
    assert model.mistakes(theta, TEST) < 30
    assert model.mistakes(theta, slid) < 0.04 * len(TEST)


def test_the_package_alone_does_not_load_networks():
    code = "import sys, reader_core; print('reader_core.network' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
