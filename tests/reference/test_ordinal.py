from numpy.testing import assert_allclose
from sklearn.utils.estimator_checks import parametrize_with_checks

from builders import load_r_results
from clinsift.models.ordinal import ProportionalOdds
from clinsift.validation.interval import wilson

R = load_r_results("ordinal")
RESCALED = {"check_sample_weight_equivalence_on_dense_data": "weights are rescaled to mean 1, and the penalty is not"}


def test_proportional_odds_agrees_with_polr():
    fit = ProportionalOdds(penalty=0).fit(R["x"], R["y"], R["w"])
    assert_allclose(fit.coef_, R["slopes"], atol=1e-5)
    assert_allclose(fit.thresholds_, R["thresholds"], atol=1e-5)


def test_wilsons_interval_agrees_with_prop_test():
    interval = wilson(0.75, 40)
    assert_allclose([interval.low, interval.high], R["wilson_30_of_40"], atol=1e-7)


@parametrize_with_checks([ProportionalOdds()], expected_failed_checks=lambda _: RESCALED)
def test_passes_scikit_learns_checks(estimator, check):
    check(estimator)
