"""Each slip gets its cause and a remedy, and the remedy is run as it was printed."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import reader_core as rc

IMAGES = np.arange(12.0).reshape(3, 4)
LABELS = [1, 0, 2]
THETA = np.arange(15.0).reshape(3, 5)
DATA = rc.Dataset(IMAGES, LABELS)


def remedies(cause, call, *arguments):
    """Return the pieces of code in the message with which the call is refused."""
    with pytest.raises((TypeError, ValueError), match=cause) as refusal:
        call(*arguments)
    return re.findall("`(.+?)`", str(refusal.value))


def run(code, **names):
    return eval(code, {"np": np, "rc": rc, **names})


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame])
@pytest.mark.parametrize("values", [["dog", "cat", "emu"], [1, -1, 2], [2021, 1999, 2024]])
def test_labels_that_are_names_can_be_numbered_and_read_back(form, values):
    [code] = remedies("'dog'|negative|codes", rc.Dataset, IMAGES, form(values))
    scope = {"np": np, "labels": form(values)}
    exec(code, scope)
    assert scope["names"][rc.Dataset(IMAGES, scope["labels"]).labels].tolist() == values


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_a_missing_name_is_not_made_a_class(gap):
    assert not remedies("no label", rc.Dataset, IMAGES, pd.Series(["a", gap, "b"]))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["1", "0", "2"], "text such as '1'"),
        (np.eye(3)[LABELS].tolist(), "one-hot"),
        (pd.get_dummies(LABELS), "one-hot"),
        ([LABELS], "one number per image"),
        (sparse.csr_array(np.c_[LABELS]), "sparse"),
        (DATA, "is a Dataset"),
    ],
)
def test_labels_in_the_wrong_form(labels, cause):
    [code] = remedies(cause, rc.Dataset, IMAGES, labels)
    assert rc.Dataset(IMAGES, run(code, labels=labels, data=labels)).labels.tolist() == LABELS


def test_no_advice_on_a_ten_that_means_zero_does_harm(train, test):
    labels = np.where(train.labels == 0, 10, train.labels)
    wrap, keep = remedies(
        "counted from 1. If 10 stands for 0", rc.Dataset, train.images, labels
    )
    assert_array_equal(run(wrap, labels=labels), train.labels)
    theta = rc.fit(run(f"rc.Dataset(x, y, {keep})", x=train.images, y=labels)).theta
    assert np.mean(rc.predict(theta, test.images) % 10 == test.labels) > 0.9


def test_labels_with_gaps_keep_their_meaning(train):
    some = train[np.isin(train.labels, [3, 8])]
    [keep] = remedies("no image has the label 0", rc.Dataset, some.images, some.labels)
    theta = rc.fit(run(f"rc.Dataset(x, y, {keep})", x=some.images, y=some.labels)).theta
    assert np.mean(rc.predict(theta, some.images) == some.labels) > 0.9


def test_data_that_lack_the_readers_last_class():
    [code] = remedies("3 classes", rc.losses, THETA, rc.Dataset(IMAGES, [0, 1, 1]))
    assert rc.mistakes(THETA, run(f"rc.Dataset(x, [0, 1, 1], {code})", x=IMAGES)) == 3


@pytest.mark.parametrize(
    "use", [lambda x: rc.scores(THETA, x), lambda x: rc.Dataset(x, LABELS).images]
)
@pytest.mark.parametrize(
    ("images", "cause"),
    [
        (sparse.csr_matrix(IMAGES), "sparse"),
        (sparse.coo_array(IMAGES), "sparse"),
        (pd.DataFrame(IMAGES).assign(town=list("abc")), "town"),
        (pd.DataFrame(IMAGES).assign(town=pd.Categorical(list("abc")), theta="x"), "'theta'"),
        (pd.DataFrame(IMAGES).assign(day=pd.Timestamp(2020, 1, 1)), "day"),
        (IMAGES.astype(str), "text"),
        (DATA, "is a Dataset"),
    ],
)
def test_images_in_the_wrong_form(images, cause, use):
    [code] = remedies(cause, use, images)
    assert_array_equal(use(run(code, images=images, data=images)), use(IMAGES))


def test_images_that_are_not_yet_rows():
    [code] = remedies("shape", rc.scores, THETA, stack := IMAGES.reshape(3, 2, 2).tolist())
    assert_array_equal(run(code, images=stack), IMAGES)
    [code] = remedies("generator", rc.scores, THETA, rows := (row for row in IMAGES))
    assert_array_equal(run(code, images=rows), IMAGES)
    remedies("holds 'n/a'", rc.scores, THETA, [["1", 2, "n/a", 4]])


def test_a_dataset_is_refused_without_being_read(monkeypatch):
    monkeypatch.setattr(rc.Dataset, "__getitem__", lambda *_: pytest.fail("it was read"))
    for images in DATA, (DATA, DATA):
        remedies("is a Dataset", rc.predict, THETA, images)


@pytest.mark.parametrize(
    "use",
    [
        rc.penalty,
        lambda theta: rc.predict(theta, IMAGES),
        lambda theta: rc.gradient(theta, DATA),
        lambda theta: rc.check_gradient(rc.penalty, np.copy, theta).error,
    ],
)
def test_a_record_or_a_loop_in_place_of_theta(use):
    for record in rc.fit(DATA), next(rc.perceptron(DATA)):
        [code] = remedies(type(record).__name__, use, record)
        assert_array_equal(use(run(code, step=record, update=record)), use(record.theta))
    [code] = remedies("yields steps", use, steps := rc.newton(DATA))
    assert_array_equal(use(run(code, steps=steps)), use(rc.fit(DATA).theta))


@pytest.mark.parametrize("use", [rc.losses, rc.predict])
def test_swapped_arguments(use):
    [code] = remedies("theta comes first", use, DATA, THETA)
    assert run(code, data=DATA).shape == THETA.shape


@pytest.mark.parametrize(
    "call",
    [
        (rc.fit, IMAGES, LABELS),
        (rc.fit, (IMAGES, LABELS)),
        (rc.descend, IMAGES, LABELS),
        (rc.perceptron, IMAGES, LABELS),
        (rc.losses, THETA, IMAGES),
        (rc.objective, THETA, IMAGES, LABELS),
        (rc.fit, (DATA, DATA[:1])),
    ],
)
def test_something_else_in_place_of_a_dataset(call):
    [code] = remedies("must be a Dataset", *call)
    assert len(run(code, images=IMAGES, labels=LABELS, data=call[1])) == len(DATA)


@pytest.mark.parametrize("row", [0, slice(1)])
def test_one_row_is_not_a_reader(row):
    remedies("only one row", rc.predict, THETA[row], IMAGES)
    remedies("only one row", rc.losses, THETA[row], DATA)


@pytest.mark.parametrize(
    ("classes", "shape"), [(10, (64, 1)), (2, (64, 1)), (10, (64, 4)), (9, (8, 8))]
)
def test_a_flat_theta_invents_no_classes(classes, shape):
    names = {"theta": np.ones(classes * 65), "images": np.ones(shape)}
    turn, insist = remedies("flat theta would have", rc.scores, *names.values())
    assert rc.scores(names["theta"], run(turn, **names)).shape[-1] == classes
    assert len(rc.scores(run(insist, **names), names["images"])) == shape[0]


@pytest.mark.parametrize(("classes", "pixels"), [(10, 64), (3, 1), (4, 2), (26, 16)])
def test_a_flat_theta_reads_a_batch_of_any_size(classes, pixels):
    for n in range(1, 330):
        s = rc.scores(np.ones(classes * (1 + pixels)), np.ones((n, pixels)))
        assert s.shape == (n, classes)


def test_the_advice_on_shapes_works_on_lists():
    [code] = remedies("transposed", rc.scores, theta := THETA.T.tolist(), IMAGES)
    assert_array_equal(run(code, theta=theta), THETA)
    [code] = remedies("one flat row", rc.scores, THETA, image := [[0, 1], [2, 3]])
    assert_array_equal(run(code, image=image), IMAGES[0])
    [code] = remedies("each column", rc.scores, THETA, columns := IMAGES.T.tolist())
    assert_array_equal(run(code, images=columns), IMAGES)
