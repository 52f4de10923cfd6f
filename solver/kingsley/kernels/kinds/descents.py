"""This kernel gives a pool's descent as its peaks narrow, round by round. The bounds spend most of their time here.

It is written twice: in Python, which says what it does, and in LLVM's language, which is what compiled code runs.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from kingsley.kernels.core.counts import KING, WALLS, Counts, descent, with_narrower_peaks
from kingsley.kernels.core.linking import call_llvm

ROUNDS = 5
_LANES = 16
_RIGHT_WALL = KING + 1


def descents_by_round(pool: Counts) -> tuple[int, ...]:
    """Return the descent before each round."""
    descents = []
    for _ in range(ROUNDS):
        descents.append(descent(pool))
        pool = with_narrower_peaks(pool)
    return tuple(descents)


@type_callable(descents_by_round)
def _result_type(context: Any) -> Any:
    return lambda pool: types.UniTuple(types.int64, ROUNDS)


@lower_builtin(descents_by_round, types.int64)
def _in_vector_registers(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Keep each count in a byte of one vector, so that a round takes a few instructions and no branch."""
    word, byte = ir.IntType(64), ir.IntType(8)
    half_vector, vector = ir.VectorType(byte, _LANES // 2), ir.VectorType(byte, _LANES)

    def pick_lanes(first: Any, second: Any, lanes: list[int]) -> Any:
        return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(ir.IntType(32), _LANES), lanes))

    walled = builder.or_(arguments[0], word(WALLS))
    even = builder.bitcast(walled, half_vector)
    odd = builder.bitcast(builder.lshr(walled, word(4)), half_vector)
    interleaved = pick_lanes(even, odd, [lane // 2 + (lane % 2) * (_LANES // 2) for lane in range(_LANES)])
    counts = builder.and_(interleaved, vector([15] * _LANES))

    all_but_left_wall = vector([0] + [15] * (_LANES - 1))
    descents = []
    for _ in range(ROUNDS):
        right_neighbours = pick_lanes(counts, counts, [lane + (lane < _RIGHT_WALL) for lane in range(_LANES)])
        steps = call_llvm(builder, "usub.sat", vector, counts, right_neighbours)
        descents.append(builder.zext(call_llvm(builder, "vector.reduce.add", byte, steps), word))
        counts = builder.sub(counts, builder.and_(steps, all_but_left_wall))
    return context.make_tuple(builder, signature.return_type, descents)
