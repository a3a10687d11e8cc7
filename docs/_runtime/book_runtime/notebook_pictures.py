"""Draw what ``pictures.py`` has prepared, with matplotlib."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from reader_core import plots


def draw(kind: str, **fields: Any) -> None:
    if kind == "image":
        _, ax = plt.subplots(figsize=(1.8, 2))
        if fields["limit"] is None:
            plots.show_image(ax, fields["values"], fields["title"])
        else:
            plots.show_weights(ax, fields["values"], fields["title"], fields["limit"])
    elif kind == "reader":
        rows = -(-len(fields["theta"]) // 10)
        plots.show_reader(plt.figure(figsize=(8, 1.1 * rows)), fields["theta"], rows)
    else:
        _, ax = plt.subplots()
        for name, y in zip(fields["names"], fields["ys"], strict=True):
            ax.plot(fields["x"], np.array(y, float), "o" if len(y) == 1 else "-", label=name)
        ax.set(xlabel=fields["x_axis"]["label"], ylabel=fields["y_axis"]["label"])
        if any(fields["names"]):
            ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()
