import random

import pytest

from harness.measurer.estimates import (
    Estimate,
    as_measure,
    lower_quartile,
    range_interval,
    typical,
    weighted_sum,
)
from harness.measurer.gate import Noise


@pytest.mark.parametrize(
    ("count", "low", "high"), [(5, 1, 5), (11, 1, 11), (12, 2, 11), (15, 3, 13), (24, 6, 19)]
)
def test_the_interval_lies_at_the_ranks_that_the_binomial_law_gives(count, low, high):
    assert typical(range(count, 0, -1)) == Estimate((count + 1) / 2, low, high)


@pytest.mark.parametrize(("count", "held"), [(5, 900), (8, 985), (12, 985), (24, 985)])
def test_the_interval_holds_a_skewed_distributions_median(count, held):
    generator = random.Random(count)
    runs = [typical([generator.lognormvariate(0, 1) for _ in range(count)]) for _ in range(1000)]
    assert sum(run.low <= 1 <= run.high for run in runs) >= held


def test_one_badly_placed_process_moves_no_value_and_in_twelve_no_interval():
    assert typical([100] * 7 + [117]) == Estimate(100, 100, 117)
    assert typical([100] * 11 + [117]) == Estimate(100, 100, 100)


def test_the_value_does_not_jump_between_two_speeds():
    fewer, more = (typical([100] * (24 - slow) + [114] * slow).value for slow in (11, 13))
    assert (fewer, more) == (106, 108)


def test_the_lower_quartile_ignores_slow_samples_and_one_slip():
    assert lower_quartile([500, 90, 100, 300, 101, 102]) == 100
    assert lower_quartile([103, 100]) == 100


def test_a_range_interval_reaches_past_the_values_by_their_own_spread():
    assert range_interval([10, 20, 15]) == Estimate(15, 5, 40)


def test_a_difference_takes_the_worst_ends_of_both_terms():
    terms = [(1, Estimate(100, 99, 102)), (-1, Estimate(40, 36, 41))]
    assert weighted_sum(terms) == Estimate(60, 58, 66)


@pytest.mark.parametrize("noise", Noise)
def test_a_noisy_measure_has_no_number_but_a_cause_and_a_remedy(noise):
    measure = as_measure(noise, "ticks")
    cause, remedy = measure.pop("note").split(". ")
    assert cause and remedy
    assert measure == {"status": "noisy", "value": None, "unit": "ticks"}
