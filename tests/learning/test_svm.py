import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import binary_rows
from scipy import sparse
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from costar_core import learning
from costar_core.learning.svm import N_FEATURES, QuadraticSVC


@pytest.fixture(scope="module")
def data():
    """Training rows, labels and unseen rows. The label needs a pair of features, and is noisy."""
    random = np.random.default_rng(0)
    values = np.hstack([random.integers(0, 2, (1500, 6)), random.zipf(1.4, (1500, 12)) % 5000])
    labels = values[:, 0] ^ values[:, 1] ^ (random.random(1500) < 0.1)
    features = binary_rows(np.sort((values * 18 + np.arange(18)) * 2654435761 % N_FEATURES))
    return features[:1000], labels[:1000], features[1000:]


def as_svc_input(features):
    indices = features.indices.astype(np.int32), features.indptr.astype(np.int32)
    return sparse.csr_array((features.data.astype(float), *indices), features.shape)


@pytest.mark.parametrize(("C", "weighted"), [(0.002, False), (0.02, False), (0.005, True)])
def test_decisions_agree_with_svc(data, C, weighted):
    X, y, unseen = data
    weights = np.where(y, 3, 0.5) if weighted else None
    reference = SVC(C=C, kernel="poly", degree=2, gamma=1, coef0=1).fit(as_svc_input(X), y, weights)
    expected = reference.decision_function(as_svc_input(unseen))
    scores = QuadraticSVC(C).fit(X, y, weights).decision_function(unseen)
    assert np.corrcoef(scores, expected)[0, 1] > 0.995
    assert np.abs(scores - expected).mean() < 0.06
    assert np.mean((scores > 0) == (expected > 0)) > 0.97


def test_folded_blocks_stay_close_to_exact_ones(data):
    X, y, unseen = data
    exact, folded = (QuadraticSVC(pair_budget=b).fit(X, y).decision_function(unseen) for b in (2**24, 2**16))
    assert 0.98 < np.corrcoef(exact, folded)[0, 1] < 1


@given(
    st.lists(st.lists(st.sampled_from([*range(30), N_FEATURES - 1]), max_size=12), min_size=3, max_size=12)
)
def test_scores_are_the_kernel_expansion_for_rows_in_any_order_with_repeats(rows):
    labels = np.resize([1, -1], len(rows) - 1)
    model = QuadraticSVC().fit(binary_rows(rows[1:]), labels)
    kernel = np.array([[(len(set(a) & set(b)) + 1) ** 2 for b in rows[1:]] for a in rows])
    assert model.decision_function(binary_rows(rows)) == pytest.approx(
        kernel @ (model.duals_ * labels), abs=1e-4
    )
    assert np.all((model.duals_ >= 0) & (model.duals_ <= model.C))


def test_a_warm_start_reaches_the_same_answer_sooner(data):
    X, y, unseen = data
    cold = QuadraticSVC().fit(X, y)
    warm = QuadraticSVC().fit(X, y, duals=QuadraticSVC().fit(X[:980], y[:980]).duals_)
    assert warm.n_iter_ < cold.n_iter_
    assert np.abs(warm.decision_function(unseen) - cold.decision_function(unseen)).mean() < 0.05


def test_a_copy_without_some_rows_knows_nothing_of_their_labels(data):
    X, y, unseen = data
    left_out = np.arange(len(y)) % 3 == 0
    model, misled = QuadraticSVC().fit(X, y), QuadraticSVC().fit(X, y ^ left_out)
    before = model.decision_function(unseen)
    scores = model.without(left_out).decision_function(unseen)
    assert np.array_equal(scores, misled.without(left_out).decision_function(unseen))
    anew = QuadraticSVC().fit(X[~left_out], y[~left_out])
    assert np.abs(scores - anew.decision_function(unseen)).mean() < 0.06
    assert np.array_equal(model.decision_function(unseen), before)


def test_a_score_does_not_depend_on_its_batch(data):
    X, y, unseen = data
    model = QuadraticSVC().fit(X, y)
    many = QuadraticSVC().fit(X, y).decision_function(sparse.vstack([unseen] * 40))
    assert np.array_equal(many, np.tile(model.decision_function(unseen), 40))
    assert len(model.decision_function(unseen[:0])) == 0


def test_a_saved_model_scores_and_explains_as_the_original(data, tmp_path):
    X, y, unseen = data
    model = QuadraticSVC(0.01).fit(X, np.array(["no", "yes"])[y])
    model.save(tmp_path / "model")
    loaded = QuadraticSVC.load(tmp_path / "model")
    scores = model.decision_function(unseen)
    assert loaded.get_params() == model.get_params()
    assert loaded.decision_function(unseen) == pytest.approx(scores, abs=1e-4)
    assert np.array_equal(loaded.predict(unseen), np.where(scores > 0, "yes", "no"))
    shares = loaded.contributions(unseen[:1].indices)
    assert sum(shares.values()) + loaded.intercept_ == pytest.approx(scores[0], abs=1e-4)
    assert loaded.contributions([]) == {}


def test_cross_validates_on_dense_input():
    X = np.random.default_rng(0).integers(0, 2, (200, 5))
    assert cross_val_score(QuadraticSVC(1), X, X[:, 0] ^ X[:, 1]).min() == 1


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="two classes"):
        QuadraticSVC().fit(binary_rows([[1], [2]]), [1, 1])


@pytest.mark.parametrize("home_is_writable", [True, False])
def test_loops_compile_where_the_package_is_read_only(tmp_path, home_is_writable):
    # A file in a folder's place stops every user from writing there, as permissions wouldn't stop root.
    shutil.copy(Path(learning.__file__).with_name("pair_map.py"), tmp_path)
    (tmp_path / "__pycache__").touch()
    home = tmp_path / ("home" if home_is_writable else "__pycache__")
    folders = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-c", "import pair_map; assert abs(pair_map._sign(1)) == 1"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | folders, check=True)
    assert any(tmp_path.rglob("*.nbi")) == home_is_writable
