"""Readers with layers. A network is still a point: one flat ``theta``.

It lists one table for each layer that has numbers. As in the linear reader,
row k of a table holds the bias of unit k and then its weights.

>>> from reader_core import network as nn
>>> model = nn.Network(nn.Dense(64, 10))
>>> model.mistakes(rc.fit(train).theta.ravel(), test)
92
"""

from .distortion import distort
from .layers import Convolution, Dense, Layer, MaxPool, ReLU
from .methods import SGD, Adam, Momentum
from .model import Network
from .recipe import fit_digits
from .training import Epoch, train

__all__ = [
    "SGD",
    "Adam",
    "Convolution",
    "Dense",
    "Epoch",
    "Layer",
    "MaxPool",
    "Momentum",
    "Network",
    "ReLU",
    "distort",
    "fit_digits",
    "train",
]
