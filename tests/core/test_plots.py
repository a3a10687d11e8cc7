import numpy as np
import pytest
from matplotlib.figure import Figure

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
