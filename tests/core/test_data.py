import copy
import hashlib
import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_digits

import reader_core as rc

IMAGES = np.arange(12.0).reshape(3, 4)
LABELS = np.array([1, 0, 2])


def test_the_digits_are_the_published_ones(train, test):
    rows = np.vstack([np.column_stack([d.images * 16, d.labels]) for d in (train, test)])
    digest = hashlib.sha256(rows.astype(np.uint8).tobytes()).hexdigest()
    assert digest == "a88fcce34a8912ee99fb04893ce831c603fcf73799df3c49e93ec05a736beef2"
    assert (len(train), len(test), train.n_classes) == (3823, 1797, 10)
    assert np.flatnonzero(~rows.any(axis=0)).tolist() == [0, 39]
    assert_array_equal(test.images * 16, load_digits().data)


def test_the_package_needs_only_numpy():
    script = """
import sys, numpy.random
before = set(sys.modules)
import reader_core as rc
rc.fit(rc.load_optdigits()[0])
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(imported) - {"numpy"} == {"reader_core"}


@pytest.mark.parametrize(
    "labels",
    [
        LABELS[:, None],
        LABELS.astype(float),
        LABELS.astype(np.uint8),
        LABELS.tolist(),
        pd.Series(LABELS, index=[7, 8, 9]),
        pd.Series(LABELS, dtype="category"),
    ],
)
def test_labels_in_any_usual_form(labels):
    data = rc.Dataset(IMAGES, labels)
    assert_array_equal(data.labels, LABELS.astype(np.intp), strict=True)


@pytest.mark.parametrize(
    "images",
    [IMAGES.reshape(3, 2, 2), IMAGES.astype(np.uint8), IMAGES.tolist(), pd.DataFrame(IMAGES)],
)
def test_images_in_any_usual_form(images):
    data = rc.Dataset(images, LABELS)
    assert_array_equal(data.images, IMAGES, strict=True)
    assert_array_equal(data.inputs, np.column_stack([np.ones(3), IMAGES]))


@pytest.mark.parametrize(
    ("images", "labels", "n_classes", "cause"),
    [
        (IMAGES, [0, 1, -1], None, "not negative: found -1"),
        (IMAGES, [0, 1, 3.5], None, "whole numbers.*3.5"),
        (IMAGES, [0, 1, np.nan], None, "labels must be finite"),
        (IMAGES, [1, 2, 3], None, "label 0; they seem to be counted from 1"),
        (IMAGES, [0, 1, 3], None, "label 2; to keep the labels as they are"),
        (IMAGES, [0, 0, 0], None, "2 to 1,000 classes, not 1"),
        (IMAGES, ["a", "b", "c"], None, "labels must be an array of real numbers"),
        (IMAGES, np.eye(3), None, "one-hot"),
        (IMAGES, [0, 1], None, "3 images but 2 labels"),
        (IMAGES, LABELS, 2, "label 2 needs n_classes > 2"),
        (IMAGES, LABELS, 3.5, "n_classes must be an integer"),
        (IMAGES + np.nan, LABELS, None, "images must be finite"),
        (IMAGES - np.inf, LABELS, None, "images must be finite"),
        (IMAGES * 1e200, LABELS, None, "limit of ±1e"),
        (IMAGES * 1j, LABELS, None, "real numbers"),
        (np.ma.masked_equal(IMAGES, 5), LABELS, None, "none missing"),
        ([[1, 2], [3], [4]], LABELS, None, "equal length"),
        (IMAGES[0], [0], 2, r"shape \(N, pixels\)"),
        (IMAGES[:0], [], 2, "no images"),
    ],
)
def test_bad_data_is_refused_with_its_cause(images, labels, n_classes, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        rc.Dataset(images, labels, n_classes)


@pytest.mark.parametrize(
    "arguments",
    [
        (IMAGES, [0, 1, 10**9]),
        (IMAGES, [0, 1, 1e30]),
        (IMAGES, LABELS, 10**9),
        (np.broadcast_to(0.0, (3, 10**9)), LABELS),
    ],
)
def test_absurd_sizes_are_refused_before_memory_is_taken(arguments):
    tracemalloc.start()
    with pytest.raises(ValueError, match="limit"):
        rc.Dataset(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1e6


def test_a_dataset_keeps_its_own_copy():
    images, labels = IMAGES.copy(), LABELS.copy()
    data = rc.Dataset(images, labels)
    images[:], labels[:] = 0, 0
    assert_array_equal(data.images, IMAGES)
    assert_array_equal(data.labels, LABELS)


@pytest.mark.parametrize("name", ["images", "inputs", "labels", "one_hot"])
def test_a_dataset_and_its_copies_are_read_only(name):
    original = rc.Dataset(IMAGES, LABELS)
    for data in original, copy.deepcopy(original), pickle.loads(pickle.dumps(original)):
        with pytest.raises(ValueError, match="read-only"):
            getattr(data, name)[0] = 0
        with pytest.raises(AttributeError):
            setattr(data, name, None)


def test_selections_keep_the_classes(train):
    assert repr(train[5]) == "<Dataset: 1 image, 64 pixels, 10 classes>"
    assert repr(train[:2]) == "<Dataset: 2 images, 64 pixels, 10 classes>"
    assert set(train[train.labels == 7].labels) == {7}
    assert_array_equal(train[[3, -1]].images, train.images[[3, -1]])


def test_bad_selections(train):
    with pytest.raises(ValueError, match="no images"):
        train[train.labels == 10]
    with pytest.raises(IndexError):
        train[3823]
    with pytest.raises(TypeError, match="whole images"):
        train[:, 3]


@pytest.mark.parametrize("shape", [(1, 3), (1025, 200), (70_000, 1), (40_000, 2)])
@pytest.mark.parametrize("arrange", [np.array, np.asfortranarray, np.flipud])
def test_every_row_is_copied_whatever_the_layout(shape, arrange):
    images = arrange(np.random.default_rng(0).random(shape))
    inputs = rc.Dataset(images, np.zeros(len(images)), 2).inputs
    assert np.array_equal(inputs, np.column_stack([np.ones(len(images)), images]))
    assert inputs.flags.f_contiguous
