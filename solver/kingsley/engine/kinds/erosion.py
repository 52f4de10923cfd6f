"""The descents of a pool as its peaks wear down, a rank in each round. The bounds spend most of their time here."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from kingsley.engine.core.counts import ALL_RANKS, WALLS, Counts, drops, total
from kingsley.engine.core.linking import call_llvm

ROUNDS = 5
_LANES, _RIGHT_WALL = 16, 14


def descents(pool: Counts) -> tuple[int, ...]:
    """The descent before each round."""
    found = []
    for _ in range(ROUNDS):
        found.append(total(drops(pool)))
        pool -= drops(pool) & ALL_RANKS
    return tuple(found)


@type_callable(descents)
def _type_of_descents(context: Any) -> Any:
    return lambda pool: types.UniTuple(types.int64, ROUNDS)


@lower_builtin(descents, types.int64)
def _in_vector_registers(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A byte for each count, and no branch."""
    word, byte = ir.IntType(64), ir.IntType(8)
    half, whole = ir.VectorType(byte, _LANES // 2), ir.VectorType(byte, _LANES)

    def shuffled(first: Any, second: Any, lanes: list[int]) -> Any:
        return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(ir.IntType(32), _LANES), lanes))

    walled = builder.or_(arguments[0], word(WALLS))
    even, odd = (builder.bitcast(each, half) for each in (walled, builder.lshr(walled, word(4))))
    counts = shuffled(even, odd, [lane // 2 + lane % 2 * _LANES // 2 for lane in range(_LANES)])
    counts, found = builder.and_(counts, whole([15] * _LANES)), []
    for _ in range(ROUNDS):
        following = shuffled(counts, counts, [lane + (lane < _RIGHT_WALL) for lane in range(_LANES)])
        steps_down = call_llvm(builder, "usub.sat", whole, counts, following)
        found.append(builder.zext(call_llvm(builder, "vector.reduce.add", byte, steps_down), word))
        counts = builder.sub(counts, builder.and_(steps_down, whole([0] + [15] * (_LANES - 1))))
    return context.make_tuple(builder, signature.return_type, found)
