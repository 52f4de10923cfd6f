"""The expert's network is convolutional along the ranks.

The first layer has a block of units for each rank, one for either wall, and three for the whole table. A feature's row
spans three blocks: it is added to those of its rank and of both neighbours. A small second layer reads them all.

The weights are one matrix of whole numbers, a block wide: three lines for each row of features.py, then the second
layer's, then an output line for each phase of the game.
"""

from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from kingsley.kernels.core.jit import Array, int64, kernel
from kingsley.kernels.core.linking import call_llvm
from kingsley.kernels.expert.features import COLUMNS, FEATURE_ROWS
from kingsley.kernels.scoring.features import PHASES
from kingsley.kernels.scoring.network import BLOCK, SUMS, WEIGHT_SCALE

SPAN = 3
BLOCKS = COLUMNS + SPAN - 1
SECOND_UNITS = BLOCK // 2
CEILING = 6  # No unit of the first layer goes higher, so that the second layer's sums fit in 32 bits.
SECOND_LAYER = SPAN * FEATURE_ROWS
OUTPUTS = SECOND_LAYER + BLOCKS * SECOND_UNITS
LINES = OUTPUTS + PHASES
_LOWEST_SUM, _HIGHEST_SUM = SUMS.min, SUMS.max
_CHAINS = 4  # The second layer is added up in this many parts, so that no addition waits for the one before it.


def second_layer_of(weights: Any) -> Any:
    """Return a line for each unit of the first layer. Each two are stored interleaved, as the processor wants them."""
    return weights[SECOND_LAYER:OUTPUTS].reshape(-1, SECOND_UNITS, 2).swapaxes(1, 2).reshape(-1, SECOND_UNITS)


@kernel
def add_features(sums: Array, weights: Array, features: Array, count: int) -> None:
    """Add the features' rows to some sums of the first layer. A sum stops at the limits of its 16 bits."""
    for index in range(count):
        row, column = divmod(features[index], COLUMNS)
        for more in range(SPAN):
            for unit in range(BLOCK):
                exact = int64(sums[column + more, unit]) + int64(weights[SPAN * row + more, unit])
                sums[column + more, unit] = min(max(exact, _LOWEST_SUM), _HIGHEST_SUM)


def output_of(
    weights: Array, stored_sums: Array, parts: tuple[int, ...], features: Array, count: int, output_line: int
) -> int:
    """Return the log-odds of a win, times the square of WEIGHT_SCALE.

    The first layer adds up the stored sums at the indexes in `parts`, and then the rows of the features.
    """
    sums = np.zeros((BLOCKS, BLOCK), np.int64)
    for part in parts:
        sums = (sums + stored_sums[part]).clip(SUMS.min, SUMS.max)
    for feature in features[:count]:
        row, column = divmod(feature, COLUMNS)
        blocks = sums[column : column + SPAN]
        blocks[:] = np.minimum(np.maximum(blocks + weights[SPAN * row : SPAN * row + SPAN], SUMS.min), SUMS.max)
    second = sums.ravel().clip(0, CEILING * WEIGHT_SCALE) @ second_layer_of(weights) // WEIGHT_SCALE
    return int(np.maximum(second, 0) @ weights[output_line, :SECOND_UNITS])


@type_callable(output_of)
def _type_of_output(context: Any) -> Any:
    return lambda weights, stored_sums, parts, features, count, output_line: types.int64


@lower_builtin(output_of, types.Array, types.Array, types.UniTuple, types.Array, types.int64, types.int64)
def _in_vector_registers(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Do what `output_of` does, in LLVM's language. Compiled code runs this."""
    word, number = ir.IntType(64), ir.IntType(32)
    line = ir.VectorType(ir.IntType(16), BLOCK)
    weights, stored_sums, features = (
        context.make_array(signature.args[index])(context, builder, arguments[index]).data for index in (0, 1, 3)
    )
    parts, count, output_line = cgutils.unpack_tuple(builder, arguments[2]), arguments[4], arguments[5]
    sums = cgutils.alloca_once(builder, line, BLOCKS)

    def address(array: Any, item: Any, index: Any, more: int = 0) -> Any:
        return builder.gep(builder.bitcast(array, item.as_pointer()), [builder.add(index, word(more))])

    def load(array: Any, item: Any, index: Any, more: int = 0) -> Any:
        return builder.load(address(array, item, index, more), align=2)

    def filled(vector: Any, value: int) -> Any:
        return ir.Constant(vector, [value] * vector.count)

    def lanes(vector: Any, chosen: Any) -> Any:
        return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(number, len(chosen)), list(chosen)))

    def widened(vector: Any) -> Any:
        return builder.sext(vector, ir.VectorType(number, vector.type.count))

    def rectified(vector: Any) -> Any:
        return call_llvm(builder, "smax", vector.type, vector, filled(vector.type, 0))

    def added(first: Any, second: Any) -> Any:
        return call_llvm(builder, "sadd.sat", line, first, second)

    # 1. Add up the stored sums and the features' rows, and cut each sum to the range from 0 to the ceiling.
    for block in range(BLOCKS):
        terms = (load(stored_sums, line, builder.mul(part, word(BLOCKS)), block) for part in parts)
        builder.store(reduce(added, terms), address(sums, line, word(block)))
    with cgutils.for_range(builder, count) as loop:
        feature = load(features, word, loop.index)
        first = builder.mul(builder.udiv(feature, word(COLUMNS)), word(SPAN))
        column = builder.urem(feature, word(COLUMNS))
        for more in range(SPAN):
            total = added(load(sums, line, column, more), load(weights, line, first, more))
            builder.store(total, address(sums, line, column, more))
    for index in map(word, range(BLOCKS)):
        units = call_llvm(
            builder, "smin", line, rectified(load(sums, line, index)), filled(line, CEILING * WEIGHT_SCALE)
        )
        builder.store(units, address(sums, line, index))

    # 2. Multiply those units into the second layer, two at a time.
    broad, two_units = ir.VectorType(number, SECOND_UNITS), ir.VectorType(line.element, 2)
    chains = [cgutils.alloca_once_value(builder, filled(broad, 0)) for _ in range(_CHAINS)]
    second_layer = address(weights, line, word(SECOND_LAYER))
    with cgutils.for_range(builder, word((OUTPUTS - SECOND_LAYER) // _CHAINS)) as loop:
        first = builder.mul(loop.index, word(_CHAINS))
        for more, chain in enumerate(chains):
            units = lanes(load(sums, two_units, first, more), [0, 1] * SECOND_UNITS)
            products = builder.mul(widened(units), widened(load(second_layer, line, first, more)))
            even, odd = (lanes(products, range(lane, BLOCK, 2)) for lane in (0, 1))
            builder.store(builder.add(builder.load(chain), builder.add(even, odd)), chain)

    # 3. Cut negative sums to zero, and take the dot product with the output line.
    second = reduce(builder.add, map(builder.load, chains))
    units = rectified(builder.ashr(second, filled(broad, WEIGHT_SCALE.bit_length() - 1)))
    products = builder.mul(units, widened(lanes(load(weights, line, output_line), range(SECOND_UNITS))))
    return builder.sext(call_llvm(builder, "vector.reduce.add", number, products), word)
