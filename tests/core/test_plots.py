import numpy as np
import pytest
from matplotlib.figure import Figure

import reader_core as rc
from reader_core import plots


def test_only_clearly_negative_weights_get_a_minus_sign():
    weights = np.zeros(64)
    weights[[10, 20, 30]] = [-1, 1, -0.05]
    ax = Figure().subplots()
    plots.show_weights(ax, weights)
    across, down = ax.lines[0].get_data()
    assert (np.nanmean(across), set(down)) == (pytest.approx(2), {1})


def test_a_readers_pictures_share_one_scale_and_omit_the_biases():
    theta = np.ones((3, 5))
    theta[:, 0], theta[2, 1] = 100, -4
    fig = Figure()
    plots.show_reader(fig, theta)
    assert [ax.images[0].get_clim() for ax in fig.axes] == [(-4, 4)] * 3


def test_a_row_with_its_bias_is_refused():
    with pytest.raises(ValueError, match="bias"):
        plots.show_weights(Figure().subplots(), np.ones(65))


@pytest.mark.parametrize(("classes", "side"), [(10, 8), (2, 8), (10, 28), (10, 4), (3, 2)])
def test_a_flat_reader_is_drawn_like_its_rows(classes, side):
    theta = np.random.default_rng(0).normal(size=(classes, 1 + side**2))
    fig = Figure()
    plots.show_reader(fig, theta.ravel())
    drawn = [ax.images[0].get_array() for ax in fig.axes]
    assert np.array_equal(drawn, theta[:, 1:].reshape(classes, side, side))


@pytest.mark.parametrize(
    ("shape", "cause"),
    [(65, "one row"), (1570, "several ways"), ((10, 64), "a bias"), ((65, 10, 1), "a bias")],
)
def test_what_is_not_clearly_a_reader_is_refused_before_drawing(shape, cause):
    fig = Figure()
    with pytest.raises(ValueError, match=cause):
        plots.show_reader(fig, np.ones(shape))
    assert not fig.axes


@pytest.mark.parametrize("shape", [64, (8, 8), (1, 64), (64, 1), (8, 8, 1)])
def test_one_image_in_any_usual_shape(shape):
    ax = Figure().subplots()
    plots.show_image(ax, np.arange(64).reshape(shape))
    assert np.array_equal(ax.images[0].get_array(), np.arange(64).reshape(8, 8))


@pytest.mark.parametrize(
    "show", [plots.show_image, plots.show_weights, plots.show_probabilities]
)
@pytest.mark.parametrize("shape", [(4, 64), (16, 4)])
def test_a_batch_is_refused_but_its_first_row_is_drawn(show, shape):
    ax, batch = Figure().subplots(), np.ones(shape)
    with pytest.raises(ValueError, match=r"one at a time.*\[0\]"):
        show(ax, batch)
    show(ax, batch[0])
    assert ax.has_data()


def test_the_packages_own_objects_get_advice(train):
    with pytest.raises(TypeError, match=r"data\.images\[0\]"):
        plots.show_image(Figure().subplots(), train[3])
    with pytest.raises(TypeError, match=r"step\.theta"):
        plots.show_reader(Figure(), next(rc.descend(train)))
