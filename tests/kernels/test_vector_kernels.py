"""The kernels that are written in LLVM's language, against their plain Python twins."""

import platform
import re

import numba
import numpy as np
import pytest

from kingsley.kernels.core.counts import one_card
from kingsley.kernels.expert import network as experts
from kingsley.kernels.expert.features import COLUMNS, FEATURE_ROWS
from kingsley.kernels.kinds.descents import descents_by_round
from kingsley.kernels.scoring.network import BLOCK, WEIGHT_SCALE, forward, quantized

# Adding 16-bit numbers with saturation, subtracting bytes with it, and multiplying 16-bit numbers into wider sums.
ON_ARM = "sqadd", "uqsub", "sm(lal|ull)2?"
INSTRUCTIONS = {"x86_64": ("paddsw", "psubusb", "(pmaddwd|pdpwssd)"), "aarch64": ON_ARM, "arm64": ON_ARM}


@numba.njit
def compiled_forward(weights, features, count, output_row):
    return forward(weights, features, count, output_row)


@numba.njit
def compiled_output(weights, stored_sums, parts, features, count, output_line):
    return experts.output_of(weights, stored_sums, parts, features, count, output_line)


@numba.njit
def compiled_descents(pool):
    return descents_by_round(pool)


def test_the_network_gives_the_score_of_real_arithmetic():
    chance = np.random.default_rng(1)
    for units in (BLOCK, 2 * BLOCK):
        weights = chance.integers(-300, 300, (200, units)) / WEIGHT_SCALE
        for count in range(100):
            features = chance.integers(0, 199, 100, np.int32)
            exact = np.maximum(weights[features[:count]].sum(axis=0), 0) @ weights[199] * WEIGHT_SCALE**2
            arguments = quantized(weights), features, count, 199
            assert compiled_forward(*arguments) == forward(*arguments) == exact


@pytest.mark.parametrize(("weight", "hidden"), [(30, 32_767), (-30, 0)])
def test_a_sum_that_outgrows_its_bits_does_not_change_sign(weight, hidden):
    weights = quantized(np.array([[weight] * BLOCK, [1 / WEIGHT_SCALE] * BLOCK]))
    arguments = weights, np.zeros(3, np.int32), 3, 1
    assert compiled_forward(*arguments) == forward(*arguments) == BLOCK * hidden


@pytest.mark.parametrize("largest", [30, 300, 20_000])  # The last outgrows the first layer's sums.
def test_the_experts_network_is_the_same_compiled(largest):
    chance, outputs = np.random.default_rng(1), set()
    weights = chance.integers(-100, 100, (experts.LINES, BLOCK), np.int16)
    weights[: experts.SECOND_LAYER] = chance.integers(-largest, largest, (experts.SECOND_LAYER, BLOCK))
    for count in range(0, 200, 5):
        stored_sums = chance.integers(-largest, largest, (9, experts.BLOCKS, BLOCK), np.int16)
        parts, features = tuple(chance.integers(0, 9, 4).tolist()), chance.integers(0, FEATURE_ROWS * COLUMNS, 200)
        arguments = weights, stored_sums, parts, features, count, experts.OUTPUTS + count % 8
        assert compiled_output(*arguments) == experts.output_of(*arguments)
        outputs.add(compiled_output(*arguments))
    assert len(outputs) > 30


def test_descents_are_the_same_compiled():
    chance = np.random.default_rng(2)
    for counts in chance.integers(0, 9, (5000, 13)).tolist():
        pool = sum(count * one_card(rank) for rank, count in enumerate(counts, 1))
        assert compiled_descents(pool) == descents_by_round(pool), counts


@pytest.mark.skipif(
    platform.machine() not in INSTRUCTIONS, reason="the names of this machine's instructions are unknown"
)
def test_all_run_on_vector_instructions():
    compiled_forward(quantized(np.zeros((2, BLOCK))), np.zeros(1, np.int32), 1, 1)
    compiled_descents(0)
    weights, sums = np.zeros((experts.LINES, BLOCK), np.int16), np.zeros((1, experts.BLOCKS, BLOCK), np.int16)
    compiled_output(weights, sums, (0, 0, 0, 0), np.zeros(1, np.int64), 1, 1)
    functions = compiled_forward, compiled_descents, compiled_output
    for function, instruction in zip(functions, INSTRUCTIONS[platform.machine()], strict=True):
        assert re.search(rf"\sv?{instruction}\b", function.inspect_asm(function.signatures[0]))
