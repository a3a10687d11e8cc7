"""Teaching a network, beside PyTorch and scikit-learn."""

import runpy
import warnings
from contextlib import chdir, redirect_stdout
from functools import partial
from io import StringIO
from itertools import pairwise
from math import isqrt
from tempfile import TemporaryDirectory

import numpy as np
import torch
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import reader_core as rc
from reader_core import network as nn
from reader_core.network import Convolution, Dense, MaxPool, ReLU
from tests.support.hosting import ROOT

from . import problems
from .measure import THREADS, Row, race, timed

PROGRAM = str(ROOT / "docs/chapters/pytorch_network.py")
LISTING = runpy.run_path(PROGRAM)


def dense(*sizes):
    return [layer for pair in pairwise(sizes) for layer in (ReLU(), Dense(*pair))][1:]


def twin(model, pixels):
    """The same network in PyTorch, from the same start."""
    if [type(layer) for layer in model.layers] == [Dense, ReLU, Dense]:
        first, _, last = model.layers
        peer = LISTING["hidden_layer"](pixels, first.outputs, last.outputs)
    else:
        peer, is_flat = torch.nn.Sequential(), True
        for layer in model.layers:
            if type(layer) is Convolution:
                if is_flat:
                    peer.append(torch.nn.Unflatten(1, (1, isqrt(pixels), isqrt(pixels))))
                peer.append(torch.nn.Conv2d(layer.inputs, layer.outputs, 3, padding=1))
                is_flat = False
            elif type(layer) is Dense:
                if not is_flat:
                    peer.append(torch.nn.Flatten())
                peer.append(torch.nn.Linear(layer.inputs, layer.outputs))
                is_flat = True
            else:
                peer.append(torch.nn.ReLU() if type(layer) is ReLU else torch.nn.MaxPool2d(2))
    tables = [torch.tensor(table) for table in model.tables(model.initial()) if table.size]
    with torch.no_grad():
        for layer, table in zip(weighted(peer), tables, strict=True):
            layer.bias.copy_(table[:, 0])
            layer.weight.copy_(table[:, 1:].reshape(layer.weight.shape))
    return peer


def weighted(peer):
    return [layer for layer in peer if hasattr(layer, "weight")]


def ours(model, images, labels, epochs, batch_size):
    *_, last = nn.train(model, rc.Dataset(images, labels), epochs, batch_size)
    return last.theta


def pytorch(model, images, labels, epochs, batch_size, threads=1):
    torch.set_num_threads(threads)
    peer = twin(model, images.shape[1])
    x = torch.tensor(images, dtype=torch.float32).contiguous()
    LISTING["teach"](peer, x, torch.tensor(labels), epochs, batch_size)
    return peer


def scikit_learn(model, images, labels, epochs, batch_size):
    sizes = [layer.outputs for layer in model.layers[:-1] if type(layer) is Dense]
    settings = {"max_iter": epochs, "n_iter_no_change": epochs, "learning_rate_init": 0.01}
    peer = MLPClassifier(
        sizes, alpha=batch_size / len(images), batch_size=batch_size, **settings
    )
    with warnings.catch_warnings(action="ignore"):  # that it stopped at max_iter
        peer.fit(images.astype("float32"), labels)


def assert_same_walk(model, images, labels):
    """With all the images in one batch, chance plays no part."""
    job = model, images[:300], labels[:300], 6, 300
    theta, peer = ours(*job), pytorch(*job)
    with torch.no_grad():
        theirs = peer(torch.tensor(images[:300], dtype=torch.float32).contiguous()).numpy()
    np.testing.assert_allclose(model.scores(theta, images[:300]), theirs, atol=0.02, rtol=0.01)


def cases():
    train, _ = rc.load_optdigits()
    digits = np.array(train.images, order="C"), train.labels
    large, table = problems.digits(6000, side=28), problems.clusters(20_000, 20, 2)
    pooled = Convolution(1, 16), MaxPool(), ReLU()
    final = nn.fit_digits(train[:100])[0].layers
    yield "digits, 100 hidden units", dense(64, 100, 10), digits, 10, 64
    yield "digits, 32 hidden units, batches of 16", dense(64, 32, 10), digits, 3, 16
    yield "digits, two layers of 256 units", dense(64, 256, 256, 10), digits, 5, 64
    yield "a table of 20,000 × 20, 32 hidden units", dense(20, 32, 2), table, 2, 64
    yield "6,000 large digits, 128 hidden units", dense(784, 128, 10), large, 3, 64
    yield "digits, 16 filters, pooling", [*pooled, Dense(256, 10)], digits, 5, 64
    yield "digits, the layers of `fit_digits`", final, digits, 3, 64
    small = Convolution(1, 8), MaxPool(), ReLU(), Dense(1568, 10)
    yield "6,000 large digits, 8 filters, pooling", small, large, 1, 64


def teaching():
    """Each side pays for taking in the same NumPy arrays, and for making its network."""
    times = []
    for what, layers, (images, labels), epochs, batch_size in cases():
        model = nn.Network(*layers)
        assert_same_walk(model, images, labels)
        job = model, images, labels, epochs, batch_size
        peers = [partial(pytorch, *job, threads) for threads in THREADS]
        mine, *theirs = race(partial(ours, *job), *peers, rounds=3, patience=4000)
        times.append((mine, min(theirs)))
        yield Row(f"{what}; against PyTorch", *times[-1], floor=0.5, goal=1)
        if Convolution not in map(type, layers):
            (other,) = race(partial(scikit_learn, *job), rounds=3, patience=4000)
            yield Row(f"{what}; against `MLPClassifier`", mine, other)
    means = np.exp(np.log(times).mean(axis=0))
    yield Row(f"geometric mean of those {len(times)}, against PyTorch", *means, 1.5, goal=2)


def program():
    """Chapter 19's, run whole. What it saves must read the test set as it says that it does."""
    train, test = rc.load_optdigits()
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()) as printed:
        runpy.run_path(PROGRAM, run_name="__main__")
        (saved := LISTING["hidden_layer"](64, 100, 10)).load_state_dict(torch.load("reader.pt"))
    guesses = saved(torch.tensor(test.images).float()).argmax(dim=1).numpy()
    count, linear = np.sum(guesses != test.labels), rc.mistakes(rc.fit(train).theta, test)
    assert printed.getvalue() == f"{count} mistakes in {len(test)}\n"
    yield Row(
        "test mistakes of chapter 19's PyTorch program, against the linear reader's",
        count,
        linear,
        1,
        "",
    )


def recipe():
    train, test = rc.load_optdigits()
    with threadpool_limits(1):
        times, readers = zip(
            *(timed(partial(nn.fit_digits, train, s)) for s in range(20)), strict=True
        )
    slid = rc.Dataset(np.roll(test.images.reshape(-1, 8, 8), 1, axis=2), test.labels)
    counts = [model.mistakes(theta, test) for model, theta in readers]
    aside = max(model.mistakes(theta, slid) for model, theta in readers)
    yield Row("`fit_digits` on one core, slowest of 20", max(times), 5000, 1, at_most=True)
    linear = rc.mistakes(rc.fit(train).theta, test)
    what = f"its test mistakes, median of 20 seeds ({min(counts)} to {max(counts)})"
    yield Row(f"{what}, against the linear reader's", np.median(counts), linear, unit="")
    yield Row("slid digits misread, worst seed", 100 * aside / len(test), 4, 1, "%", True)
