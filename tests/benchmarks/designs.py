"""Five-fold validation of `fit_digits` and its rivals. The test set is never touched."""

import time

import numpy as np
from threadpoolctl import threadpool_limits

import reader_core as rc
from reader_core import network as nn
from reader_core.network import Convolution, Dense, MaxPool, ReLU

TRAIN = rc.load_optdigits()[0]
FOLD = np.arange(len(TRAIN)) * 5 // len(TRAIN)


def stacked(first, second):
    bent = Convolution(1, first), ReLU(), Convolution(first, second), MaxPool(), ReLU()
    return nn.Network(*bent, Dense(16 * second, 10))


def rival(model, **changes):
    def fit(data, seed):
        *_, last = nn.train(
            model, data, **{"epochs": 20, "augment": nn.distort} | changes, seed=seed
        )
        return model, last.theta

    return fit


POOLED = Convolution(1, 16), MaxPool(), ReLU()
DESIGNS = {
    "`fit_digits`": nn.fit_digits,
    "no distortion": rival(stacked(8, 32), augment=None),
    "λ = 0.1": rival(stacked(8, 32), lam=0.1),
    "λ = 3": rival(stacked(8, 32), lam=3),
    "step size 0.003": rival(stacked(8, 32), step_size=0.003),
    "step size 0.03": rival(stacked(8, 32), step_size=0.03),
    "30 epochs": rival(stacked(8, 32), epochs=30),
    "8 and 16 filters": rival(stacked(8, 16)),
    "16 and 32 filters": rival(stacked(16, 32)),
    "16 filters, pooling, 32 filters": rival(
        nn.Network(*POOLED, Convolution(16, 32), ReLU(), Dense(512, 10))
    ),
    "16 filters, pooling": rival(nn.Network(*POOLED, Dense(256, 10))),
    "100 hidden units": rival(nn.Network(Dense(64, 100), ReLU(), Dense(100, 10))),
}


def slid(data, by):
    return rc.Dataset(np.roll(data.images.reshape(-1, 8, 8), by, axis=2), data.labels)


def validated(fit, k):
    began = time.process_time()
    model, theta = fit(TRAIN[k != FOLD], k)
    seconds, held = time.process_time() - began, TRAIN[k == FOLD]
    aside = np.mean([model.mistakes(theta, slid(held, by)) for by in (-1, 1)])
    return model.mistakes(theta, held), model.objective(theta, held, lam=0), aside, seconds / 4


def main():
    print("| design | mistakes | loss | mistakes when slid | seconds |\n|---|--:|--:|--:|--:|")
    for name, fit in DESIGNS.items():
        with threadpool_limits(1):
            *counts, seconds = np.sum([validated(fit, k) for k in range(5)], axis=0)
        cells = [name, *(f"{count:.0f}" for count in counts), f"{seconds:.1f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
