import numpy as np
from math import isqrt


def sample(x, down, across):
    n, side = len(x), isqrt(x.shape[1])
    wide = side + 3
    framed = np.zeros((n, wide, wide), x.dtype)
    framed[:, 1:-2, 1:-2] = x.reshape(n, side, side)
    down, across = down.clip(-1, side) + 1, across.clip(-1, side) + 1
    i, j = np.floor(down), np.floor(across)
    a, b = down - i, across - j
    at = (i * wide + j).astype(np.intp) + wide * wide * np.arange(n)[:, None]
    f = framed.ravel()
    return (1 - a) * ((1 - b) * f[at] + b * f[at + 1]) + a * (
        (1 - b) * f[at + wide] + b * f[at + wide + 1]
    )


def distort(x, rng, shift=1.0, slant=0.12, share=0.75):
    n, side = len(x), isqrt(x.shape[1])
    centre = (side - 1) / 2
    places = np.indices((side, side)).reshape(2, -1) - centre
    chosen = rng.random((n, 1, 1)) < share
    change = slant * rng.normal(size=(n, 2, 2)) @ places + rng.uniform(-shift, shift, (n, 2, 1))
    source = (centre + places + chosen * change).astype(x.dtype)
    return sample(x, source[:, 0], source[:, 1])


fit_digits = None
