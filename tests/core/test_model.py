import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import reader_core as rc


def test_softmax_does_not_overflow():
    assert rc.softmax([3000, 5000, -7000]).tolist() == [0, 1, 0]
    both = rc.softmax([[1, 2, 3], [1001, 1002, 1003]])
    assert_allclose(both, [[0.0900, 0.2447, 0.6652]] * 2, atol=5e-5)


@pytest.mark.parametrize("scores", [[], [0, np.nan], [0, np.inf]])
def test_softmax_refuses_what_is_not_a_list_of_scores(scores):
    with pytest.raises(ValueError, match="scores must"):
        rc.softmax(scores)


@pytest.mark.parametrize("read", [rc.scores, rc.probabilities, rc.predict])
def test_a_square_batch_is_read_like_single_images(read, star, test):
    images = test.images[:10]
    assert_allclose(read(star, images), [read(star.ravel(), image) for image in images])


def test_uint8_pixels_do_not_wrap_round():
    assert rc.scores(np.uint8([[9, 200], [0, 1]]), np.uint8([200])).tolist() == [40009, 200]


@pytest.mark.parametrize(("n", "classes"), [(5, 10), (2000, 2), (2000, 10), (2000, 300)])
def test_a_tie_goes_to_the_lowest_class(n, classes):
    rng = np.random.default_rng(0)
    theta, images = rng.integers(-1, 2, (classes, 7)), rng.integers(-1, 2, (n, 6))
    expected = (theta[:, 0] + images @ theta[:, 1:].T).argmax(axis=1)
    assert_array_equal(rc.predict(theta, images), expected, strict=True)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("shape", [(64,), (1, 64), (3000, 64)])
def test_a_bad_pixel_is_refused_even_where_its_weights_are_zero(bad, shape):
    images = np.zeros(shape)
    images.flat[-1] = bad
    with pytest.raises(ValueError, match=r"images.*NaN or infinity"):
        rc.predict(np.zeros((10, 65)), images)


@pytest.mark.parametrize(
    ("theta", "images", "advice"),
    [
        ((65, 10), (64,), "transposed"),
        ((10, 64), (64,), "biases"),
        ((10, 65), (8, 8), "ravel"),
        ((10, 65), (3, 8, 8), "reshape"),
        ((10, 65), (0, 64), "no images"),
        ((649,), (64,), r"need \(classes, 65\)"),
    ],
)
def test_a_wrong_shape_gets_advice(theta, images, advice):
    with pytest.raises(ValueError, match=advice):
        rc.scores(np.zeros(theta), np.zeros(images))


def test_a_shift_of_one_pixel_ruins_the_reader(star, test):
    rolled = np.roll(test.images.reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)
    assert np.mean(rc.predict(star, rolled) == test.labels) == pytest.approx(0.47, abs=0.01)
