"""The expert's network is convolutional along the ranks.

The first layer has a block of units for each rank, one for either wall, and three for the whole table. A feature's row
spans three blocks: it is added to those of its rank and of both neighbours. A second layer of one block reads them all.

The weights are one matrix of whole numbers, a block wide: three lines for each row of features.py, then the second
layer's, then an output line for each phase of the game.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.linking import call_llvm
from kingsley.kernels.expert.features import COLUMNS, FEATURE_ROWS
from kingsley.kernels.scoring.features import PHASES
from kingsley.kernels.scoring.network import BLOCK, SUMS, WEIGHT_SCALE

SPAN = 3
BLOCKS = COLUMNS + SPAN - 1
CEILING = 6  # No unit of the first layer goes higher, so that the second layer's sums fit in 32 bits.
SECOND_LAYER = SPAN * FEATURE_ROWS
OUTPUTS = SECOND_LAYER + BLOCKS * BLOCK
LINES = OUTPUTS + PHASES


def second_layer_of(weights: Any) -> Any:
    """Return a line for each unit of the first layer. Each two are stored interleaved, as the processor wants them."""
    return weights[SECOND_LAYER:OUTPUTS].reshape(-1, BLOCK, 2).swapaxes(1, 2).reshape(-1, BLOCK)


def output_of(weights: Array, features: Array, count: int, output_line: int) -> int:
    """Return the log-odds of a win, times the square of WEIGHT_SCALE."""
    sums = np.zeros((BLOCKS, BLOCK), np.int64)
    for feature in features[:count]:
        row, column = divmod(feature, COLUMNS)
        blocks = sums[column : column + SPAN]
        blocks[:] = np.minimum(np.maximum(blocks + weights[SPAN * row : SPAN * row + SPAN], SUMS.min), SUMS.max)
    second = sums.ravel().clip(0, CEILING * WEIGHT_SCALE) @ second_layer_of(weights) // WEIGHT_SCALE
    return int(np.maximum(second, 0) @ weights[output_line])


@type_callable(output_of)
def _type_of_output(context: Any) -> Any:
    return lambda weights, features, count, output_line: types.int64


@lower_builtin(output_of, types.Array, types.Array, types.int64, types.int64)
def _in_vector_registers(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Do what `output_of` does, in LLVM's language. Compiled code runs this."""
    word, number = ir.IntType(64), ir.IntType(32)
    line = ir.VectorType(ir.IntType(16), BLOCK)
    weights, features = (context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 1))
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

    # 1. Add up the features' rows, and cut each sum to the range from 0 to the ceiling.
    for block in range(BLOCKS):
        builder.store(filled(line, 0), address(sums, line, word(block)))
    with cgutils.for_range(builder, arguments[2]) as loop:
        feature = load(features, word, loop.index)
        first = builder.mul(builder.udiv(feature, word(COLUMNS)), word(SPAN))
        column = builder.urem(feature, word(COLUMNS))
        for more in range(SPAN):
            terms = load(sums, line, column, more), load(weights, line, first, more)
            builder.store(call_llvm(builder, "sadd.sat", line, *terms), address(sums, line, column, more))
    for block in map(word, range(BLOCKS)):
        units = rectified(load(sums, line, block))
        units = call_llvm(builder, "smin", line, units, filled(line, CEILING * WEIGHT_SCALE))
        builder.store(units, address(sums, line, block))

    # 2. Multiply those units into the second layer, two at a time.
    broad = ir.VectorType(number, BLOCK)
    two_units, two_lines = ir.VectorType(line.element, 2), ir.VectorType(line.element, 2 * BLOCK)
    second = cgutils.alloca_once_value(builder, filled(broad, 0))
    second_layer = address(weights, line, word(SECOND_LAYER))
    with cgutils.for_range(builder, word(BLOCKS * BLOCK // 2)) as loop:
        units = lanes(load(sums, two_units, loop.index), [0, 1] * BLOCK)
        products = builder.mul(widened(units), widened(load(second_layer, two_lines, loop.index)))
        even, odd = (lanes(products, range(first, 2 * BLOCK, 2)) for first in (0, 1))
        builder.store(builder.add(builder.load(second), builder.add(even, odd)), second)

    # 3. Cut negative sums to zero, and take the dot product with the output line.
    units = rectified(builder.ashr(builder.load(second), filled(broad, WEIGHT_SCALE.bit_length() - 1)))
    terms = builder.mul(units, widened(load(weights, line, arguments[3])))
    return builder.sext(call_llvm(builder, "vector.reduce.add", number, terms), word)
