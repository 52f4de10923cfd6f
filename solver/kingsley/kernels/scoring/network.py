"""The solver's network has one hidden layer, over features that are either present or not.

Its units come in blocks. A block's weights are one matrix: a row for each feature, then an output row for each phase
of the game. They are whole numbers, so a row is one cache line, and every machine gives the same score.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from kingsley.kernels.core.jit import Array, int64, kernel
from kingsley.kernels.core.linking import call_llvm

BLOCK = 32
WEIGHT_SCALE = 512
SUMS = np.iinfo(np.int16)  # A sum stops at these limits. One that wrapped round would make a lost state look won.


def quantized(weights: Array) -> Array:
    """Turn a real matrix with a column for each unit into blocks of integers, whose rows start on cache lines."""
    spare = np.empty(weights.size + BLOCK, np.int16)
    start = (-spare.ctypes.data % 64) // spare.itemsize
    blocks = spare[start : start + weights.size].reshape(-1, len(weights), BLOCK)
    blocks[:] = np.rint(WEIGHT_SCALE * weights.astype(np.float32)).reshape(len(weights), -1, BLOCK).swapaxes(0, 1)
    return blocks


@kernel
def forward(weights: Array, features: Array, count: int, output_row: int) -> int:
    """Return the log-odds of a win, times the square of WEIGHT_SCALE."""
    output = 0
    for block in range(len(weights)):
        output += int64(output_of_block(weights[block], features, count, output_row))
    return output


def output_of_block(rows: Array, features: Array, count: int, output_row: int) -> int:
    """Sum the features' rows, cut negative sums to zero, and take the dot product with the output row."""
    hidden = np.zeros(BLOCK, np.int32)
    for feature in features[:count]:
        hidden = np.minimum(np.maximum(hidden + rows[feature], SUMS.min), SUMS.max)
    return int((np.maximum(hidden, 0) * rows[output_row]).sum(dtype=np.int32))


@type_callable(output_of_block)
def _type_of_output(context: Any) -> Any:
    return lambda rows, features, count, output_row: types.int32


@lower_builtin(output_of_block, types.Array, types.Array, types.int64, types.int64)
def _in_vector_registers(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Numba's own loop would store the sums after every row."""
    narrow, broad = (ir.VectorType(ir.IntType(bits), BLOCK) for bits in (16, 32))
    matrix, features = (context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 1))
    rows, zeros = builder.bitcast(matrix, narrow.as_pointer()), ir.Constant(narrow, [0] * BLOCK)

    def row(index: Any) -> Any:
        return builder.load(builder.gep(rows, [index]), align=2)

    sums = cgutils.alloca_once_value(builder, zeros)
    with cgutils.for_range(builder, arguments[2]) as loop:
        feature = builder.load(builder.gep(features, [loop.index]))
        builder.store(call_llvm(builder, "sadd.sat", narrow, builder.load(sums), row(feature)), sums)
    hidden = builder.load(sums)
    hidden = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
    terms = builder.mul(builder.sext(hidden, broad), builder.sext(row(arguments[3]), broad))
    return call_llvm(builder, "vector.reduce.add", broad.element, terms)
