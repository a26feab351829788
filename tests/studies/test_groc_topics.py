import numpy as np
from numpy.testing import assert_allclose
from sklearn.utils.estimator_checks import parametrize_with_checks

from clinsift.studies.groc.algorithms.topics import SemiSupervisedNmf, SupervisedPca

RNG = np.random.default_rng(0)
Y = np.arange(200) % 2
# Column 0 follows the class; columns 1 and 2 vary far more, and do not.
X = RNG.random((200, 6)) * [0.3, 6, 6, 1, 1, 1] + np.outer(Y, [1, 0, 0, 0, 0, 0])


@parametrize_with_checks([SemiSupervisedNmf(2, random_state=0), SupervisedPca(2)])
def test_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_supervised_pca_is_the_textbook_eigenproblem():
    centring, kernel = np.eye(200) - 1 / 200, (Y[:, None] == Y) + np.eye(200)
    axes = np.linalg.eigh(X.T @ centring @ kernel @ centring @ X).eigenvectors[:, :-4:-1]
    components = SupervisedPca(3).fit(X, Y).components_
    assert_allclose(np.abs(components @ axes), np.eye(3), atol=1e-9)
    assert components[0].argmax() == 0


def test_label_weight_aligns_the_nmf_topics_with_the_classes():
    unsupervised, supervised = (SemiSupervisedNmf(2, weight, random_state=0).fit(X, Y) for weight in (0, 100))
    assert supervised.components_.min() >= 0
    assert sorted(supervised.class_loadings_.argmax(axis=1)) == [0, 1]
    separation = [
        max(abs(np.corrcoef(topic, Y)[0, 1]) for topic in model.transform(X).T) for model in (unsupervised, supervised)
    ]
    assert separation[1] > separation[0] + 0.1
