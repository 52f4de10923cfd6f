"""A network with one hidden layer over on-or-off features.

Its weights are one matrix: a row for each feature, then an output row for each phase of the game.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from kingsley.engine.core.jit import Array

HIDDEN = 32


def forward(weights: Array, features: Array, count: int, output_row: int) -> float:
    """Sum the features' rows, cut negative sums to zero, and take the dot product with the output row."""
    hidden = np.zeros(HIDDEN, np.float32)
    for feature in features[:count]:
        hidden += weights[feature]
    terms = np.maximum(hidden, 0) * weights[output_row]
    while len(terms) > 1:  # A fixed order of additions gives the same score on every machine.
        terms = terms[: len(terms) // 2] + terms[len(terms) // 2 :]
    return float(terms[0])


@intrinsic
def _forward_in_registers(typing_context: Any, weights: Any, features: Any, count: Any, output_row: Any) -> Any:
    """`forward` in vector instructions. Numba's own loop would store the sums after every row."""
    row_type = ir.VectorType(ir.FloatType(), HIDDEN)
    zeros = ir.Constant(row_type, [0.0] * HIDDEN)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        matrix, indexes = (context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 1))
        rows = builder.bitcast(matrix, row_type.as_pointer())

        def row(index: Any) -> Any:
            return builder.load(builder.gep(rows, [index]), align=4)

        def part(vector: Any, start: int, length: int) -> Any:
            lanes = ir.Constant(ir.VectorType(ir.IntType(32), length), list(range(start, start + length)))
            return builder.shuffle_vector(vector, vector, lanes)

        sums = cgutils.alloca_once_value(builder, zeros)
        with cgutils.for_range(builder, arguments[2]) as loop:
            feature = builder.load(builder.gep(indexes, [loop.index]))
            builder.store(builder.fadd(builder.load(sums), row(feature)), sums)
        hidden = builder.load(sums)
        terms = builder.fmul(builder.select(builder.fcmp_ordered(">", hidden, zeros), hidden, zeros), row(arguments[3]))
        while (half := terms.type.count // 2) > 0:
            terms = builder.fadd(part(terms, 0, half), part(terms, half, half))
        return builder.fpext(builder.extract_element(terms, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(weights, features, types.int64, types.int64), generate


@overload(forward, jit_options={"forceinline": True, "_nrt": False})
def _compiled_forward(weights: Any, features: Any, count: Any, output_row: Any) -> Any:
    def call(weights: Any, features: Any, count: Any, output_row: Any) -> Any:
        return _forward_in_registers(weights, features, count, output_row)

    return call
