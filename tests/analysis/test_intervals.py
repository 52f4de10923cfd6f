import pytest
from scipy.stats import binomtest

from kingsley.analysis.intervals import wilson_high, wilson_low


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999999])
@pytest.mark.parametrize(
    ("wins", "deals"), [(0, 1), (1, 1), (0, 50), (1, 50), (50, 50), (71, 1000), (199_000, 200_000)]
)
def test_limits_agree_with_scipy(wins, deals, confidence):
    expected = binomtest(wins, deals).proportion_ci(confidence, method="wilson")
    assert wilson_low(wins, deals, confidence) == pytest.approx(expected.low, abs=1e-10)
    assert wilson_high(wins, deals, confidence) == pytest.approx(expected.high, abs=1e-10)


@pytest.mark.parametrize("deals", [0, 1, 7, 10**9])
def test_the_ends_are_exact(deals):
    assert wilson_low(0, deals, 0.95) == 0
    assert wilson_high(deals, deals, 0.95) == 1
