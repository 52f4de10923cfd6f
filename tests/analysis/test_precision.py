from statistics import mean

import numpy as np
import pytest

import kingsley
from kingsley.analysis.rates import Series, Tally
from kingsley.analysis.samples import OutOfReach, sizes

RUNS = 2000


def simulate(chance, share, rule, undecided=0.0):
    """The rate at which a rule stops, if each deal is won with this chance."""
    tally = Tally(Series("acey-and-kingsley", "written", "solver"), 1)
    for size in rule(lambda: tally.rate(0.95)):
        counts = chance.multinomial(size - tally.deals, [share, undecided, 1 - share - undecided])
        for verdict, count in zip(("winnable", "undecided", "unwinnable"), counts, strict=True):
            tally.verdicts[verdict] += int(count)
        tally.next_seed = size + 1
    return tally.rate(0.95)


def coverage(share, rule):
    chance = np.random.default_rng(1)
    rates = [simulate(chance, share, rule) for _ in range(RUNS)]
    return mean(rate.low <= share <= rate.high for rate in rates), rates


@pytest.mark.parametrize("precision", [0.01, *(pytest.param(x, marks=pytest.mark.exhaustive) for x in (0.03, 0.002))])
@pytest.mark.parametrize(
    "share", [0.024, 0.97, *(pytest.param(x, marks=pytest.mark.exhaustive) for x in (0.003, 0.07, 0.45, 0.88))]
)
def test_the_intervals_are_narrow_enough_and_cover_the_rate(share, precision):
    covered, rates = coverage(share, lambda so_far: sizes(precision, so_far))
    assert max(rate.high - rate.low for rate in rates) <= 2 * precision
    assert covered >= 0.935  # Three standard errors below 95%.
    if share * (1 - share) > 10 * precision:
        assert mean(rate.deals for rate in rates) < 1.5 * 1.96**2 * share * (1 - share) / precision**2


def test_it_is_far_less_biased_than_stopping_at_the_first_narrow_interval():
    def eager(so_far):
        yield (size := 50)
        while (rate := so_far()).high - rate.low > 0.02:
            yield (size := size + 50)

    def bias(rule):
        return mean(rate.won / rate.deals for rate in coverage(0.02, rule)[1]) / 0.02 - 1

    assert abs(bias(lambda so_far: sizes(0.01, so_far))) < 0.02 and bias(eager) < -0.06


def test_a_few_undecided_deals_are_made_up_for_and_many_end_it():
    chance = np.random.default_rng(2)
    for _ in range(200):
        rate = simulate(chance, 0.88, lambda so_far: sizes(0.01, so_far), undecided=0.008)
        assert rate.undecided and rate.high - rate.low <= 0.02
        with pytest.raises(OutOfReach):
            simulate(chance, 0.88, lambda so_far: sizes(0.01, so_far), undecided=0.021)


def test_a_batch_plays_consecutive_seeds_once_and_resumes(script, db):
    rate = kingsley.rate(precision=0.02, first_seed=11, db=db)
    assert rate.high - rate.low <= 0.04 and sorted(script.played) == list(rate.seeds) and rate.first_seed == 11
    assert kingsley.rate(precision=0.02, first_seed=11, db=db).deals == rate.deals == len(script.played)


@pytest.mark.parametrize(
    ("options", "advice"),
    [({"rules": "no-transfer"}, "use --method exact"), ({"game": "racing-aces"}, "raise --max-nodes")],
)
def test_a_precision_that_undecided_deals_put_out_of_reach_is_refused_at_once(script, options, advice):
    with pytest.raises(kingsley.InputError, match=f"out of reach: 10 of the first 100 .*{advice}"):
        kingsley.rate(precision=0.001, max_nodes=100, **options)
    assert len(script.played) == 100


@pytest.mark.parametrize(
    "options", [*({"precision": x} for x in (0, 1, -0.1, "0.1")), {"precision": 0.1, "deals": 1000}]
)
def test_bad_precisions(script, options):
    with pytest.raises(kingsley.InputError, match="precision"):
        kingsley.rate(**options)
